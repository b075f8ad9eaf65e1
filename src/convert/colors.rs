//! Settles on a palette for all the pictures of a job, and turns each into its indices.

pub(super) mod kept;

use std::vec::Vec;

use super::Converter;
use super::picture::Pixels;
use super::quantize::{Census, Mapper};
use crate::format::Image;
use crate::format::palette::{VGA_WHITE, padded};
use crate::{Palette, Rgb};

/// What is known of the colours in the pictures seen so far.
#[derive(Default)]
pub(super) struct Survey {
    /// Of the pictures that have no indices to keep.
    free: Census,
    /// Colours that are made while drawing. They never cost a picture its exact ones.
    wished: Census,
    indexed: Census,
    /// The first indexed picture's palette, with the colours that later ones use written over it.
    merged: Option<[Rgb; 256]>,
    used: Used,
    /// Whether two pictures use one index for different colours.
    disagree: bool,
    has_grey: bool,
    has_true_color: bool,
}

struct Used([bool; 256]);

impl Default for Used {
    fn default() -> Self {
        Self([false; 256])
    }
}

/// What becomes of indexed pictures whose palettes disagree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnDisagreement {
    Remap,
    KeepOwnPalettes,
}

pub(super) struct Colors {
    /// `None` if none was given, and no picture needs one.
    pub shared: Option<Palette>,
    mapper: Mapper,
    remap: bool,
    own_palettes: bool,
    /// The true colour that means transparent.
    key_color: Option<Rgb>,
}

impl Survey {
    pub(super) fn add(&mut self, pixels: &Pixels) {
        match pixels {
            Pixels::Indexed(image, colors) => self.add_indexed(image, &padded(colors)),
            Pixels::Grey(image) => {
                self.has_grey = true;
                self.free
                    .add(image.pixels().iter().flatten().map(|&grey| Rgb::new(grey, grey, grey)));
            }
            Pixels::True(image) => {
                self.has_true_color = true;
                self.free.add(image.pixels().iter().flatten().copied());
            }
        }
    }

    pub(super) fn wish(&mut self, color: Rgb, weight: u64) {
        self.wished.add_many(color, weight);
    }

    fn add_indexed(&mut self, image: &Image, palette: &Palette) {
        let merged = self.merged.get_or_insert(*palette.colors());
        let mut counts = [0; 256];
        image.pixels().iter().flatten().for_each(|&index| counts[usize::from(index)] += 1);
        for (index, &color) in palette.colors().iter().enumerate().filter(|(i, _)| counts[*i] > 0) {
            self.disagree |= self.used.0[index] && merged[index] != color;
            (merged[index], self.used.0[index]) = (color, true);
            self.indexed.add_many(color, counts[index]);
        }
    }

    pub(super) fn settle(mut self, options: &Converter, on_disagreement: OnDisagreement) -> Colors {
        let remap = options.remap || (self.disagree && on_disagreement == OnDisagreement::Remap);
        let own_palettes = self.disagree && !remap;
        let is_needed =
            self.has_grey || self.has_true_color || (self.merged.is_some() && !own_palettes);
        if remap {
            self.free.merge(&self.indexed);
        }
        if remap || own_palettes {
            (self.merged, self.used) = (None, Used::default());
        }
        let only_grey = self.has_grey && !self.has_true_color && self.merged.is_none() && !remap;
        if only_grey && options.colors.is_none() {
            return Colors { own_palettes, ..Colors::given(Palette::default().colors(), options) };
        }

        let (mut colors, Used(mut used)) =
            (self.merged.unwrap_or([Rgb::default(); 256]), self.used);
        (0..256).filter(|&index| used[index]).for_each(|index| self.free.remove(colors[index]));
        let is_spare = |index: usize| !used[index] && options.transparent != Some(index as u8);
        let spare: Vec<_> =
            (0..options.colors.unwrap_or(256).min(256)).filter(|&i| is_spare(i)).collect();
        if self.free.len() > spare.len() {
            self.free.merge(&self.wished);
        }
        let mut chosen = self.free.best(spare.len());
        let kept = (0..256).filter(|&index| used[index]).map(|index| &colors[index]);
        kept.chain(&chosen).for_each(|&color| self.wished.remove(color));
        chosen.extend(self.wished.best(spare.len() - chosen.len()));
        for (&index, color) in spare.iter().zip(chosen) {
            (colors[index], used[index]) = (color, true);
        }
        // Otherwise the raw file of this palette would be taken for 6-bit VGA.
        if colors.iter().all(|color| color.r.max(color.g).max(color.b) <= VGA_WHITE)
            && let Some(unused) = used.iter().rposition(|used| !used)
        {
            colors[unused] = Rgb::new(255, 255, 255);
        }
        let choices = (0..=255).zip(colors).filter(|&(index, _)| used[usize::from(index)]);
        let shared = is_needed.then(|| Palette::new(colors));
        Colors {
            shared,
            mapper: Mapper::new(choices.collect()),
            remap,
            own_palettes,
            key_color: None,
        }
    }
}

impl Colors {
    pub(super) fn given(colors: &[Rgb], options: &Converter) -> Self {
        let choices = (0..=255).zip(colors.iter().copied()).take(options.colors.unwrap_or(256));
        let choices = choices.filter(|&(index, _)| Some(index) != options.transparent);
        Self {
            shared: Some(padded(colors)),
            mapper: Mapper::new(choices.collect()),
            remap: options.remap,
            own_palettes: false,
            key_color: options.transparent.and_then(|key| colors.get(usize::from(key)).copied()),
        }
    }

    /// The indices, the palette that they are for, and how many pixels now show another colour.
    pub(super) fn index(&mut self, pixels: Pixels) -> (Image, Option<Palette>, u64) {
        let colors = match pixels {
            Pixels::Indexed(image, own) if !self.remap => {
                let own = padded(&own);
                let palette = self.shared.as_ref().filter(|_| !self.own_palettes).unwrap_or(&own);
                let changed =
                    image.pixels().iter().flatten().filter(|&&i| own[i] != palette[i]).count();
                return (image, Some(palette.clone()), changed as u64);
            }
            Pixels::True(mut image) => {
                let keyed = image.pixels_mut().iter_mut().filter(|pixel| **pixel == self.key_color);
                keyed.for_each(|pixel| *pixel = None);
                image
            }
            other => other.into_true_color(),
        };
        let image = self.mapper.map(&colors);
        (image, self.shared.clone(), core::mem::take(&mut self.mapper.changed_pixels))
    }
}
