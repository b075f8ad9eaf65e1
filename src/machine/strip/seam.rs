//! A floor whose two halves fill a strip between them.
//!
//! Each half is kept as a run of blocks, with 0 outside it: the first half's whole blocks and then
//! its part of the seam, and the second's part of the seam and then its whole blocks.

use super::{Blocks, Strip};

/// How two halves divide a strip.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Seam {
    /// The blocks that are all the first half's, that both share, and that are all the second's.
    /// They add up to no more than 16.
    pub(super) counts: [u8; 4],
    /// The bytes of the strip at which those start, in that order.
    pub(super) offsets: [u8; 28],
    /// The first half's pixels in each shared block.
    pub(super) masks: [[u32; 4]; 16],
    pub(crate) shared: Blocks,
}

impl Seam {
    /// From the halves' masks, which have no pixel in common.
    pub fn new(first: &Strip, second: &Strip) -> Self {
        let mut seam = Self { counts: [0; _], offsets: [0; _], masks: [[0; _]; _], shared: 0 };
        let blocks = || (0..).zip(first.as_chunks::<4>().0.iter().zip(second.as_chunks::<4>().0));
        let mut count = 0;
        for (part, wanted) in [(true, false), (true, true), (false, true)].into_iter().enumerate() {
            for (block, (first, second)) in blocks() {
                if (*first != [0; 4], *second != [0; 4]) != wanted {
                    continue;
                }
                if part == 1 {
                    seam.masks[usize::from(seam.counts[1])] = *first;
                    seam.shared |= 0x8000 >> block;
                }
                (seam.offsets[count], count) = (16 * block, count + 1);
                seam.counts[part] += 1;
            }
        }
        seam
    }

    /// The blocks that a half keeps, in order.
    pub fn blocks(&self, half: usize) -> impl Iterator<Item = usize> {
        let [first, shared, second, _] = self.counts.map(usize::from);
        let blocks = if half == 0 { 0..first + shared } else { first..first + shared + second };
        self.offsets[blocks].iter().map(|offset| usize::from(offset / 16))
    }
}
