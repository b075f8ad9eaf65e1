//! Strips end to end, less the blank cache lines at either end of each.

use alloc::vec::Vec;

use crate::machine::strip::{Blocks, Strip};

/// The words of a cache line: two blocks.
const LINE: usize = 8;
const STRIP: usize = size_of::<Strip>() / 4;
/// The words that take half of the sets of a cache whose ways are 4 KiB.
const LANE: usize = 512;

pub(super) static BLANK: Strip = [0; STRIP];

/// A strip's words overlap its neighbours', in blocks that it does not use. Place 0 is blank.
///
/// A frame of even columns reads strips of one parity only. The two parities take turns every
/// [`LANE`], so the strips that stream through the cache leave half of its sets alone.
#[derive(Debug)]
pub(super) struct Pool {
    words: Vec<u32>,
    /// Where the next strip of each parity goes.
    ends: [usize; 2],
    /// How far the words were moved to lie on cache lines.
    start: usize,
}

impl Pool {
    pub fn new() -> Self {
        Self { words: alloc::vec![0; 2 * STRIP], ends: [STRIP, LANE], start: 0 }
    }

    pub fn reserve(&mut self, strips: usize) {
        self.words.reserve_exact(strips * STRIP);
    }

    /// Adds `blocks` of `strip`, of which there are some, and gives their place. Either all of a
    /// pool's strips have a `parity`, or none has.
    pub fn add(&mut self, strip: &Strip, blocks: Blocks, parity: Option<usize>) -> u32 {
        let [before, after] =
            [blocks.leading_zeros(), blocks.trailing_zeros()].map(|it| it as usize / 2 * LINE);
        let (words, end) = (&strip[before..STRIP - after], &mut self.ends[parity.unwrap_or(0)]);
        if let Some(parity) = parity
            && (*end + words.len() - 1) / LANE % 2 != parity
        {
            *end = ((*end + words.len() - 1) / LANE + 1) * LANE;
        }
        let start = *end;
        *end += words.len();
        self.words.resize(self.words.len().max(*end + STRIP), 0);
        self.words[start..*end].copy_from_slice(words);
        (start - before) as u32
    }

    /// Takes in `other`, whose places grow by the number returned. Nothing may be added afterwards.
    pub fn settle(&mut self, other: Self) -> u32 {
        let length = self.words.len();
        self.words.reserve_exact(other.words.len() + LINE);
        self.words.extend(other.words.iter().chain(&BLANK[..LINE]));
        self.words.shrink_to_fit();
        self.start = self.words.as_ptr().addr().wrapping_neg() / 4 % LINE;
        self.words.copy_within(..length + other.words.len(), self.start);
        length as u32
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
