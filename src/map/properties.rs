//! The custom properties of a map and of everything in it.

use super::reader::Reader;
use crate::Rgb;

/// Names and values. A member of a class or a list is called `name.member`, and the class of a
/// map, layer, tileset or tile is called `class`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Properties<'a>(pub(super) Reader<'a>);

/// A property, in the type that the editor gave it. A map of version 1 has only text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue<'a> {
    /// A string, or an enum that is saved as one.
    Text(&'a str),
    /// A checkbox.
    Bool(bool),
    /// A whole number, or an enum that is saved as one.
    Int(i32),
    /// A number with a fraction.
    Float(f32),
    /// A colour and its alpha. One that is not set has an alpha of 0.
    Color(Rgb, u8),
    /// A path, as the editor wrote it.
    File(&'a str),
    /// The ID of an object, for [`TileMap::object`](super::TileMap::object), or 0 for none.
    Object(u32),
}

/// The number that a map file has for each kind of [`PropertyValue`] but text.
pub(crate) mod kind {
    pub const BOOL: i32 = 1;
    pub const INT: i32 = 2;
    pub const FLOAT: i32 = 3;
    pub const COLOR: i32 = 4;
    pub const FILE: i32 = 5;
    pub const OBJECT: i32 = 6;
}

/// Its name and text are left as bytes, so that a search does not check those that it passes.
struct Property<'a> {
    name: &'a [u8],
    text: &'a [u8],
    typed: Reader<'a>,
}

impl<'a> Properties<'a> {
    /// The value of `name` as text, if there is one.
    pub fn get(self, name: &str) -> Option<&'a str> {
        str::from_utf8(self.find(name)?.text).ok()
    }

    /// The value of `name`, if there is one.
    pub fn value(self, name: &str) -> Option<PropertyValue<'a>> {
        let Property { text, mut typed, .. } = self.find(name)?;
        let (kind, number) = (typed.number(), typed.number().unwrap_or(0));
        let [alpha, r, g, b] = number.to_be_bytes();
        Some(match kind {
            Some(kind::BOOL) => PropertyValue::Bool(number != 0),
            Some(kind::INT) => PropertyValue::Int(number),
            Some(kind::FLOAT) => PropertyValue::Float(f32::from_bits(number as u32)),
            Some(kind::COLOR) => PropertyValue::Color(Rgb::new(r, g, b), alpha),
            Some(kind::FILE) => PropertyValue::File(str::from_utf8(text).ok()?),
            Some(kind::OBJECT) => PropertyValue::Object(number as u32),
            _ => PropertyValue::Text(str::from_utf8(text).ok()?),
        })
    }

    /// Whether `name` is there and is `true`.
    pub fn flag(self, name: &str) -> bool {
        self.find(name).is_some_and(|found| found.text == b"true")
    }

    /// The value of `name`, if it is a whole number.
    pub fn int(self, name: &str) -> Option<i32> {
        self.get(name)?.parse().ok()
    }

    /// Every name, and its value as text.
    pub fn iter(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.0.records(read_pair)
    }

    fn find(self, name: &str) -> Option<Property<'a>> {
        let read = |from: &mut Reader<'a>| {
            Some(Property { name: from.block()?, text: from.block()?, typed: from.further()? })
        };
        self.0.records(read).find(|property| property.name == name.as_bytes())
    }

    pub(super) fn read(from: &mut Reader<'a>) -> Option<Self> {
        from.part().map(Self)
    }

    pub(super) fn is_whole(self) -> bool {
        self.0.holds(|pairs| read_pair(pairs).is_some())
    }
}

fn read_pair<'a>(from: &mut Reader<'a>) -> Option<(&'a str, &'a str)> {
    let pair = (from.text()?, from.text()?);
    from.further().map(|_| pair)
}
