//! Reads Aseprite's own files.
//!
//! No library keeps indices, or follows z-indices, groups and flipped tiles.

mod blend;
mod cel;
mod chunks;
mod document;
mod render;

use std::vec::Vec;

pub(super) use self::blend::over;
use self::document::Document;
use self::render::{Pixel, Renderer};
use super::decoded::{Channels, Decoded, Sample, film_layout};
use super::{Frames, checked_size};
use crate::convert::animation::{Slice, Tag};
use crate::format::FormatError;
use crate::{Point, Rect, Rgb, Size};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xE0, 0xA5]) && matches!(bytes.get(12..14), Some([8 | 16 | 32, 0]))
}

pub(super) fn decode(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Decoded, FormatError> {
    let document = Document::parse(bytes)?;
    let frames = document.frames.iter().take(wanted.limit());
    let durations: Vec<_> = frames.map(|frame| frame.duration_ms).collect();
    let stretch = Stretch::of(document.pixel_shape);
    let size = stretch.canvas(document.size)?;
    let mut layout = film_layout(size, &durations)?;
    layout.tags = document.tags.iter().filter_map(|tag| within(tag, durations.len())).collect();
    layout.slices = document.slices.iter().map(|slice| stretch.slice(slice)).collect();

    let mut renderer = Renderer::new(&document);
    let render = |number| {
        let in_frame = |error| FormatError::new(format_args!("frame {number}: {error}"));
        renderer.frame(number).map_err(in_frame)
    };
    let frames = (0..durations.len()).map(render).collect::<Result<Vec<_>, _>>()?;

    let palette = &document.frames[0].palette;
    let has_own_color = |pixel: &Pixel| {
        let entry = pixel.index.and_then(|index| palette.get(usize::from(index)));
        pixel.rgba[3] == 0 || entry.is_some_and(|entry| entry[..3] == pixel.rgba[..3])
    };
    let is_indexed = document.sample_bytes == 1 && frames.iter().flatten().all(has_own_color);
    let sample = |&Pixel { rgba, index }: &Pixel| match index {
        Some(index) if is_indexed => [index, index, index, rgba[3]],
        Some(_) if index == transparent => Sample::default(),
        _ => rgba,
    };
    let samples = |pixels: Vec<Pixel>| {
        stretch.samples(pixels.iter().map(sample).collect(), document.size.width.into())
    };
    let channels = match document.sample_bytes {
        _ if is_indexed => {
            Channels::Index(palette.iter().map(|&[r, g, b, _]| Rgb { r, g, b }).collect())
        }
        2 => Channels::Grey,
        _ => Channels::Rgb,
    };
    Ok(Decoded {
        key: is_indexed.then_some(document.transparent_index),
        layout: Some(layout),
        ..Decoded::of_frames("Aseprite", channels, size, frames.into_iter().map(samples).collect())
    })
}

/// The part of the tag that lies within the first `count` frames.
fn within(tag: &Tag, count: usize) -> Option<Tag> {
    let (first, last) = (*tag.frames.start(), *tag.frames.end());
    (first < count).then(|| Tag { frames: first..=last.min(count - 1), ..tag.clone() })
}

/// How many square pixels stand for one of a sprite whose pixels are wide or tall.
#[derive(Clone, Copy)]
struct Stretch {
    across: u16,
    down: u16,
}

impl Stretch {
    fn of([width, height]: [u8; 2]) -> Self {
        let divides = |by: &u8| width.is_multiple_of(*by) && height.is_multiple_of(*by);
        match (1..=width.min(height)).rfind(divides) {
            Some(by) => Self { across: (width / by).into(), down: (height / by).into() },
            None => Self { across: 1, down: 1 },
        }
    }

    fn canvas(self, Size { width, height }: Size) -> Result<Size, FormatError> {
        let times = |side: u16, factor: u16| u64::from(side) * u64::from(factor);
        checked_size(times(width, self.across), times(height, self.down))
    }

    fn samples(self, samples: Vec<Sample>, width: usize) -> Vec<Sample> {
        if self.across == self.down {
            return samples;
        }
        let rows =
            samples.chunks(width).flat_map(|row| core::iter::repeat_n(row, self.down.into()));
        rows.flatten()
            .flat_map(|&sample| core::iter::repeat_n(sample, self.across.into()))
            .collect()
    }

    fn slice(self, slice: &Slice) -> Slice {
        let point = |Point { x, y }| {
            Point::new(x.saturating_mul(self.across.into()), y.saturating_mul(self.down.into()))
        };
        let rect = |Rect { at, size: Size { width, height } }| Rect {
            at: point(at),
            size: Size::new(width.saturating_mul(self.across), height.saturating_mul(self.down)),
        };
        let mut slice = slice.clone();
        for key in &mut slice.keys {
            (key.area, key.center) = (rect(key.area), key.center.map(rect));
            key.pivot = key.pivot.map(point);
        }
        slice
    }
}
