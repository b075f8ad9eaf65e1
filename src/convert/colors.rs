//! Settles on a palette for all the pictures of a job, and turns each into its indices.

pub(super) mod kept;

use std::vec::Vec;

use super::Converter;
use super::picture::Pixels;
use super::quantize::{Census, Mapper, distance};
use crate::format::Image;
use crate::format::palette::{VGA_WHITE, padded};
use crate::{Palette, Rgb};

/// A colour that has moved by a larger [`distance`] can be told from the one that was painted.
const VISIBLE: u32 = 3 * 16 * 16;
/// Up to one pixel in this many may change so much without the picture looking different.
const RARE: u64 = 50;

/// What is known of the colours in the pictures seen so far.
#[derive(Clone, Default)]
pub(super) struct Survey {
    /// Of the pictures that have no indices to keep.
    free: Census,
    /// Colours that are made while drawing. They never cost a picture its exact ones.
    wished: Census,
    indexed: Census,
    /// The first indexed picture's palette, with the colours that later ones use in its unused entries.
    merged: Option<[Rgb; 256]>,
    used: Used,
    /// Whether two pictures use one index for different colours.
    disagree: bool,
    has_grey: bool,
    has_true_color: bool,
}

#[derive(Clone, Copy)]
struct Used([bool; 256]);

impl Default for Used {
    fn default() -> Self {
        Self([false; 256])
    }
}

/// What may become of indexed pictures whose palettes disagree, if they are to keep their indices.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnDisagreement {
    Remap,
    KeepOwnPalettes,
}

/// What becomes of an indexed picture's indices.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Indices {
    /// Each stays if the shared palette has its colour there.
    KeptIfRight,
    Kept,
    KeptWithOwnPalette,
    Remapped,
}

pub(super) struct Colors {
    /// `None` if none was given, and no picture needs one.
    pub shared: Option<Palette>,
    /// Whether changes that nobody would notice count as none.
    pub counts_only_visible: bool,
    mapper: Mapper,
    indices: Indices,
    /// The true colour that means transparent.
    key_color: Option<Rgb>,
    given_out: Used,
}

