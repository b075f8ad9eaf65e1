//! The JSON that Aseprite exports beside a sprite sheet, as an array or as a hash.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use encoding_rs::UTF_8;
use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::json::{items, optional, part, required};
use super::{Cut, Layout, MAX_PAIRS, export_tags};
use crate::convert::animation::{FrameInfo, Slice, SliceKey, Tag};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

/// Whether a JSON file, sound or damaged, is an export rather than the game's own data or ours.
pub(in crate::convert) fn is_export(bytes: &[u8]) -> bool {
    let text = UTF_8.decode(bytes).0;
    text.contains("\"frames\"") && text.contains("\"frame\"") && text.contains("\"w\"")
}

/// The layout, and the name of the picture if the file gives it.
pub(in crate::convert) fn parse(bytes: &[u8]) -> Result<(Layout, Option<String>), FormatError> {
    let Export { frames, meta } = serde_json::from_str(&UTF_8.decode(bytes).0)
        .map_err(|error| FormatError::new(format_args!("not Aseprite's JSON: {error}")))?;
    if frames.is_empty() {
        refuse!("it lists no frames");
    }
    let (tags, slices) = (items(&meta, "frameTags", tag)?, items(&meta, "slices", slice)?);
    if (tags.len() + slices.len()).saturating_mul(frames.len()) > MAX_PAIRS {
        refuse!("its frames, times its tags and slices, are past the limit of {MAX_PAIRS}");
    }
    let cuts = frames.iter().enumerate().map(|(index, (_, frame))| {
        cut(frame).map_err(|error| FormatError::new(format_args!("frame {index}: {error}")))
    });
    let cuts = cuts.collect::<Result<Vec<_>, _>>()?;
    let names: Vec<_> = frames.into_iter().map(|(name, _)| name).collect();
    let export_tags::Placed { tags, numbers } = export_tags::place(&tags, &names)?;
    let slices = slices.iter().map(|slice| in_sheet(slice, &numbers)).collect();
    let made_for = part(&meta, "size", size)?.filter(|size| !size.is_empty());
    let picture = meta["image"].as_str().map(String::from);
    Ok((Layout { tags, slices, made_for, ..Layout::of(cuts) }, picture))
}

fn size(object: &Value) -> Result<Size, FormatError> {
    Ok(Size::new(required(object, "w")?, required(object, "h")?))
}

fn point(object: &Value) -> Result<Point, FormatError> {
    Ok(Point::new(optional(object, "x")?.unwrap_or(0), optional(object, "y")?.unwrap_or(0)))
}

fn rect(object: &Value) -> Result<Rect, FormatError> {
    Ok(Rect { at: point(object)?, size: size(object)? })
}

fn name(object: &Value) -> Result<String, FormatError> {
    object["name"].as_str().map(String::from).ok_or_else(|| FormatError::new("`name` is missing"))
}

fn cut(frame: &Value) -> Result<Cut, FormatError> {
    if !matches!(frame["rotated"], Value::Null | Value::Bool(false)) {
        refuse!("it is rotated; export the sheet without rotation");
    }
    let Some(padded) = part(frame, "frame", rect)? else { refuse!("`frame` is missing") };
    let Size { width, height } = padded.size;
    let trim = part(frame, "spriteSourceSize", rect)?.unwrap_or(padded.size.into());
    // "Inner padding" grows the frame equally on every side, and nothing else.
    let (across, down) =
        (width.saturating_sub(trim.size.width), height.saturating_sub(trim.size.height));
    let padding = if across == down && across % 2 == 0 { across / 2 } else { 0 };
    let area = Rect {
        at: padded.at + Point::new(padding.into(), padding.into()),
        size: Size::new(width - 2 * padding, height - 2 * padding),
    };
    let duration_ms = optional(frame, "duration")?.unwrap_or(0);
    let info = FrameInfo { duration_ms, ..FrameInfo::default() };
    Ok(match part(frame, "sourceSize", size)? {
        Some(size) => Cut { area, size, at: trim.at, info },
        None => Cut { info: FrameInfo { origin: trim.at, ..info }, ..area.into() },
    })
}

fn slice(slice: &Value) -> Result<Slice, FormatError> {
    let key = |key: &Value| {
        let Some(area) = part(key, "bounds", rect)? else { refuse!("`bounds` is missing") };
        let (center, pivot) = (part(key, "center", rect)?, part(key, "pivot", point)?);
        Ok(SliceKey { frame: required(key, "frame")?, area, center, pivot })
    };
    Ok(Slice::new(name(slice)?, items(slice, "keys", key)?))
}

/// `numbers` says which frame of the sprite each frame of the sheet is.
fn in_sheet(slice: &Slice, numbers: &[usize]) -> Slice {
    let key =
        |(frame, &number)| SliceKey { frame, ..slice.at(number).copied().unwrap_or_default() };
    Slice::new(slice.name.clone(), numbers.iter().enumerate().map(key).collect())
}

fn tag(tag: &Value) -> Result<Tag, FormatError> {
    let (name, from, to) = (name(tag)?, required::<u16>(tag, "from")?, required::<u16>(tag, "to")?);
    if from > to {
        refuse!("the tag `{name}` cannot cover frames {from} to {to}");
    }
    let (reverse, ping_pong) = match tag["direction"].as_str().unwrap_or("forward") {
        "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => refuse!(
            "`direction` is forward, reverse, pingpong or pingpong_reverse, not `{other:.40}`"
        ),
    };
    let repeat = optional(tag, "repeat")?.unwrap_or(0);
    Ok(Tag { name, frames: from.into()..=to.into(), reverse, ping_pong, repeat })
}

/// A [`Value`] alone would lose the order of a hash of frames: `10` sorts before `2`.
#[derive(Default)]
struct Export {
    frames: Vec<(String, Value)>,
    meta: Value,
}

impl<'de> Deserialize<'de> for Export {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Export {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with `frames` and `meta`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            match &*key {
                "frames" => self.frames = fields.next_value::<NamedFrames>()?.0,
                "meta" => self.meta = fields.next_value()?,
                _ => drop(fields.next_value::<Value>()?),
            }
        }
        Ok(self)
    }
}

struct NamedFrames(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for NamedFrames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for NamedFrames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element::<Value>()? {
            self.0.push((frame["filename"].as_str().unwrap_or_default().into(), frame));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(named) = frames.next_entry()? {
            self.0.push(named);
        }
        Ok(self)
    }
}
