//! Draws slots. Each strip of a slot is stacked up in a buffer that never leaves the cache, and is
//! then written to the canvas once.

use alloc::boxed::Box;
use core::cell::{Cell, RefCell};

use super::light::{Patch, Work};
use super::place::Rows;
use super::plan::Plan;
use super::stack::Lister;
use super::strips::PlaneStrips;
use super::turn::{Layers, STARTED};
use super::{Pieces, Shading};
use crate::Point;
use crate::draw::Stored;
use crate::machine::strip::{self, blocks_in};

/// All that the commands of a frame use.
pub(super) struct Composer {
    pub pieces: Pieces,
    pub shading: Shading,
    pub plan: Plan,
    /// The most that any floor has.
    pub floor_levels: usize,
    /// From this shade on, the floors that have the faster form are black.
    pub floors_black_from: u8,
    pub is_by_pixel: bool,
    /// Whether the canvas had only index 0 before the dungeon.
    pub is_on_black: bool,
    pub work: Box<RefCell<Work>>,
}

impl Composer {
    #[inline(always)]
    pub fn slot_size(&self) -> Point {
        let shape = &self.pieces.strips.shape;
        Point::new(shape.width as i32, shape.height as i32)
    }

    #[inline(always)]
    pub fn slot_corner(&self, row: usize, column: usize) -> Point {
        let (corner, size) = (self.plan.corner, self.slot_size());
        Point::new(corner.x + column as i32 * size.x, corner.y + row as i32 * size.y)
    }

    /// Draws what is left of each slot that `canvas` has. It is within the view.
    #[inline(never)]
    pub fn finish(&self, canvas: &mut Stored<'_>) {
        let (plan, height) = (&self.plan, self.pieces.strips.shape.height);
        let top = (canvas.first.y - plan.corner.y) as usize;
        let mut row = top.checked_div(height).unwrap_or(0);
        while row * height < top + usize::from(canvas.pixels.size().height) {
            self.draw(row, plan.columns_shown.start, plan.left_in(row), canvas);
            row += 1;
        }
    }

    /// Draws `layers` of the slots from `column` on.
    #[inline(never)]
    pub fn draw(
        &self,
        row: usize,
        column: usize,
        layers: &[Cell<Layers>],
        canvas: &mut Stored<'_>,
    ) {
        let (strips, corner) = (&self.pieces.strips, self.slot_corner(row, column));
        let shift = strips.shape.shift;
        // A canvas of even columns shows one parity of strips that have every other column.
        let halved = shift & usize::from(canvas.columns.is_even());
        let mut number = (corner.x ^ canvas.first.x) as usize & halved;
        while let Some(plane) = strips.planes.get(number) {
            let part = &plane.part;
            let (left, top) = (corner.x + part.left as i32, corner.y + part.top as i32);
            if let Some(mut rows) = Rows::of(canvas, top, (part.width, part.height), shift) {
                self.draw_plane(plane, (row, column), layers, left, &mut rows);
            }
            number += 1 + halved;
        }
    }

    #[inline(always)]
    fn lister<'a>(&'a self, plane: &'a PlaneStrips, row: usize, rows: &Rows<'_>) -> Lister<'a> {
        // The floor's faster form is always drawn whole, and a taller floor could lie over it.
        let has_halves = rows.rows.len() == plane.part.height
            && self.floor_levels == 2
            && (self.shading.steps_are_moves || !self.is_by_pixel);
        Lister {
            sites: self.plan.rows_from(row),
            stride: self.plan.stride,
            row,
            courses: &plane.courses,
            floors: &self.pieces.strips.floors,
            floor_levels: self.floor_levels,
            halves: &plane.halves,
            floor_ways: if has_halves { !0 } else { 0 },
            floors_black_from: self.floors_black_from,
            lights: &self.shading.lights,
            shades: if self.is_by_pixel { 0 } else { 31 },
            blends_black_to_black: self.shading.blends_black_to_black,
            wanted: blocks_in(plane.part.width, rows.rows.clone()),
        }
    }

    /// `left` is the caller's x of the first strip.
    #[inline(always)]
    fn draw_plane(
        &self,
        plane: &PlaneStrips,
        (row, first): (usize, usize),
        layers: &[Cell<Layers>],
        mut left: i32,
        rows: &mut Rows<'_>,
    ) {
        let sources = self.shading.sources(self.pieces.strips.pool.words(), &plane.halves.seams);
        let (Some(sources), Ok(mut work)) = (sources, self.work.try_borrow_mut()) else { return };
        let lister = self.lister(plane, row, rows);
        // A strip is written while the next one's first pixels are on their way.
        let mut unwritten = None;
        for (column, layers) in (first..).zip(layers) {
            let (layers, here) = (layers.get(), left);
            left += self.slot_size().x;
            if layers == STARTED {
                continue;
            }
            let mut count = lister.list(column, layers, &mut work.space.layers);
            if self.is_by_pixel && !work.light(self, &Patch { row, column, plane }, count) {
                count =
                    if layers & STARTED == 0 && lister.blends_black_to_black { 0 } else { count };
            }
            let Some(back) = work.space.layers.get(count.wrapping_sub(1)) else {
                if layers & STARTED == 0 && !self.is_on_black {
                    rows.write_black(here);
                }
                continue;
            };
            sources.prefetch(back);
            if let Some(left) = unwritten.replace(here) {
                rows.write(&work.space.stacked, left);
            }
            if layers & STARTED != 0 {
                rows.read(&mut work.space.stacked, here);
            }
            strip::stack_up(&mut work.space, count, &sources);
        }
        if let Some(left) = unwritten {
            rows.write_last(&work.space.stacked, left);
        }
    }
}
