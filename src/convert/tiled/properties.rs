//! Custom properties, with classes and lists flattened.

use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::Value;

use super::document::{Node, color};
use super::project::Classes;
use super::write::Writer;
use crate::map::properties::kind;

const KINDS: [(&str, i32); 6] = [
    ("bool", kind::BOOL),
    ("int", kind::INT),
    ("float", kind::FLOAT),
    ("color", kind::COLOR),
    ("file", kind::FILE),
    ("object", kind::OBJECT),
];

/// Each name's text, kind and number.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Properties(BTreeMap<String, (String, i32, i32)>);

impl Properties {
    /// With those of `owner` over these.
    pub(super) fn and(mut self, owner: Node<'_>, classes: &Classes) -> Self {
        self.add_all("", owner, classes);
        self
    }

    /// With those of `defaults` that these lack.
    pub(super) fn over(mut self, defaults: Option<&Self>) -> Self {
        self.fill("", defaults);
        self
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn fill(&mut self, prefix: &str, defaults: Option<&Self>) {
        for (name, value) in defaults.into_iter().flat_map(|defaults| &defaults.0) {
            self.0.entry(format!("{prefix}{name}")).or_insert_with(|| value.clone());
        }
    }

    /// Adds those of `owner`, with `prefix` before each name.
    pub(super) fn add_all(&mut self, prefix: &str, owner: Node<'_>, classes: &Classes) {
        for property in owner.list("properties") {
            self.set(format!("{prefix}{}", property.text("name")), property, classes);
        }
        // Before Tiled 1.2, JSON had one table of values and another of types.
        for (name, value) in owner.0["properties"].as_object().into_iter().flatten() {
            self.add(
                format!("{prefix}{name}"),
                owner.get("propertytypes").text(name),
                value,
                classes,
            );
        }
    }

    /// A list or a class replaces all that there was of that name.
    pub(super) fn set(&mut self, name: String, property: Node<'_>, classes: &Classes) {
        let (mut own, prefix) = (Self::default(), format!("{name}."));
        own.add_typed(name, property, classes);
        if matches!(property.text("type"), "class" | "list") {
            self.0.retain(|name, _| !name.starts_with(&prefix));
        }
        self.0.extend(own.0);
    }

    fn add_typed(&mut self, name: String, property: Node<'_>, classes: &Classes) {
        let (kind, value) = (property.text("type"), &property.0["value"]);
        if kind != "class" {
            return self.add(name, kind, value, classes);
        }
        let defaults = classes.members(property.property_type(), "property");
        self.fill(&format!("{name}."), defaults);
        for member in property.list("properties") {
            self.add_typed(format!("{name}.{}", member.text("name")), member, classes);
        }
        if value.as_object().is_some_and(|members| !members.is_empty()) {
            self.add(name, kind, value, classes);
        } else if !property.has("properties") {
            self.0.insert(name, (property.property_type().into(), 0, 0));
        }
    }

    /// JSON gives no type for the members of a class, so their defaults decide, or else their values.
    fn add(&mut self, name: String, kind: &str, value: &Value, classes: &Classes) {
        let text = match value {
            Value::Object(members) => {
                let members = members.iter();
                return members
                    .for_each(|(key, it)| self.add(format!("{name}.{key}"), "", it, classes));
            }
            Value::Array(items) => {
                let items = items.iter().enumerate();
                return items
                    .for_each(|(key, it)| self.set(format!("{name}.{key}"), Node(it), classes));
            }
            other => Node(other).spelt(),
        };
        let default = self.0.get(&name).filter(|_| kind.is_empty()).map(|entry| entry.1);
        let kind = match (KINDS.iter().find(|it| it.0 == kind).map(|it| it.1).or(default), value) {
            (Some(known), _) => known,
            _ if !kind.is_empty() => 0,
            (_, Value::Bool(_)) => kind::BOOL,
            (_, Value::Number(number)) if number.is_f64() => kind::FLOAT,
            (_, Value::Number(_)) => kind::INT,
            _ => 0,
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
fn typed(kind: i32, text: &str) -> Option<(String, i32, i32)> {
    let (text, number) = match kind {
        kind::BOOL => {
            let is_set = text == "1" || text.eq_ignore_ascii_case("true");
            (is_set.to_string(), is_set.into())
        }
        kind::INT | kind::OBJECT => text.parse().map(|it: i32| (it.to_string(), it)).ok()?,
        kind::FLOAT => text.parse().map(|it: f32| (it.to_string(), it.to_bits() as i32)).ok()?,
        kind::COLOR if !text.is_empty() => {
            let (color, alpha) = color(text)?;
            let number = i32::from_be_bytes([alpha, color.r, color.g, color.b]);
            (format!("#{number:08x}"), number)
        }
        kind::COLOR | kind::FILE => (text.into(), 0),
        _ => return None,
    };
    Some((text, kind, number))
}
