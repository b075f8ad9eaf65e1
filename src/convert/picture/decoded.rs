//! What every decoder gives, and how that becomes a [`Picture`].

use std::vec;
use std::vec::Vec;

use super::{Picture, Pixels, checked_size};
use crate::convert::layout::Layout;
use crate::convert::layout::openra::Settings;
use crate::convert::opacity::flatten;
use crate::format::{FormatError, Image};
use crate::{Point, Rgb, Size};

/// Red, green, blue and opacity. An index or a grey stands in all of the first three.
pub(super) type Sample = [u8; 4];

/// What the first three bytes of a [`Sample`] are.
pub(super) enum Channels {
    /// An index into at most 256 colours.
    Index(Vec<Rgb>),
    Grey,
    Rgb,
}

pub(super) struct Decoded {
    pub format: &'static str,
    pub channels: Channels,
    /// Of each frame.
    pub size: Size,
    /// At least one, each with `size.area()` samples, top row first.
    pub frames: Vec<Vec<Sample>>,
    /// For an animation, a layout from [`film_layout`].
    pub layout: Option<Layout>,
    pub key: Option<u8>,
    pub text: Settings,
}

impl Decoded {
    pub(super) fn still(
        format: &'static str,
        channels: Channels,
        size: Size,
        samples: Vec<Sample>,
    ) -> Self {
        Self::of_frames(format, channels, size, vec![samples])
    }

    pub(super) fn of_frames(
        format: &'static str,
        channels: Channels,
        size: Size,
        frames: Vec<Vec<Sample>>,
    ) -> Self {
        Self { format, channels, size, frames, layout: None, key: None, text: Settings::new() }
    }

    /// The first frame.
    pub(super) fn into_rgba(mut self) -> Image<Sample> {
        self.expand_indices();
        let pixels = self.frames.swap_remove(0).into_iter().map(Some).collect();
        Image::from_pixels(self.size, pixels).unwrap_or_default()
    }

    /// Replaces each index by its colour.
    pub(super) fn expand_indices(&mut self) {
        if let Channels::Index(colors) = &self.channels {
            for sample in self.frames.iter_mut().flatten() {
                let Rgb { r, g, b } =
                    colors.get(usize::from(sample[0])).copied().unwrap_or_default();
                *sample = [r, g, b, sample[3]];
            }
            self.channels = Channels::Rgb;
        }
    }

    /// `transparent` is an index or a grey to leave out.
    pub(super) fn into_picture(mut self, transparent: Option<u8>) -> Result<Picture, FormatError> {
        let keyed = |[index, _, _, opacity]: Sample| match transparent {
            Some(key) if key == index => (index, 0),
            _ => (index, opacity),
        };
        let (pixels, rounded_alphas) = match core::mem::replace(&mut self.channels, Channels::Rgb) {
            Channels::Index(colors) => {
                let (image, rounded) = self.film(keyed)?;
                (Pixels::Indexed(image, colors), rounded)
            }
            Channels::Grey => {
                let (image, rounded) = self.film(keyed)?;
                (Pixels::Grey(image), rounded)
            }
            Channels::Rgb => {
                let (image, rounded) =
                    self.film(|[r, g, b, opacity]| (Rgb { r, g, b }, opacity))?;
                (Pixels::True(image), rounded)
            }
        };
        let Self { format, key, text, layout, .. } = self;
        Ok(Picture { format, pixels, rounded_alphas, key, text, layout })
    }

    /// All the frames in one picture, and how many of their pixels were partly transparent.
    fn film<Color: Copy>(
        &mut self,
        split: impl Fn(Sample) -> (Color, u8),
    ) -> Result<(Image<Color>, u64), FormatError> {
        let (size, mut frames) = (self.size, core::mem::take(&mut self.frames));
        let width = usize::from(size.width);
        let flat = |samples: Vec<Sample>| {
            flatten(size, |Point { x, y }| split(samples[y as usize * width + x as usize]))
        };
        if frames.len() == 1 {
            return Ok(flat(frames.swap_remove(0)));
        }
        let whole = film_size(size, frames.len())?;
        let cuts = Layout::grid(whole, size, Some(frames.len()))?.cuts;
        let (mut film, mut rounded) = (Image::new(whole), 0);
        for (samples, cut) in frames.into_iter().zip(cuts) {
            let (frame, count) = flat(samples);
            for (y, row) in (cut.area.at.y as usize..).zip(frame.rows()) {
                let start = y * usize::from(whole.width) + cut.area.at.x as usize;
                film.pixels_mut()[start..start + width].copy_from_slice(row);
            }
            rounded += count;
        }
        Ok((film, rounded))
    }
}

/// Where frames that last so long will lie in the [`Picture`].
pub(super) fn film_layout(frame: Size, durations_ms: &[u32]) -> Result<Layout, FormatError> {
    let count = durations_ms.len();
    let mut layout = Layout::grid(film_size(frame, count)?, frame, Some(count))?;
    layout.cuts.iter_mut().zip(durations_ms).for_each(|(cut, &ms)| cut.info.duration_ms = ms);
    Ok(layout)
}

/// The size of a picture that holds the frames in as few columns as it can, if within the limits.
pub(super) fn film_size(frame: Size, count: usize) -> Result<Size, FormatError> {
    let (width, height) = (u64::from(frame.width), u64::from(frame.height));
    let columns = (count as u64).div_ceil(u64::from(u16::MAX) / height.max(1)).max(1);
    checked_size(columns * width, (count as u64).div_ceil(columns) * height)
        .map_err(|error| FormatError::new(format_args!("{count} frames of {frame}: {error}")))
}

/// A viewer shows a frame that has no delay for a tenth of a second.
pub(super) fn shown_for(delay_ms: u32) -> u32 {
    if delay_ms == 0 { 100 } else { delay_ms }
}

/// A solid index or grey.
pub(super) fn solid(value: u8) -> Sample {
    [value, value, value, 255]
}

/// The index of `bits` bits, which is 1, 2, 4 or 8, in column `x` of a packed row.
pub(super) fn packed_index(row: &[u8], x: usize, bits: usize) -> u8 {
    row[x * bits / 8] << (x * bits % 8) >> (8 - bits)
}

/// Many programs leave a channel of opacity at 0 when they mean to have none.
pub(super) fn ignore_unused_opacity(samples: &mut [Sample]) {
    if samples.iter().all(|sample| sample[3] == 0) {
        samples.iter_mut().for_each(|sample| sample[3] = 255);
    }
}

pub(super) fn flip_rows(samples: &mut [Sample], size: Size) {
    samples.reverse();
    flip_columns(samples, size);
}

pub(super) fn flip_columns(samples: &mut [Sample], size: Size) {
    samples.chunks_mut(usize::from(size.width).max(1)).for_each(<[Sample]>::reverse);
}

/// The part of `value` under `mask`, scaled to a byte.
pub(super) fn masked(value: u32, mask: u32) -> u8 {
    let shift = mask.trailing_zeros() % 32;
    let (part, most) = (u64::from((value & mask) >> shift), u64::from(mask >> shift).max(1));
    ((255 * part + most / 2) / most) as u8
}
