//! The platformer's colours.

/// Each colour's letter and value. The first is transparent.
#[rustfmt::skip]
pub const PALETTE: [(u8, u32); 59] = [
    (0, 0x000000), (b'k', 0x231a33), (b'W', 0xffffff), (b'w', 0xfff1d6), (b'p', 0xf58f9c),
    // Fur, scarf, crystal, gold and shell.
    (b'l', 0xffa94d), (b'o', 0xf07f2e), (b'O', 0xbf5226), (b's', 0x39d0c0), (b'S', 0x1f8f9c),
    (b'u', 0xc58cf0), (b'v', 0x8e54c9), (b'V', 0x5a348f), (b'y', 0xffe566), (b'Y', 0xf5b324),
    (b'r', 0xf0485a), (b'R', 0xb02a4c),
    // Grass, earth and wood, from light to dark.
    (b'f', 0xb5e655), (b'g', 0x6cc244), (b'G', 0x3a9148), (b'H', 0x27654a),
    (b'c', 0xd9a066), (b'd', 0xa86b45), (b'D', 0x855038), (b'b', 0x5c362f),
    // Moss and stone.
    (b'm', 0x8cf0c8), (b'M', 0x3fb59b), (b'N', 0x277a7d),
    (b'e', 0xaab0d6), (b't', 0x6a6799), (b'T', 0x504b7d), (b'U', 0x383359),
    // Water.
    (b'a', 0x8fe0f5), (b'A', 0x3f9fe0), (b'B', 0x2f76c4),
    // The day's sky from the top, its clouds' shade, its peaks and its woods.
    (b'0', 0x4f9ff0), (b'1', 0x62b0f5), (b'2', 0x79c2f7), (b'3', 0x94d4fa), (b'4', 0xb3e4fa),
    (b'5', 0xd2f0f7), (b'C', 0xdcecfc), (b'i', 0x9dbbe8), (b'I', 0x7f9fd9), (b'J', 0x8fbfe0),
    (b'x', 0x84cfa6), (b'X', 0x66b89a), (b'Z', 0x52a190),
    // The same at dusk.
    (b'6', 0x1d1b45), (b'7', 0x2e2560), (b'8', 0x4a2f78), (b'9', 0x753d87), (b':', 0xb0538c),
    (b';', 0xe87a82), (b'<', 0xffb085), (b'n', 0xc790b8),
    (b'q', 0x3d3068), (b'Q', 0x302857), (b'z', 0x262047),
];
