//! From a palette to a display's colours.

use crate::machine::present::ColorTable;
use crate::{Palette, Rgb};

/// How a display stores a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// 1 for palette indices; 2, 3 or 4 for colours.
    pub bytes: u8,
    /// Red, green and blue.
    pub channels: [Channel; 3],
    /// Bits set in every pixel, for a display that has an alpha channel.
    pub opaque: u32,
}

/// A run of bits in a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    pub offset: u8,
    pub length: u8,
}

impl Channel {
    /// The top bits of `level`, in this channel's place.
    pub fn place(self, level: u8) -> u32 {
        let wide = u32::from(level) * 0x0101_0101;
        wide.unbounded_shr(32u32.wrapping_sub(self.length.into())).unbounded_shl(self.offset.into())
    }
}

impl Format {
    pub const C8: Self = Self::packed(1, [0, 0, 0]);
    pub const RGB565: Self = Self::packed(2, [5, 6, 5]);
    #[allow(dead_code, reason = "only DRM and the window ask for it")]
    pub const XRGB8888: Self = Self::packed(4, [8, 8, 8]);

    pub const fn packed(bytes: u8, [red, green, blue]: [u8; 3]) -> Self {
        let channels = [
            Channel { offset: green + blue, length: red },
            Channel { offset: blue, length: green },
            Channel { offset: 0, length: blue },
        ];
        Self { bytes, channels, opaque: 0 }
    }

    pub fn is_indexed(self) -> bool {
        self.bytes == 1
    }

    pub fn encode(self, Rgb { r, g, b }: Rgb) -> u32 {
        let [red, green, blue] = self.channels;
        red.place(r) | green.place(g) | blue.place(b) | self.opaque
    }
}

/// A palette as the kernel takes it: 16 bits a channel, and a spare.
pub type Levels = [[u16; 4]; 256];

/// A palette, and what a display needs of it.
pub struct Colors {
    /// Four colours to three words.
    palette: [[u32; 3]; 64],
    /// What `table` was made for, unless the palette has changed since.
    format: Option<Format>,
    /// For an indexed format it holds the [`Levels`].
    table: ColorTable,
}

impl Colors {
    pub fn new() -> Self {
        Self { palette: [[0; 3]; 64], format: None, table: [[0; 256]; 2] }
    }

    /// This runs on every frame, and by words it takes a third of the instructions that `==` does.
    #[inline(never)]
    pub fn set(&mut self, palette: &Palette) {
        for ([a, b, c, d], known) in palette.colors().as_chunks().0.iter().zip(&mut self.palette) {
            let words = [
                u32::from_ne_bytes([a.r, a.g, a.b, b.r]),
                u32::from_ne_bytes([b.g, b.b, c.r, c.g]),
                u32::from_ne_bytes([c.b, d.r, d.g, d.b]),
            ];
            // Storing the same words would cost each frame the writing back of their cache lines.
            if (words[0] ^ known[0]) | (words[1] ^ known[1]) | (words[2] ^ known[2]) != 0 {
                (*known, self.format) = (words, None);
            }
        }
    }

    /// Brings the table up to date, and says whether that changed it.
    pub fn prepare(&mut self, format: Format) -> bool {
        if self.format.replace(format) == Some(format) {
            return false;
        }
        let colors = bytemuck::cast_ref::<_, [[u8; 3]; 256]>(&self.palette);
        match format {
            format if format.is_indexed() => {
                let widen = |level: u8| u16::from(level) * 0x101;
                let levels: &mut Levels = bytemuck::cast_mut(&mut self.table);
                for (to, &[r, g, b]) in levels.iter_mut().zip(colors) {
                    *to = [widen(r), widen(g), widen(b), 0];
                }
            }
            // With constant shifts, the usual format takes half the instructions.
            Format::RGB565 => tabulate(colors, &mut self.table, |Rgb { r, g, b }| {
                u32::from(r & 0xF8) << 8 | u32::from(g & 0xFC) << 3 | u32::from(b >> 3)
            }),
            format => tabulate(colors, &mut self.table, |color| format.encode(color)),
        }
        true
    }

    pub fn table(&self) -> &ColorTable {
        &self.table
    }

    pub fn levels(&self) -> &Levels {
        bytemuck::cast_ref(&self.table)
    }
}

#[inline(always)]
fn tabulate(colors: &[[u8; 3]; 256], table: &mut ColorTable, encode: impl Fn(Rgb) -> u32) {
    let [first, second] = table;
    for ((first, second), &[r, g, b]) in first.iter_mut().zip(second).zip(colors) {
        *first = encode(Rgb::new(r, g, b));
        *second = *first << 16;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn channels_go_where_the_display_has_them() {
        let color = Rgb::new(0xFF, 0x80, 0x08);
        assert_eq!(Format::RGB565.encode(color), 0xFC01);
        assert_eq!(Format::XRGB8888.encode(color), 0xFF_8008);
        let channels = [0, 10, 20].map(|offset| Channel { offset, length: 10 });
        assert_eq!(Format { bytes: 4, channels, opaque: 3 << 30 }.encode(color), 0xC208_0BFF);
    }
}