impl Survey {
    pub(super) fn add(&mut self, pixels: &Pixels) {
        match pixels {
            Pixels::Indexed(image, colors) => {
                self.add_indexed(image.pixels().iter().flatten().copied(), &padded(colors))
            }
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

    pub(super) fn add_indexed(&mut self, indices: impl Iterator<Item = u8>, palette: &Palette) {
        self.merged.get_or_insert(*palette.colors());
        for (index, count) in (0..=255).zip(counted(indices)).filter(|&(_, count)| count > 0) {
            self.claim(index, palette[index]);
            self.indexed.add_many(palette[index], count);
        }
    }

    /// The first colour to ask for an index gets it.
    fn claim(&mut self, index: u8, color: Rgb) {
        let (index, merged) =
            (usize::from(index), self.merged.get_or_insert([Rgb::default(); 256]));
        if !core::mem::replace(&mut self.used.0[index], true) {
            merged[index] = color;
        }
        self.disagree |= merged[index] != color;
    }

    /// How many of the pixels would visibly change with these colours, and how many pixels there are.
    fn losses(&self, colors: &mut Colors) -> (u64, u64) {
        let counts = [&self.free, &self.indexed, &self.wished].into_iter().flat_map(Census::counts);
        counts.fold((0, 0), |(lost, all), (color, count)| {
            let is_lost = distance(color, colors.mapper.nearest(color).1) > VISIBLE;
            (lost + count * u64::from(is_lost), all + count)
        })
    }

    /// Whether these pictures look far worse beside the colours that earlier results need.
    pub(super) fn is_crowded_out(&self, options: &Converter) -> bool {
        if options.needed.colors.is_empty() {
            return false;
        }
        let alone = Converter { needed: Default::default(), ..options.clone() };
        let [(beside, all), (alone, _)] = [options, &alone]
            .map(|options| self.losses(&mut self.clone().settle(options, OnDisagreement::Remap)));
        beside > 2 * alone + all / RARE
    }

    pub(super) fn settle(mut self, options: &Converter, on_disagreement: OnDisagreement) -> Colors {
        let needed = &options.needed.colors;
        let is_taken = |(&index, color): (&u8, &Rgb)| {
            let index = usize::from(index);
            self.used.0[index] && self.merged.is_some_and(|merged| merged[index] != *color)
        };
        let disagree = self.disagree || needed.iter().any(is_taken);
        let may_keep_own = options.keep_indices && on_disagreement != OnDisagreement::Remap;
        let indices = match () {
            () if options.remap => Indices::Remapped,
            () if disagree && may_keep_own => Indices::KeptWithOwnPalette,
            () => Indices::KeptIfRight,
        };
        let has_indexed = self.merged.is_some() && indices != Indices::KeptWithOwnPalette;
        let has_colors = has_indexed || self.has_true_color || self.wished.len() > 0;
        let greys = Palette::default();
        if self.has_grey
            && !(has_colors || options.remap || options.colors.is_some())
            && needed.iter().all(|(&index, &color)| greys[index] == color)
        {
            return Colors { indices, ..Colors::given(greys.colors(), options) };
        }

        if has_indexed {
            self.free.merge(&self.indexed);
        }
        let mut draft = Draft::new(self.merged, self.used, options);
        // Indices are worth less than colours, if they cannot all be kept anyway.
        if indices != Indices::KeptIfRight || disagree && !draft.has_room_for(&self.free) {
            draft = Draft::new(None, Used::default(), options);
        }
        draft.fill(self.free, self.wished);
        let choices = (0..=255).zip(draft.colors).filter(|&(index, _)| draft.has(index));
        Colors {
            shared: (has_colors || self.has_grey).then(|| draft.palette()),
            mapper: Mapper::new(choices.collect()),
            indices,
            key_color: None,
            ..Colors::given(&[], options)
        }
    }
}

/// A palette that is being made.
struct Draft {
    colors: [Rgb; 256],
    used: Used,
    spare: Vec<usize>,
}

impl Draft {
    /// Starts from indexed pictures' entries, and over them those that earlier results need.
    fn new(colors: Option<[Rgb; 256]>, Used(mut used): Used, options: &Converter) -> Self {
        let mut colors = colors.unwrap_or([Rgb::default(); 256]);
        for (&index, &color) in &options.needed.colors {
            (colors[usize::from(index)], used[usize::from(index)]) = (color, true);
        }
        let is_spare = |&index: &usize| !used[index] && options.transparent != Some(index as u8);
        let spare = (0..options.colors.unwrap_or(256).min(256)).filter(is_spare).collect();
        Self { colors, used: Used(used), spare }
    }

    fn has(&self, index: u8) -> bool {
        self.used.0[usize::from(index)]
    }

    fn missing(&self, mut census: Census) -> Census {
        self.used.indices().for_each(|index| census.remove(self.colors[usize::from(index)]));
        census
    }

    fn has_room_for(&self, census: &Census) -> bool {
        self.missing(census.clone()).len() <= self.spare.len()
    }

    fn fill(&mut self, wanted: Census, wished: Census) {
        let mut wanted = self.missing(wanted);
        if wanted.len() > self.spare.len() {
            wanted.merge(&wished);
        }
        self.add_best(&wanted);
        self.add_best(&self.missing(wished));
    }

    fn add_best(&mut self, census: &Census) {
        let chosen = census.best(self.spare.len());
        for (index, color) in self.spare.drain(..chosen.len()).zip(chosen) {
            (self.colors[index], self.used.0[index]) = (color, true);
        }
    }

    fn palette(&self) -> Palette {
        let mut colors = self.colors;
        // So that even a copy of its raw file is not taken for 6-bit VGA.
        if colors.iter().all(|color| color.r.max(color.g).max(color.b) <= VGA_WHITE)
            && let Some(unused) = self.used.0.iter().rposition(|used| !used)
        {
            colors[unused] = Rgb::new(255, 255, 255);
        }
        Palette::new(colors)
    }
}

impl Used {
    fn indices(self) -> impl Iterator<Item = u8> {
        (0..=255).filter(move |&index| self.0[usize::from(index)])
    }
}

/// How many pixels have changed colour.
#[derive(Default)]
struct Changes {
    pixels: u64,
    changed: u64,
    visible: u64,
}

impl Changes {
    fn add(&mut self, was: Rgb, is: Rgb, count: u64) {
        self.pixels += count;
        if was != is {
            self.changed += count;
            self.visible += count * u64::from(distance(was, is) > VISIBLE);
        }
    }
}

impl Colors {
    pub(super) fn given(colors: &[Rgb], options: &Converter) -> Self {
        let choices = (0..=255).zip(colors.iter().copied()).take(options.colors.unwrap_or(256));
        let choices = choices.filter(|&(index, _)| Some(index) != options.transparent);
        Self {
            shared: Some(padded(colors)),
            counts_only_visible: false,
            mapper: Mapper::new(choices.collect()),
            indices: match () {
                () if options.remap => Indices::Remapped,
                () if options.keep_indices => Indices::Kept,
                () => Indices::KeptIfRight,
            },
            key_color: options.transparent.and_then(|key| colors.get(usize::from(key)).copied()),
            given_out: Used::default(),
        }
    }

    /// The indices, the palette that they are for, and how many pixels now show another colour.
    pub(super) fn index(&mut self, pixels: Pixels) -> (Image, Option<Palette>, u64) {
        let image = match pixels {
            Pixels::Indexed(image, own) if self.indices != Indices::Remapped => {
                let indices = image.pixels().iter().flatten().copied();
                let (table, palette, changed) = self.translate(indices, &padded(&own));
                return (
                    image.map(|index| Some(table[usize::from(index)])),
                    Some(palette),
                    changed,
                );
            }
            Pixels::True(mut image) => {
                let keyed = image.pixels_mut().iter_mut().filter(|pixel| **pixel == self.key_color);
                keyed.for_each(|pixel| *pixel = None);
                image
            }
            other => other.into_true_color(),
        };
        let mut changes = Changes::default();
        let image = image.map(|color| {
            let (index, shown) = self.mapper.nearest(color);
            changes.add(color, shown, 1);
            self.given_out.0[usize::from(index)] = true;
            Some(index)
        });
        (image, self.shared.clone(), self.count(&changes))
    }

    /// As [`Colors::index`] for pixels in the palette `own`, but with what each index becomes.
    pub(super) fn translate(
        &mut self,
        indices: impl Iterator<Item = u8>,
        own: &Palette,
    ) -> ([u8; 256], Palette, u64) {
        let shared = self.shared.as_ref().filter(|_| self.indices != Indices::KeptWithOwnPalette);
        let (palette, mut changes) = (shared.unwrap_or(own).clone(), Changes::default());
        let mut table = core::array::from_fn(|index| index as u8);
        for (index, count) in (0..=255).zip(counted(indices)).filter(|&(_, count)| count > 0) {
            let (color, (nearest, shown)) = (own[index], self.mapper.nearest(own[index]));
            let is_as_near = distance(color, palette[index]) <= distance(color, shown)
                && self.mapper.choices.iter().any(|choice| choice.0 == index);
            let new = match self.indices {
                Indices::KeptIfRight if palette[index] == color || is_as_near => index,
                Indices::Kept | Indices::KeptWithOwnPalette => index,
                Indices::KeptIfRight | Indices::Remapped => nearest,
            };
            changes.add(color, palette[new], count);
            (table[usize::from(index)], self.given_out.0[usize::from(new)]) = (new, true);
        }
        (table, palette, self.count(&changes))
    }

    fn count(&self, changes: &Changes) -> u64 {
        match self.counts_only_visible {
            false => changes.changed,
            true if changes.visible > changes.pixels / RARE => changes.visible,
            true => 0,
        }
    }

    /// The indices that pixels have been given since the last call.
    pub(super) fn take_given_out(&mut self) -> Vec<u8> {
        core::mem::take(&mut self.given_out).indices().collect()
    }
}

fn counted(indices: impl Iterator<Item = u8>) -> [u64; 256] {
    let mut counts = [0; 256];
    indices.for_each(|index| counts[usize::from(index)] += 1);
    counts
}
