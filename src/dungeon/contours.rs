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
use super::shape::{Plane, Shape};
use crate::machine::strip::{self, Changes, ONES, SHADES, SIDE, Strip};

type Vertex = (i32, i32);

/// Clockwise from the top: a diamond's corners, as steps of 16 from its middle.
const AROUND: [Vertex; 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// For the shades at an edge's ends that are `[far]` apart, how many sixteenths of the way from the
/// brighter end the contour of each level is.
static SIXTEENTHS: [[u8; SHADES]; SHADES] = {
    let (mut table, mut at) = ([[0; _]; _], SHADES);
    while at < SHADES * SHADES {
        let (far, level) = (at / SHADES, at % SHADES);
        table[far][level] = ((16 * level + 8) / far) as u8;
        at += 1;
    }
    table
};

/// For each set of lit corners, with bit 0 for the top one: the last and the first of them, going
/// clockwise. Opposite corners have no such ends.
const ENDS: [[u8; 2]; 16] = {
    let (mut table, mut at) = ([[0; 2]; 16], 0);
    while at < 64 {
        let (lit, corner) = (at / 4, at % 4);
        if lit >> corner & 1 != 0 && lit >> ((corner + 1) % 4) & 1 == 0 {
            table[lit][0] = corner as u8;
        }
        if lit >> corner & 1 != 0 && lit >> ((corner + 3) % 4) & 1 == 0 {
            table[lit][1] = corner as u8;
        }
        at += 1;
    }
    table
};

/// What stands for each shade. It never falls.
type Steps = [u8; SHADES];

/// The shades that light a slot.
pub(super) struct Corners {
    /// Which side of a cell the slot's lower-level half is.
    side: usize,
    /// The lowest of them, and the highest.
    range: (u8, u8),
    /// Clockwise from the top.
    left: [u8; 4],
    right: [u8; 4],
}

impl Corners {
    #[inline(never)]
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
        let (of_left, of_right) = (range(left), range(right));
        Self {
            side,
            range: (of_left.start.min(of_right.start), of_left.end.max(of_right.end)),
            left,
            right,
        }
    }

    /// The lowest shade and the highest.
    #[inline(always)]
    pub fn range(&self) -> (u8, u8) {
        self.range
    }

    /// Gives each pixel of `plane` the step of its shade. `changes` are none, before and after.
    #[inline(always)]
    pub fn paint(
        &self,
        shape: &Shape,
        plane: &Plane,
        steps: &Steps,
        changes: &mut Changes,
        light: &mut Strip,
    ) {
        let mut tracer = Tracer {
            changes,
            steps,
            width: shape.width as i32,
            height: shape.height as i32,
            // A slot starts in the row below a cell's middle.
            top: plane.top as i32 + 1,
            left: plane.left as i32,
            shift: shape.shift as u32,
        };
        match has_saddle(self.left) || has_saddle(self.right) {
            false => tracer.paint(self, light),
            true => tracer.paint_level_by_level(self, light),
        }
    }
}

#[inline(always)]
fn step(steps: &Steps, shade: u8) -> u8 {
    steps[usize::from(shade) % SHADES]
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
    let above = |shade: u8| usize::from(shade.wrapping_sub(bright)) % SHADES;
    SIXTEENTHS[above(dark)][above(level)].into()
}

/// The point that is `part` sixteenths of the way between two of [`AROUND`], or the middle.
#[inline(always)]
fn between(middle: Vertex, from: Vertex, to: Vertex, part: i32) -> Vertex {
    let along = |from, to| 16 * from + (to - from) * part;
    (middle.0 + along(from.0, to.0), middle.1 + along(from.1, to.1))
}

/// Where the contour of `level` crosses the edge between two corners of a diamond.
#[inline(always)]
fn crossing(shades: &[u8; 4], middle: Vertex, level: u8, lit: usize, dark: usize) -> Vertex {
    let part = sixteenths(level, shades[lit % 4], shades[dark % 4]);
    between(middle, AROUND[lit % 4], AROUND[dark % 4], part)
}

