//! Custom properties, with classes and lists flattened.

use std::collections::BTreeMap;
use std::format;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::Value;

use super::document::{Node, color};
use super::project::Classes;
use super::write::Writer;
use crate::convert::sorted;
use crate::map::properties::kind;

const KINDS: [(&str, i32); 6] = [
    ("bool", kind::BOOL),
    ("int", kind::INT),
    ("float", kind::FLOAT),
    ("color", kind::COLOR),
    ("file", kind::FILE),
    ("object", kind::OBJECT),
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Properties(BTreeMap<String, Property>);

#[derive(Clone, Default)]
struct Property {
    text: String,
    kind: i32,
    number: i32,
    /// The project, tileset or template that a path starts from. `None` stands for the map.
    written_in: Option<PathBuf>,
}

/// Two projects in one folder have the same classes, though they are different files.
impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        let folders = [self, other].map(|it| it.written_in.as_deref().map(Path::parent));
        (&self.text, self.kind, folders[0]) == (&other.text, other.kind, folders[1])
    }
}

impl From<String> for Property {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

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

    /// Notes `file` as where the paths were written, unless that is known.
    pub(super) fn written_in(mut self, file: &Path) -> Self {
        for property in self.0.values_mut().filter(|it| it.kind == kind::FILE) {
            property.written_in.get_or_insert_with(|| file.into());
        }
        self
    }

    /// The name and text of each path, and the file that it was written in, unless that is the map.
    pub(super) fn files(&self) -> impl Iterator<Item = (&str, &str, Option<&Path>)> {
        let files = self.0.iter().filter(|(_, it)| it.kind == kind::FILE);
        files.map(|(name, it)| (&**name, &*it.text, it.written_in.as_deref()))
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
            self.0.insert(name, String::from(property.property_type()).into());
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
        let default = self.0.get(&name).filter(|_| kind.is_empty()).map(|entry| entry.kind);
        let kind = match (KINDS.iter().find(|it| it.0 == kind).map(|it| it.1).or(default), value) {
            (Some(known), _) => known,
            _ if !kind.is_empty() => 0,
            (_, Value::Bool(_)) => kind::BOOL,
            (_, Value::Number(number)) if number.is_f64() => kind::FLOAT,
            (_, Value::Number(_)) => kind::INT,
            _ => 0,
        };
        let entry = typed(kind, text.trim()).unwrap_or(text.into());
        self.0.insert(name, entry);
    }

    pub(super) fn write(&self, class: &str, out: &mut Writer) {
        let each = self.0.iter().map(|(name, it)| (&**name, &*it.text, it.kind, it.number));
        let mut all: Vec<_> = each.collect();
        all.extend((!class.is_empty()).then_some(("class", class, 0, 0)));
        sorted::sort_by(&mut all, Ord::cmp);
        out.part(|out| {
            for (name, text, kind, number) in all {
                out.text(name)
                    .text(text)
                    .part(|out| _ = (kind != 0).then(|| out.number(kind).number(number)));
            }
        });
    }
}

/// A value that does not fit its type stays text.
fn typed(kind: i32, text: &str) -> Option<Property> {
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
    Some(Property { text, kind, number, written_in: None })
}
