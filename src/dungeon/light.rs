//! Light by pixel. A floor takes the ground's. So does a wall up to its cell's back edge, and from
//! there up it takes that edge's light in each column.

use alloc::boxed::Box;

use super::compose::Composer;
use super::corners::{Corners, KnownChanges};
use super::shape::{Plane, Shape};
use super::strips::PlaneStrips;
use crate::machine::strip::{
    BLOCK, Changes, Fields, Layer, Light, Look, SIDE, Way, beside_the_assembly, byte_of,
};

/// Where fields start in the workspace. The ground's takes four rows of blocks, and so does level 1's,
/// which is also a spare until that is made. Each higher level's takes one.
const GROUND: usize = 0;
const LEVEL_1: usize = 4;
const COLUMNS: usize = 8;

/// One strip of one slot.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub row: usize,
    pub column: usize,
    pub plane: &'a PlaneStrips,
}

pub(super) struct Lighter {
    changes: Changes,
    /// For each plane.
    known: Box<[KnownChanges]>,
    /// For each side of each cell, and each plane of a row of them.
    edges: Box<[Edge]>,
    /// Counts the frames, and is never 0.
    frame: u32,
    planes_across: usize,
    /// For each plane and side, the byte of a field that the back edge is at in each column, if any.
    edge_bytes: Box<[[[u16; SIDE]; 2]]>,
}

/// The light along a part of a cell's back edge.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Edge {
    /// That in which the rest was worked out.
    frame: u32,
    /// The lowest shade round the edge, and the highest.
    range: (u8, u8),
    has_steps: bool,
    steps: [u32; 4],
}

impl Lighter {
    pub fn new(shape: &Shape, cells: usize) -> Self {
        let byte = |plane: &Plane, side, x: usize| {
            let row = shape.back_edge(side, (plane.left + (x << shape.shift)).min(shape.width - 1));
            let y = row.wrapping_sub(plane.top);
            if y < SIDE { byte_of(x, y) as u16 } else { u16::MAX }
        };
        let bytes = |plane| [0, 1].map(|side| core::array::from_fn(|x| byte(&plane, side, x)));
        Self {
            changes: Changes::NONE,
            known: shape.planes().map(|plane| KnownChanges::new(*shape, plane)).collect(),
            edges: alloc::vec![Edge::default(); 2 * cells * shape.planes_across()].into(),
            frame: 1,
            planes_across: shape.planes_across(),
            edge_bytes: shape.planes().map(bytes).collect(),
        }
    }

    pub fn forget(&mut self) {
        self.frame = self.frame.checked_add(1).unwrap_or_else(|| {
            self.edges.iter_mut().for_each(|edge| edge.frame = 0);
            1
        });
    }

    beside_the_assembly! { light,
    /// Gives `layers`, which were listed at shade 0, their light. Says whether that
    /// leaves any of them not black.
    pub fn light(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        patch: &Patch<'_>,
        layers: &mut [Layer],
    ) -> bool {
        let (shading, corners) =
            (&composer.shading, Corners::of(&composer.plan, patch.row, patch.column));
        let (on_ground, mut has_ground, mut is_lit) = (corners.range(), false, false);
        // The level whose field was made last, and where that is.
        let (mut made, mut field) = (usize::MAX, COLUMNS - 1);
        for layer in layers {
            let (level, look) = (usize::from(layer.kind / 2), layer.look);
            let is_halves = matches!(layer.light.way, Way::Floor | Way::FloorButZero);
            let above = Patch { row: (patch.row + level).wrapping_sub(1), ..*patch };
            let edge = if level > 1 { self.edge(composer, &above) } else { 0 };
            let (brightest, darkest) =
                self.edges.get(edge).filter(|_| level > 1).map_or(on_ground, |it| it.range);
            let black_from =
                if is_halves { composer.rules.floors_black_from } else { look.black_from() };
            let mut light = shading.light(look, brightest);
            if brightest >= black_from {
                (layer.pixels, layer.light) = (0, Light::default());
                if is_halves {
                    (layer.blocks, layer.ragged) = (!0, 0);
                }
                continue;
            }
            is_lit = true;
            if brightest != darkest {
                if level < 2 && !core::mem::replace(&mut has_ground, true) {
                    self.paint(fields, composer, &corners, patch.plane.part.number, GROUND);
                }
                if core::mem::replace(&mut made, level) != level {
                    field = match level {
                        0 => GROUND,
                        1 => self.make_level_1(fields, composer, &above),
                        _ => self.make_columns(fields, composer, &above, edge, field + 1),
                    };
                }
                light = shading.light_by_pixel(look, field as u8);
            }
            match (is_halves, layer.light.way) {
                (false, _) => layer.light = light,
                (true, Way::Floor) if brightest != darkest => layer.light.way = Way::FloorEach,
                (true, _) if brightest != darkest => layer.light.way = Way::FloorEachButZero,
                (true, _) => {
                    let by = shading.light(Look::ANY, brightest).amount;
                    (layer.light.amount, layer.ragged) = (by, by.into());
                }
            }
        }
        is_lit
    }
    }

