//! Strips end to end, less the blank cache lines at either end of each.

use alloc::vec::Vec;

use crate::machine::strip::{Blocks, Strip};

/// The words of a cache line: two blocks.
const LINE: usize = 8;
const STRIP: usize = size_of::<Strip>() / 4;

pub(super) static BLANK: Strip = [0; STRIP];

/// A strip's words overlap its neighbours', in blocks that it does not use.
#[derive(Debug)]
pub(super) struct Pool {
    /// The last [`STRIP`] words are padding.
    words: Vec<u32>,
}

impl Pool {
    pub fn new() -> Self {
        Self { words: alloc::vec![0; 2 * STRIP] }
    }

    pub fn reserve(&mut self, strips: usize) {
        self.words.reserve_exact(strips * STRIP + LINE);
    }

    /// Adds `blocks` of `strip`, of which there are some, and gives the place for [`Pool::get`].
    pub fn add(&mut self, strip: &Strip, blocks: Blocks) -> u32 {
        let [before, after] =
            [blocks.leading_zeros(), blocks.trailing_zeros()].map(|it| it as usize / 2 * LINE);
        let end = self.words.len() - STRIP;
        self.words.truncate(end);
        self.words.extend_from_slice(&strip[before..STRIP - after]);
        self.words.extend_from_slice(&BLANK);
        (end - before) as u32
    }

    /// Frees the spare room, and moves the strips onto cache lines. Returns how far they moved.
    pub fn settle(&mut self) -> u32 {
        let length = self.words.len();
        self.words.reserve_exact(LINE);
        self.words.resize(length + LINE, 0);
        self.words.shrink_to_fit();
        let by = self.words.as_ptr().addr().wrapping_neg() / 4 % LINE;
        self.words.copy_within(..length, by);
        by as u32
    }

    #[inline(always)]
    pub fn get(&self, place: u32) -> &Strip {
        self.words.get(place as usize..).and_then(<[u32]>::first_chunk).unwrap_or(&BLANK)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}
