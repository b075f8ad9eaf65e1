//! Gathers the frames of a GIF or an Aseprite file into one picture.

use std::vec::Vec;

use super::layout::{Cut, Layout};
use super::picture::checked_size;
use crate::format::{FormatError, Image};
use crate::{Point, Rect, Size};

/// Frames of one size, in rows.
pub(super) struct Film<Color> {
    pub image: Image<Color>,
    areas: Vec<Rect>,
}

impl<Color: Copy> Film<Color> {
    pub(super) fn new(frame: Size, count: usize) -> Result<Self, FormatError> {
        let (width, height) = (u64::from(frame.width), u64::from(frame.height));
        let columns = (count as u64).div_ceil(u64::from(u16::MAX) / height.max(1)).max(1);
        let size = checked_size(columns * width, (count as u64).div_ceil(columns) * height)
            .map_err(|error| {
                FormatError::new(format_args!("{count} frames of {frame}: {error}"))
            })?;
        let areas =
            Layout::grid(size, frame, Some(count))?.cuts.iter().map(|cut| cut.area).collect();
        Ok(Self { image: Image::new(size), areas })
    }

    /// `pixels` are the frame's rows from the top.
    pub(super) fn set(&mut self, frame: usize, mut pixels: impl Iterator<Item = Option<Color>>) {
        let Rect { at, size } = self.areas[frame];
        for y in 0..size.height.into() {
            (0..size.width.into())
                .for_each(|x| self.image.set(at + Point::new(x, y), pixels.next().flatten()));
        }
    }

    pub(super) fn layout(&self, durations_ms: impl Iterator<Item = u32>) -> Layout {
        let cut = |(&area, duration_ms): (&Rect, u32)| {
            let mut cut = Cut::from(area);
            cut.info.duration_ms = duration_ms;
            cut
        };
        Layout::of(self.areas.iter().zip(durations_ms).map(cut))
    }
}
