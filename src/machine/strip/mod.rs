//! Lights and stacks strips: pictures of 16x16 pixels, kept as 16 blocks of 4x4.
//!
//! A block's four words are its rows, so the loops always have four loads in flight, and a hidden
//! or empty block is neither fetched nor drawn.

mod lane;
mod list;
mod portable;
mod row;
mod seam;
mod site;

pub(crate) use lane::Lane;
pub(crate) use row::{BLACK_BLENDS, Halves, Helper, ROOM, Row, Rules};
pub(crate) use seam::Seam;
pub(crate) use site::*;

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        pub(crate) use mips::{add_up, copy_down, draw_row};
    }
    _ => {
        pub(crate) use portable::{add_up, copy_down, draw_row};
    }
}

/// Lays a function that runs in every band beside the assembly. Together they fit the instruction
/// cache; scattered, some overfill a set of it, which costs a frame 3% or more. Light by pixel
/// has a group of its own.
#[rustfmt::skip] // It would indent the long attribute further on each run.
macro_rules! beside_the_assembly {
    ($group:ident, $function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "mips", unsafe(link_section = concat!(".text.pocketblit_strip_", stringify!($group))))]
        #[inline(never)]
        $function
    };
}
pub(crate) use beside_the_assembly;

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

/// A table that takes two indices.
pub(crate) type Pairs = [u8; 1 << 16];

/// Where the blend of `over` and `under` is in [`Row::blend`]. Art keeps to a few ramps, so in
/// plain rows of 256 the entries in use would crowd into a quarter of the cache's sets.
#[inline(always)]
pub(crate) const fn blend_place(under: u8, over: u8) -> usize {
    (under as usize) << 8 | (over ^ under << 1) as usize
}

/// A cache line with a bit for each pixel that is not solid, from a strip that has 0 for those.
///
/// A block has 16 bits. Or-ed with themselves 12 bits up, they give each column a byte, with a bit
/// for each row.
pub(crate) fn packed_mask(mask: &Strip) -> [u32; 8] {
    let mut blocks = [0_u16; 16];
    for (at, word) in mask.iter().enumerate() {
        for (column, shift) in [0, 8, 4, 12].into_iter().enumerate() {
            blocks[at / BLOCK] |= u16::from(word >> (8 * column) & 1 == 0) << (shift + at % BLOCK);
        }
    }
    bytemuck::cast(blocks)
}

/// How a layer is lit. A colour that is moved past its ramp's end becomes index 0. No move may be
/// longer than a ramp, or take an index past 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Way {
    #[default]
    Copy,
    Move,
    /// Index 0 stays as it is. No index may be over 128.
    MoveButZero,
    LookUp,
    /// These take each pixel's amount from a field.
    MoveEach,
    MoveEachButZero,
    LookUpEach,
    /// These move two halves of a floor: see [`Layer::floor`].
    Floor,
    FloorButZero,
    FloorEach,
    FloorEachButZero,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(2))]
pub(crate) struct Light {
    pub way: Way,
    /// How far to move, which row to look up, or the field's first row in [`Workspace::fields`].
    pub amount: u8,
}

/// Some blocks of a strip, and how to draw them.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Layer {
    /// Places in the pool. See [`packed_mask`].
    pub pixels: u32,
    pub mask: u32,
    pub blocks: Blocks,
    /// The blocks that are drawn through the mask.
    pub ragged: Blocks,
    pub light: Light,
    /// Twice its level in a wall, and 1 more if it is blended. Above level 1, one row of blocks of
    /// a field stands for all four.
    pub kind: u8,
    pub look: Look,
}

impl Layer {
    /// Two halves that one of the [`Halves::seams`] divides, each with its place and its move. A field
    /// is the workspace's first.
    #[inline(always)]
    pub fn floor(way: Way, seam: usize, [first, second]: [(u32, u8); 2]) -> Self {
        Self {
            pixels: first.0,
            mask: second.0,
            blocks: 0x8000 | seam as Blocks,
            ragged: second.1.into(),
            light: Light { way, amount: first.1 },
            kind: 0,
            look: Look::default(),
        }
    }
}

/// The layers that a [`Workspace`] has room for.
pub(crate) const LAYERS: usize = 64;

/// Rows of blocks, with an amount for each pixel. A field starts at one of the first 32.
pub(crate) type Fields = [[u32; 16]; 35];

/// All that stacking writes, together so that it stays in the cache.
#[derive(Clone)]
#[repr(C, align(32))]
pub(crate) struct Workspace {
    pub stacked: Strip,
    /// For the assembly's own use.
    spare: [u32; 9],
    row: [u32; 32],
    /// From the front.
    pub layers: [Layer; LAYERS],
    /// Puts the fields on a cache line.
    padding: [u32; 7],
    pub fields: Fields,
}

impl Workspace {
    pub fn new() -> Self {
        Self {
            stacked: [0; _],
            spare: [0; _],
            row: [0; _],
            padding: [0; _],
            layers: [Layer::default(); _],
            fields: [[0; _]; _],
        }
    }
}

/// Where a field changes. Each row has a byte for each pixel, and a word for what is right of them
/// all. The last has the changes left of the first column, from each row to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Changes(pub [[u32; 5]; SIDE + 1]);

impl Changes {
    /// A pixel's byte starts at 64, so that none is ever negative.
    const ACROSS: u32 = 64 * ONES;
    pub const NONE: Self = {
        let mut rows = [[Self::ACROSS; _]; _];
        rows[SIDE] = [0; _];
        Self(rows)
    };

    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8; 340] {
        bytemuck::cast_mut(&mut self.0)
    }
}
