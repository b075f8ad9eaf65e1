//! Where the frames lie in a picture.

pub(super) mod aseprite;
mod export_tags;
mod grid;
mod json;
pub(super) mod openra;
pub(super) mod own;

use std::vec::Vec;

use super::animation::{Animation, FrameInfo, Slice, SliceKey, Tag, TagSet};
use super::picture::checked_size;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect, Size};

/// Frames may share pixels, so a small file could otherwise ask for any amount of work.
const MAX_TOTAL_PIXELS: u64 = 1 << 28;
/// Each tag and slice is looked for in each frame.
const MAX_PAIRS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct Layout {
    pub cuts: Vec<Cut>,
    /// How many frames each list has, for a sheet. They add up to the number of cuts.
    pub lists: Option<Vec<usize>>,
    pub tags: Vec<Tag>,
    pub sets: Vec<TagSet>,
    pub slices: Vec<Slice>,
    /// The size of the picture that it describes, if its file says.
    pub made_for: Option<Size>,
}

/// One frame.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The part of the picture that it shows.
    pub area: Rect,
    /// Its own size, which is larger if transparent margins were trimmed away.
    pub size: Size,
    /// Where `area` lies in it.
    pub at: Point,
    pub info: FrameInfo,
}

impl From<Rect> for Cut {
    fn from(area: Rect) -> Self {
        Self { area, size: area.size, at: Point::ZERO, info: FrameInfo::default() }
    }
}

impl Layout {
    pub(super) fn of(cuts: impl IntoIterator<Item = impl Into<Cut>>) -> Self {
        Self { cuts: cuts.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Cuts these `cells` out of each frame. Each part keeps its frame's duration and tags, and the
    /// slices that reach into it.
    fn divided(self, cells: &[Rect]) -> Result<Self, FormatError> {
        let (parts, count) = (cells.len(), cells.len() * self.cuts.len());
        if cells == [self.cuts[0].size.into()] {
            return Ok(self);
        } else if count > u16::MAX.into() {
            let frame = cells[0].size;
            refuse!("{count} frames of {frame} are past the limit of 65535 in a list");
        } else if count * self.slices.len() > MAX_PAIRS {
            refuse!("its frames, times its slices, are past the limit of {MAX_PAIRS}");
        }
        let is_animation = self.cuts.len() > 1;
        let cut = |index: usize| {
            let (whole, cell) = (self.cuts[index / parts], cells[index % parts]);
            let info = if is_animation { whole.info } else { FrameInfo::default() };
            Cut { info, ..Rect { at: whole.area.at + cell.at, ..cell }.into() }
        };
        let tag = |tag: &Tag| Tag {
            frames: tag.frames.start() * parts..=(tag.frames.end() + 1) * parts - 1,
            ..tag.clone()
        };
        let slice = |slice: &Slice| {
            let key = |frame: usize| {
                let cell = cells[frame % parts];
                let key = slice.at(frame / parts).filter(|key| key.area.intersect(cell).is_some());
                let moved = |key: &SliceKey| SliceKey {
                    area: Rect { at: key.area.at - cell.at, ..key.area },
                    ..*key
                };
                SliceKey { frame, ..key.map(moved).unwrap_or_default() }
            };
            Slice::new(slice.name.clone(), (0..count).map(key).collect())
        };
        Ok(Self {
            tags: self.tags.iter().map(tag).collect(),
            slices: self.slices.iter().map(slice).collect(),
            ..Self::of((0..count).map(cut))
        })
    }

    /// `count` frames, or all that fit, row by row from the top left.
    pub(super) fn grid(
        picture: Size,
        frame: Size,
        count: Option<usize>,
    ) -> Result<Self, FormatError> {
        let fit = |whole: u16, part: u16| usize::from(whole.checked_div(part).unwrap_or(0));
        let columns = fit(picture.width, frame.width);
        let room = columns * fit(picture.height, frame.height);
        let count = count.unwrap_or(room);
        if count == 0 || count > room {
            refuse!("a picture of {picture} holds {room} frames of {frame}, not {}", count.max(1));
        } else if count > u16::MAX.into() {
            refuse!("{count} frames of {frame} are past the limit of 65535 in a list");
        }
        Ok(Self::of((0..count).map(|index| {
            let (column, row) = ((index % columns) as i32, (index / columns) as i32);
            let at = Point::new(column * i32::from(frame.width), row * i32::from(frame.height));
            Rect { at, size: frame }
        })))
    }

    /// Checks that every frame can be cut from a picture of this size.
    pub(super) fn fitted(self, picture: Size) -> Result<Self, FormatError> {
        if let Some(expected) = self.made_for.filter(|&expected| expected != picture) {
            refuse!(
                "the layout is for {expected}, and the picture is {picture}; \
                 export both again, or give the size of a frame with --frame-size"
            );
        }
        let holds = |size: Size, area: Rect| {
            area.size.is_empty() || area.intersect(size.into()) == Some(area)
        };
        let mut total = 0;
        for (index, &Cut { area, size, at, .. }) in self.cuts.iter().enumerate() {
            let Point { x, y } = area.at;
            if !holds(picture, area) {
                refuse!(
                    "frame {index}: {} at {x},{y} lies outside the picture of {picture}",
                    area.size
                );
            } else if !holds(size, Rect { at, ..area }) {
                refuse!("frame {index}: its trimmed part lies outside its full size of {size}");
            }
            total += checked_size(size.width.into(), size.height.into())?.area() as u64;
        }
        if total > MAX_TOTAL_PIXELS {
            refuse!(
                "the frames have {total} pixels, which is past the limit of {MAX_TOTAL_PIXELS}"
            );
        }
        Ok(self)
    }

    /// Gives each frame the `given` pivot, or else that of the first slice that has one there.
    pub(super) fn take_pivots(&mut self, given: Option<Point>) {
        for (frame, cut) in self.cuts.iter_mut().enumerate() {
            let mut keys = self.slices.iter().filter_map(|slice| slice.at(frame));
            cut.info.pivot = given.or_else(|| keys.find_map(|key| Some(key.area.at + key.pivot?)));
        }
    }

    /// Leaves trimmed frames as small as they are in the picture, and moves their origins to suit.
    pub(super) fn keep_trimmed(&mut self) {
        for cut in &mut self.cuts {
            let (origin, pivot) = (cut.info.origin + cut.at, cut.info.pivot.map(|it| it - cut.at));
            let info = FrameInfo { origin, pivot, ..cut.info };
            *cut = Cut { info, ..cut.area.into() };
        }
    }

    pub(super) fn animation(&self) -> Animation {
        Animation {
            frames: self.cuts.iter().map(|cut| cut.info).collect(),
            tags: self.tags.clone(),
            sets: self.sets.clone(),
            slices: self.slices.clone(),
        }
    }
}
