//! Light by pixel: the contours between the middles of cells, as Diablo's ports draw them.
//!
//! Four middles are the corners of a diamond, and a slot holds a quarter of two of those. A contour
//! crosses each edge at a whole sixteenth of it, at the same place for the diamonds on both sides.
//! So a row's light is that of its left end, plus a step at each contour on the way.
//!
//! Points are in sixteenths of a slot. A pixel on a contour belongs to the side that is right of
//! it, or else below it.

use super::shape::{Plane, Shape};
use crate::machine::strip::{Changes, SHADES, SIDE};

type Vertex = (i32, i32);

/// Clockwise from the top: a diamond's corners, as steps of 16 from its middle.
const AROUND: [Vertex; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What stands for each shade. It never falls.
pub(super) type Steps = [u8; SHADES];

/// The shades of four cells, clockwise from the top.
pub(super) struct Diamond {
    pub shades: [u8; 4],
    /// Each level from the one to before the other has a contour, round the shades up to it.
    pub brightest: u8,
    pub darkest: u8,
    /// Whether two opposite corners are both brighter than both of the others.
    pub has_saddle: bool,
}

impl Diamond {
    #[inline(always)]
    pub fn new(shades: [u8; 4]) -> Self {
        let [top, right, bottom, left] = shades;
        let (upright, level) =
            ((top.min(bottom), top.max(bottom)), (left.min(right), left.max(right)));
        let has_saddle = (upright.1 < level.0) | (level.1 < upright.0);
        Self {
            shades,
            brightest: upright.0.min(level.0),
            darkest: upright.1.max(level.1),
            has_saddle,
        }
    }
}

#[inline(always)]
fn step(steps: &Steps, shade: u8) -> u8 {
    steps[usize::from(shade) % SHADES]
}

/// How many sixteenths of the way from `bright` to `dark` the contour of `level` is.
#[inline(always)]
fn sixteenths(level: u8, bright: u8, dark: u8) -> i32 {
    let above = |shade: u8| i32::from(shade) - i32::from(bright);
    (16 * above(level) + 8).checked_div(above(dark)).unwrap_or(0)
}

/// The point that is `part` sixteenths of the way between two of [`AROUND`], or the middle.
#[inline(always)]
fn between(middle: Vertex, from: Vertex, to: Vertex, part: i32) -> Vertex {
    let along = |from, to| 16 * from + (to - from) * part;
    (middle.0 + along(from.0, to.0), middle.1 + along(from.1, to.1))
}

/// Where the contour of `level` crosses the edge between two corners of a diamond.
fn crossing(shades: &[u8; 4], middle: Vertex, level: u8, lit: usize, dark: usize) -> Vertex {
    let part = sixteenths(level, shades[lit % 4], shades[dark % 4]);
    between(middle, AROUND[lit % 4], AROUND[dark % 4], part)
}

/// Notes where the light of a strip changes.
pub(super) struct Tracer<'a> {
    changes: &'a mut Changes,
    steps: &'a Steps,
    /// Of a slot, in pixels.
    width: i32,
    height: i32,
    /// The pixel that the strip starts at.
    top: i32,
    left: i32,
    shift: u32,
}

impl<'a> Tracer<'a> {
    pub fn new(shape: &Shape, plane: &Plane, changes: &'a mut Changes, steps: &'a Steps) -> Self {
        Self {
            changes,
            steps,
            width: shape.width as i32,
            height: shape.height as i32,
            // A slot starts in the row below a cell's middle.
            top: plane.top as i32 + 1,
            left: plane.left as i32,
            shift: shape.shift as u32,
        }
    }

    /// Adds the changes of the left diamond of a slot if `which` is 0, and else of the right one.
    /// The slot has level 0 of that `side` of a cell.
    #[inline(never)]
    pub fn trace(&mut self, diamond: &Diamond, side: usize, which: usize) {
        let shades @ [top, _, bottom, left] = diamond.shades;
        match (side, which) {
            (0, _) => self.left_edge(left, bottom, 16 * which as i32),
            (_, 0) => {
                self.left_edge(top, left, 0);
                self.left_edge(left, bottom, 16);
            }
            _ => {}
        }
        let middle = (16 * which as i32, 16 * (side ^ which) as i32);
        for level in diamond.brightest..diamond.darkest {
            // Going clockwise round what is lit, a contour leaves the edge after its last corner.
            let is_lit = |corner: usize| shades[corner % 4] <= level;
            for last in (0..4).filter(|&corner| is_lit(corner) && !is_lit(corner + 1)) {
                if self.rise(level) != 0 {
                    self.contour(&shades, middle, level, last);
                }
            }
        }
    }

