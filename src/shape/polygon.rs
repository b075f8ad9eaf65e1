//! Polygons of any number of corners, which may cross themselves.

use core::num::NonZeroU64;

use super::pixels::fill_span;
use crate::{Canvas, DrawList, Point, Rect};

/// A row's crossings are sorted by marking them in this many words, a bit for each column.
const WORDS: usize = 10;
const COLUMNS: usize = 32 * WORDS;

impl Canvas<'_> {
    /// Sets each pixel that an odd number of edges pass at or left of.
    ///
    /// The right and bottom edges are left out, as a `Rect`'s are. So polygons that share an edge
    /// neither overlap nor leave a gap.
    #[inline(never)]
    pub fn fill_polygon(&mut self, corners: &[Point], color: u8) {
        self.clip(extent(corners, self.bounds())).paint(move |surface, corner| {
            for y in 0..i32::from(surface.size().height) {
                let mut start = corner + Point::new(0, y);
                for part in surface.row_mut(y).unwrap_or_default().chunks_mut(COLUMNS) {
                    fill_row(part, start, corners, color);
                    start += Point::new(COLUMNS as i32, 0);
                }
            }
        });
    }

    /// Draws a [line](Canvas::line) from each corner to the next, and from the last to the first.
    pub fn stroke_polygon(&mut self, corners: &[Point], color: u8) {
        edges(corners).for_each(|(from, to)| self.line(from, to, color));
    }
}

impl<'a> DrawList<'a> {
    /// As [`Canvas::fill_polygon`]. It takes a slice, or an array that the list then holds.
    pub fn fill_polygon(&mut self, corners: impl AsRef<[Point]> + Copy + 'a, color: u8) {
        let area = extent(corners.as_ref(), self.bounds());
        self.paint(area, move |canvas| canvas.fill_polygon(corners.as_ref(), color));
    }

    /// As [`Canvas::stroke_polygon`]. It takes a slice, or an array that the list then holds.
    pub fn stroke_polygon(&mut self, corners: impl AsRef<[Point]> + Copy + 'a, color: u8) {
        let area = extent(corners.as_ref(), self.bounds());
        self.paint(area, move |canvas| canvas.stroke_polygon(corners.as_ref(), color));
    }
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let mut from = corners.last().copied().unwrap_or_default();
    corners.iter().map(move |&to| (core::mem::replace(&mut from, to), to))
}

/// The part of `visible` that the corners' box covers.
#[inline(never)]
fn extent(corners: &[Point], visible: Rect) -> Rect {
    let (mut least, mut most) = (Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN));
    for corner in corners {
        least = Point::new(least.x.min(corner.x), least.y.min(corner.y));
        most = Point::new(most.x.max(corner.x), most.y.max(corner.y));
    }
    let at = Point::new(least.x.max(visible.at.x), least.y.max(visible.at.y));
    let length = |length: i32| length.saturating_add(1).clamp(0, u16::MAX.into()) as u16;
    Rect::new(at.x, at.y, length((most - at).x), length((most - at).y))
}

/// `row` has at most [`COLUMNS`] pixels, of which the first is at `start`.
fn fill_row(row: &mut [u8], start: Point, corners: &[Point], color: u8) {
    let mut flips = [0u32; WORDS];
    for (a, b) in edges(corners).filter(|(a, b)| (a.y <= start.y) != (b.y <= start.y)) {
        let column = crossing(a, b, start.y).saturating_sub(start.x).max(0) as usize;
        if let Some(word) = flips.get_mut(column / 32) {
            *word ^= 1 << (column % 32);
        }
    }
    let mut entered = None;
    for (mut word, first) in flips.into_iter().zip((0..row.len() as i32).step_by(32)) {
        while word != 0 {
            let column = first + word.trailing_zeros() as i32;
            match entered.take() {
                Some(left) => fill_span(row, left, column, color),
                None => entered = Some(column),
            }
            word &= word - 1;
        }
    }
    if let Some(left) = entered {
        fill_span(row, left, i32::MAX, color);
    }
}

/// The first column that is not left of the edge, in row `y`, which the edge passes.
fn crossing(a: Point, b: Point, y: i32) -> i32 {
    let (left, right) = if a.x <= b.x { (a, b) } else { (b, a) };
    let Some(rise) = NonZeroU64::new(a.y.abs_diff(b.y).into()) else { return left.x };
    let area = u64::from(right.x.abs_diff(left.x)) * u64::from(y.abs_diff(left.y)) + rise.get() - 1;
    // The device divides 32 bits in one instruction.
    let run = match u32::try_from(area) {
        Ok(area) => area.checked_div(rise.get() as u32).unwrap_or(0),
        Err(_) => (area / rise) as u32,
    };
    left.x.wrapping_add_unsigned(run)
}
