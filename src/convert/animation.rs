//! What an artist's file says about its frames, beyond their pixels.

use core::fmt::Write;
use core::ops::{Range, RangeInclusive};
use std::string::String;
use std::vec::Vec;
use std::{format, writeln};

use serde_core::Deserialize;
use serde_json::{Value, json};

use super::sorted;
use crate::{Point, Rect};

/// Timings, origins and tags, which CLX has no place for. Frames count through all the lists.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// One for each frame.
    pub frames: Vec<FrameInfo>,
    /// Named stretches of frames.
    pub tags: Vec<Tag>,
    /// Named areas of the frames.
    pub slices: Vec<Slice>,
    pub(super) sets: Vec<TagSet>,
}

/// Tags that a game picks from by number, such as a walk in each direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TagSet {
    pub name: String,
    /// Their places in [`Animation::tags`].
    pub tags: Range<usize>,
}

/// When and where to draw a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameInfo {
    /// What to add to the point at which the frame is drawn.
    pub origin: Point,
    /// How long the frame shows, or 0 if the file does not say.
    pub duration_ms: u32,
    /// The pivot that was given, or that of the first slice that has one, in the frame's own pixels.
    pub pivot: Option<Point>,
}

/// A named stretch of frames, such as `walk`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// The artist's name for it.
    pub name: String,
    /// The first and the last frame.
    pub frames: RangeInclusive<usize>,
    /// Whether it starts at the last frame.
    pub reverse: bool,
    /// Whether it turns round at each end.
    pub ping_pong: bool,
    /// How many times it plays, or 0 for ever.
    pub repeat: u32,
}

/// A named area, such as a hit box, that may change from frame to frame.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The artist's name for it.
    pub name: String,
    /// In the order of their frames. Each holds until the next.
    pub keys: Vec<SliceKey>,
}

/// A slice's shape from one frame on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceKey {
    /// The first frame that it is for.
    pub frame: usize,
    /// Its place on the untrimmed frame. It is empty where the slice is hidden.
    pub area: Rect,
    /// The middle of its nine parts, within `area`.
    pub center: Option<Rect>,
    /// Its pivot, within `area`.
    pub pivot: Option<Point>,
}

impl Slice {
    pub(super) fn new(name: String, mut keys: Vec<SliceKey>) -> Self {
        sorted::sort_by_key(&mut keys, |key| key.frame);
        keys.dedup_by_key(|key| (key.area, key.center, key.pivot));
        keys.drain(..keys.iter().take_while(|key| key.area.size.is_empty()).count());
        Self { name, keys }
    }

    /// Its shape in this frame, unless it is hidden there.
    pub fn at(&self, frame: usize) -> Option<&SliceKey> {
        let started = &self.keys[..self.keys.partition_point(|key| key.frame <= frame)];
        started.last().filter(|key| !key.area.size.is_empty())
    }
}

impl Animation {
    /// Whether there is no tag or slice, and every duration and origin is zero.
    pub fn is_blank(&self) -> bool {
        self.tags.is_empty()
            && self.slices.is_empty()
            && self.frames.iter().all(|frame| *frame == FrameInfo::default())
    }

    pub(super) fn append(&mut self, other: Self) {
        let before = self.frames.len();
        for slice in &mut self.slices {
            slice.keys.retain(|key| key.frame < before);
            if slice.at(before).is_some() {
                slice.keys.push(SliceKey { frame: before, ..SliceKey::default() });
            }
        }
        for mut slice in other.slices {
            slice.keys.iter_mut().for_each(|key| key.frame += before);
            self.slices.push(slice);
        }
        let moved = |tags: Range<usize>| tags.start + self.tags.len()..tags.end + self.tags.len();
        self.sets.extend(other.sets.into_iter().map(|set| TagSet { tags: moved(set.tags), ..set }));
        self.frames.extend(other.frames);
        self.tags.extend(other.tags.into_iter().map(|tag| Tag {
            frames: before + tag.frames.start()..=before + tag.frames.end(),
            ..tag
        }));
    }

    /// The text of a `.frames.json` file.
    pub fn to_json(&self) -> String {
        let point = |Point { x, y }| [x, y];
        let rect = |Rect { at, size }| [at.x, at.y, size.width.into(), size.height.into()];
        let frame = |frame: &FrameInfo| {
            let mut json = json!({"origin": point(frame.origin), "duration_ms": frame.duration_ms});
            frame.pivot.into_iter().for_each(|pivot| json["pivot"] = json!(point(pivot)));
            json
        };
        let key = |key: &SliceKey| {
            json!({
                "frame": key.frame, "area": rect(key.area),
                "center": key.center.map(rect), "pivot": key.pivot.map(point),
            })
        };
        let slice = |Slice { name, keys }: &Slice| json!({"name": name, "keys": keys.iter().map(key).collect::<Vec<_>>()});
        let tag = |tag: &Tag| {
            json!({
                "name": tag.name, "first": tag.frames.start(), "last": tag.frames.end(),
                "reverse": tag.reverse, "ping_pong": tag.ping_pong, "repeat": tag.repeat,
            })
        };
        let frames: Vec<_> = self.frames.iter().map(frame).collect();
        let tags: Vec<_> = self.tags.iter().map(tag).collect();
        let mut file = json!({"version": 1, "frames": frames, "tags": tags});
        if !self.slices.is_empty() {
            file["slices"] = self.slices.iter().map(slice).collect();
        }
        format!("{file:#}\n")
    }

