//! A level's plan: a piece for each cell.

use alloc::boxed::Box;

use super::DungeonError;
use super::cell::NO_PIECE;
use super::error::refuse;
use crate::{Point, Size};

/// A piece's number for each cell, as a file of levels gives them. The game owns it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceGrid {
    size: Size,
    pieces: Box<[u16]>,
}

impl PieceGrid {
    /// The number in a cell that has no piece.
    pub const NONE: u16 = NO_PIECE;

    /// A grid with no piece in any cell.
    pub fn new(size: Size) -> Self {
        Self { size, pieces: alloc::vec![NO_PIECE; size.area()].into() }
    }

    /// Reads one of Diablo's DUN files, each of whose entries names 2x2 pieces in `til`. Its other
    /// layers, such as the monsters, are the game's to read.
    pub fn from_dun(dun: &[u8], til: &[u8]) -> Result<Self, DungeonError> {
        let (groups, []) = til.as_chunks::<8>() else {
            refuse!("TIL: {} bytes are not 8 for each entry", til.len());
        };
        let [width, height, entries @ ..] = dun.as_chunks().0 else {
            refuse!("DUN: {} bytes are too few for a width and a height", dun.len());
        };
        let size = Size::new(u16::from_le_bytes(*width), u16::from_le_bytes(*height));
        if entries.len() < size.area() {
            refuse!("DUN: {} bytes are too few for {size} entries", dun.len());
        }
        let (Some(width), Some(height)) = (size.width.checked_mul(2), size.height.checked_mul(2))
        else {
            refuse!("DUN: {size} entries are over {} cells on a side", u16::MAX);
        };
        let mut grid = Self::new(Size::new(width, height));
        for (at, &entry) in entries.iter().take(size.area()).enumerate() {
            let (x, y) = (at % usize::from(size.width), at / usize::from(size.width));
            let Some(index) = usize::from(u16::from_le_bytes(entry)).checked_sub(1) else {
                continue;
            };
            let Some(group) = groups.get(index) else {
                refuse!("DUN: entry {x}, {y} is {}, and TIL has {}", index + 1, groups.len());
            };
            for (corner, &piece) in (0..).zip(group.as_chunks().0) {
                let cell = Point::new(2 * x as i32 + corner % 2, 2 * y as i32 + corner / 2);
                grid.set(cell, u16::from_le_bytes(piece));
            }
        }
        Ok(grid)
    }

    /// The number of cells along x and y.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The piece in `cell`, or [`PieceGrid::NONE`].
    #[inline]
    pub fn get(&self, cell: Point) -> u16 {
        self.index(cell).and_then(|index| self.pieces.get(index)).map_or(NO_PIECE, |piece| *piece)
    }

    /// Changes the piece in `cell`. Outside the grid it does nothing.
    pub fn set(&mut self, cell: Point, piece: u16) {
        if let Some(place) = self.index(cell).and_then(|index| self.pieces.get_mut(index)) {
            *place = piece;
        }
    }

    #[inline(always)]
    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let inside = (x as u32) < self.size.width.into() && (y as u32) < self.size.height.into();
        inside.then(|| y as usize * usize::from(self.size.width) + x as usize)
    }
}
