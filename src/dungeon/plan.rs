//! The cells in and round the view, copied from the game once a frame.
//!
//! The plan has rows of cells, half a cell apart, and columns of slots. A cell's box starts in a
//! column that is even or odd as its row is. A slot has the row of the cells whose level 0 is in it,
//! so level `n` comes from `n` rows further down.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Range;

use super::pieces::{Piece, Pieces, flag};
use super::shape::Shape;
use super::{Cell, Shading};
use crate::{Point, Rect, Size};

/// The rows above the view. Light by pixel reads two, and a sprite may hang from them.
pub(super) const ROWS_ABOVE: usize = 2;

/// One cell, with its pieces looked up.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(super) struct Site {
    /// The courses of level 0.
    pub floor: u16,
    pub wall: u16,
    pub arch: u16,
    /// Five bits of shade, under the floor's levels.
    shade_and_levels: u8,
    pub marks: u8,
}

impl Site {
    pub const WALL_FADES: u8 = 1;
    pub const ARCH_FADES: u8 = 2;
    /// The wall fades, and has [`SPLIT_COURSES`](super::pieces::SPLIT_COURSES).
    pub const SPLITS: u8 = 4;
    pub const OCCUPIED: u8 = 8;
    pub const SOLID: u8 = 16;
    /// It is no floor, or has an arch.
    pub const BARRIER: u8 = 32;

    #[inline(always)]
    pub fn shade(&self) -> u8 {
        self.shade_and_levels % 32
    }

    #[inline(always)]
    pub fn floor_levels(&self) -> usize {
        (self.shade_and_levels / 32).into()
    }
}

pub(super) struct Plan {
    pub view: Size,
    /// Cells in a row, and rows.
    pub stride: usize,
    pub rows: usize,
    /// The columns left of the view, at the least.
    margin: usize,
    sites: Box<[Site]>,
    /// For each slot in view, bit `2 * level` if a wall has pixels there, and the next for an arch.
    standing: Box<[u32]>,
    /// The most slots that a row of the view has, and the most rows.
    pub slots: (usize, usize),
    /// The cell in row 0 and column 0.
    first: Point,
    /// The top-left pixel of the slot in row 0 and column 0.
    pub corner: Point,
    /// The slots in view.
    pub columns_shown: Range<usize>,
    pub rows_shown: Range<usize>,
}

impl Plan {
    /// `levels` is the most that any piece has.
    pub fn new(shape: &Shape, view: Size, levels: usize, largest_sprite: Size) -> Self {
        let spanned = |length: u16, slot: usize| (usize::from(length) + slot - 1).div_ceil(slot);
        let slots = (spanned(view.width, shape.width), spanned(view.height, shape.height));
        let margin = 1 + usize::from(largest_sprite.width).div_ceil(2 * shape.width).max(2);
        let below = levels.max(usize::from(largest_sprite.height).div_ceil(shape.height));
        let (stride, rows) = (margin + slots.0.div_ceil(2), ROWS_ABOVE + slots.1 + below + 2);
        Self {
            view,
            stride,
            rows,
            margin,
            sites: vec![Site::default(); stride * rows].into(),
            standing: vec![0; slots.0 * slots.1].into(),
            slots,
            first: Point::ZERO,
            corner: Point::ZERO,
            columns_shown: 0..0,
            rows_shown: 0..0,
        }
    }

    /// Places the plan for a view in which the box of cell 0, 0 starts at `origin`.
    pub fn aim(&mut self, shape: &Shape, origin: Point) {
        // That far out no cell shows, and nothing overflows.
        let near = |at: i32| at.clamp(-1 << 28, 1 << 28);
        let (width, height) = (shape.width as i32, shape.height as i32);
        let slot_of = |pixel: i32, length: i32| pixel.checked_div_euclid(length).unwrap_or(0);
        let (x, y) = (near(origin.x), near(origin.y));
        let row = slot_of(-y, height) - 1 - ROWS_ABOVE as i32;
        let column = slot_of(-x, width) - self.margin as i32;
        let column = column - ((column + row) & 1);
        self.first = Point::new((row + column) >> 1, (row - column) >> 1);
        self.corner = Point::new(x + column * width, y + (row + 1) * height);
        (self.columns_shown, self.rows_shown) = self.slots_under(shape, self.view.into());
        self.standing.fill(0);
    }

