//! Where a layer's light comes from: its cell, or the ground under each pixel.
//!
//! By pixel, a wall takes the ground's light up to its cell's back edge, and in each column that
//! edge's light from there up.

use alloc::boxed::Box;
use core::cell::Cell;

use super::compose::{Composer, Patch};
use super::contours::Corners;
use super::plan::Site;
use super::shading::Look;
use super::shape::Shape;
use super::strips::{Entry, UP_TO_BACK_EDGE};
use crate::machine::strip::{self, Effect, Field, Part, SIDE, Strip, byte_of};

#[derive(Clone, Copy)]
pub(super) struct Light {
    /// The lowest shade on the layer, or one that is lower still.
    pub brightest: u8,
    /// The level of the layer in its wall, or 0 for a floor. `None` if it has one shade all over.
    varies_at: Option<u8>,
}

pub(super) trait Lighting {
    fn new() -> Self;
    fn light(composer: &Composer, patch: &Patch, site: &Site, level: usize) -> Light;
    fn start_patch(&mut self);
    fn effect<'a>(
        &'a mut self,
        composer: &'a Composer,
        patch: &Patch,
        light: Light,
        look: Look,
    ) -> Effect<'a>;
}

pub(super) struct ByCell;

impl Lighting for ByCell {
    fn new() -> Self {
        Self
    }

    #[inline(always)]
    fn light(_: &Composer, _: &Patch, site: &Site, _: usize) -> Light {
        Light { brightest: site.shade(), varies_at: None }
    }

    fn start_patch(&mut self) {}

    #[inline(always)]
    fn effect<'a>(
        &mut self,
        composer: &'a Composer,
        _: &Patch,
        light: Light,
        look: Look,
    ) -> Effect<'a> {
        composer.shading.effect(look, light.brightest)
    }
}

pub(super) struct ByPixel {
    ground: Strip,
    has_ground: bool,
    wall: Strip,
    columns: [u32; 16],
}

impl Lighting for ByPixel {
    fn new() -> Self {
        Self { ground: [0; _], has_ground: false, wall: [0; _], columns: [0; _] }
    }

    #[inline(always)]
    fn light(composer: &Composer, patch: &Patch, _: &Site, level: usize) -> Light {
        let row = patch.row + level.saturating_sub(1);
        let (brightest, darkest) = Corners::of(&composer.plan, row, patch.column).range();
        Light { brightest, varies_at: (brightest != darkest).then_some(level as u8) }
    }

    fn start_patch(&mut self) {
        self.has_ground = false;
    }

    #[inline(always)]
    fn effect<'a>(
        &'a mut self,
        composer: &'a Composer,
        patch: &Patch,
        light: Light,
        look: Look,
    ) -> Effect<'a> {
        match light.varies_at {
            None => composer.shading.effect(look, light.brightest),
            Some(level) => {
                composer.shading.effect_by_pixel(look, self.field(composer, patch, level.into()))
            }
        }
    }
}

impl ByPixel {
    #[inline(never)]
    fn field(&mut self, composer: &Composer, patch: &Patch, level: usize) -> Field<'_> {
        if level < 2 && !core::mem::replace(&mut self.has_ground, true) {
            composer.light_ground(patch, &mut self.ground);
        }
        if level == 0 {
            return Field::Pixels(&self.ground);
        }
        let ground = (level == 1).then_some(&self.ground);
        let edge = composer.back_edge(&Patch { row: patch.row + level - 1, ..*patch }, ground);
        for (block, word) in self.columns.as_chunks_mut().0.iter_mut().zip(edge) {
            *block = [word; 4];
        }
        if level > 1 {
            return Field::Columns(&self.columns);
        }
        let (strips, side) = (&composer.pieces.strips, !(patch.row ^ patch.column) & 1);
        let below = strips.planes.get(patch.plane.number).and_then(|it| it.get(UP_TO_BACK_EDGE));
        let Entry { mask, blocks, whole, .. } = below.map(|it| it.0[side]).unwrap_or_default();
        self.wall.as_chunks_mut().0.fill(self.columns);
        let part =
            Part { pixels: &self.ground, mask: strips.masks.get(mask), blocks, ragged: !whole };
        strip::draw(&part, Effect::Copy, &mut self.wall, &self.ground[0]);
        Field::Pixels(&self.wall)
    }
}

/// The light along the back edges of the cells, each worked out when a frame first needs it.
pub(super) struct BackEdges {
    /// For each side of each cell, a bit for each strip across it that is known.
    known: Box<[Cell<u8>]>,
    steps: Box<[Cell<[u32; 4]>]>,
    strips_across: usize,
    /// For each side, the edge's row in each column.
    rows: [[u8; 128]; 2],
}

impl BackEdges {
    pub fn new(shape: &Shape, cells: usize) -> Self {
        let strips_across = shape.across << shape.shift;
        let row = |side, x: usize| shape.back_edge(side, x.min(shape.width - 1)) as u8;
        Self {
            known: alloc::vec![Cell::new(0); 2 * cells].into(),
            steps: alloc::vec![Cell::new([0; 4]); 2 * cells * strips_across].into(),
            strips_across,
            rows: [0, 1].map(|side| core::array::from_fn(|x| row(side, x))),
        }
    }

    pub fn forget(&mut self) {
        self.known.fill(Cell::new(0));
    }
}

impl Composer {
    #[inline(always)]
    fn light_ground(&self, patch: &Patch, light: &mut Strip) {
        let corners = Corners::of(&self.plan, patch.row, patch.column);
        corners.paint(&self.pieces.strips.shape, &patch.plane, &self.shading.steps, light);
    }

    /// The light along the back edge that crosses `patch`. `ground` is its light, if that is known.
    fn back_edge(&self, patch: &Patch, ground: Option<&Strip>) -> [u32; 4] {
        let (edges, shape) = (&self.back_edges, &self.pieces.strips.shape);
        let (cell, side) = self.plan.spanning(patch.row + 1, patch.column);
        let (parity, across) =
            (patch.plane.left & shape.shift, (patch.plane.left >> shape.shift) / SIDE);
        let (half, strip) = (2 * cell + side, across << shape.shift | parity);
        let steps = edges.steps.get(half * edges.strips_across + strip);
        let (Some(known), Some(steps)) = (edges.known.get(half), steps) else { return [0; 4] };
        if known.get() >> (strip % 8) & 1 != 0 {
            return steps.get();
        }
        let (mut edge, mut light) = ([0; SIDE], [0; _]);
        for down in 0..shape.down {
            let plane = shape.plane(parity, across, down);
            let light = ground.filter(|_| plane.top == patch.plane.top).unwrap_or_else(|| {
                self.light_ground(&Patch { plane, ..*patch }, &mut light);
                &light
            });
            for (x, step) in edge.iter_mut().enumerate() {
                let row = edges.rows[side][(plane.left + (x << shape.shift)) % 128];
                let y = usize::from(row).wrapping_sub(plane.top);
                if y < SIDE {
                    *step = bytemuck::cast_ref::<_, [u8; 256]>(light)[byte_of(x, y)];
                }
            }
        }
        known.set(known.get() | 1 << (strip % 8));
        steps.set(bytemuck::cast(edge));
        steps.get()
    }
}
