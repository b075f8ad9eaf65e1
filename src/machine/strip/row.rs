//! One plane of a row of slots, and all that drawing it needs.

use core::cell::Cell;

use super::{Blocks, Course, Fields, Floor, Lane, Layer, Layers, Lights, Pairs, Seam, Site, Strip};

/// The words that the pool must have from any place: 16 blocks, and 2 to fetch ahead.
pub(crate) const ROOM: usize = 72;

/// The row of [`Row::lit`] that has the blend of index 0 over each index.
pub(crate) const BLACK_BLENDS: usize = 63;

/// The floors' faster form.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Halves {
    /// For the side of the cell whose level 0 is in the slot. That is the seam's first half.
    pub seams: [Seam; 2],
    /// The place in the pool of the first floor's quarters, and the words that each quarter takes.
    /// They go by level, and then by side.
    pub start: u32,
    pub words: u32,
}

/// What is the same for every row of a frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Rules {
    /// A ramp is `1 << ramp_bits` colours.
    pub ramp_bits: u8,
    /// The most that any floor has.
    pub floor_levels: u8,
    /// From this shade on, the floors that have the faster form are black.
    pub floors_black_from: u8,
    pub blends_black_to_black: bool,
    /// If so, the layers are listed at shade 0, and [`Helper::light`] gives them their light.
    pub is_by_pixel: bool,
    /// Whether the canvas had only index 0 before the first layers.
    pub is_on_black: bool,
}

pub(crate) struct Row<'a> {
    /// What to draw of each slot.
    pub slots: &'a [Cell<Layers>],
    /// That of the first slot, which is not 0. A cell's box starts in a column that is even or odd
    /// as its row is.
    pub column: usize,
    pub row: usize,
    /// In rows of `stride`, from the cells whose level 0 is in the slots. Nothing is drawn unless
    /// there is a row for each of [`LEVELS`](super::LEVELS), and a cell over each slot.
    pub sites: &'a [Site],
    pub stride: usize,
    pub courses: &'a [Course],
    pub floors: &'a [Floor],
    pub halves: &'a Halves,
    /// Whether the floors' faster form may be drawn here.
    pub has_halves: bool,
    /// The blocks that land on the canvas: of the first slot, of most, and of the last.
    pub wanted: [Blocks; 3],
    /// Strips and masks. A place that lacks [`ROOM`] stands for place 0, which is blank.
    pub pool: &'a [u32],
    pub lights: &'a Lights,
    /// For each amount, a row of 256 colours.
    pub lit: &'a Pairs,
    pub blend: &'a Pairs,
    pub rules: Rules,
    /// The first strip starts at the lane's column `left >> shift`, and `left` grows by `step`.
    pub left: i32,
    pub step: i32,
    pub shift: u32,
}

impl Row<'_> {
    #[inline(always)]
    pub(super) fn is_whole(&self) -> bool {
        let last_cell = self.column.saturating_add(self.slots.len()) / 2;
        let sites = self.stride.saturating_mul(super::LEVELS - 1).saturating_add(last_cell);
        self.column > 0
            && sites < self.sites.len()
            && self.pool.len() >= ROOM
            && usize::from(self.rules.floor_levels) <= super::LEVELS
    }
}

/// What drawing a row leaves to its caller.
pub(crate) trait Helper {
    /// Lights a slot's layers. Says whether that leaves any of them not black.
    fn light(&mut self, layers: &mut [Layer], fields: &mut Fields, column: usize) -> bool;

    /// Copies a strip that does not fit the lane to the canvas, or from it.
    fn write(&mut self, strip: &Strip, lane: &mut Lane<'_>, left: i32);
    fn read(&mut self, strip: &mut Strip, lane: &mut Lane<'_>, left: i32);
}
