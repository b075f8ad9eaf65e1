//! Light by pixel: the contours between the middles of cells, as Diablo's ports draw them.
//!
//! Four middles are the corners of a diamond, and a slot holds a quarter of two of those. A contour
//! crosses each edge at a whole sixteenth of it, at the same place for the diamonds on both sides.
//! So a row's light is that of its left end, plus a step at each contour on the way.
//!
//! Points are in sixteenths of a slot. A pixel on a contour belongs to the side that is right of
//! it, or else below it.

use core::ops::Range;

use super::plan::Plan;
use super::shading::MOST_SHADES;
use super::shape::{Plane, Shape};
use crate::machine::strip::{ONES, SIDE, Strip};

/// Clockwise from the top: a diamond's corners, as steps of 16 from its middle.
const AROUND: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// What a byte of [`Changes::across`] holds for no change, so that none is negative.
const NO_CHANGE: u8 = 64;

/// What stands for each shade. It never falls.
type Steps = [u8; MOST_SHADES];

/// The shades that light a slot.
pub(super) struct Corners {
    /// Which side of a cell the slot's lower-level half is.
    side: usize,
    /// Clockwise from the top.
    left: [u8; 4],
    right: [u8; 4],
}

impl Corners {
    #[inline(always)]
    pub fn of(plan: &Plan, row: usize, column: usize) -> Self {
        let ((upper, side), stride) = (plan.spanning(row, column), plan.stride);
        let lower = plan.spanning(row + 1, column).0;
        let shade = |number: usize| plan.site(number).shade();
        let (above, below) = (shade(lower.wrapping_sub(2 * stride)), shade(upper + 2 * stride));
        let (a, b) = (shade(upper), shade(lower));
        let (left, right) = match side {
            0 => ([above, a, b, shade(upper.wrapping_sub(1))], [a, shade(lower + 1), below, b]),
            _ => ([a, b, below, shade(lower.wrapping_sub(1))], [above, shade(upper + 1), b, a]),
        };
        Self { side, left, right }
    }

    /// The lowest shade and the highest.
    #[inline(always)]
    pub fn range(&self) -> (u8, u8) {
        let (left, right) = (range(self.left), range(self.right));
        (left.start.min(right.start), left.end.max(right.end))
    }

    /// Gives each pixel of `plane` the step of its shade.
    #[inline(never)]
    pub fn paint(&self, shape: &Shape, plane: &Plane, steps: &Steps, light: &mut Strip) {
        if !has_saddle(self.left) && !has_saddle(self.right) {
            return self.add_up(shape, plane, steps, light);
        }
        // Here a contour may cross a darker one, and the brighter shade wins.
        let ((brightest, darkest), mut is_darker) = (self.range(), [0; _]);
        let mut is_darker_than_all = [ONES; 64];
        light.fill(u32::from(step(steps, brightest)) * ONES);
        for level in brightest..darkest {
            let one_step = core::array::from_fn(|shade| u8::from(shade > level.into()));
            self.add_up(shape, plane, &one_step, &mut is_darker);
            let rise = u32::from(step(steps, level + 1).wrapping_sub(step(steps, level)));
            for ((light, all), this) in light.iter_mut().zip(&mut is_darker_than_all).zip(is_darker)
            {
                *all &= this;
                *light = light.wrapping_add(all.wrapping_mul(rise));
            }
        }
    }

    #[inline(never)]
    fn add_up(&self, shape: &Shape, plane: &Plane, steps: &Steps, light: &mut Strip) {
        let mut changes = Changes {
            across: [[u32::from(NO_CHANGE) * ONES; _]; _],
            down: [0; _],
            steps,
            width: shape.width as i32,
            height: shape.height as i32,
            // A slot starts in the row below a cell's middle.
            top: plane.top as i32 + 1,
            left: plane.left as i32,
            shift: shape.shift as u32,
        };
        let middle = 16 * self.side as i32;
        let left_ends = match self.side {
            0 => [self.left[3], self.left[2], self.right[2]],
            _ => [self.left[0], self.left[3], self.left[2]],
        };
        changes.down[0] = step(steps, left_ends[0]);
        changes.left_edge(left_ends[0], left_ends[1], 0);
        changes.left_edge(left_ends[1], left_ends[2], 16);
        changes.diamond(self.left, (0, middle));
        changes.diamond(self.right, (16, 16 - middle));
        changes.sum(light);
    }
}

#[inline(always)]
fn step(steps: &Steps, shade: u8) -> u8 {
    steps[usize::from(shade) % MOST_SHADES]
}

/// The levels that have a contour: each parts the shades up to it from those above it.
#[inline(always)]
fn range([a, b, c, d]: [u8; 4]) -> Range<u8> {
    a.min(b).min(c.min(d))..a.max(b).max(c.max(d))
}

