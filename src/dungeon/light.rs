//! Where a layer's light comes from: its cell, or the ground under each pixel.
//!
//! By pixel, a wall takes the ground's light up to its cell's back edge, and in each column that
//! edge's light from there up.

use alloc::boxed::Box;

use super::compose::Composer;
use super::contours::Corners;
use super::shading::Look;
use super::shape::Shape;
use super::site::Site;
use super::stack::Patch;
use super::strips::{Entry, UP_TO_BACK_EDGE};
use crate::machine::strip::{Changes, Light, SIDE, Strip, Way, Workspace, byte_of};

/// Where fields start in the workspace. The ground's takes four rows of blocks, as do the one for
/// level 1 and a spare. Each higher level's takes one.
const GROUND: usize = 0;
const LEVEL_1: usize = 4;
const SPARE: usize = 8;
const COLUMNS: usize = 12;

/// All that drawing changes.
pub(super) struct Work {
    pub space: Workspace,
    changes: Changes,
    /// For each side of each cell, what this frame has worked out of its back edge.
    known: Box<[Known]>,
    /// For each of those, the edge's light in each plane of a row of them.
    back_edges: Box<[[u32; 4]]>,
    /// For each side, the back edge's row in each column.
    edge_rows: [[u8; 128]; 2],
}

#[derive(Clone, Copy, Default)]
struct Known {
    /// A bit for each plane that [`Work::back_edges`] has.
    planes: u8,
    /// The lowest shade round the edge, and one more than the highest. 0 until they are known.
    brightest: u8,
    darkest_end: u8,
}

impl Work {
    pub fn new(shape: &Shape, cells: usize) -> Self {
        let row = |side, x: usize| shape.back_edge(side, x.min(shape.width - 1)) as u8;
        Self {
            space: Workspace::new(),
            changes: Changes::NONE,
            known: alloc::vec![Known::default(); 2 * cells].into(),
            back_edges: alloc::vec![[0; 4]; 2 * cells * shape.planes_across()].into(),
            edge_rows: [0, 1].map(|side| core::array::from_fn(|x| row(side, x))),
        }
    }

    pub fn forget_light(&mut self) {
        self.known.fill(Known::default());
    }
}

/// Lights the layers of one patch.
pub(super) trait Lighting {
    const IS_BY_PIXEL: bool;

    fn new(composer: &Composer, patch: &Patch<'_>) -> Self;

    /// The light of a layer of `site` whose colours have `look`, unless it leaves them all black.
    /// `level` is 0 for a floor.
    fn light(
        &mut self,
        composer: &Composer,
        patch: &Patch<'_>,
        work: &mut Work,
        site: &Site,
        level: usize,
        look: Look,
    ) -> Option<Light>;

    /// The way and the moves for the halves of a floor that `ways` can light, unless it is black.
    fn light_floor(
        &mut self,
        composer: &Composer,
        patch: &Patch<'_>,
        work: &mut Work,
        shades: [u8; 2],
        ways: u8,
    ) -> Option<(Way, [u8; 2])>;
}

pub(super) struct ByCell;

impl Lighting for ByCell {
    const IS_BY_PIXEL: bool = false;

    fn new(_: &Composer, _: &Patch<'_>) -> Self {
        Self
    }

    #[inline(always)]
    fn light(
        &mut self,
        composer: &Composer,
        _: &Patch<'_>,
        _: &mut Work,
        site: &Site,
        _: usize,
        look: Look,
    ) -> Option<Light> {
        (site.shade() < look.black_from).then(|| composer.shading.light(look, site.shade()))
    }

    #[inline(always)]
    fn light_floor(
        &mut self,
        composer: &Composer,
        _: &Patch<'_>,
        _: &mut Work,
        [first, second]: [u8; 2],
        ways: u8,
    ) -> Option<(Way, [u8; 2])> {
        let (moves, way) = (
            &composer.shading.moves,
            if ways & Look::MOVES == 0 { Way::MoveButZero } else { Way::Move },
        );
        let moves = [moves[usize::from(first % 32)], moves[usize::from(second % 32)]];
        (first.min(second) < composer.floors_black_from).then_some((way, moves))
    }
}

pub(super) struct ByPixel {
    corners: Corners,
    /// The lowest of their shades, and the highest.
    range: (u8, u8),
    /// Bit `level` is set once the workspace has that level's field.
    made: u32,
}

impl Lighting for ByPixel {
    const IS_BY_PIXEL: bool = true;

    #[inline(always)]
    fn new(composer: &Composer, patch: &Patch<'_>) -> Self {
        let corners = Corners::of(&composer.plan, patch.row, patch.column);
        Self { range: corners.range(), corners, made: 0 }
    }

    #[inline(always)]
    fn light(
        &mut self,
        composer: &Composer,
        patch: &Patch<'_>,
        work: &mut Work,
        _: &Site,
        level: usize,
        look: Look,
    ) -> Option<Light> {
        let (brightest, darkest) = match level {
            0 | 1 => self.range,
            _ => work.range_at_edge(composer, patch.row + level - 1, patch.column),
        };
        if brightest >= look.black_from {
            return None;
        }
        if brightest == darkest {
            return Some(composer.shading.light(look, brightest));
        }
        if self.made >> (level % 32) & 1 == 0 {
            self.make(composer, patch, work, level);
        }
        let field = if level < 2 { LEVEL_1 * level } else { COLUMNS + level };
        Some(composer.shading.light_by_pixel(look, field as u8))
    }

