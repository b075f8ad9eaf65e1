//! A palette that is being made.

use std::ops::Range;
use std::vec::Vec;

use super::{Used, VISIBLE};
use crate::convert::Converter;
use crate::convert::quantize::{Census, Mapper, distance};
use crate::convert::wu::Choice;
use crate::format::palette::VGA_WHITE;
use crate::{Palette, Rgb};

/// The brightnesses of a colour's shades are 1, 2 and 3 of this many.
const QUARTERS: u8 = 4;
/// Art with more colours is not drawn by the pixel, and none of its colours matters by itself.
const PAINTED_COLORS: usize = 2048;
/// How often a colour that is lost may be given more weight, and how much more.
const RESCUES: usize = 5;
const RESCUE_FACTOR: u64 = 4;

pub(super) struct Draft<'a> {
    colors: [Rgb; 256],
    used: Used,
    options: &'a Converter,
    /// The entries that are being filled: one folder's own, or with `None` those of all other art.
    own: Option<Range<usize>>,
}

impl<'a> Draft<'a> {
    /// Starts from indexed pictures' entries, and over them those that earlier results need.
    pub(super) fn new(colors: Option<[Rgb; 256]>, mut used: Used, options: &'a Converter) -> Self {
        let mut colors = colors.unwrap_or([Rgb::default(); 256]);
        used.0[options.owned_entries()].fill(false);
        for (&index, &color) in &options.needed.colors {
            (colors[usize::from(index)], used.0[usize::from(index)]) = (color, true);
        }
        Self { colors, used, options, own: None }
    }

    fn filled(&self) -> Vec<(u8, Rgb)> {
        let owned = self.options.owned_entries();
        let is_in = |&index: &u8| match &self.own {
            Some(entries) => entries.contains(&index.into()),
            None => !owned.contains(&index.into()),
        };
        self.used.indices().filter(is_in).map(|it| (it, self.colors[usize::from(it)])).collect()
    }

    fn spare(&self) -> Vec<usize> {
        let entries = self.own.clone().unwrap_or(0..self.options.owned_entries().start);
        let is_key = |index: usize| self.options.transparent == Some(index as u8);
        entries.filter(|&index| !self.used.0[index] && !is_key(index)).collect()
    }

    fn missing(&self, mut census: Census) -> Census {
        self.filled().into_iter().for_each(|(_, color)| census.remove(color));
        census
    }

    pub(super) fn has_room_for(&self, census: &Census) -> bool {
        self.missing(census.clone()).len() <= self.spare().len()
    }

    /// Whether these colours can all be exact, and leave half of the entries for their shades.
    pub(super) fn has_room_for_shades(&self, census: &Census) -> bool {
        let (filled, spare) = (self.filled().len(), self.spare().len());
        filled + self.missing(census.clone()).len() <= (filled + spare) / 2
    }

    /// Fills the entries that no folder has to itself.
    pub(super) fn fill(&mut self, mut wanted: Census, mut wished: Census) -> Mapper {
        let is_exact = if self.options.color_options.shades {
            let is_exact = self.has_room_for_shades(&wanted);
            wished.merge(&self.shades_of(&wanted));
            // A colour in full light counts as much as its shades together.
            wanted = wanted.times((QUARTERS - 1).into());
            if self.spare().len() > 1 {
                self.add_best(Census::of([(Rgb::BLACK, 1)]));
            }
            is_exact && self.has_room_for(&wanted)
        } else {
            self.has_room_for(&wanted)
        };
        wanted = self.missing(wanted);
        let painted: Vec<_> = wanted.counts().map(|it| it.0).collect();
        if !is_exact {
            wanted.merge(&wished);
        }
        if self.options.color_options.shades && painted.len() <= PAINTED_COLORS {
            self.rescue(&painted, &mut wanted);
        }
        self.add(&wanted);
        self.add_best(wished);
        Mapper::new(self.filled())
    }

    pub(super) fn fill_own(&mut self, entries: Range<usize>, wanted: Census) -> Mapper {
        self.own = Some(entries);
        self.add_best(wanted);
        Mapper::new(self.filled())
    }

    /// Earlier results' pixels are not counted, so each of their colours counts as an average one.
    fn shades_of(&self, wanted: &Census) -> Census {
        let average = wanted.counts().map(|it| it.1).sum::<u64>() / wanted.len().max(1) as u64;
        let needed = self.options.needed.colors.values().map(|&color| (color, average.max(1)));
        Census::of(wanted.counts().chain(needed).flat_map(|(color, count)| {
            // As `LightRamp` rounds them.
            let darkness = |level: u8| (u32::from(level) * 255 / u32::from(QUARTERS)) as u8;
            (1..QUARTERS).map(move |level| (color.mix(Rgb::BLACK, darkness(level)), count))
        }))
    }

    /// Gives more weight to each colour that would visibly change. A small sprite has few pixels, and
    /// would otherwise lose its colours to the shades of large ones.
    fn rescue(&self, painted: &[Rgb], weights: &mut Census) {
        for _ in 0..RESCUES {
            let mut entries = self.best(weights);
            entries.extend(self.filled().into_iter().map(|it| it.1));
            let is_lost = |color: &&Rgb| entries.iter().all(|&it| distance(**color, it) > VISIBLE);
            let mut lost = painted.iter().filter(is_lost).peekable();
            if lost.peek().is_none() {
                return;
            }
            lost.for_each(|&color| weights.multiply(color, RESCUE_FACTOR));
        }
    }

    fn best(&self, census: &Census) -> Vec<Rgb> {
        let choice = if self.options.color_options.shades { Choice::Nearest } else { Choice::Mean };
        census.best(self.spare().len(), choice)
    }

    fn add_best(&mut self, census: Census) {
        self.add(&self.missing(census));
    }

    fn add(&mut self, census: &Census) {
        for (index, color) in self.spare().into_iter().zip(self.best(census)) {
            (self.colors[index], self.used.0[index]) = (color, true);
        }
    }

    pub(super) fn palette(&self) -> Palette {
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
