//! Lights and stacks strips: pictures of 16x16 pixels, kept as 16 blocks of 4x4.
//!
//! A block's four words are its rows, so the loops always have four loads in flight, and a hidden
//! or empty block is neither fetched nor drawn.

mod portable;

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        pub(crate) use mips::{copy_out, draw};
    }
    _ => {
        pub(crate) use portable::{copy_out, draw};
    }
}

/// The pixels on each side of a strip.
pub(crate) const SIDE: usize = 16;
/// The pixels on each side of a block.
pub(crate) const BLOCK: usize = 4;

/// Blocks from left to right, and then down.
pub(crate) type Strip = [u32; 64];

/// A set of a strip's blocks. The highest bit is the first block.
pub(crate) type Blocks = u16;

/// A 1 in each byte.
pub(crate) const ONES: u32 = 0x0101_0101;

/// Where the pixel in column `x` and row `y` is among a strip's bytes.
#[inline(always)]
pub(crate) const fn byte_of(x: usize, y: usize) -> usize {
    (y & 12) << 4 | (x & 12) << 2 | (y & 3) << 2 | x & 3
}

/// The blocks that have some of the first `width` columns of `rows`. Both end by [`SIDE`].
#[inline(always)]
pub(crate) fn blocks_in(width: usize, rows: core::ops::Range<usize>) -> Blocks {
    let in_row = 0xf0_u32 >> (width.div_ceil(BLOCK) % 8) & 0xf;
    let in_rows = 0xffff >> (rows.start & 28) & !(0xffff >> ((rows.end + 3) & 28));
    ((in_row * 0x1111) & in_rows) as Blocks
}

/// A table that takes two indices, such as a blend table. See [`pair`] for its order.
pub(crate) type Pairs = [u8; 1 << 16];

/// Where the entry for `first` and `second` is in [`Pairs`]. Art keeps to a few ramps, so in plain
/// rows of 256 the entries in use would crowd into a quarter of the cache's sets.
#[inline(always)]
pub(crate) const fn pair(first: u8, second: u8) -> usize {
    (first as usize) << 8 | (second ^ first << 1 & 0xe0) as usize
}

/// A byte for each pixel, or for each column.
#[derive(Clone, Copy)]
pub(crate) enum Field<'a> {
    Pixels(&'a Strip),
    /// A strip's first row of blocks, which stands for all four.
    Columns(&'a [u32; 16]),
}

/// Ramps of `1 << bits` colours. A colour that is moved past its ramp's end becomes index 0.
#[derive(Clone, Copy)]
pub(crate) struct Ramps {
    /// From 1 to 7.
    pub bits: u8,
    /// Whether index 0 stays as it is. No index may then be over 128.
    pub keeps_zero: bool,
}

/// What happens to each pixel. A move is at most a ramp's length, and takes no index past 255.
#[derive(Clone, Copy)]
pub(crate) enum Effect<'a> {
    Copy,
    Move(Ramps, u8),
    MoveEach(Ramps, Field<'a>),
    LookUp(&'a [u8; 256]),
    /// The field gives the first index, and the pixel the second.
    LookUpEach(&'a Pairs, Field<'a>),
    /// What is under the pixel gives the first index.
    Blend(&'a Pairs),
}

/// The part of a strip that is to be drawn.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Part<'a> {
    pub pixels: &'a Strip,
    /// 255 for each solid pixel, and 0 for the others. Only the `ragged` blocks use it.
    pub mask: &'a Strip,
    pub blocks: Blocks,
    pub ragged: Blocks,
}
