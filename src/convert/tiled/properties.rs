//! Custom properties, with classes and lists flattened.

use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::Value;

use super::document::{Node, color};
use super::write::Writer;
use crate::map::properties::kind;

/// Each name's text, kind and number.
#[derive(Clone, Default)]
pub(super) struct Properties(BTreeMap<String, (String, i32, i32)>);

impl Properties {
    pub(super) fn of(owner: Node<'_>) -> Self {
        Self::default().and(owner)
    }

    /// With those of `owner` over these.
    pub(super) fn and(mut self, owner: Node<'_>) -> Self {
        self.add_all("", owner);
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add_all(&mut self, prefix: &str, owner: Node<'_>) {
        for property in owner.list("properties") {
            self.add_typed(format!("{prefix}{}", property.text("name")), property);
        }
        // Before Tiled 1.2, JSON had one table of values and another of types.
        for (name, value) in owner.0["properties"].as_object().into_iter().flatten() {
            self.add(format!("{prefix}{name}"), owner.get("propertytypes").text(name), value);
        }
    }

    fn add_typed(&mut self, name: String, property: Node<'_>) {
        let value = &property.0["value"];
        let has_members = value.as_object().is_some_and(|members| !members.is_empty());
        match property.text("type") {
            "class" if property.has("properties") => self.add_all(&format!("{name}."), property),
            "class" if !has_members => self.add(name, "string", &property.0["propertytype"]),
            kind => self.add(name, kind, value),
        }
    }

    /// JSON gives no type for the members of a class, so their values decide.
    fn add(&mut self, name: String, kind: &str, value: &Value) {
        let text = match value {
            Value::Object(members) => {
                let members = members.iter();
                return members.for_each(|(key, it)| self.add(format!("{name}.{key}"), "", it));
            }
            Value::Array(items) => {
                let items = items.iter().enumerate();
                return items
                    .for_each(|(key, it)| self.add_typed(format!("{name}.{key}"), Node(it)));
            }
            other => Node(other).spelt(),
        };
        let kind = match (kind, value) {
            ("", Value::Bool(_)) => "bool",
            ("", Value::Number(number)) if number.is_f64() => "float",
            ("", Value::Number(_)) => "int",
            _ => kind,
        };
        let entry = typed(kind, text.trim()).unwrap_or((text, 0, 0));
        self.0.insert(name, entry);
    }

    pub(super) fn write(&self, class: &str, out: &mut Writer) {
        let (class_name, class) = ("class".into(), (class.to_string(), 0, 0));
        let mut all: Vec<_> = self.0.iter().collect();
        all.extend((!class.0.is_empty()).then_some((&class_name, &class)));
        all.sort();
        out.part(|out| {
            for (name, &(ref text, kind, number)) in all {
                out.text(name)
                    .text(text)
                    .part(|out| _ = (kind != 0).then(|| out.number(kind).number(number)));
            }
        });
    }
}

/// A value that does not fit its type stays text.
fn typed(name: &str, text: &str) -> Option<(String, i32, i32)> {
    let whole = |kind| text.parse().ok().map(|number: i32| (number.to_string(), kind, number));
    match name {
        "bool" => {
            let is_set = text == "1" || text.eq_ignore_ascii_case("true");
            Some((is_set.to_string(), kind::BOOL, is_set.into()))
        }
        "int" => whole(kind::INT),
        "object" => whole(kind::OBJECT),
        "float" => {
            let number: f32 = text.parse().ok()?;
            Some((number.to_string(), kind::FLOAT, number.to_bits() as i32))
        }
        "color" if text.is_empty() => Some((String::new(), kind::COLOR, 0)),
        "color" => {
            let (color, alpha) = color(text)?;
            let number = i32::from_be_bytes([alpha, color.r, color.g, color.b]);
            Some((format!("#{number:08x}"), kind::COLOR, number))
        }
        "file" => Some((text.into(), kind::FILE, 0)),
        _ => None,
    }
}
