//! True colour to palette indices.

use std::collections::HashMap;
use std::vec::Vec;

use super::sorted;
use super::wu::{self, Choice};
use crate::format::Image;
use crate::format::palette::padded;
use crate::{Palette, Rgb};

/// What [`quantize`] returns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Quantized {
    /// The pictures, in the order given.
    pub images: Vec<Image>,
    /// The palette that was given or made.
    pub palette: Palette,
    /// How many pixels are not exactly the colour that they were.
    pub changed_pixels: u64,
}

/// Gives each pixel the nearest colour of `palette`, or of one made for all the pictures together.
pub fn quantize(pictures: &[Image<Rgb>], palette: Option<&Palette>) -> Quantized {
    let colors = match palette {
        Some(palette) => palette.colors().to_vec(),
        None => make_palette(pictures.iter().flat_map(Image::pixels).flatten().copied(), 256),
    };
    let mut mapper = Mapper::new((0..=255).zip(colors.iter().copied()).collect());
    let mut changed_pixels = 0;
    let mut index = |color| {
        let (index, shown) = mapper.nearest(color);
        changed_pixels += u64::from(shown != color);
        Some(index)
    };
    let images = pictures.iter().map(|picture| picture.map(&mut index)).collect();
    Quantized { images, palette: padded(&colors), changed_pixels }
}

/// At most `count` colours, and at most 256, that suit these pixels, from dark to light.
///
/// If the pixels have no more colours than that, these are exactly theirs. Otherwise Wu's method
/// chooses them. The result does not depend on the pixels' order.
pub fn make_palette(pixels: impl IntoIterator<Item = Rgb>, count: usize) -> Vec<Rgb> {
    let mut census = Census::default();
    census.add(pixels);
    census.best(count, Choice::Mean)
}

/// How many pixels have each colour.
#[derive(Clone, Default)]
pub(super) struct Census(HashMap<Rgb, u64>);

impl Census {
    pub(super) fn of(counts: impl IntoIterator<Item = (Rgb, u64)>) -> Self {
        let mut census = Self::default();
        counts.into_iter().for_each(|(color, count)| census.add_many(color, count));
        census
    }

    pub(super) fn times(mut self, factor: u64) -> Self {
        self.0.values_mut().for_each(|count| *count *= factor);
        self
    }

    pub(super) fn add(&mut self, pixels: impl IntoIterator<Item = Rgb>) {
        let mut pixels = pixels.into_iter().peekable();
        while let Some(color) = pixels.next() {
            let repeats = core::iter::from_fn(|| pixels.next_if_eq(&color)).count();
            self.add_many(color, 1 + repeats as u64);
        }
    }

    pub(super) fn add_many(&mut self, color: Rgb, count: u64) {
        *self.0.entry(color).or_default() += count;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(&color, &count)| self.add_many(color, count));
    }

    pub(super) fn counts(&self) -> impl Iterator<Item = (Rgb, u64)> {
        self.0.iter().map(|(&color, &count)| (color, count))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn multiply(&mut self, color: Rgb, factor: u64) {
        self.0.entry(color).and_modify(|count| *count *= factor);
    }

    pub(super) fn remove(&mut self, color: Rgb) {
        self.0.remove(&color);
    }

    pub(super) fn best(&self, count: usize, choice: Choice) -> Vec<Rgb> {
        let mut colors = match count.min(256) {
            most if self.0.len() <= most => self.0.keys().copied().collect(),
            most => wu::palette(self.counts(), most, choice),
        };
        sorted::sort_by_key(&mut colors, |&Rgb { r, g, b }| {
            (299 * u32::from(r) + 587 * u32::from(g) + 114 * u32::from(b), r, g, b)
        });
        colors
    }
}

/// The square of how far apart two colours are.
#[inline]
pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
    squared(a.r, b.r) + squared(a.g, b.g) + squared(a.b, b.b)
}

/// Finds the nearest of some indices for each colour, once.
pub(super) struct Mapper {
    choices: Vec<(u8, Rgb)>,
    /// Each choice's colour and position, from the least green.
    by_green: Vec<(Rgb, usize)>,
    known: HashMap<Rgb, (u8, Rgb)>,
    /// Art often repeats its last colour, which then needs no hash.
    last: Option<(Rgb, (u8, Rgb))>,
}

impl Mapper {
    pub(super) fn new(choices: Vec<(u8, Rgb)>) -> Self {
        let mut by_green: Vec<_> = choices.iter().map(|choice| choice.1).zip(0..).collect();
        by_green.sort_unstable_by_key(|(color, _)| color.g);
        Self { choices, by_green, known: HashMap::new(), last: None }
    }

    pub(super) fn choices(&self) -> &[(u8, Rgb)] {
        &self.choices
    }

    /// The index and its colour. Of equally near ones, it is the first.
    pub(super) fn nearest(&mut self, color: Rgb) -> (u8, Rgb) {
        if let Some((last, choice)) = self.last
            && last == color
        {
            return choice;
        }
        let search = || self.choices.get(nearest_position(&self.by_green, color)).copied();
        let choice = *self.known.entry(color).or_insert_with(|| search().unwrap_or_default());
        self.last = Some((color, choice));
        choice
    }
}

/// Searches both ways from the green of `color`, until green alone is further off than the best.
fn nearest_position(by_green: &[(Rgb, usize)], color: Rgb) -> usize {
    let (less, more) = by_green.split_at(by_green.partition_point(|it| it.0.g < color.g));
    let mut best = (u32::MAX, 0);
    let mut is_in_reach = |&(other, position): &(Rgb, usize)| {
        best = best.min((distance(color, other), position));
        u32::from(color.g.abs_diff(other.g)).pow(2) <= best.0
    };
    _ = more.iter().all(&mut is_in_reach);
    _ = less.iter().rev().all(is_in_reach);
    best.1
}

#[test]
fn the_search_finds_the_first_of_the_nearest() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..200 {
        // Coarse colours make ties.
        let step = [1, 16, 64][case % 3];
        let mut color = || {
            let [r, g, b] = [(); 3].map(|()| random.u8(..) / step * step);
            Rgb::new(r, g, b)
        };
        let choices: Vec<_> = (0..=255).rev().take(case).map(|index| (index, color())).collect();
        let mut mapper = Mapper::new(choices.clone());
        for color in core::iter::repeat_with(color).take(100) {
            let expected = choices.iter().copied().min_by_key(|it| distance(color, it.1));
            assert_eq!(mapper.nearest(color), expected.unwrap_or_default(), "case {case}");
        }
    }
}
