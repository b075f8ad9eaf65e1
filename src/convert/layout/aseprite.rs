//! The JSON that Aseprite exports beside a sprite sheet, as an array or as a hash.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Cut, Layout, export_tags, without_bom};
use crate::convert::animation::{FrameInfo, Slice, SliceKey, Tag};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

/// Each tag and slice is looked for in each frame.
const MAX_PAIRS: usize = 1 << 24;

#[derive(Deserialize)]
struct Export {
    frames: Frames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<ExportedSlice>,
}

#[derive(Deserialize)]
struct ExportedSlice {
    name: String,
    #[serde(default)]
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Pivot>,
}

#[derive(Clone, Copy, Deserialize)]
struct Pivot {
    x: i32,
    y: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    #[serde(default)]
    duration: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Area {
    #[serde(default)]
    x: i32,
    #[serde(default)]
    y: i32,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes this number as a string.
    #[serde(default)]
    repeat: serde_json::Value,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// Whether a JSON file, sound or damaged, is an export rather than the game's own data or ours.
pub(in crate::convert) fn is_export(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.contains("\"frames\"") && text.contains("\"frame\"") && text.contains("\"w\"")
}

/// The layout, and the name of the picture if the file gives it.
pub(in crate::convert) fn parse(bytes: &[u8]) -> Result<(Layout, Option<String>), FormatError> {
    let export: Export = serde_json::from_slice(without_bom(bytes))
        .map_err(|error| FormatError::new(format_args!("not Aseprite's JSON: {error}")))?;
    let frames = export.frames.0;
    if frames.is_empty() {
        refuse!("it lists no frames");
    } else if let Some(index) = frames.iter().position(|frame| frame.rotated) {
        refuse!("frame {index} is rotated; export the sheet without rotation");
    }
    let Meta { image, frame_tags, slices } = export.meta;
    if (frame_tags.len() + slices.len()).saturating_mul(frames.len()) > MAX_PAIRS {
        refuse!("its frames, times its tags and slices, are past the limit of {MAX_PAIRS}");
    }
    let tags = frame_tags.into_iter().map(tag).collect::<Result<Vec<_>, _>>()?;
    let names: Vec<_> = frames.iter().map(|frame| frame.filename.clone()).collect();
    let export_tags::Placed { tags, numbers, warnings } = export_tags::place(&tags, &names)?;
    let slices = slices.into_iter().map(|each| slice(each, &numbers)).collect();
    Ok((Layout { tags, slices, warnings, ..Layout::of(frames.iter().map(cut)) }, image))
}

fn cut(frame: &Frame) -> Cut {
    let Area { x, y, w, h } = frame.frame;
    let trim = frame.sprite_source_size.unwrap_or(Area { x: 0, y: 0, w, h });
    // "Inner padding" grows the frame equally on every side, and nothing else.
    let (across, down) = (w.saturating_sub(trim.w), h.saturating_sub(trim.h));
    let padding = if across == down && across % 2 == 0 { across / 2 } else { 0 };
    let at = Point::new(x, y) + Point::new(padding.into(), padding.into());
    let area = Rect { at, size: Size::new(w - 2 * padding, h - 2 * padding) };
    let info = FrameInfo { duration_ms: frame.duration, ..FrameInfo::default() };
    let at = Point::new(trim.x, trim.y);
    match frame.source_size {
        Some(full) => Cut { area, size: Size::new(full.w, full.h), at, info },
        None => Cut { info: FrameInfo { origin: at, ..info }, ..area.into() },
    }
}

/// `numbers` says which frame of the sprite each frame of the sheet is.
fn slice(slice: ExportedSlice, numbers: &[usize]) -> Slice {
    let rect = |Area { x, y, w, h }| Rect::new(x, y, w, h);
    let keys = slice.keys.iter().map(|key| SliceKey {
        frame: key.frame,
        area: rect(key.bounds),
        center: key.center.map(rect),
        pivot: key.pivot.map(|Pivot { x, y }| Point::new(x, y)),
    });
    let in_sprite = Slice::new(String::new(), keys);
    let key =
        |(frame, &number)| SliceKey { frame, ..in_sprite.at(number).copied().unwrap_or_default() };
    Slice::new(slice.name, numbers.iter().enumerate().map(key))
}

fn tag(tag: FrameTag) -> Result<Tag, FormatError> {
    let FrameTag { name, from, to, direction, repeat } = tag;
    if from > to || to > u16::MAX.into() {
        refuse!("the tag `{name}` cannot cover frames {from} to {to}");
    }
    let times = repeat.as_u64().or_else(|| repeat.as_str()?.parse().ok());
    Ok(Tag {
        name,
        frames: from..=to,
        reverse: matches!(direction, Direction::Reverse | Direction::PingpongReverse),
        ping_pong: matches!(direction, Direction::Pingpong | Direction::PingpongReverse),
        repeat: times.and_then(|times| times.try_into().ok()).unwrap_or(0),
    })
}

/// In the file's order, which a map would lose: `10` sorts before `2`.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some((filename, frame)) = frames.next_entry()? {
            self.0.push(Frame { filename, ..frame });
        }
        Ok(self)
    }
}
