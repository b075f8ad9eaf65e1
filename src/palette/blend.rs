#[cfg(feature = "alloc")]
use alloc::boxed::Box;

#[cfg(feature = "alloc")]
use super::{Palette, finder::Finder};

const LENGTH: usize = 256 * 256;

/// A blend table's bytes, wherever they are kept.
pub(crate) type Blends = [u8; LENGTH];

/// For each pair of palette indices, the index halfway between them. It takes 64 KiB.
#[derive(Clone, Debug)]
pub struct BlendTable(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Static(&'static [u8; LENGTH]),
    #[cfg(feature = "alloc")]
    Owned(Box<[u8; LENGTH]>),
}

impl BlendTable {
    /// Maps each pair to the colour nearest to its mean, rounded down, and an index paired with
    /// itself to itself.
    #[cfg(feature = "alloc")]
    pub fn new(palette: &Palette) -> Self {
        let mut table: Box<[u8; LENGTH]> = bytemuck::zeroed_box();
        let mut finder = Finder::new(palette, &|_| true);
        for a in 0..=255 {
            table[slot(a, a)] = a;
            for b in 0..a {
                let mixed = finder.nearest(palette[a].combine(palette[b], u8::midpoint));
                table[slot(a, b)] = mixed;
                table[slot(b, a)] = mixed;
            }
        }
        Self(Storage::Owned(table))
    }

    /// Uses a table that was built ahead of time, without copying it.
    pub const fn from_static(bytes: &'static [u8; LENGTH]) -> Self {
        Self(Storage::Static(bytes))
    }

    /// Takes over a table that was read from a file.
    #[cfg(feature = "alloc")]
    pub fn from_box(bytes: Box<[u8; LENGTH]>) -> Self {
        Self(Storage::Owned(bytes))
    }

    /// The bytes that [`BlendTable::from_static`] reads: a row of 256 for each index drawn over.
    pub const fn as_bytes(&self) -> &[u8; LENGTH] {
        match &self.0 {
            Storage::Static(bytes) => bytes,
            #[cfg(feature = "alloc")]
            Storage::Owned(bytes) => bytes,
        }
    }

    /// The index that results from drawing `source` over `target`.
    pub fn mix(&self, source: u8, target: u8) -> u8 {
        mix(self.as_bytes(), source, target)
    }
}

#[inline(always)]
pub(crate) fn mix(table: &Blends, source: u8, target: u8) -> u8 {
    table[slot(source, target)]
}

/// A background has fewer colours than what is drawn on it, so this order touches fewer cache lines.
fn slot(source: u8, target: u8) -> usize {
    usize::from(target) << 8 | usize::from(source)
}
