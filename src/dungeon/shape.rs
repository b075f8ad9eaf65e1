//! How a dungeon's picture is divided.
//!
//! A *slot* is a quarter of a cell's box, so slots tile the screen and cells never cut them. A
//! piece is two columns of slot-sized *slabs*, in *levels* from the bottom. Each slab is stored as
//! one strip in each *plane*, which is a fixed part of a slot.

use super::DungeonError;
use super::error::refuse;
use crate::Size;
use crate::machine::strip::SIDE;

const LARGEST_CELL: Size = Size::new(256, 128);

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// Of a slot.
    pub width: usize,
    pub height: usize,
    /// 1 if a strip holds every other column, and otherwise 0.
    pub shift: usize,
    /// The strips that it takes to span a slot.
    pub across: usize,
    pub down: usize,
}

/// The part of a slot that one strip holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub number: usize,
    /// Its number among the planes that have the same rows.
    pub across: usize,
    /// The slot's column and row that the strip starts at.
    pub left: usize,
    pub top: usize,
    /// The strip's pixels that are in the slot.
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn new(cell: Size, has_even_columns: bool) -> Result<Self, DungeonError> {
        let (shift, Size { width, height }) = (usize::from(has_even_columns), cell);
        let is_in_range = width <= LARGEST_CELL.width && height <= LARGEST_CELL.height;
        if cell.is_empty() || !is_in_range || width % (2 << shift) != 0 || height % 2 != 0 {
            refuse!(
                "a cell of {cell}: the width must be a multiple of {}, and the height of 2, up to \
                 {LARGEST_CELL}",
                2 << shift
            );
        }
        let (width, height) = (usize::from(width / 2), usize::from(height / 2));
        let (across, down) = ((width >> shift).div_ceil(SIDE), height.div_ceil(SIDE));
        Ok(Self { width, height, shift, across, down })
    }

    pub fn cell(&self) -> Size {
        Size::new(2 * self.width as u16, 2 * self.height as u16)
    }

    #[inline(always)]
    pub fn planes_across(&self) -> usize {
        self.across << self.shift
    }

    /// In the order of their numbers. Where columns are kept apart, odd planes have the odd ones.
    pub fn planes(self) -> impl Iterator<Item = Plane> {
        (0..self.planes_across() * self.down).map(move |number| {
            let across = number % self.planes_across();
            let (first, top) =
                (SIDE * (across >> self.shift), SIDE * (number / self.planes_across()));
            Plane {
                number,
                across,
                left: first << self.shift | number & self.shift,
                top,
                width: ((self.width >> self.shift) - first).min(SIDE),
                height: (self.height - top).min(SIDE),
            }
        })
    }

    /// Whether a pixel of the slab at `level` 0 or 1 is in the cell's diamond. Diamonds tile the
    /// screen, and the top row of a cell's box has none of its own.
    pub fn is_in_diamond(&self, level: usize, side: usize, x: usize, y: usize) -> bool {
        let slant = y * self.width / self.height;
        self.outwards(side, x) < if level == 0 { self.width - slant } else { slant }
    }

    /// The row of the slab at level 1 whose light a wall takes in column `x`, from there up.
    #[inline(always)]
    pub fn back_edge(&self, side: usize, x: usize) -> usize {
        let rise = ((self.width - 1).wrapping_sub(self.outwards(side, x)) * self.height)
            .checked_div(self.width);
        (self.height - 1).wrapping_sub(rise.unwrap_or(0))
    }

    /// How far a slab's column is from the middle of the cell.
    #[inline(always)]
    pub fn outwards(&self, side: usize, x: usize) -> usize {
        if side == 0 { self.width - 1 - x } else { x }
    }
}
