//! Shares a slot's layers out among commands, so that sprites come between them.
//!
//! A list runs its commands later. So the first command can draw each slot up to the first sprite
//! over it, which for most slots is all of it, though no sprite is known when it is recorded. The
//! last draws what is left. Only a wall between two sprites in one slot takes another command.

use alloc::boxed::Box;
use alloc::vec;
use core::cell::Cell;
use core::ops::Range;

use crate::machine::strip::{Layers, STARTED};

/// The moment at which a cell's sprites are drawn.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub row: usize,
    /// Where the cell's box starts.
    pub column: usize,
    /// The same for the neighbour that changes turns with it, or `column` if none does.
    pub swapped_with: usize,
}

impl Turn {
    /// The walls and arches of a slot that come after this turn.
    #[inline(always)]
    pub fn later(&self, row: usize, column: usize) -> Layers {
        let other = column - ((self.row ^ column) & 1);
        let is_earlier = (other < self.column) != (other == self.swapped_with);
        let in_own_row = if other == self.column { 1 } else { 2 * usize::from(is_earlier) };
        let earlier = self.row.checked_sub(row).map_or(0, |level| 2 * level + in_own_row);
        if earlier < 32 { Layers::MAX << earlier & !STARTED } else { 0 }
    }
}

/// The layers of the slots in view, in rows of `width`.
pub(super) struct Shares {
    pub width: usize,
    /// What the first command draws.
    pub first: Box<[Cell<Layers>]>,
    /// What no command has yet. Only the slots in `open` have a value.
    last: Box<[Cell<Layers>]>,
    /// For each row, the first column and the one after the last.
    open: Box<[Cell<[u16; 2]>]>,
    /// Whether a sprite has been over the slot.
    is_shared: Box<[Cell<bool>]>,
    /// Whether more sprites may come, and the first command has not run.
    is_first_pending: Cell<bool>,
}

impl Shares {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            first: vec![Cell::new(0); width * height].into(),
            last: vec![Cell::new(0); width * height].into(),
            open: vec![Cell::new([0; 2]); height].into(),
            is_shared: vec![Cell::new(false); width * height].into(),
            is_first_pending: Cell::new(true),
        }
    }

    /// Gives the first command a floor in each slot, and nothing else.
    pub fn clear(&mut self) {
        self.first.fill(Cell::new(0));
        self.open.fill(Cell::new([0; 2]));
        self.is_shared.fill(Cell::new(false));
        self.is_first_pending.set(true);
    }

    /// Leaves only the `later` layers of a slot to the last command. Gives those that need a command
    /// now.
    #[inline(always)]
    pub fn take(&self, row: usize, column: usize, later: Layers) -> Layers {
        let slot = row * self.width + column;
        let (Some(first), Some(is_shared)) = (self.first.get(slot), self.is_shared.get(slot))
        else {
            return STARTED;
        };
        let is_first = !is_shared.replace(true);
        let left = if is_first {
            first.get()
        } else {
            let (start, open) = self.last_in(row);
            open.get(column.wrapping_sub(start)).map_or(STARTED, Cell::get)
        };
        let (taken, rest) = (left & !later, left & later | STARTED);
        if is_first {
            first.set(taken);
        }
        if rest != if is_first { STARTED } else { left } {
            self.set_last(row, column, rest);
        }
        if is_first { STARTED } else { taken }
    }

    /// Says that no more sprites will come.
    pub fn close(&self) {
        self.is_first_pending.set(false);
    }

    /// The first command calls this as it runs. On a canvas or a full list that is before all the
    /// sprites are known, and it must leave alone the slots that they may yet be over.
    #[inline(always)]
    pub fn start(&self) {
        if self.is_first_pending.replace(false) {
            self.put_off_unshared();
        }
    }

    #[inline(never)]
    fn put_off_unshared(&self) {
        let (mut row, mut column) = (0, 0);
        for (first, is_shared) in self.first.iter().zip(&self.is_shared) {
            if !is_shared.replace(true) {
                self.set_last(row, column, first.replace(STARTED));
            }
            (row, column) = if column + 1 == self.width { (row + 1, 0) } else { (row, column + 1) };
        }
    }

    #[inline(never)]
    fn set_last(&self, row: usize, column: usize, layers: Layers) {
        let (Some(open), slots) = (self.open.get(row), self.row_of(&self.last, row)) else {
            return;
        };
        let [start, end] = match open.get().map(usize::from) {
            [_, 0] => [column; 2],
            span => span,
        };
        let between = if column < start { column..start } else { end..column };
        slots.get(between).unwrap_or_default().iter().for_each(|slot| slot.set(STARTED));
        slots.get(column).into_iter().for_each(|slot| slot.set(layers));
        open.set([start.min(column) as u16, end.max(column + 1) as u16]);
    }

    /// The rows that the last command has something to draw in, and any between them.
    pub fn open_rows(&self) -> Range<usize> {
        let is_open = |open: &Cell<[u16; 2]>| open.get()[1] != 0;
        let start = self.open.iter().position(is_open).unwrap_or(0);
        start..self.open.iter().rposition(is_open).map_or(0, |last| last + 1)
    }

    #[inline(always)]
    pub fn first_in(&self, row: usize) -> &[Cell<Layers>] {
        self.row_of(&self.first, row)
    }

    /// The first column that the last command draws in `row`, and its slots from there.
    #[inline(always)]
    pub fn last_in(&self, row: usize) -> (usize, &[Cell<Layers>]) {
        let [start, end] = self.open.get(row).map_or([0; 2], Cell::get).map(usize::from);
        let first = row.wrapping_mul(self.width);
        (
            start,
            self.last.get(first.wrapping_add(start)..first.wrapping_add(end)).unwrap_or_default(),
        )
    }

    #[inline(always)]
    fn row_of<'a>(&self, slots: &'a [Cell<Layers>], row: usize) -> &'a [Cell<Layers>] {
        slots
            .get(row.wrapping_mul(self.width)..)
            .and_then(|it| it.get(..self.width))
            .unwrap_or_default()
    }
}
