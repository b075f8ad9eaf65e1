use core::ops::{Index, RangeInclusive};

/// A colour with 8 bits a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// Full light.
    pub const WHITE: Self = Self::new(255, 255, 255);

    /// The colour with these channels.
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// The colour `amount` 255ths of the way from this one to `other`.
    #[inline(always)]
    pub fn mix(self, other: Self, amount: u8) -> Self {
        let (kept, taken) = (u32::from(255 - amount), u32::from(amount));
        self.combine(other, |a, b| in_255ths(u32::from(a) * kept + u32::from(b) * taken))
    }

    #[inline(always)]
    pub(super) fn combine(self, other: Self, channel: impl Fn(u8, u8) -> u8) -> Self {
        Self::new(channel(self.r, other.r), channel(self.g, other.g), channel(self.b, other.b))
    }
}

/// `amount` 255ths of `channel`.
#[inline(always)]
pub(super) fn scale(channel: u8, amount: u8) -> u8 {
    in_255ths(u32::from(channel) * u32::from(amount))
}

/// Divides by 255 and rounds, without the CPU's slow division.
#[inline(always)]
fn in_255ths(product: u32) -> u8 {
    let rounded = product + 128;
    ((rounded + (rounded >> 8)) >> 8) as u8
}

/// The colour of each of the 256 pixel values. It never changes once made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(pub(super) [Rgb; 256]);

impl Palette {
    /// The palette with these colours.
    pub const fn new(colors: [Rgb; 256]) -> Self {
        Self(colors)
    }

    /// Reads 256 RGB triples with 8 bits a channel.
    pub const fn from_bytes(bytes: &[u8; 768]) -> Self {
        let mut colors = [Rgb::new(0, 0, 0); 256];
        let mut i = 0;
        while i < 256 {
            colors[i] = Rgb::new(bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2]);
            i += 1;
        }
        Self(colors)
    }

    /// The 256 RGB triples that [`Palette::from_bytes`] reads.
    pub fn to_bytes(&self) -> [u8; 768] {
        let mut bytes = [0; 768];
        for (triple, color) in bytes.as_chunks_mut().0.iter_mut().zip(&self.0) {
            *triple = [color.r, color.g, color.b];
        }
        bytes
    }

    /// Every colour, by index.
    pub const fn colors(&self) -> &[Rgb; 256] {
        &self.0
    }

    /// The index of the closest colour by squared RGB distance, and the lowest one on a tie.
    pub fn nearest(&self, to: Rgb) -> u8 {
        self.nearest_among(0..=255, to)
    }

    /// As [`Palette::nearest`], but only of `entries`, such as a status bar's. It is 0 if there are none.
    #[inline]
    pub fn nearest_among(&self, entries: RangeInclusive<u8>, to: Rgb) -> u8 {
        let squared = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        let distance = |c: Rgb| squared(c.r, to.r) + squared(c.g, to.g) + squared(c.b, to.b);
        entries.min_by_key(|&index| distance(self[index])).unwrap_or(0)
    }
}

/// Greys, from black at index 0 to white at 255.
impl Default for Palette {
    fn default() -> Self {
        Self(core::array::from_fn(|i| Rgb::new(i as u8, i as u8, i as u8)))
    }
}

impl Index<u8> for Palette {
    type Output = Rgb;

    fn index(&self, index: u8) -> &Rgb {
        &self.0[usize::from(index)]
    }
}
