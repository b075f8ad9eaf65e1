//! Shares a slot's layers out among commands, so that sprites come between them.
//!
//! A list runs its commands later. So the first command can draw each slot up to the first sprite
//! over it, which for most slots is all of it, though no sprite is known when it is recorded. The
//! last draws what is left. Only a wall between two sprites in one slot takes another command.

use alloc::boxed::Box;
use alloc::vec;
use core::cell::Cell;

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
    /// What no command has yet. Only a row that `is_open` has a value.
    last: Box<[Cell<Layers>]>,
    is_open: Box<[Cell<bool>]>,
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
            is_open: vec![Cell::new(false); height].into(),
            is_shared: vec![Cell::new(false); width * height].into(),
            is_first_pending: Cell::new(true),
        }
    }

    /// Gives the first command a floor in each slot, and nothing else.
    pub fn clear(&mut self) {
        self.first.fill(Cell::new(0));
        self.is_open.fill(Cell::new(false));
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
            self.last_in(row).get(column).map_or(STARTED, Cell::get)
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
        if self.is_open.get(row).is_some_and(|is_open| !is_open.replace(true)) {
            self.last_in(row).iter().for_each(|last| last.set(STARTED));
        }
        self.last_in(row).get(column).into_iter().for_each(|last| last.set(layers));
    }

    #[inline(always)]
    pub fn first_in(&self, row: usize) -> &[Cell<Layers>] {
        self.row_of(&self.first, row)
    }

    /// None, if the last command has nothing to draw in `row`.
    #[inline(always)]
    pub fn last_in(&self, row: usize) -> &[Cell<Layers>] {
        if self.is_open.get(row).is_some_and(Cell::get) {
            self.row_of(&self.last, row)
        } else {
            &[]
        }
    }

    #[inline(always)]
    fn row_of<'a>(&self, slots: &'a [Cell<Layers>], row: usize) -> &'a [Cell<Layers>] {
        slots
            .get(row.wrapping_mul(self.width)..)
            .and_then(|it| it.get(..self.width))
            .unwrap_or_default()
    }
}
