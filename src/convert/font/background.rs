//! Tells glyphs from their background on a BMFont page that has no transparency.

use std::collections::HashMap;
use std::vec;

use super::bmfont::Place;
use crate::{Point, Rect, Size};

type Color = [u8; 3];

/// How far a channel may stray from a mix of the ink and the background, by rounding.
const TOLERANCE: f32 = 4.0;

pub(super) struct Background {
    color: Color,
    /// The glyphs' one colour, if all that they show are mixes of that and the background.
    ink: Option<Color>,
}

impl Background {
    /// The colour of the space's cell, or else of most of what lies between the glyphs. Failing both,
    /// it is black if the font says that its glyphs are levels in the channels.
    pub(super) fn find(
        size: Size,
        pixel: impl Fn(Point) -> Color,
        places: &[(char, Place)],
        has_levels: bool,
    ) -> Option<Self> {
        let page = Rect::from(size);
        let within = |place: &Place| points(place.area.intersect(page).unwrap_or_default());
        let offset = |at: Point| at.y as usize * usize::from(size.width) + at.x as usize;
        let mut is_glyph = vec![false; size.area()];
        for (_, place) in places {
            within(place).for_each(|at| is_glyph[offset(at)] = true);
        }
        let colors = |in_glyphs| {
            let is_glyph = &is_glyph;
            points(page).filter(move |&at| is_glyph[offset(at)] == in_glyphs).map(&pixel)
        };
        let spaces = places.iter().filter(|(character, _)| *character == ' ');
        let between = majority(colors(false)).filter(|color| {
            // Lines between cells are in no glyph. Neither is the background of plain blocks.
            let first = colors(true).next();
            colors(true).any(|it| it == *color) || colors(true).all(|it| Some(it) == first)
        });
        let color = majority(spaces.flat_map(|(_, place)| within(place)).map(&pixel))
            .or(between)
            .or(has_levels.then_some([0; 3]))?;
        let distance =
            |other: &Color| (0..3).map(|i| u32::from(other[i].abs_diff(color[i]))).sum::<u32>();
        let ink = colors(true).max_by_key(distance).filter(|&ink| ink != color);
        let ink = ink.filter(|&ink| colors(true).all(|mix| share(color, ink, mix).is_some()));
        Some(Self { color, ink })
    }

    /// A pixel's colour and opacity.
    pub(super) fn remove(&self, pixel: Color) -> (Color, u8) {
        match self.ink {
            Some(ink) => {
                (ink, (255.0 * share(self.color, ink, pixel).unwrap_or(0.0)).round() as u8)
            }
            None => (pixel, if pixel == self.color { 0 } else { u8::MAX }),
        }
    }
}

fn points(area: Rect) -> impl Iterator<Item = Point> {
    let columns = move |y| (0..area.size.width.into()).map(move |x| area.at + Point::new(x, y));
    (0..area.size.height.into()).flat_map(columns)
}

fn majority(colors: impl Iterator<Item = Color>) -> Option<Color> {
    let mut counts = HashMap::<_, usize>::new();
    colors.for_each(|color| *counts.entry(color).or_default() += 1);
    let total: usize = counts.values().sum();
    counts.into_iter().find(|&(_, count)| 2 * count > total).map(|(color, _)| color)
}

/// How much of `mix` is `ink`, if it is a mix of that and `background`.
fn share(background: Color, ink: Color, mix: Color) -> Option<f32> {
    let away = |color: Color| [0, 1, 2].map(|i| f32::from(color[i]) - f32::from(background[i]));
    let (ink, mix) = (away(ink), away(mix));
    let along = |color: [f32; 3]| (0..3).map(|i| color[i] * ink[i]).sum::<f32>();
    let share = (along(mix) / along(ink)).clamp(0.0, 1.0);
    (0..3).all(|i| (mix[i] - share * ink[i]).abs() <= TOLERANCE).then_some(share)
}
