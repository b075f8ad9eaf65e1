//! The adventure's colours.

/// Each colour's letter and value. The first is transparent, and each ramp runs from light to dark.
#[rustfmt::skip]
pub const PALETTE: [(u8, u32); 46] = [
    (0, 0x000000), (b'k', 0x20182e), (b'W', 0xffffff), (b'w', 0xfff3d9),
    // Leaves.
    (b'f', 0xb9e05e), (b'g', 0x86c44f), (b'G', 0x6bae48), (b'H', 0x478c48), (b'J', 0x2d664a),
    (b'j', 0x1d4242),
    // Earth and wood.
    (b'c', 0xf2d79e), (b'd', 0xe0b878), (b'D', 0xbf8d5a), (b'b', 0x935f42), (b'B', 0x603b38),
    // Water.
    (b'a', 0xc8f5f2), (b'A', 0x66cbe3), (b'q', 0x429fd6), (b'Q', 0x3577bb), (b'n', 0x2b4c8c),
    // Stone.
    (b'e', 0xd3d2e2), (b't', 0x9fa0bd), (b'T', 0x727397), (b'U', 0x4e4c73), (b'u', 0x342f52),
    // The cave's floor.
    (b'1', 0xb8987f), (b'2', 0x9a7c72), (b'4', 0x886c6b), (b'3', 0x705862),
    // Red, gold and skin.
    (b'p', 0xff9478), (b'r', 0xe8544a), (b'R', 0xb23348), (b'x', 0x762646),
    (b'y', 0xffe98a), (b'Y', 0xf7b93e), (b'o', 0xe8803a), (b's', 0xffd3a8),
    // Purple, teal and blossom.
    (b'v', 0xc78cf0), (b'V', 0x925ed4), (b'z', 0x5e3c9f),
    (b'm', 0x8cf0d0), (b'M', 0x3fbfa8), (b'N', 0x24808a),
    (b'i', 0xffd6e4), (b'I', 0xf7a0bd), (b'P', 0xcf6a96),
];
