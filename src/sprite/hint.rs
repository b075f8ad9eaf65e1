//! What the fast form keeps in a frame's header, after the size. Other CLX readers skip it.

use super::run::{MAX_LITERAL, Run};
use crate::Size;
use crate::machine::rows::{Index, LEAD_BITS};

pub(super) const OPAQUE_TAG: [u8; 4] = *b"PBo1";
/// Followed by [`Index::shift`], then the entries.
pub(super) const INDEX_TAG: [u8; 3] = *b"PBi";

/// An entry's high bits are an offset into the runs.
pub(super) const MAX_INDEXED_BYTES: usize = 1 << (32 - LEAD_BITS);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Hint<'a> {
    None,
    /// Each row is one literal run, so the pixels are a plain rectangle with a pitch of width + 1.
    Opaque,
    Index(Index<'a>),
}

impl<'a> Hint<'a> {
    /// `extra` is the header past its first six bytes.
    #[inline(always)]
    pub(super) fn read(extra: &'a [u8]) -> Self {
        let Some((&tag, rest)) = extra.split_first_chunk::<4>() else { return Self::None };
        let tag = u32::from_le_bytes(tag);
        let [p, b, i] = INDEX_TAG;
        if tag == u32::from_le_bytes(OPAQUE_TAG) {
            Self::Opaque
        } else if tag << 8 == u32::from_le_bytes([0, p, b, i]) {
            Self::Index(Index { shift: tag >> 24, entries: rest.as_chunks().0 })
        } else {
            Self::None
        }
    }

    /// Whether this is true of a frame whose runs have been checked.
    pub(super) fn describes(self, size: Size, runs: &[u8]) -> bool {
        let width = usize::from(size.width);
        match self {
            Self::None => true,
            Self::Opaque => {
                let is_one_literal =
                    |row: &[u8]| row.first() == Some(&(width as u8).wrapping_neg());
                (1..=MAX_LITERAL).contains(&width) && runs.chunks(width + 1).all(is_one_literal)
            }
            Self::Index(Index { shift, entries }) => {
                let stored = entries.iter().copied();
                shift < 31
                    && runs.len() < MAX_INDEXED_BYTES
                    && stored.eq(index_entries(runs, shift))
            }
        }
    }
}

/// The entries that index `runs` in blocks of 2 to the power `shift` pixels.
pub(super) fn index_entries(runs: &[u8], shift: u32) -> impl Iterator<Item = [u8; 4]> {
    let (mut rest, mut offset, mut start, mut end, mut block_start) = (runs, 0, 0, 0, 0);
    core::iter::from_fn(move || {
        while end <= block_start {
            (offset, start) = (runs.len() - rest.len(), end);
            end += Run::take(&mut rest)?.length();
        }
        let entry = offset << LEAD_BITS | (block_start - start);
        block_start += 1 << shift;
        Some((entry as u32).to_le_bytes())
    })
}
