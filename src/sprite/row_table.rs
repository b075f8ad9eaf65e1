//! Checks a frame's [`RowTable`], and finds a row by it for the readers of any runs.

use super::frame::BASIC_HEADER;
use super::run::{FIRST_FILL, FIRST_LITERAL};
use crate::Size;
use crate::machine::rows::RowTable;

/// Followed by the table.
pub(super) const TAG: [u8; 4] = *b"PBr1";
/// No skip within a row is too long for one byte, and an outline's rows can be counted in one.
pub(super) const LARGEST: Size = Size::new(128, 253);

impl RowTable<'_> {
    /// Whether this is true of a frame whose runs have been checked, and end the table's bytes.
    #[inline(never)]
    pub(super) fn describes(self, size: Size, runs: &[u8]) -> Option<()> {
        let (bytes, width, columns) = (self.entries(), usize::from(size.width), self.columns());
        let below = usize::from(size.height).checked_sub(self.rows_above() + self.len())?;
        let fits = size.width <= LARGEST.width && size.height <= LARGEST.height;
        let (start, mut at) = (2 * self.len() + 2, self.end_of_row_before(0) + 1);
        let is_sound = fits
            && self.len() > 0
            && columns.start < columns.end
            && columns.end <= width
            && start + runs.len() == bytes.len()
            && skipped(bytes.get(start..at)?)? == below * width;
        is_sound.then_some(())?;
        let mut x = width;
        for row in 0..self.len() {
            if row > 0 {
                (x + skipped(bytes.get(at..at + 1)?)? == width).then_some(())?;
                at += 1;
            }
            let (first, end) = (at, self.end_of_row_before(row + 1));
            x = 0;
            while at < end || at == first {
                let &[skip, control] = bytes.get(at..)?.first_chunk()?;
                let length = usize::from(control.wrapping_neg());
                x += usize::from(skip) + length;
                let is_span = control >= FIRST_LITERAL || (control == 0 && at == first);
                let is_inside = x - length >= columns.start && x <= columns.end;
                (is_span && is_inside && skip < FIRST_FILL).then_some(())?;
                at += 2 + length;
            }
            (at == end).then_some(())?;
        }
        skipped(bytes.get(at..)?).map(|_| ())
    }

    /// The offset among the runs at which to start reading for `row`, counted from the frame's
    /// bottom, and the row that starts there.
    #[inline(always)]
    pub(super) fn find(self, height: u16, row: usize) -> (usize, usize) {
        let below = usize::from(height) - self.rows_above() - self.len();
        row.checked_sub(below).map_or((0, 0), |number| {
            let number = number.min(self.len() - 1);
            (self.end_of_row_before(number) + 1 - (2 * self.len() + 2), below + number)
        })
    }
}

/// The table of `frame`, if its header has the tag and the four bytes that follow it.
#[inline(always)]
pub(super) fn read(frame: &[u8]) -> Option<RowTable<'_>> {
    const LEAST_HEADER: usize = BASIC_HEADER + TAG.len() + 4;
    let &[low, high, _, _, _, _, a, b, c, d, ..] = frame.first_chunk::<LEAST_HEADER>()?;
    // Both are read before either is tested, since a load's result is late.
    let has_table = (u32::from_le_bytes([a, b, c, d]) == u32::from_le_bytes(TAG))
        & (usize::from(u16::from_le_bytes([low, high])) >= LEAST_HEADER);
    // The plain loops of a small build gain too little to pay for the check.
    if has_table && !cfg!(feature = "small") {
        RowTable::new(frame.get(BASIC_HEADER + TAG.len()..)?)
    } else {
        None
    }
}

/// The pixels that `runs` skip, unless one of them is no skip.
fn skipped(runs: &[u8]) -> Option<usize> {
    runs.iter().try_fold(0, |sum, &run| (run < FIRST_FILL).then_some(sum + usize::from(run)))
}
