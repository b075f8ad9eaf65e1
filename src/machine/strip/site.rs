//! What the layers of a slot are found from: cells, and their pieces' strips.

use super::{Blocks, Light};

/// Some of a slot's layers: bit `2 * level` for a wall, and the next for an arch. The floor is one of
/// them, and they start from black, unless they have [`STARTED`].
pub(crate) type Layers = u32;

/// It takes the place of an arch's highest level. Alone, it is no layers.
pub(crate) const STARTED: Layers = 1 << 31;

/// The levels that [`Layers`] has room for.
pub(crate) const LEVELS: usize = 16;

/// A wall that does not fade all over has this many courses before its own: what stays of levels 0
/// and 1, and then what fades of them.
pub(crate) const SPLIT_COURSES: usize = 4;

pub(crate) const SHADES: usize = 32;

/// For each shade, the cheapest light for each of [`Look::ways`].
pub(crate) type Lights = [[Light; 4]; SHADES];

/// One cell, with its pieces looked up.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(crate) struct Site {
    /// The number of its [`Floor`].
    pub floor: u16,
    /// The courses of level 0 of the wall, and of the arch.
    pub standing: [u16; 2],
    /// Five bits of shade, under the [`Look::ways`] of the floor's faster form, if it has one.
    pub shade_and_ways: u8,
    pub marks: u8,
}

impl Site {
    pub const WALL_FADES: u8 = 1;
    pub const ARCH_FADES: u8 = 2;
    /// The wall fades, and has [`SPLIT_COURSES`].
    pub const SPLITS: u8 = 4;
    pub const OCCUPIED: u8 = 8;
    pub const SOLID: u8 = 16;
    /// It is no floor, or has an arch.
    pub const BARRIER: u8 = 32;

    #[inline(always)]
    pub fn shade(&self) -> u8 {
        self.shade_and_ways % SHADES as u8
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Floor {
    /// That of level 0.
    pub course: u16,
    pub levels: u8,
    /// Whether it has the faster form.
    pub is_diamond: bool,
}

/// What drawing needs to know of a strip, before it fetches any pixel.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Entry {
    /// Places in the pool.
    pub pixels: u32,
    pub mask: u32,
    /// The blocks that have a solid pixel, and those that have a pixel which is not.
    pub blocks: Blocks,
    pub ragged: Blocks,
    pub look: Look,
    /// Bit `2 * side + level` is set if the strip would hide that quarter of a cell's diamond.
    pub hides: u8,
}

/// The left and the right strip of one level of a piece. They are drawn one after the other.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct Course(pub [Entry; 2]);

/// What holds for each colour of a set, at every shade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Look(u8);

impl Look {
    /// Of no colours.
    pub const ANY: Self = Self::new(0, Self::MOVES | Self::MOVES_BUT_ZERO);
    pub const MOVES: u8 = 1;
    pub const MOVES_BUT_ZERO: u8 = 2;

    pub const fn new(black_from: u8, ways: u8) -> Self {
        Self(black_from << 2 | ways)
    }

    /// From this shade on, the colours are all index 0.
    #[inline(always)]
    pub fn black_from(self) -> u8 {
        self.0 >> 2
    }

    /// Which kinds of arithmetic give what the tables give.
    #[inline(always)]
    pub fn ways(self) -> u8 {
        self.0 % 4
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self::new(self.black_from().max(other.black_from()), self.ways() & other.ways())
    }
}
