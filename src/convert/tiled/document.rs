//! A map, tileset or template in either of Tiled's forms, as the tree that its JSON form has.

use std::format;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::string::{String, ToString};

use serde_json::Value;

use super::xml;
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::{Point, Rgb};

/// A cause, to which callers add the place and then the file.
pub(super) type Fault = String;

/// The limit of a position or an offset, which leaves room to add several together.
const MAX_COORDINATE: f64 = (1 << 24) as f64;
/// The limit of such sums, which leaves room in 32 bits to measure between them.
const FAR: f64 = (1 << 28) as f64;

/// Reads a file that should hold a `map`, a `tileset` or a `template`.
pub(super) fn read(path: &Path, kind: &str, inputs: &Inputs) -> Result<Value, ConvertError> {
    let tree = parse(&inputs.read(path)?).in_file(path)?;
    match kind_of(&tree) {
        found if found == kind => Ok(tree),
        found @ ("map" | "tileset" | "template") => {
            Err(ConvertError::new(path, format!("this is a {found} of Tiled's, not a {kind}")))
        }
        _ => Err(ConvertError::new(path, format!("this is not a {kind} of Tiled's"))),
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Value, Fault> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if is_damaged {
        return Err("this is not UTF-8 text; open it in Tiled and save it again".into());
    }
    match text.trim_start() {
        "" => Err("the file is empty".into()),
        json if json.starts_with(['{', '[']) => {
            serde_json::from_str(&text).map_err(|error| format!("the JSON is malformed: {error}"))
        }
        xml if xml.starts_with('<') => xml::to_tree(xml),
        _ => Err("it starts with neither XML's `<` nor JSON's `{`".into()),
    }
}

/// Old JSON files do not say what they are.
pub(super) fn kind_of(tree: &Value) -> &str {
    let node = Node(tree);
    match node.text("type") {
        "" if node.has("layers") && node.has("tilewidth") => "map",
        "" if node.has("tilewidth") && (node.has("image") || node.has("tiles")) => "tileset",
        kind => kind,
    }
}

/// The file that `name` means in the file at `from`.
pub(super) fn beside(from: &Path, name: &str) -> PathBuf {
    from.parent().unwrap_or(from).join(name.replace('\\', "/"))
}

/// Says where a fault is.
pub(super) fn within(kind: &str, name: &str) -> impl Fn(Fault) -> Fault {
    move |cause| format!("{kind} `{name}`: {cause}")
}

/// Half goes up, as in Qt, so that things at half pixels stay the same distance apart.
pub(super) fn rounded([x, y]: [f64; 2]) -> Point {
    let round = |value: f64| (value + 0.5).floor().clamp(-FAR, FAR) as i32;
    Point::new(round(x), round(y))
}

/// A part of a document. XML leaves every number and flag as text, so both are taken.
#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a Value);

impl<'a> Node<'a> {
    pub(super) fn get(self, key: &str) -> Self {
        Self(&self.0[key])
    }

    pub(super) fn has(self, key: &str) -> bool {
        !self.0[key].is_null()
    }

    pub(super) fn text(self, key: &str) -> &'a str {
        self.0[key].as_str().unwrap_or("")
    }

    pub(super) fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Self)
    }

    /// Tiled 1.9 called it `class`, and the versions before and after call it `type`.
    pub(super) fn class(self) -> &'a str {
        [self.text("class"), self.text("type")].into_iter().find(|it| !it.is_empty()).unwrap_or("")
    }

    /// The class or enum of a property. A project spells the key in another way than a map.
    pub(super) fn property_type(self) -> &'a str {
        self.text(if self.has("propertyType") { "propertyType" } else { "propertytype" })
    }

    /// Any single value as text.
    pub(super) fn spelt(self) -> String {
        match self.0 {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    pub(super) fn number(self, key: &str, default: f64) -> Result<f64, Fault> {
        let number = match &self.0[key] {
            Value::Null => Some(default),
            Value::String(text) if text.trim().is_empty() => Some(default),
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.is_not(key, "a number"))
    }

    pub(super) fn numbers(self, keys: [&str; 2], default: f64) -> Result<[f64; 2], Fault> {
        self.numbers_in(keys, default, -MAX_COORDINATE..=MAX_COORDINATE)
    }

    pub(super) fn numbers_in(
        self,
        keys: [&str; 2],
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Result<[f64; 2], Fault> {
        let read = |key| match self.number(key, default)? {
            number if range.contains(&number) => Ok(number),
            _ => Err(self.is_not(key, &format!("from {} to {}", range.start(), range.end()))),
        };
        Ok([read(keys[0])?, read(keys[1])?])
    }

    pub(super) fn whole<N: TryFrom<i64> + Into<f64>>(self, key: &str, or: N) -> Result<N, Fault> {
        let number = self.number(key, or.into())?;
        let fitted = N::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        fitted.ok_or_else(|| self.is_not(key, "a whole number in its range"))
    }

    pub(super) fn flag(self, key: &str, default: bool) -> Result<bool, Fault> {
        match &*self.get(key).spelt().trim().to_ascii_lowercase() {
            "" => Ok(default),
            "1" | "true" => Ok(true),
            "0" | "false" => Ok(false),
            _ => Err(self.is_not(key, "true or false")),
        }
    }

    /// The place of the value among `choices`, of which the first is the default.
    pub(super) fn choice(self, key: &str, choices: &[&str]) -> Result<usize, Fault> {
        let value = self.text(key).trim();
        let found =
            choices.iter().position(|it| value.is_empty() || it.eq_ignore_ascii_case(value));
        found.ok_or_else(|| self.is_not(key, &format!("one of {}", choices.join(", "))))
    }

    pub(super) fn color(self, key: &str) -> Result<Option<(Rgb, u8)>, Fault> {
        match self.text(key).trim() {
            "" => Ok(None),
            text => color(text).map(Some).ok_or_else(|| self.is_not(key, "a colour")),
        }
    }

    fn is_not(self, key: &str, what: &str) -> Fault {
        let value: String = self.get(key).spelt().chars().take(40).collect();
        format!("its {key} is `{value}`, which is not {what}")
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`.
pub(super) fn color(text: &str) -> Option<(Rgb, u8)> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some((Rgb::new(r, g, b), u8::MAX)),
        8 => Some((Rgb::new(r, g, b), alpha)),
        _ => None,
    }
}
