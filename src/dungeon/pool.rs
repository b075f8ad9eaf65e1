//! Strips end to end, less the blank cache lines at either end of each.

use alloc::vec::Vec;

use crate::machine::strip::{Blocks, ROOM, Strip};

/// The words of a cache line: two blocks.
pub(super) const LINE: usize = 8;
const STRIP: usize = size_of::<Strip>() / 4;

pub(super) static BLANK: Strip = [0; STRIP];

/// A strip's words overlap its neighbours', in blocks that it does not use. Place 0 is blank.
#[derive(Debug)]
pub(super) struct Pool {
    /// The last [`STRIP`] are padding.
    words: Vec<u32>,
    /// How far the words were moved to lie on cache lines.
    start: usize,
}

impl Pool {
    pub fn new() -> Self {
        Self { words: alloc::vec![0; 2 * STRIP], start: 0 }
    }

    pub fn reserve(&mut self, words: usize) {
        self.words.reserve_exact(words);
    }

    /// Adds `blocks` of `strip`, of which there are some, and gives their place.
    pub fn add(&mut self, strip: &Strip, blocks: Blocks) -> u32 {
        let [before, after] =
            [blocks.leading_zeros(), blocks.trailing_zeros()].map(|it| it as usize / 2 * LINE);
        self.add_words(&strip[before..STRIP - after]) - before as u32
    }

    /// Adds whole cache lines, and gives their place.
    pub fn add_words(&mut self, words: &[u32]) -> u32 {
        let end = self.words.len() - STRIP;
        self.words.truncate(end);
        self.words.extend_from_slice(words);
        self.words.extend_from_slice(&BLANK);
        end as u32
    }

    /// Frees the spare room, and moves the words onto cache lines. Nothing may be added afterwards.
    pub fn settle(&mut self) {
        let length = self.words.len() + ROOM - STRIP;
        self.words.reserve_exact(ROOM - STRIP + LINE);
        self.words.resize(length + LINE, 0);
        self.words.shrink_to_fit();
        self.start = self.words.as_ptr().addr().wrapping_neg() / 4 % LINE;
        self.words.copy_within(..length, self.start);
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        self.words.get(self.start..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn get(&self, place: u32) -> &Strip {
        self.words().get(place as usize..).and_then(<[u32]>::first_chunk).unwrap_or(&BLANK)
    }
}
