//! The rows of a canvas that strips are copied to and from.

use core::ops::Range;

use super::{BLOCK, SIDE};

/// Some rows of a strip, and pixels that have as many rows.
pub(crate) struct Lane<'a> {
    pub(super) bytes: &'a mut [u8],
    pub(super) pitch: usize,
    /// Not empty, and within a strip, unless `places` is 0.
    pub(super) rows: Range<usize>,
    /// Those rows of a strip are in `bytes` if they start in any column before this.
    pub(super) places: usize,
}

impl<'a> Lane<'a> {
    /// `bytes` are rows of `width`, from the one that the first of `rows` lands on.
    #[inline(always)]
    pub fn new(bytes: &'a mut [u8], pitch: usize, width: usize, rows: Range<usize>) -> Self {
        let is_whole = rows.start < rows.end && rows.end <= SIDE && pitch <= usize::MAX / 32;
        let last_row = rows.end.wrapping_sub(rows.start).wrapping_sub(1).wrapping_mul(pitch);
        let width = if is_whole { width.min(bytes.len().saturating_sub(last_row)) } else { 0 };
        Self { bytes, pitch, rows, places: width.saturating_sub(SIDE - 1) }
    }

    /// Whether `WIDTH` columns of a strip, which are one or a block's, fit at `x` with all its rows.
    #[inline(always)]
    pub(super) fn has_column<const WIDTH: usize>(&self, column: usize, x: usize) -> bool {
        const { assert!(WIDTH == 1 || WIDTH == BLOCK) };
        let end = self.pitch.saturating_mul(SIDE - 1).saturating_add(x).saturating_add(WIDTH);
        column < SIDE && column.is_multiple_of(WIDTH) && end <= self.bytes.len()
    }

    /// The pixels, and their pitch.
    #[inline(always)]
    pub fn rows(&mut self) -> (&mut [u8], usize) {
        (self.bytes, self.pitch)
    }
}
