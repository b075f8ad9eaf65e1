//! Makes partly transparent pixels solid or transparent, which is all that CLX has.
//!
//! A smoothed edge is cut at half opacity. A translucent area, such as a shadow, is stippled.

use std::vec;
use std::vec::Vec;

use crate::format::Image;
use crate::{Point, Size};

/// Below and above these, a stipple would be stray specks or holes.
const FAINTEST: u8 = 16;
const DENSEST: u8 = 239;
const HALF: u8 = 128;
/// The most by which opacities differ within an evenly painted area.
const EVEN: u8 = 24;
/// Bayer's order, in which the pixels of a stipple become solid as opacity grows.
const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// The picture that has `pixel(point)`, a colour and its opacity, at each point, asked for row by
/// row. The number is how many pixels were partly transparent.
pub(super) fn flatten<Color: Copy>(
    size: Size,
    mut pixel: impl FnMut(Point) -> (Color, u8),
) -> (Image<Color>, u64) {
    let mut values = Vec::with_capacity(size.area());
    let mut image = Image::from_fn(size, |at| {
        let (color, opacity) = pixel(at);
        values.push(opacity);
        (opacity >= FAINTEST).then_some(color)
    });
    let partial = values.iter().filter(|opacity| !matches!(opacity, 0 | 255)).count();
    if partial > 0 {
        let opacities = Opacities { size, values };
        let is_translucent = opacities.translucent_areas();
        for at in opacities.partial_points() {
            let rank = ORDER[at.y as usize % 4][at.x as usize % 4];
            let least = if is_translucent[opacities.index(at)] { rank * 16 + 8 } else { HALF };
            if opacities.get(at) < least {
                image.set(at, None);
            }
        }
    }
    (image, partial as u64)
}

struct Opacities {
    size: Size,
    values: Vec<u8>,
}

impl Opacities {
    #[inline]
    fn index(&self, at: Point) -> usize {
        at.y as usize * usize::from(self.size.width) + at.x as usize
    }

    /// Outside the picture it is 0.
    #[inline]
    fn get(&self, at: Point) -> u8 {
        let is_inside = (0..self.size.width.into()).contains(&at.x)
            && (0..self.size.height.into()).contains(&at.y);
        if is_inside { self.values[self.index(at)] } else { 0 }
    }

    #[inline]
    fn is_partial(&self, at: Point) -> bool {
        (FAINTEST..=DENSEST).contains(&self.get(at))
    }

    fn partial_points(&self) -> impl Iterator<Item = Point> {
        let row = |y| (0..self.size.width.into()).map(move |x| Point::new(x, y));
        (0..self.size.height.into()).flat_map(row).filter(|&at| self.is_partial(at))
    }

    fn touches_solid(&self, at: Point) -> bool {
        around(at).any(|near| self.get(near) > DENSEST)
    }

    /// For each pixel, whether it was painted translucent. A smoothed edge is thin and steep.
    fn translucent_areas(&self) -> Vec<bool> {
        let mut inside = vec![false; self.values.len()];
        for at in self.partial_points() {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| at + Point::new(x, y));
            if block.iter().all(|&near| self.is_partial(near)) && self.range(&block).is_even() {
                block.iter().for_each(|&near| inside[self.index(near)] = true);
            }
            inside[self.index(at)] |= around(at).all(|near| self.is_partial(near));
        }
        // An area's rim belongs to it, but the smoothed edge of a solid thing that lies on it does not.
        let mut translucent = inside.clone();
        for at in self.partial_points() {
            let is_edge = self.touches_solid(at);
            translucent[self.index(at)] |= around(at).any(|near| {
                self.is_partial(near)
                    && inside[self.index(near)]
                    && (!is_edge || self.range(&[at, near]).is_even())
            });
        }
        self.add_thin_strokes(&mut translucent);
        translucent
    }

    /// Adds each shape that borders on nothing solid, if it is even or would otherwise vanish.
    fn add_thin_strokes(&self, translucent: &mut [bool]) {
        let mut seen = vec![false; self.values.len()];
        for start in self.partial_points() {
            let mut is_new = |at: &Point| {
                self.is_partial(*at) && !core::mem::replace(&mut seen[self.index(*at)], true)
            };
            let (mut shape, mut visited) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
            while let Some(&at) = shape.get(visited) {
                shape.extend(around(at).filter(&mut is_new));
                visited += 1;
            }
            let range = self.range(&shape);
            // A stipple needs a few pixels to show an opacity.
            if shape.len() >= ORDER.len()
                && (range.is_even() || range.most < HALF)
                && !shape.iter().any(|&at| self.touches_solid(at))
            {
                shape.iter().for_each(|&at| translucent[self.index(at)] = true);
            }
        }
    }

    fn range(&self, points: &[Point]) -> Range {
        let opacities = || points.iter().map(|&at| self.get(at));
        Range { least: opacities().min().unwrap_or(0), most: opacities().max().unwrap_or(0) }
    }
}

struct Range {
    least: u8,
    most: u8,
}

impl Range {
    fn is_even(&self) -> bool {
        self.most - self.least <= EVEN
    }
}

/// The point and its eight neighbours.
fn around(at: Point) -> impl Iterator<Item = Point> {
    (0..9).map(move |number| at + Point::new(number % 3 - 1, number / 3 - 1))
}

#[cfg(test)]
mod tests {
    use std::string::String;

    use super::*;

    /// A digit is that many tenths opaque, and `#` is solid.
    fn flattened(rows: &[&str]) -> Vec<String> {
        let size = Size::new(rows[0].len() as u16, rows.len() as u16);
        let (image, _) = flatten(size, |at| match rows[at.y as usize].as_bytes()[at.x as usize] {
            b'#' => ('#', 255),
            b'.' => ('#', 0),
            digit => ('#', (u16::from(digit - b'0') * 255 / 10) as u8),
        });
        image.rows().map(|row| row.iter().map(|pixel| pixel.unwrap_or('.')).collect()).collect()
    }

    #[test]
    fn a_smoothed_edge_is_cut_at_half() {
        assert_eq!(
            flattened(&["..14444.", ".38####6", "17#####6", "4######6"]),
            ["........", "..######", ".#######", ".#######"]
        );
    }

    #[test]
    fn a_shadow_is_stippled_and_the_edge_of_what_stands_on_it_is_not() {
        assert_eq!(
            flattened(&["448##844", "448##844", "44444444", "44444444"]),
            ["#.#####.", ".#####..", "#.#.#.#.", "...#...#"]
        );
    }

    #[test]
    fn a_faint_stroke_shows_and_a_smoothed_line_stays_whole() {
        assert_eq!(flattened(&["44444444"]), ["#.#.#.#."]);
        assert_eq!(flattened(&["9762....", "1348998."]), ["###.....", "...####."]);
    }
}