    #[inline(always)]
    fn rise(&self, level: u8) -> u8 {
        step(self.steps, level + 1).wrapping_sub(step(self.steps, level))
    }

    /// The first of the strip's rows that is not above `y`, or one past the last.
    #[inline(always)]
    fn row_at(&self, y: i32) -> usize {
        (((self.height * y + 15) >> 4) - self.top).clamp(0, SIDE as i32) as usize
    }

    /// Follows the edge that rows start on, from `upper` at `top` down to `lower`.
    #[inline(never)]
    fn left_edge(&mut self, upper: u8, lower: u8, top: i32) {
        for level in upper.min(lower)..upper.max(lower) {
            let (y, rise) = match upper < lower {
                true => (sixteenths(level, upper, lower), self.rise(level)),
                false => (16 - sixteenths(level, lower, upper), self.rise(level).wrapping_neg()),
            };
            let row = self.row_at(top + y);
            let change = &mut bytemuck::cast_mut::<_, [u8; 20]>(&mut self.changes.0[SIDE])[row];
            *change = change.wrapping_add(rise);
        }
    }

    /// The contour of `level` that starts between the lit corner `last` and the next.
    fn contour(&mut self, shades: &[u8; 4], middle: Vertex, level: u8, last: usize) {
        let (shade, rise) = (|corner: usize| shades[corner % 4], self.rise(level));
        let start = crossing(shades, middle, level, last, last + 1);
        let first = match (shade(last + 3) <= level, shade(last + 2) <= level) {
            (false, false) => last,
            (true, false) => last + 3,
            (true, true) => last + 2,
            // The lit corners are opposite: two islands, or one shape with a waist.
            (false, true) => {
                let (mean, dark) = ((shades.iter().sum::<u8>() + 2) / 4, (last + 1) % 4);
                let (bend, first) = match mean > level {
                    true => (
                        between(
                            middle,
                            AROUND[last % 4],
                            (0, 0),
                            sixteenths(level, shade(last), mean),
                        ),
                        last,
                    ),
                    false => (
                        between(middle, (0, 0), AROUND[dark], sixteenths(level, mean, shade(dark))),
                        last + 2,
                    ),
                };
                self.line(start, bend, rise);
                return self.line(bend, crossing(shades, middle, level, first, first + 3), rise);
            }
        };
        self.line(start, crossing(shades, middle, level, first, first + 3), rise);
    }

    /// A part of a contour, which has the lit side on its right hand.
    #[inline(never)]
    fn line(&mut self, from: Vertex, to: Vertex, rise: u8) {
        let (top, bottom, change) =
            if from.1 < to.1 { (from, to, rise) } else { (to, from, rise.wrapping_neg()) };
        let rows = self.row_at(top.1)..self.row_at(bottom.1);
        if rows.is_empty() || top.0.min(bottom.0) >= 16 {
            return;
        }
        // In 65,536ths of a pixel. All that is rounded is rounded down, by too little to move `x`
        // past a whole pixel.
        let run = (self.width * (bottom.0 - top.0)) << 16;
        let slope = run.checked_div_euclid(self.height * (bottom.1 - top.1)).unwrap_or(0);
        let fall = 16 * (self.top + rows.start as i32) - self.height * top.1;
        let shift = 16 + self.shift % 2;
        let mut x = ((self.width * top.0) << 12) + ((slope * fall) >> 4);
        x += (1 << shift) - 1 - (self.left << 16);
        for row in self.changes.0.get_mut(rows).unwrap_or_default() {
            let bytes: &mut [u8; 20] = bytemuck::cast_mut(row);
            let byte = &mut bytes[(x >> shift).clamp(0, SIDE as i32) as usize];
            *byte = byte.wrapping_add(change);
            x += slope;
        }
    }
}
