//! The loop that asks the game for cells. Most are only a floor, and it finishes those itself.

use super::Cell;
use super::cell::NO_PIECE;
use super::pieces::Piece;
use crate::machine::prefetch::prefetch;
use crate::machine::strip::Site;
use crate::{Point, Size};

pub(super) struct Batch<'a> {
    /// The last stands for none.
    pieces: &'a [Piece],
    darkest: u8,
    level: Size,
    /// From a cell to the next along x, in half sites, so that it is always as far.
    step: usize,
    /// The x of each cell that has a wall, an arch or an occupant, and the cell.
    others: [(i32, Cell); Batch::SIZE as usize],
    count: usize,
}

impl<'a> Batch<'a> {
    pub const SIZE: i32 = 16;

    #[inline(always)]
    pub fn new(pieces: &'a [Piece], darkest: u8, level: Size, stride: usize) -> Self {
        Self {
            pieces,
            darkest,
            level,
            step: 2 * stride + 1,
            others: [(0, Cell::EMPTY); _],
            count: 0,
        }
    }

    /// Fills the sites of `count` cells along x from `first`, whose site is half of `at`. Outside
    /// the level they are empty and dark.
    #[inline(never)]
    pub fn ask(
        &mut self,
        first: Point,
        count: i32,
        sites: &mut [Site],
        mut at: usize,
        cell: &mut impl FnMut(Point) -> Cell,
    ) {
        let Self { pieces, darkest, level, step, .. } = *self;
        let width = if (first.y as u32) < level.height.into() { level.width.into() } else { 0 };
        let (Some(last), mut others) = (pieces.len().checked_sub(1), 0) else { return };
        for x in first.x..first.x + count {
            let Some(site) = sites.get_mut(at / 2) else { break };
            prefetch(site);
            at += step;
            if x as u32 >= width {
                *site = Site { shade_and_ways: darkest, ..Site::default() };
                continue;
            }
            let cell = cell(Point::new(x, first.y));
            let piece = |number: u16| pieces.get(usize::from(number).min(last));
            let (Some(floor), Some(wall)) = (piece(cell.floor), piece(cell.piece)) else { break };
            (site.floor, site.standing[0]) = (floor.floor, wall.wall);
            site.shade_and_ways = cell.shade.min(darkest) | floor.floor_ways;
            site.marks = wall.marks[usize::from(cell.is_fading)];
            if wall.levels[0]
                | wall.levels[1]
                | (cell.arch ^ NO_PIECE)
                | u16::from(cell.is_occupied)
                != 0
            {
                self.others[others % Self::SIZE as usize] = (x, cell);
                others += 1;
            }
        }
        self.count = others;
    }

    #[inline(always)]
    pub fn others(&self) -> &[(i32, Cell)] {
        self.others.get(..self.count).unwrap_or_default()
    }

    #[inline(always)]
    pub fn piece(&self, number: u16) -> Option<&'a Piece> {
        self.pieces.split_last()?.1.get(usize::from(number))
    }
}
