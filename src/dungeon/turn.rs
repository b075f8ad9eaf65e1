//! The order of a slot's layers: its floor, and then a wall and an arch from each row of cells.

/// How many of a slot's layers are drawn. 0 is none, and any other number is the floor and one
/// less than that many bits of [`Layers::standing`].
pub(super) type Progress = u8;

const FINISHED: Progress = 33;

/// Some of a slot's layers. Those with the floor come first, and start from black.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub has_floor: bool,
    /// As [`Plan::standing`](super::plan::Plan::standing).
    pub standing: u32,
}

impl Layers {
    /// Those of a slot that has `standing`.
    #[inline(always)]
    pub fn between(from: Progress, to: Progress, standing: u32) -> Self {
        let from_bit = |bit: u8| u32::MAX.checked_shl(bit.into()).unwrap_or(0);
        let later = if from == 0 { u32::MAX } else { from_bit(from - 1) };
        Self { has_floor: from == 0, standing: standing & later & !from_bit(to.wrapping_sub(1)) }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        !self.has_floor && self.standing == 0
    }
}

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
    /// After every cell's.
    pub const LAST: Self = Self { row: usize::MAX, column: 0, swapped_with: 0 };

    /// How much of a slot comes before this turn.
    #[inline(always)]
    pub fn progress(&self, row: usize, column: usize) -> Progress {
        let Some(level) = self.row.checked_sub(row) else { return 1 };
        if level >= 16 {
            return FINISHED;
        }
        let other = column - ((self.row ^ column) & 1);
        let is_earlier = (other < self.column) != (other == self.swapped_with);
        1 + 2 * level as u8 + if other == self.column { 1 } else { 2 * u8::from(is_earlier) }
    }
}
