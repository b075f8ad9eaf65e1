//! Pictures in which each pixel is a colour's letter.

use pocketblit::{Bitmap, Canvas, Point, Size};

pub use crate::palette::PALETTE;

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
