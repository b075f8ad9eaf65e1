//! Draws slots. Each strip of a slot is stacked up in a buffer that never leaves the cache, and is
//! then written to the canvas once.

use alloc::boxed::Box;
use core::cell::{Cell, RefCell};
use core::ops::Range;

use super::light::{ByCell, ByPixel, Lighting, Work};
use super::place::Rows;
use super::plan::Plan;
use super::pool::BLANK;
use super::shape::Plane;
use super::stack::{self, Patch};
use super::turn::{Layers, Progress, Turn};
use super::{Pieces, Shading};
use crate::draw::Stored;
use crate::machine::prefetch::prefetch;
use crate::machine::strip::{self, Floor, blocks_in};
use crate::{Point, Rect};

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

/// Brings some slots up to a turn.
pub(super) struct Job {
    pub turn: Turn,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// How far the job's slots are drawn before it, in rows of `stride`.
#[derive(Clone, Copy)]
pub(super) struct Before<'a> {
    pub progress: &'a [Cell<Progress>],
    pub stride: usize,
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

    /// The pixels of the job's slots.
    pub fn area(&self, job: &Job) -> Rect {
        let at = self.slot_corner(job.rows.start, job.columns.start);
        let end = self.slot_corner(job.rows.end, job.columns.end);
        let (x, y, view) = (at.x.max(0), at.y.max(0), self.plan.view);
        let (right, bottom) = (end.x.min(view.width.into()), end.y.min(view.height.into()));
        Rect::new(x, y, (right - x) as u16, (bottom - y) as u16)
    }

    #[inline(never)]
    pub fn run(&self, job: &Job, before: Before<'_>, mut canvas: Stored<'_>) {
        let (shape, Ok(mut work)) = (&self.pieces.strips.shape, self.work.try_borrow_mut()) else {
            return;
        };
        let corner = self.slot_corner(job.rows.start, job.columns.start);
        // A canvas of even columns shows one parity of strips that have every other column.
        let shown = (corner.x ^ canvas.first.x) as usize & shape.shift;
        let (first, step) =
            if canvas.columns.is_even() { (shown, 1 << shape.shift) } else { (0, 1) };
        let bottom = canvas.first.y + i32::from(canvas.pixels.size().height);
        let skipped = ((canvas.first.y - corner.y) as usize).checked_div(shape.height).unwrap_or(0);
        let (mut row, mut top) =
            (job.rows.start + skipped, corner.y + (skipped * shape.height) as i32);
        while top < bottom {
            let progress = before.progress.get((row - job.rows.start) * before.stride..);
            let progress = progress.and_then(|it| it.get(..job.columns.len())).unwrap_or_default();
            let mut number = first;
            while let Some(plane) = self.pieces.strips.planes.get(number) {
                let Plane { left, width, height, .. } = plane.part;
                let top = top + plane.part.top as i32;
                if let Some(mut rows) = Rows::of(&mut canvas, top, (width, height), shape.shift) {
                    let wanted = blocks_in(width, rows.rows.clone());
                    let mut patch = Patch { row, column: job.columns.start, plane, wanted };
                    let (left, turn, work) = (corner.x + left as i32, &job.turn, &mut *work);
                    match self.is_by_pixel {
                        true => {
                            self.row::<ByPixel>(&mut patch, turn, progress, left, &mut rows, work)
                        }
                        false => {
                            self.row::<ByCell>(&mut patch, turn, progress, left, &mut rows, work)
                        }
                    }
                }
                number += step;
            }
            (row, top) = (row + 1, top + shape.height as i32);
        }
    }

    /// Draws `patch`, which starts at the caller's `left`, and those right of it that have `progress`.
    #[inline(never)]
    fn row<L: Lighting>(
        &self,
        patch: &mut Patch<'_>,
        turn: &Turn,
        progress: &[Cell<Progress>],
        mut left: i32,
        rows: &mut Rows<'_>,
        work: &mut Work,
    ) {
        let sources = self.shading.sources(self.pieces.strips.pool.words());
        let standing = self.plan.standing_from(patch.row, patch.column);
        let (firsts, seconds) = (self.plan.row(patch.row), self.plan.row(patch.row + 1));
        let (halves, width) = (&patch.plane.halves, self.slot_size().x);
        // The floor's faster form is always drawn whole, and a taller floor may lie over it.
        let is_whole = rows.rows.len() == patch.plane.part.height && self.floor_levels == 2;
        let all_ways =
            if is_whole && (self.shading.steps_are_moves || !L::IS_BY_PIXEL) { !0 } else { 0 };
        // A strip is written while the next one's first pixels are on their way.
        let mut unwritten = None;
        for (from, &standing) in progress.iter().zip(standing) {
            let (row, column, here) = (patch.row, patch.column, left);
            let layers = match (from.get(), standing) {
                (from, 0) => Layers { has_floor: from == 0, standing },
                (from, _) => Layers::between(from, turn.progress(row, column), standing),
            };
            'slot: {
                if layers.is_empty() {
                    break 'slot;
                }
                let (side, mut lighting) = ((row ^ column) & 1, L::new(self, patch));
                let (Some(first), Some(second)) =
                    (firsts.get((column - side) / 2), seconds.get((column + side - 1) / 2))
                else {
                    return;
                };
                let (ways, seam) =
                    (first.floor_ways() & second.floor_ways() & all_ways, &halves.seams[side]);
                let (count, has_halves) = match (layers.standing, ways) {
                    (0, 1..) => (0, true),
                    _ => stack::list(
                        self,
                        patch,
                        &mut lighting,
                        work,
                        layers,
                        (ways != 0).then_some(seam.shared),
                    ),
                };
                let back = work.space.layers.get(count.wrapping_sub(1)).map_or(0, |back| {
                    back.pixels as usize + 4 * back.blocks.leading_zeros() as usize
                });
                let back = sources.pool.get(back).unwrap_or(&BLANK[0]);
                let shades = [first.shade(), second.shade()];
                let light = has_halves
                    .then(|| lighting.light_floor(self, patch, work, shades, ways))
                    .flatten();
                let places =
                    [halves.place(first.floor, 0, side), halves.place(second.floor, 1, side ^ 1)];
                prefetch(light.and(sources.pool.get(places[0] as usize)).unwrap_or(back));
                let space = &mut work.space;
                if let Some(left) = unwritten.take() {
                    rows.write(&space.stacked, left);
                }
                if let Some((way, moves)) = light {
                    strip::lay_floor(
                        space,
                        &Floor { halves: places, seam, way, moves },
                        &sources,
                        back,
                    );
                } else if count == 0 {
                    if layers.has_floor && !self.is_on_black {
                        rows.write_black(here);
                    }
                    break 'slot;
                } else if has_halves {
                    space.stacked.fill(0);
                } else if !layers.has_floor {
                    rows.read(&mut space.stacked, here);
                }
                strip::stack_up(space, count, &sources);
                unwritten = Some(here);
            }
            (patch.column, left) = (column + 1, left + width);
        }
        if let Some(left) = unwritten {
            rows.write(&work.space.stacked, left);
        }
    }
}
