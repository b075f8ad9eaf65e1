//! The palette, and pictures in which each pixel is a colour's letter.

use pocketblit::{Bitmap, Canvas, Point, Size};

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

pub fn palette_bytes() -> impl Iterator<Item = [u8; 3]> {
    PALETTE.iter().map(|(_, color)| [16, 8, 0].map(|shift| (color >> shift) as u8))
}

/// A number that looks random, and is always the same for a place.
pub fn noise(x: i32, y: i32) -> i32 {
    let seed = u64::from(x as u32) << 32 | u64::from(y as u32);
    pocketblit::math::Random::new(seed.wrapping_mul(seed | 0x9E37_79B9)).between(0, 9999)
}

#[derive(Clone)]
pub struct Picture(pub Bitmap);

impl Picture {
    pub fn new(width: u16, height: u16, draw: impl FnOnce(&mut Canvas<'_>)) -> Self {
        let mut bitmap = Bitmap::new(Size::new(width, height));
        draw(&mut bitmap.canvas());
        Self(bitmap)
    }

    pub fn from_fn(width: u16, height: u16, color: impl Fn(i32, i32) -> u8) -> Self {
        Self::new(width, height, |canvas| {
            for (x, y) in (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| (x, y))) {
                canvas.set_pixel(Point::new(x, y), color(x, y));
            }
        })
    }

    pub fn at(&self, x: i32, y: i32) -> u8 {
        self.0.get(Point::new(x, y)).unwrap_or(0)
    }

    /// With a dark line round it.
    pub fn outlined(&self) -> Self {
        Self::from_fn(self.0.size().width, self.0.size().height, |x, y| {
            let near = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let touches = near.iter().any(|&(x, y)| self.at(x, y) != 0);
            if self.at(x, y) == 0 && touches { b'k' } else { self.at(x, y) }
        })
    }

    /// The pixels, as places in [`PALETTE`].
    pub fn indices(&self) -> Vec<u8> {
        let index = |letter| PALETTE.iter().position(|(known, _)| known == letter);
        self.0.rows().flatten().map(|letter| index(letter).expect("a known letter") as u8).collect()
    }

    pub fn png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let (mut bytes, Size { width, height }) = (Vec::new(), self.0.size());
        let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette_bytes().flatten().collect::<Vec<_>>());
        encoder.set_trns([0].as_slice());
        encoder.write_header()?.write_image_data(&self.indices())?;
        Ok(bytes)
    }
}

/// Draws rows of letters, with spaces between the rows and dots where nothing is drawn.
pub fn stamp(canvas: &mut Canvas<'_>, left: i32, top: i32, rows: &str) {
    for (row, y) in rows.split_whitespace().zip(top..) {
        for (letter, x) in row.bytes().zip(left..).filter(|&(letter, _)| letter != b'.') {
            canvas.set_pixel(Point::new(x, y), letter);
        }
    }
}