    /// The reverse of [`Animation::to_json`].
    pub(super) fn from_json(file: &Value) -> Option<Self> {
        fn get<'a, T: Deserialize<'a>>(json: &'a Value, key: &str) -> Option<T> {
            T::deserialize(&json[key]).ok()
        }
        fn each<T>(json: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
            json.as_array().into_iter().flatten().map(read).collect()
        }
        let point = |json: &Value, key| get(json, key).map(|(x, y)| Point::new(x, y));
        let rect = |json: &Value, key| get(json, key).map(|(x, y, w, h)| Rect::new(x, y, w, h));
        let frames = each(&file["frames"], |frame| {
            let (origin, duration_ms) = (point(frame, "origin")?, get(frame, "duration_ms")?);
            Some(FrameInfo { origin, duration_ms, pivot: point(frame, "pivot") })
        })?;
        let tags = each(&file["tags"], |tag| {
            Some(Tag {
                name: get(tag, "name")?,
                frames: get::<u32>(tag, "first")? as usize..=get::<u32>(tag, "last")? as usize,
                reverse: get(tag, "reverse")?,
                ping_pong: get(tag, "ping_pong")?,
                repeat: get(tag, "repeat")?,
            })
        })?;
        let slices = each(&file["slices"], |slice| {
            let keys = each(&slice["keys"], |key| {
                let (frame, area) = (get::<u32>(key, "frame")? as usize, rect(key, "area")?);
                Some(SliceKey {
                    frame,
                    area,
                    center: rect(key, "center"),
                    pivot: point(key, "pivot"),
                })
            })?;
            Some(Slice::new(get(slice, "name")?, keys))
        })?;
        (file["version"] == 1).then_some(Self { frames, tags, slices, sets: Vec::new() })
    }

    /// Constants for a game to `include!`, so that it needs no parser.
    pub(super) fn to_rust(&self) -> String {
        let durations: Vec<_> = self.frames.iter().map(|frame| frame.duration_ms).collect();
        let point = |Point { x, y }| format!("::pocketblit::Point::new({x}, {y})");
        let origins: Vec<_> = self.frames.iter().map(|frame| point(frame.origin)).collect();
        let origins = origins.join(", ");
        let mut tags = String::new();
        for tag in &self.tags {
            // It prints as the expression that makes it. Writing to a string cannot fail.
            let _ = writeln!(tags, "    {tag:?},");
        }
        format!(
            "/// How long each frame shows, or 0 if the art does not say.\n\
             #[allow(dead_code)]\n\
             pub const DURATIONS_MS: &[u32] = &{durations:?};\n\
             /// What to add to the point at which each frame is drawn.\n\
             #[allow(dead_code)]\n\
             pub const ORIGINS: &[::pocketblit::Point] = &[{origins}];\n\
             /// A named stretch of frames, as `pocketblit::convert::Tag` describes it.\n\
             #[allow(dead_code, missing_docs)]\n\
             #[derive(Clone, Debug)]\n\
             pub struct Tag {{ pub name: &'static str, pub frames: core::ops::RangeInclusive<u16>, \
             pub reverse: bool, pub ping_pong: bool, pub repeat: u32 }}\n\
             /// The art's tags.\n\
             #[allow(dead_code)]\n\
             pub const TAGS: &[Tag] = &[\n{tags}];\n"
        ) + &self.slices_to_rust()
    }

    fn slices_to_rust(&self) -> String {
        if self.slices.is_empty() {
            return String::new();
        }
        let rect = |Rect { at: Point { x, y }, size }| {
            format!("::pocketblit::Rect::new({x}, {y}, {}, {})", size.width, size.height)
        };
        let mut keys = String::new();
        for Slice { name, keys: own } in &self.slices {
            for key in own {
                let (frame, area) = (key.frame.min(u16::MAX.into()), rect(key.area));
                let center = key.center.map_or("None".into(), |it| format!("Some({})", rect(it)));
                let pivot = key.pivot.map_or("None".into(), |Point { x, y }| {
                    format!("Some(::pocketblit::Point::new({x}, {y}))")
                });
                let fields =
                    format!("frame: {frame}, area: {area}, center: {center}, pivot: {pivot}");
                let _ = writeln!(keys, "    SliceKey {{ name: {name:?}, {fields} }},");
            }
        }
        format!(
            "/// A slice from one frame on, as `pocketblit::convert::SliceKey` describes it.\n\
             #[allow(dead_code, missing_docs)]\n\
             #[derive(Clone, Copy, Debug)]\n\
             pub struct SliceKey {{ pub name: &'static str, pub frame: u16, \
             pub area: ::pocketblit::Rect, pub center: Option<::pocketblit::Rect>, \
             pub pivot: Option<::pocketblit::Point> }}\n\
             /// The keys of each slice in turn.\n\
             #[allow(dead_code)]\n\
             pub const SLICES: &[SliceKey] = &[\n{keys}];\n"
        )
    }
}