/// Whether two opposite corners are both brighter than both of the others.
#[inline(always)]
fn has_saddle([top, right, bottom, left]: [u8; 4]) -> bool {
    top.max(bottom) < left.min(right) || left.max(right) < top.min(bottom)
}

/// How many sixteenths of the way from `bright` to `dark` the contour of `level` is.
#[inline(always)]
fn sixteenths(level: u8, bright: u8, dark: u8) -> i32 {
    let [level, bright, dark] = [level, bright, dark].map(u32::from);
    (16 * level.wrapping_sub(bright) + 8).checked_div(dark.wrapping_sub(bright)).unwrap_or(0) as i32
}

/// Where the light of a strip changes.
struct Changes<'a> {
    /// For each row, a byte for each pixel, and one for what is right of them all.
    across: [[u32; 5]; SIDE],
    /// At the left end, from each row to the next.
    down: [u8; SIDE + 1],
    steps: &'a Steps,
    /// Of a slot, in pixels.
    width: i32,
    height: i32,
    /// The pixel that the strip starts at.
    top: i32,
    left: i32,
    shift: u32,
}

impl Changes<'_> {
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
    #[inline(always)]
    fn left_edge(&mut self, upper: u8, lower: u8, top: i32) {
        for level in upper.min(lower)..upper.max(lower) {
            let (y, rise) = match upper < lower {
                true => (sixteenths(level, upper, lower), self.rise(level)),
                false => (16 - sixteenths(level, lower, upper), self.rise(level).wrapping_neg()),
            };
            let change = &mut self.down[self.row_at(top + y)];
            *change = change.wrapping_add(rise);
        }
    }

    #[inline(never)]
    fn diamond(&mut self, shades: [u8; 4], middle: (i32, i32)) {
        for level in range(shades) {
            let rise = self.rise(level);
            let is_lit = |corner: usize| shades[corner % 4] <= level;
            // The point that is `part` sixteenths of the way from one corner to another.
            let between = |from: (i32, i32), to: (i32, i32), part: i32| {
                let along = |from, to| 16 * from + (to - from) * part;
                (middle.0 + along(from.0, to.0), middle.1 + along(from.1, to.1))
            };
            let on_edge = |lit: usize, dark: usize| {
                let part = sixteenths(level, shades[lit % 4], shades[dark % 4]);
                between(AROUND[lit % 4], AROUND[dark % 4], part)
            };
            // Going clockwise round what is lit, a contour leaves the edge after this corner.
            for last in (0..4).filter(|&corner| rise != 0 && is_lit(corner) && !is_lit(corner + 1))
            {
                let start = on_edge(last, last + 1);
                if is_lit(last + 3) || !is_lit(last + 2) {
                    let first = last + 4
                        - usize::from(is_lit(last + 3)) * (1 + usize::from(is_lit(last + 2)));
                    self.line(start, on_edge(first, first + 3), rise);
                    continue;
                }
                // The lit corners are opposite: two islands, or one shape with a waist.
                let mean = (shades.iter().sum::<u8>() + 2) / 4;
                let (bend, end) = if mean > level {
                    let part = sixteenths(level, shades[last], mean);
                    (between(AROUND[last], (0, 0), part), on_edge(last, last + 3))
                } else {
                    let part = sixteenths(level, mean, shades[(last + 1) % 4]);
                    (between((0, 0), AROUND[(last + 1) % 4], part), on_edge(last + 2, last + 1))
                };
                self.line(start, bend, rise);
                self.line(bend, end, rise);
            }
        }
    }

    /// A part of a contour, which has the lit side on its right hand.
    #[inline(never)]
    fn line(&mut self, from: (i32, i32), to: (i32, i32), rise: u8) {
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
        for row in self.across.get_mut(rows).unwrap_or_default() {
            let bytes: &mut [u8; 20] = bytemuck::cast_mut(row);
            let byte = &mut bytes[(x >> shift).clamp(0, SIDE as i32) as usize];
            *byte = byte.wrapping_add(change);
            x += slope;
        }
    }

    /// A product with [`ONES`] adds each byte of a word to those after it.
    #[inline(always)]
    fn sum(&self, light: &mut Strip) {
        let mut start = 0_u8;
        for (row, (changes, down)) in self.across.iter().zip(self.down).enumerate() {
            start = start.wrapping_add(down);
            let mut before = u32::from(start);
            for block in 0..4 {
                let changes =
                    u32::from_le(changes[block]).wrapping_sub(u32::from(NO_CHANGE) * ONES);
                let sums = changes.wrapping_add(before).wrapping_mul(ONES);
                light[(row / 4 * 16 + 4 * block + row % 4) % 64] = sums.to_le();
                before = sums >> 24;
            }
        }
    }
}
