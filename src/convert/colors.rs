//! Settles on a palette for all the pictures of a job, and turns each into its indices.

mod draft;
pub(super) mod kept;
mod options;

use std::ops::Range;
use std::path::Path;
use std::vec::Vec;

use super::Converter;
use super::picture::Pixels;
use super::quantize::{Census, Mapper, distance};
use crate::format::Image;
use crate::format::palette::padded;
use crate::{Palette, Rgb};
use draft::Draft;
pub(super) use options::ColorOptions;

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
    /// Of each folder that has entries of its own, as far as any has been seen.
    own: Vec<Survey>,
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
    /// For each folder that has entries of its own.
    own_mappers: Vec<Mapper>,
    /// All such entries.
    owned: Range<usize>,
    indices: Indices,
    /// The true colour that means transparent.
    key_color: Option<Rgb>,
    given_out: Used,
}

impl Survey {
    /// The survey that the pictures of `file` belong in.
    pub(super) fn of_file(&mut self, file: &Path, options: &Converter) -> &mut Self {
        match options.owner_of(file) {
            Some(owner) => self.of_owner(owner),
            None => self,
        }
    }

    fn of_owner(&mut self, owner: usize) -> &mut Self {
        self.own.resize_with(self.own.len().max(owner + 1), Self::default);
        &mut self.own[owner]
    }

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
        let is_in_the_way = self.used.0[options.owned_entries()].contains(&true);
        let disagree = self.disagree || is_in_the_way || needed.iter().any(is_taken);
        let may_keep_own = options.keep_indices && on_disagreement != OnDisagreement::Remap;
        let indices = match () {
            () if options.remap => Indices::Remapped,
            () if disagree && may_keep_own => Indices::KeptWithOwnPalette,
            () => Indices::KeptIfRight,
        };
        let has_indexed = self.merged.is_some() && indices != Indices::KeptWithOwnPalette;
        let has_colors = has_indexed
            || self.has_true_color
            || self.wished.len() > 0
            || !options.owned_entries().is_empty();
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
        let is_cramped = disagree && !draft.has_room_for(&self.free);
        let wants_room = options.color_options.shades && !options.keep_indices;
        if indices != Indices::KeptIfRight
            || is_cramped
            || wants_room && !draft.has_room_for_shades(&self.indexed)
        {
            draft = Draft::new(None, Used::default(), options);
        }
        let (mapper, mut own) = (draft.fill(self.free, self.wished), self.own.into_iter());
        let fill_own = |entries| {
            let Survey { mut free, indexed, .. } = own.next().unwrap_or_default();
            free.merge(&indexed);
            draft.fill_own(entries, free)
        };
        let own_mappers = options.own_entries().map(fill_own).collect();
        Colors {
            shared: (has_colors || self.has_grey).then(|| draft.palette()),
            mapper,
            own_mappers,
            indices,
            key_color: None,
            ..Colors::given(&[], options)
        }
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
        let mapper = |entries: Range<usize>, colors: &[Rgb]| {
            let choices =
                (0..=255).zip(colors.iter().copied()).take(entries.end).skip(entries.start);
            Mapper::new(choices.filter(|&(index, _)| Some(index) != options.transparent).collect())
        };
        let owned = options.owned_entries();
        Self {
            shared: Some(padded(colors)),
            counts_only_visible: false,
            mapper: mapper(0..owned.start, colors),
            own_mappers: options
                .own_entries()
                .map(|it| mapper(it, padded(colors).colors()))
                .collect(),
            owned,
            indices: match () {
                () if options.remap => Indices::Remapped,
                () if options.keep_indices => Indices::Kept,
                () => Indices::KeptIfRight,
            },
            key_color: options.transparent.and_then(|key| colors.get(usize::from(key)).copied()),
            given_out: Used::default(),
        }
    }

    /// Runs `job` with the entries that the pictures of `file` may use.
    pub(super) fn for_file<T>(
        &mut self,
        file: &Path,
        options: &Converter,
        job: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(owner) = options.owner_of(file) else { return job(self) };
        let indices = core::mem::replace(&mut self.indices, Indices::Remapped);
        core::mem::swap(&mut self.mapper, &mut self.own_mappers[owner]);
        let result = job(self);
        core::mem::swap(&mut self.mapper, &mut self.own_mappers[owner]);
        self.indices = indices;
        result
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
                && self.mapper.choices().iter().any(|choice| choice.0 == index);
            let new = match self.indices {
                Indices::KeptIfRight if self.owned.contains(&index.into()) => nearest,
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