    beside_the_assembly! { light,
    /// Makes `field` that of a level above 1, whose back `edge` crosses `patch`.
    fn make_columns(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        patch: &Patch<'_>,
        edge: usize,
        field: usize,
    ) -> usize {
        let Some(steps) = self.steps_of(fields, composer, patch, edge, false) else { return field };
        for (block, &word) in
            fields[field % 32].as_chunks_mut::<BLOCK>().0.iter_mut().zip(steps)
        {
            (block[0], block[1], block[2], block[3]) = (word, word, word, word);
        }
        field
    }
    }

    beside_the_assembly! { light,
    /// Makes the field of level 1, and says where that is. The workspace has the ground's.
    fn make_level_1(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        patch: &Patch<'_>,
    ) -> usize {
        let edge = self.edge(composer, patch);
        let Some(edge) = self.steps_of(fields, composer, patch, edge, true) else { return GROUND };
        let mask = &patch.plane.up_to_back_edge[!(patch.row ^ patch.column) & 1];
        let (ground, wall) = fields.split_at_mut(LEVEL_1);
        let ground = ground.as_flattened().as_chunks::<BLOCK>().0;
        let wall = wall.as_flattened_mut().as_chunks_mut::<BLOCK>().0;
        let mut ragged = u32::from(mask.ragged) << 16 | u32::from(mask.blocks);
        for (at, (wall, &[a, b, c, d])) in wall.iter_mut().zip(ground).enumerate() {
            let edge = edge[at % 4];
            if (ragged as i32) >= 0 {
                (wall[0], wall[1], wall[2], wall[3]) = (a, b, c, d);
            } else if ragged & 0x8000 == 0 {
                (wall[0], wall[1], wall[2], wall[3]) = (edge, edge, edge, edge);
            } else {
                let merged = |ground: u32, row: usize| {
                    edge ^ (edge ^ ground) & mask.words[(BLOCK * at + row) % 64]
                };
                *wall = [merged(a, 0), merged(b, 1), merged(c, 2), merged(d, 3)];
            }
            ragged <<= 1;
        }
        LEVEL_1
    }
    }

    beside_the_assembly! { light,
    /// Makes the field at `field` the ground's light in a plane.
    fn paint(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        corners: &Corners,
        plane: usize,
        field: usize,
    ) {
        let field = fields.get_mut(field..).unwrap_or_default().as_flattened_mut();
        if let (Some(known), Some(field)) = (self.known.get(plane), field.first_chunk_mut()) {
            corners.paint(known, &composer.shading, &mut self.changes, field);
        }
    }
    }

    beside_the_assembly! { light,
    /// The number of the back edge that crosses `patch`. Its range is that of this frame.
    fn edge(&mut self, composer: &Composer, patch: &Patch<'_>) -> usize {
        let (cell, side) = composer.plan.spanning(patch.row + 1, patch.column);
        let number = (2 * cell + side) * self.planes_across + patch.plane.part.across;
        if let Some(edge) = self.edges.get_mut(number)
            && edge.frame != self.frame
        {
            (edge.frame, edge.has_steps) = (self.frame, false);
            edge.range = Corners::of(&composer.plan, patch.row, patch.column).range();
        }
        number
    }
    }

    /// `has_ground` says whether the workspace has the ground's field for `patch`.
    #[inline(always)]
    fn steps_of(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        patch: &Patch<'_>,
        edge: usize,
        has_ground: bool,
    ) -> Option<&[u32; 4]> {
        if !self.edges.get(edge)?.has_steps {
            self.find_steps(fields, composer, patch, edge, has_ground);
        }
        Some(&self.edges.get(edge)?.steps)
    }

    beside_the_assembly! { light,
    fn find_steps(
        &mut self,
        fields: &mut Fields,
        composer: &Composer,
        patch: &Patch<'_>,
        edge: usize,
        has_ground: bool,
    ) {
        let (strips, mut steps) = (&composer.pieces.strips, [0; SIDE]);
        let (side, mut number) = (!(patch.row ^ patch.column) & 1, patch.plane.part.across);
        while number < strips.planes.len() {
            let field =
                if has_ground && number == patch.plane.part.number { GROUND } else { LEVEL_1 };
            if field != GROUND {
                self.paint(
                    fields,
                    composer,
                    &Corners::of(&composer.plan, patch.row, patch.column),
                    number,
                    field,
                );
            }
            let light: &[u8] = bytemuck::cast_slice(&fields[field..field + 4]);
            let bytes = self.edge_bytes.get(number).map_or(&[u16::MAX; _], |sides| &sides[side]);
            for (step, &byte) in steps.iter_mut().zip(bytes) {
                *step = light.get(usize::from(byte)).map_or(*step, |light| *light);
            }
            number += self.planes_across;
        }
        if let Some(edge) = self.edges.get_mut(edge) {
            (edge.has_steps, edge.steps) = (true, bytemuck::cast(steps));
        }
    }
    }
}