/// Notes where the light of a strip changes.
struct Tracer<'a> {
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

impl Tracer<'_> {
    #[inline(never)]
    fn paint(&mut self, corners: &Corners, light: &mut Strip) {
        let (Corners { left, right, .. }, middle) = (corners, 16 * corners.side as i32);
        let ends =
            if middle == 0 { [left[3], left[2], right[2]] } else { [left[0], left[3], left[2]] };
        self.changes.down[0] = u32::from_ne_bytes([step(self.steps, ends[0]), 0, 0, 0]);
        self.left_edge(ends[0], ends[1], 0);
        self.left_edge(ends[1], ends[2], 16);
        self.diamond(left, (0, middle));
        self.diamond(right, (16, 16 - middle));
        strip::add_up(self.changes, light);
    }

    /// Round a saddle a contour may cross a darker one, and the brighter shade wins.
    #[inline(never)]
    fn paint_level_by_level(&mut self, corners: &Corners, light: &mut Strip) {
        let ((brightest, darkest), mut is_darker) = (corners.range(), [0; _]);
        let mut is_darker_than_all = [ONES; 64];
        light.fill(u32::from(step(self.steps, brightest)) * ONES);
        for level in brightest..darkest {
            let steps = &core::array::from_fn(|shade| u8::from(shade > level.into()));
            Tracer { steps, changes: self.changes, ..*self }.paint(corners, &mut is_darker);
            let rise = u32::from(self.rise(level));
            for ((light, all), this) in
                light.iter_mut().zip(&mut is_darker_than_all).zip(&is_darker)
            {
                *all &= this;
                *light = light.wrapping_add(all.wrapping_mul(rise));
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
            let change = &mut bytemuck::cast_mut::<_, [u8; 20]>(&mut self.changes.down)[row];
            *change = change.wrapping_add(rise);
        }
    }

    #[inline(never)]
    fn diamond(&mut self, shades: &[u8; 4], middle: Vertex) {
        for level in range(*shades) {
            // Each corner's top bit stays set if it is lit, and the product gathers those bits.
            let spare = (u32::from(level | 0x80) * ONES).wrapping_sub(u32::from_le_bytes(*shades));
            let lit = ((spare >> 7 & ONES).wrapping_mul(0x0102_0408) >> 24) as usize % 16;
            if lit == 0b0101 || lit == 0b1010 {
                self.saddle(shades, middle, level, lit % 2);
                continue;
            }
            let (last, first) = (usize::from(ENDS[lit][0]), usize::from(ENDS[lit][1]));
            let start = crossing(shades, middle, level, last, last + 1);
            self.line(start, crossing(shades, middle, level, first, first + 3), self.rise(level));
        }
    }

    /// Opposite corners are lit, and `dark` is not: two islands, or one shape with a waist.
    #[inline(never)]
    fn saddle(&mut self, shades: &[u8; 4], middle: Vertex, level: u8, dark: usize) {
        let mean = (shades.iter().sum::<u8>() + 2) / 4;
        for dark in [dark % 4, (dark + 2) % 4] {
            let lit = (dark + 3) % 4;
            let (bend, end);
            if mean > level {
                bend = between(middle, AROUND[lit], (0, 0), sixteenths(level, shades[lit], mean));
                end = crossing(shades, middle, level, lit, lit + 3);
            } else {
                bend = between(middle, (0, 0), AROUND[dark], sixteenths(level, mean, shades[dark]));
                end = crossing(shades, middle, level, dark + 1, dark);
            }
            for (from, to) in [(crossing(shades, middle, level, lit, dark), bend), (bend, end)] {
                self.line(from, to, self.rise(level));
            }
        }
    }

    /// A part of a contour, which has the lit side on its right hand.
    #[inline(always)]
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
        for row in self.changes.across.get_mut(rows).unwrap_or_default() {
            let bytes: &mut [u8; 20] = bytemuck::cast_mut(row);
            let byte = &mut bytes[(x >> shift).clamp(0, SIDE as i32) as usize];
            *byte = byte.wrapping_add(change);
            x += slope;
        }
    }
}
