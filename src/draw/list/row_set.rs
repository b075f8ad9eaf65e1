//! Sets of a frame's rows.

use core::ops::Range;

const WORDS: usize = 32;

/// Some of the first 1,024 rows of a frame. Later rows are never in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowSet([u32; WORDS]);

impl RowSet {
    #[allow(dead_code, reason = "only displays ask")]
    pub(crate) const ALL: Self = Self([u32::MAX; WORDS]);

    pub(super) fn insert(&mut self, rows: Range<u16>) {
        // The bits of a word that stand for rows from `row` on.
        let from = |row: u16, first: u16| u32::MAX.unbounded_shl(row.saturating_sub(first).into());
        for (word, first) in self.0.iter_mut().zip((0..).step_by(32)) {
            *word |= from(rows.start, first) & !from(rows.end, first);
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, row: u16) -> bool {
        self.0.get(usize::from(row / 32)).is_some_and(|word| word >> (row % 32) & 1 != 0)
    }

    /// The first of `rows` that is in the set if the first is not, or the reverse. Else their end.
    #[inline(always)]
    pub(super) fn first_change(&self, rows: Range<u16>) -> u16 {
        let (mut row, first) = (u32::from(rows.start), u32::from(self.contains(rows.start)));
        while row < rows.end.into() {
            let word = self.0.get(row as usize / 32).unwrap_or(&0);
            let changes = (word ^ first.wrapping_neg()) >> (row % 32);
            if changes != 0 {
                return (row + changes.trailing_zeros()).min(rows.end.into()) as u16;
            }
            row = (row | 31) + 1;
        }
        rows.end
    }

    /// Leaves the rows that are in both sets.
    #[allow(dead_code, reason = "only displays ask")]
    pub(crate) fn intersect(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}