    #[inline(always)]
    fn light_floor(
        &mut self,
        composer: &Composer,
        patch: &Patch<'_>,
        work: &mut Work,
        shades: [u8; 2],
        ways: u8,
    ) -> Option<(Way, [u8; 2])> {
        let (brightest, darkest) = self.range;
        if brightest == darkest || brightest >= composer.floors_black_from {
            return ByCell.light_floor(composer, patch, work, shades, ways);
        }
        if self.made & 1 == 0 {
            self.make(composer, patch, work, 0);
        }
        Some((if ways & Look::MOVES == 0 { Way::MoveEachButZero } else { Way::MoveEach }, [0; 2]))
    }
}

impl ByPixel {
    #[inline(never)]
    fn make(&mut self, composer: &Composer, patch: &Patch<'_>, work: &mut Work, level: usize) {
        if level < 2 && self.made & 1 == 0 {
            self.made |= 1;
            work.paint(composer, &self.corners, patch.plane.part.number, GROUND);
        }
        self.made |= 1 << (level % 32);
        if level == 0 {
            return;
        }
        let edge =
            work.back_edge(composer, &Patch { row: patch.row + level - 1, ..*patch }, level == 1);
        let fields = &mut work.space.fields;
        if level > 1 {
            let blocks = fields[COLUMNS + level % 16].as_chunks_mut().0;
            return blocks.iter_mut().zip(edge).for_each(|(block, word)| *block = [word; 4]);
        }
        let side = !(patch.row ^ patch.column) & 1;
        let below = patch.plane.courses.get(UP_TO_BACK_EDGE).map(|course| course.0[side]);
        let Entry { blocks, ragged, .. } = below.unwrap_or_default();
        let mask = patch.plane.up_to_back_edge[side].as_chunks::<4>().0;
        let (ground, wall) = fields.split_at_mut(LEVEL_1);
        let ground = ground.as_flattened().as_chunks::<4>().0;
        let wall = wall.as_flattened_mut().as_chunks_mut::<4>().0;
        for (at, ((wall, &[a, b, c, d]), mask)) in wall.iter_mut().zip(ground).zip(mask).enumerate()
        {
            let (edge, bit) = (edge[at % 4], 0x8000 >> at);
            let merged = |ground: u32, row: usize| edge ^ (edge ^ ground) & mask[row];
            if ragged & bit == 0 {
                (wall[0], wall[1], wall[2], wall[3]) = (a, b, c, d);
            } else if blocks & bit == 0 {
                (wall[0], wall[1], wall[2], wall[3]) = (edge, edge, edge, edge);
            } else {
                *wall = [merged(a, 0), merged(b, 1), merged(c, 2), merged(d, 3)];
            }
        }
    }
}

impl Work {
    /// Makes the field at `field` the ground's light in a plane.
    #[inline(always)]
    fn paint(&mut self, composer: &Composer, corners: &Corners, plane: usize, field: usize) {
        let strips = &composer.pieces.strips;
        let field = self.space.fields.get_mut(field..).unwrap_or_default().as_flattened_mut();
        if let (Some(plane), Some(field)) = (strips.planes.get(plane), field.first_chunk_mut()) {
            let steps = &composer.shading.steps;
            corners.paint(&strips.shape, &plane.part, steps, &mut self.changes, field);
        }
    }

    /// The lowest and the highest shade round the back edge that crosses a slot.
    #[inline(never)]
    fn range_at_edge(&mut self, composer: &Composer, row: usize, column: usize) -> (u8, u8) {
        let (cell, side) = composer.plan.spanning(row + 1, column);
        let Some(known) = self.known.get_mut(2 * cell + side) else { return (0, 0) };
        if known.darkest_end == 0 {
            let (brightest, darkest) = Corners::of(&composer.plan, row, column).range();
            (known.brightest, known.darkest_end) = (brightest, darkest + 1);
        }
        (known.brightest, known.darkest_end - 1)
    }

    /// The light along the back edge that crosses `patch`.
    #[inline(always)]
    fn back_edge(&mut self, composer: &Composer, patch: &Patch<'_>, has_ground: bool) -> [u32; 4] {
        let (cell, side) = composer.plan.spanning(patch.row + 1, patch.column);
        let (half, across) = (2 * cell + side, patch.plane.part.across);
        let place = half * composer.pieces.strips.shape.planes_across() + across;
        let Some(known) = self.known.get_mut(half) else { return [0; 4] };
        if known.planes >> (across % 8) & 1 == 0 {
            known.planes |= 1 << (across % 8);
            let edge = self.find_back_edge(composer, patch, side, has_ground);
            self.back_edges.get_mut(place).into_iter().for_each(|kept| *kept = edge);
        }
        self.back_edges.get(place).copied().unwrap_or_default()
    }

    #[inline(never)]
    fn find_back_edge(
        &mut self,
        composer: &Composer,
        patch: &Patch<'_>,
        side: usize,
        has_ground: bool,
    ) -> [u32; 4] {
        let (strips, mut edge) = (&composer.pieces.strips, [0; SIDE]);
        let mut number = patch.plane.part.across;
        while let Some(plane) = strips.planes.get(number).map(|plane| &plane.part) {
            let field =
                if has_ground && number == patch.plane.part.number { GROUND } else { SPARE };
            if field == SPARE {
                self.paint(
                    composer,
                    &Corners::of(&composer.plan, patch.row, patch.column),
                    number,
                    SPARE,
                );
            }
            let light = self.space.fields[field..].as_flattened().first_chunk();
            let light: &[u8; 256] = light.map_or(&[0; _], bytemuck::cast_ref::<Strip, _>);
            for (x, step) in edge.iter_mut().enumerate() {
                let row = self.edge_rows[side % 2][(plane.left + (x << strips.shape.shift)) % 128];
                let y = usize::from(row).wrapping_sub(plane.top);
                if y < SIDE {
                    *step = light[byte_of(x, y)];
                }
            }
            number += strips.shape.planes_across();
        }
        bytemuck::cast(edge)
    }
}
