//! Draws slots. Each strip of a slot is stacked up in a buffer that never leaves the cache, and is
//! then written to the canvas once.

use alloc::boxed::Box;
use core::cell::{Cell, RefCell};

use super::light::{Lighter, Patch};
use super::place::Place;
use super::plan::Plan;
use super::strips::PlaneStrips;
use super::{Pieces, Shading};
use crate::Point;
use crate::draw::Stored;
use crate::machine::strip::{
    self, Fields, Helper, Lane, Layer, Layers, Row, Rules, Strip, Workspace, beside_the_assembly,
};

/// All that the commands of a frame use, in an order that puts what each band reads in few lines.
#[repr(C)]
pub(super) struct Composer {
    pub shading: Shading,
    pub rules: Rules,
    pub work: Box<RefCell<Work>>,
    pub plan: Plan,
    pub pieces: Pieces,
}

/// All that drawing changes.
pub(super) struct Work {
    pub space: Workspace,
    pub lighter: Lighter,
}

impl Composer {
    /// Works out how the shading lets each piece be lit.
    pub fn study(&mut self) {
        self.rules.floors_black_from = self.pieces.study(&self.shading);
        self.rules.ramp_bits = self.shading.ramp_bits;
        self.rules.blends_black_to_black =
            self.shading.blend.get().is_some_and(|blend| blend[0] == 0);
    }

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

    beside_the_assembly! { row,
    /// Draws the first or the last share of each slot that `canvas` has. It is within the view.
    pub fn draw_share(&self, is_first: bool, canvas: &mut Stored<'_>) {
        let (plan, height) = (&self.plan, self.pieces.strips.shape.height);
        plan.shares.start();
        let top = (canvas.first.y - plan.corner.y) as usize;
        let mut row = top.checked_div(height).unwrap_or(0);
        while row * height < top + usize::from(canvas.pixels.size().height) {
            let shown = row.wrapping_sub(plan.rows_shown.start);
            let (across, slots) =
                if is_first { (0, plan.shares.first_in(shown)) } else { plan.shares.last_in(shown) };
            let most = plan.columns_shown.len().saturating_sub(across);
            if let slots @ [_, ..] = slots.get(..most).unwrap_or(slots) {
                self.draw(row, plan.columns_shown.start + across, slots, canvas);
            }
            row += 1;
        }
    }
    }

    beside_the_assembly! { row,
    /// Draws `layers` of the slots from `column` on.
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
            self.draw_plane(plane, row, column, layers, canvas);
            number += 1 + halved;
        }
    }
    }

    #[inline(always)]
    fn draw_plane(
        &self,
        plane: &PlaneStrips,
        row: usize,
        column: usize,
        slots: &[Cell<Layers>],
        canvas: &mut Stored<'_>,
    ) {
        let (part, corner) = (&plane.part, self.slot_corner(row, column));
        let left = corner.x + part.left as i32 - canvas.first.x;
        let place =
            Place::of(canvas, corner.y + part.top as i32, part, self.pieces.strips.shape.shift);
        let (Some((place, mut lane)), Ok(mut work)) = (place, self.work.try_borrow_mut()) else {
            return;
        };
        let (Some(lit), Some(blend)) = (self.shading.lit.get(), self.shading.blend.get()) else {
            return;
        };
        // The floors' faster form is always stacked whole, and a taller floor could lie over it.
        let has_halves = 2 * place.rows.len() > part.height
            && self.rules.floor_levels == 2
            && (self.shading.steps_are_moves || !self.rules.is_by_pixel);
        let slots = Row {
            slots,
            column,
            row,
            sites: self.plan.rows_from(row),
            stride: self.plan.stride,
            courses: &plane.courses,
            floors: &self.pieces.strips.floors,
            halves: &plane.halves,
            has_halves,
            wanted: place.blocks(left, self.slot_size().x, slots.len()),
            pool: plane.pool.words(),
            lights: &self.shading.lights,
            lit,
            blend,
            rules: self.rules,
            left,
            step: self.slot_size().x,
            shift: place.shift as u32,
        };
        let Work { space, lighter } = &mut *work;
        strip::draw_row(
            space,
            &slots,
            &mut lane,
            &mut Rest { composer: self, plane, row, place, lighter },
        );
    }
}

/// What the inner loops leave over: light by pixel, and strips that the canvas cuts.
struct Rest<'a> {
    composer: &'a Composer,
    plane: &'a PlaneStrips,
    row: usize,
    place: Place,
    lighter: &'a mut Lighter,
}

impl Helper for Rest<'_> {
    #[inline(always)]
    fn light(&mut self, layers: &mut [Layer], fields: &mut Fields, column: usize) -> bool {
        let patch = Patch { row: self.row, column, plane: self.plane };
        self.lighter.light(fields, self.composer, &patch, layers)
    }

    #[inline(always)]
    fn write(&mut self, strip: &Strip, lane: &mut Lane<'_>, left: i32) {
        self.place.write(strip, lane, left);
    }

    #[inline(always)]
    fn read(&mut self, strip: &mut Strip, lane: &mut Lane<'_>, left: i32) {
        self.place.read(strip, lane, left);
    }
}
