//! The cells in and round the view, copied from the game once a frame.
//!
//! The plan has rows of cells, half a cell apart, and columns of slots. A cell's box starts in a
//! column that is even or odd as its row is. A slot has the row of the cells whose level 0 is in it,
//! so level `n` comes from `n` rows further down.

use alloc::boxed::Box;
use alloc::vec;
use core::ops::Range;

use super::batch::Batch;
use super::pieces::{Piece, Pieces};
use super::shape::Shape;
use super::turn::Shares;
use super::{Cell, Shading};
use crate::machine::strip::{LEVELS, STARTED, Site};
use crate::{Point, Rect, Size};

/// The rows above the view. Light by pixel reads two, and a sprite may hang from them.
pub(super) const ROWS_ABOVE: usize = 2;

pub(super) struct Plan {
    pub view: Size,
    /// Cells in a row, and rows.
    pub stride: usize,
    pub rows: usize,
    /// The columns left of the view, at the least.
    margin: usize,
    sites: Box<[Site]>,
    pub shares: Shares,
    /// For each row, whether an occupied cell is in it.
    occupied: Box<[bool]>,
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
        let (stride, rows) = (margin + slots.0.div_ceil(2), ROWS_ABOVE + slots.1 + below.max(2));
        Self {
            view,
            stride,
            rows,
            margin,
            sites: vec![Site::default(); stride * rows.max(ROWS_ABOVE + slots.1 + LEVELS + 1)]
                .into(),
            occupied: vec![false; rows].into(),
            shares: Shares::new(slots.0, slots.1),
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
        self.shares.clear();
        self.occupied.fill(false);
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
        let (stride, rows) = (self.stride as i32, self.rows as i32);
        let mut batch = Batch::new(&pieces.all, shading.darkest(), size, self.stride);
        for y in 1 - stride..(rows + 1) / 2 {
            let (mut x, end) = (y.abs(), (rows - y).min(2 * stride + y));
            while x < end {
                let (row, column) = ((x + y) as usize, (x - y) as usize);
                let (first, count) =
                    (Point::new(self.first.x + x, self.first.y + y), (end - x).min(Batch::SIZE));
                batch.ask(first, count, &mut self.sites, 2 * row * self.stride + column, &mut cell);
                self.add_others(row, column, first, &batch);
                x += count;
            }
        }
    }

    /// Takes the cells of a batch that are more than a floor. It started at `first`, which is in
    /// `row` and `column`.
    #[inline(never)]
    fn add_others(&mut self, row: usize, column: usize, first: Point, batch: &Batch<'_>) {
        for (x, cell) in batch.others() {
            let along = (x - first.x) as usize;
            let (row, column) = (row + along, column + along);
            if let Some(wall) = batch.piece(cell.piece) {
                self.raise(row, column, wall, 1);
            }
            if let Some(arch) = batch.piece(cell.arch)
                && let Some(site) = self.sites.get_mut(row * self.stride + column / 2)
            {
                site.standing[1] = arch.wall;
                site.marks |= Site::BARRIER | if cell.is_fading { Site::ARCH_FADES } else { 0 };
                self.raise(row, column, arch, 2);
            }
            if cell.is_occupied {
                self.occupy((row, column));
            }
        }
    }

    /// Notes the slots that a wall or an arch has pixels in. `bit` is that of level 0.
    #[inline(never)]
    fn raise(&self, row: usize, column: usize, piece: &Piece, bit: u32) {
        let (slots, width) = (&self.shares.first[..], self.shares.width);
        let (Some(last), across) =
            (row.checked_sub(ROWS_ABOVE), column.wrapping_sub(self.columns_shown.start))
        else {
            return;
        };
        // Level 0 of the lowest cells is below the view. Above it, `slot` wraps round to past the end.
        let lowest = (last + 1).saturating_sub(self.rows_shown.len()).min(LEVELS);
        // An arch's highest level would be `STARTED`.
        let allowed = if bit << (2 * (LEVELS - 1)) == STARTED { u16::MAX >> 1 } else { u16::MAX };
        let (first, bit) =
            (last.wrapping_sub(lowest).wrapping_mul(width), bit.wrapping_shl(2 * lowest as u32));
        let raise = |across: usize, levels: u16| {
            let (mut levels, mut bit, mut slot) =
                (u32::from(levels & allowed) >> lowest, bit, first.wrapping_add(across));
            while levels != 0
                && let Some(layers) = slots.get(slot)
            {
                let (old, new) = (layers.get(), if levels & 1 == 0 { 0 } else { bit });
                (levels, bit, slot) = (levels >> 1, bit << 2, slot.wrapping_sub(width));
                layers.set(old | new);
            }
        };
        if across < width {
            raise(across, piece.levels[0]);
        }
        if across.wrapping_add(1) < width {
            raise(across.wrapping_add(1), piece.levels[1]);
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
        static NONE: Site = Site { floor: 0, standing: [0; 2], shade_and_ways: 0, marks: 0 };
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

    #[inline(always)]
    pub fn has_occupant(&self, row: usize) -> bool {
        self.occupied.get(row) == Some(&true)
    }

    /// `row` and `column` are as [`Plan::place_of`] gives them.
    #[inline(never)]
    pub fn occupy(&mut self, (row, column): (usize, usize)) {
        if column < 2 * self.stride
            && let Some(is_occupied) = self.occupied.get_mut(row)
            && let Some(site) = self.sites.get_mut(row * self.stride + column / 2)
        {
            (*is_occupied, site.marks) = (true, site.marks | Site::OCCUPIED);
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

    #[inline(always)]
    pub fn rows_from(&self, row: usize) -> &[Site] {
        self.sites.get(row * self.stride..).unwrap_or_default()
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
