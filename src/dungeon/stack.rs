//! Lists the layers of a strip that show. It starts from the front, so that a block which is hidden
//! is never fetched.

use super::compose::Composer;
use super::light::{Lighting, Work};
use super::pieces::SPLIT_COURSES;
use super::site::Site;
use super::strips::{Entry, PlaneStrips};
use super::turn::Layers;
use crate::machine::strip::{Blocks, LAYERS, Layer, Light};

/// One strip of one slot.
#[derive(Clone, Copy)]
pub(super) struct Patch<'a> {
    pub row: usize,
    pub column: usize,
    pub plane: &'a PlaneStrips,
    /// The blocks that land on the canvas.
    pub wanted: Blocks,
}

struct Stack<'a, L> {
    composer: &'a Composer,
    patch: &'a Patch<'a>,
    work: &'a mut Work,
    lighting: &'a mut L,
    count: usize,
    /// The blocks that no layer so far hides.
    open: u32,
    /// Bit `level` is set once that level's half of the slot is hidden: see [`Entry::hides`].
    hidden_halves: u32,
    /// The layers up to the last that is not black, in the upper half, and what they leave open.
    lit: u32,
}

/// Fills the workspace's layers, and says how many there are. With the floor, none means black.
///
/// If `seam` has the blocks that the halves of the floor's faster form share, and none of those is
/// hidden, the floor is left out, and the second result is true.
#[inline(never)]
pub(super) fn list<L: Lighting>(
    composer: &Composer,
    patch: &Patch<'_>,
    lighting: &mut L,
    work: &mut Work,
    layers: Layers,
    seam: Option<Blocks>,
) -> (usize, bool) {
    let open = patch.wanted.into();
    let mut stack =
        Stack { composer, patch, work, lighting, count: 0, open, hidden_halves: 0, lit: 0 };
    stack.add_standing(layers.standing);
    let shows =
        |seam: Blocks| stack.open != 0 && u32::from(seam) & !stack.open | stack.hidden_halves == 0;
    if !layers.has_floor || seam.is_some_and(shows) {
        return (stack.count, layers.has_floor);
    }
    stack.add_floors();
    // Black on black needs no drawing, and nor does a blend of it.
    let (count, open) = match composer.shading.blends_black_to_black {
        true => ((stack.lit >> 16) as usize, stack.lit as Blocks),
        false => (stack.count, stack.open as Blocks),
    };
    if open == 0 || count == 0 {
        return (count, false);
    }
    work.space.layers[count % LAYERS] = Layer { blocks: open, ..Layer::default() };
    (count + 1, false)
}

impl<L: Lighting> Stack<'_, L> {
    #[inline(always)]
    fn add_standing(&mut self, mut standing: u32) {
        let (plan, Patch { row, column, plane, .. }) = (&self.composer.plan, *self.patch);
        // Whether the part that fades of a split wall has been added, and the rest is next.
        let mut is_second_part = false;
        while standing != 0 && self.open != 0 {
            let bit = standing.ilog2() as usize;
            let (level, is_arch) = (bit / 2, bit % 2);
            let (number, side) = plan.spanning(row + level, column);
            let site = plan.site(number);
            let mut course = usize::from(site.standing[is_arch]) + level;
            let mut is_blended = site.marks >> is_arch & Site::WALL_FADES != 0;
            if bit & !2 == 0 && site.marks & Site::SPLITS != 0 {
                course = course.wrapping_sub((SPLIT_COURSES / 2) << usize::from(is_second_part));
                is_second_part = !is_second_part;
                is_blended = is_second_part;
            }
            standing ^= u32::from(!is_second_part) << bit;
            if let Some(course) = plane.courses.get(course) {
                self.add(&course.0[side], site, level, side, level, is_blended);
            }
        }
    }

    #[inline(always)]
    fn add_floors(&mut self) {
        let (plan, Patch { row, column, plane, .. }) = (&self.composer.plan, *self.patch);
        let mut level = self.composer.floor_levels;
        while level > 0 && self.open != 0 {
            level -= 1;
            let (number, side) = plan.spanning(row + level, column);
            let site = plan.site(number);
            if let Some(floor) = self.composer.pieces.strips.floors.get(usize::from(site.floor))
                && level < floor.levels.into()
                && let Some(course) = plane.courses.get(usize::from(floor.course) + level)
            {
                self.add(&course.0[side], site, level, side, 0, false);
            }
        }
    }

    /// `wall_level` is `level` for a wall, and 0 for a floor.
    #[inline(always)]
    fn add(
        &mut self,
        entry: &Entry,
        site: &Site,
        level: usize,
        side: usize,
        wall_level: usize,
        is_blended: bool,
    ) {
        let (blocks, mut ragged) = (u32::from(entry.blocks) & self.open, u32::from(entry.ragged));
        if blocks == 0 {
            return;
        }
        if !is_blended {
            if level < 2 {
                self.hidden_halves |= u32::from(entry.hides) >> (2 * side) & 1 << level;
                // The layer in front covers whatever this one puts outside its own half.
                if self.hidden_halves == 3 {
                    ragged = 0;
                }
            }
            self.open &= ragged;
        }
        let Self { composer, patch, .. } = *self;
        let light = self.lighting.light(composer, patch, self.work, site, wall_level, entry.look);
        let layer = &mut self.work.space.layers[self.count % LAYERS];
        self.count += 1;
        *layer = Layer {
            pixels: entry.pixels,
            mask: entry.mask,
            blocks: blocks as Blocks,
            ragged: ragged as Blocks,
            light: light.unwrap_or_default(),
            is_by_column: L::IS_BY_PIXEL && wall_level > 1,
            is_blended,
        };
        match light {
            Some(Light { .. }) => self.lit = (self.count as u32) << 16 | self.open,
            None => layer.pixels = 0,
        }
    }
}
