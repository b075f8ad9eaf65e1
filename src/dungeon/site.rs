/// One cell, with its pieces looked up.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub(super) struct Site {
    /// A number in [`Strips::floors`](super::strips::Strips::floors).
    pub floor: u16,
    /// The courses of level 0 of the wall, and of the arch.
    pub standing: [u16; 2],
    /// Five bits of shade, under the ways that light the floor's faster form, if it has one.
    pub shade_and_ways: u8,
    pub marks: u8,
}

impl Site {
    pub const WALL_FADES: u8 = 1;
    pub const ARCH_FADES: u8 = 2;
    /// The wall fades, and has [`SPLIT_COURSES`](super::pieces::SPLIT_COURSES).
    pub const SPLITS: u8 = 4;
    pub const OCCUPIED: u8 = 8;
    pub const SOLID: u8 = 16;
    /// It is no floor, or has an arch.
    pub const BARRIER: u8 = 32;

    #[inline(always)]
    pub fn shade(&self) -> u8 {
        self.shade_and_ways % 32
    }
}
