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
    let pitch = usize::from(size.width) + 2;
    let (mut values, mut partial) = (vec![0; pitch * (usize::from(size.height) + 2)], 0);
    let mut image = Image::from_fn(size, |at| {
        let (color, opacity) = pixel(at);
        values[(at.y as usize + 1) * pitch + at.x as usize + 1] = opacity;
        partial += u64::from(!matches!(opacity, 0 | 255));
        (opacity >= FAINTEST).then_some(color)
    });
    if partial > 0 {
        let opacities = Opacities { pitch, values };
        let is_translucent = opacities.translucent_areas();
        for at in opacities.partial_places() {
            let (x, y) = (at % pitch - 1, at / pitch - 1);
            let least = if is_translucent[at] { ORDER[y % 4][x % 4] * 16 + 8 } else { HALF };
            if opacities.values[at] < least {
                image.set(Point::new(x as i32, y as i32), None);
            }
        }
    }
    (image, partial)
}

/// A picture's opacities within a transparent border, so that each pixel has eight neighbours.
struct Opacities {
    pitch: usize,
    values: Vec<u8>,
}

impl Opacities {
    #[inline]
    fn is_partial(&self, at: usize) -> bool {
        (FAINTEST..=DENSEST).contains(&self.values[at])
    }

    fn partial_places(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|&at| self.is_partial(at))
    }

    #[inline]
    fn neighbours(&self, at: usize) -> [usize; 8] {
        let (above, below) = (at - self.pitch, at + self.pitch);
        [above - 1, above, above + 1, at - 1, at + 1, below - 1, below, below + 1]
    }

    fn touches_solid(&self, at: usize) -> bool {
        self.neighbours(at).iter().any(|&near| self.values[near] > DENSEST)
    }

    /// For each pixel, whether it was painted translucent. A smoothed edge is thin and steep.
    fn translucent_areas(&self) -> Vec<bool> {
        let mut inside = vec![false; self.values.len()];
        for at in self.partial_places() {
            let block = [at, at + 1, at + self.pitch, at + self.pitch + 1];
            if block.iter().all(|&near| self.is_partial(near)) && self.range(&block).is_even() {
                block.iter().for_each(|&near| inside[near] = true);
            }
            inside[at] |= self.neighbours(at).iter().all(|&near| self.is_partial(near));
        }
        // An area's rim belongs to it, but the smoothed edge of a solid thing that lies on it does not.
        let mut translucent = inside.clone();
        for at in self.partial_places().filter(|&at| !inside[at]) {
            translucent[at] = self.neighbours(at).iter().any(|&near| {
                inside[near] && (!self.touches_solid(at) || self.range(&[at, near]).is_even())
            });
        }
        self.add_thin_strokes(&mut translucent);
        translucent
    }

    /// Adds each shape that borders on nothing solid, if it is even or would otherwise vanish.
    fn add_thin_strokes(&self, translucent: &mut [bool]) {
        let (mut seen, mut shape) = (vec![false; self.values.len()], Vec::new());
        for start in self.partial_places() {
            if core::mem::replace(&mut seen[start], true) {
                continue;
            }
            shape.clear();
            shape.push(start);
            let mut visited = 0;
            while let Some(&at) = shape.get(visited) {
                for near in self.neighbours(at) {
                    if self.is_partial(near) && !core::mem::replace(&mut seen[near], true) {
                        shape.push(near);
                    }
                }
                visited += 1;
            }
            let range = self.range(&shape);
            // A stipple needs a few pixels to show an opacity.
            if shape.len() >= ORDER.len()
                && (range.is_even() || range.most < HALF)
                && !shape.iter().any(|&at| self.touches_solid(at))
            {
                shape.iter().for_each(|&at| translucent[at] = true);
            }
        }
    }

    fn range(&self, places: &[usize]) -> Range {
        let opacities = || places.iter().map(|&at| self.values[at]);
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
