//! The order of a slot's layers: its floor, and then a wall and an arch from each row of cells.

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
    /// Takes from what is `left` of a slot the layers that come before this turn.
    #[inline(always)]
    pub fn take(&self, row: usize, column: usize, left: &mut Layers) -> Layers {
        let other = column - ((self.row ^ column) & 1);
        let is_earlier = (other < self.column) != (other == self.swapped_with);
        let in_own_row = if other == self.column { 1 } else { 2 * usize::from(is_earlier) };
        let earlier = self.row.checked_sub(row).map_or(0, |level| 2 * level + in_own_row);
        let later = if earlier < 32 { Layers::MAX << earlier } else { 0 };
        let taken = *left & (!later | STARTED);
        *left = *left & later | STARTED;
        taken
    }
}