    /// Asks `cell` for each cell of a level of `size`, in the order in which grids are stored.
    #[inline(always)]
    pub fn gather(
        &mut self,
        pieces: &Pieces,
        shading: &Shading,
        size: Size,
        mut cell: impl FnMut(Point) -> Cell,
    ) {
        let (stride, rows, darkest) = (self.stride as i32, self.rows as i32, shading.darkest());
        for y in 1 - stride..(rows + 1) / 2 {
            let is_row_inside = ((self.first.y + y) as u32) < size.height.into();
            for x in y.abs()..(rows - y).min(2 * stride + y) {
                let at = Point::new(self.first.x + x, self.first.y + y);
                let cell = match is_row_inside && (at.x as u32) < size.width.into() {
                    true => cell(at),
                    false => Cell::EMPTY.with_shade(darkest),
                };
                self.put(pieces, (x + y) as usize, (x - y) as usize, cell, darkest);
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, pieces: &Pieces, row: usize, column: usize, cell: Cell, darkest: u8) {
        static NONE: Piece =
            Piece { floor: 0, wall: 0, levels: [0; 2], floor_levels: 0, flags: 0, is_split: false };
        let piece = |number: u16| pieces.all.get(usize::from(number)).unwrap_or(&NONE);
        let (floor, wall) = (piece(cell.floor), piece(cell.piece));
        let mut site = Site {
            floor: floor.floor,
            wall: wall.wall,
            arch: 0,
            shade_and_levels: cell.shade.min(darkest) | floor.floor_levels << 5,
            marks: u8::from(cell.is_occupied) * Site::OCCUPIED,
        };
        let mark = |is_so: bool, mark: u8| u8::from(is_so) * mark;
        if wall.levels[0] | wall.levels[1] | u16::from(wall.flags) != 0 {
            let fades = cell.is_fading && wall.flags & flag::FADES != 0;
            site.marks |= mark(fades, Site::WALL_FADES)
                | mark(fades && wall.is_split, Site::SPLITS)
                | mark(wall.flags & flag::SOLID != 0, Site::SOLID)
                | mark(wall.flags & (flag::SOLID | flag::BLOCKS_MISSILES) != 0, Site::BARRIER);
            self.raise(row, column, wall.levels, 1);
        }
        if let Some(arch) = pieces.all.get(usize::from(cell.arch)) {
            site.arch = arch.wall;
            site.marks |= Site::BARRIER | mark(cell.is_fading, Site::ARCH_FADES);
            self.raise(row, column, arch.levels, 2);
        }
        if let Some(place) = self.sites.get_mut(row * self.stride + column / 2) {
            *place = site;
        }
    }

    /// Notes the slots that a wall or an arch has pixels in. `bit` is that of level 0.
    #[inline(never)]
    fn raise(&mut self, row: usize, column: usize, levels: [u16; 2], bit: u32) {
        let (Some(last), rows) = (row.checked_sub(ROWS_ABOVE), self.rows_shown.len()) else {
            return;
        };
        let (lowest, width) = ((last + 1).saturating_sub(rows), self.slots.0);
        for (side, levels) in levels.into_iter().enumerate() {
            let across = (column + side).wrapping_sub(self.columns_shown.start);
            if across >= width || lowest >= 16 {
                continue;
            }
            let (mut levels, mut bit) = (levels >> lowest, bit << (2 * lowest));
            let mut slot = (last.wrapping_sub(lowest)).wrapping_mul(width).wrapping_add(across);
            // Above the view, `slot` wraps round to past the end.
            while levels != 0
                && let Some(standing) = self.standing.get_mut(slot)
            {
                *standing |= if levels & 1 == 0 { 0 } else { bit };
                (levels, bit, slot) = (levels >> 1, bit << 2, slot.wrapping_sub(width));
            }
        }
    }

    /// The cell of `row` that spans `column`: its number, and which side of it that is.
    #[inline(always)]
    pub fn spanning(&self, row: usize, column: usize) -> (usize, usize) {
        let side = (row ^ column) & 1;
        (row.wrapping_mul(self.stride).wrapping_add(column.wrapping_sub(side) / 2), side)
    }

    #[inline(always)]
    pub fn site(&self, number: usize) -> &Site {
        static NONE: Site = Site { floor: 0, wall: 0, arch: 0, shade_and_levels: 0, marks: 0 };
        self.sites.get(number).unwrap_or(&NONE)
    }

    /// The marks of the cell of `row` that spans `column`, or none outside the plan.
    pub fn marks(&self, row: usize, column: usize) -> u8 {
        let is_inside = column.wrapping_sub(row & 1) < 2 * self.stride && row < self.rows;
        if is_inside { self.site(self.spanning(row, column).0).marks } else { 0 }
    }

    pub fn row(&self, row: usize) -> &[Site] {
        self.sites.get(row * self.stride..(row + 1) * self.stride).unwrap_or_default()
    }

    pub fn occupy(&mut self, cell: Point) {
        let (row, column) = self.place_of(cell);
        if row < self.rows
            && column < 2 * self.stride
            && let Some(site) = self.sites.get_mut(row * self.stride + column / 2)
        {
            site.marks |= Site::OCCUPIED;
        }
    }

    /// The row of `cell`, and the column that its box starts in. Negative ones wrap round.
    pub fn place_of(&self, cell: Point) -> (usize, usize) {
        let Point { x, y } = cell - self.first;
        (x.saturating_add(y) as usize, x.saturating_sub(y) as usize)
    }

    pub fn cell_at(&self, row: usize, column: usize) -> Point {
        let (row, column) = (row as i32, column as i32);
        Point::new(self.first.x + ((row + column) >> 1), self.first.y + ((row - column) >> 1))
    }

    /// The number of a slot that is in view.
    #[inline(always)]
    pub fn slot(&self, row: usize, column: usize) -> usize {
        (row - ROWS_ABOVE) * self.slots.0 + column - self.columns_shown.start
    }

    #[inline(always)]
    pub fn standing(&self, slot: usize) -> u32 {
        self.standing.get(slot).copied().unwrap_or(0)
    }

    /// The columns and rows of the slots that `area` touches. It is in the view.
    pub fn slots_under(&self, shape: &Shape, area: Rect) -> (Range<usize>, Range<usize>) {
        let span = |start: i32, length: u16, slot: usize| {
            let slot_of = |pixel: usize| pixel.checked_div(slot).unwrap_or(0);
            slot_of(start as usize)..slot_of(start as usize + usize::from(length) + slot - 1)
        };
        let Point { x, y } = area.at - self.corner;
        (span(x, area.size.width, shape.width), span(y, area.size.height, shape.height))
    }
}
