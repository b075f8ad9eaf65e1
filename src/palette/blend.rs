use super::storage::Storage;

const LENGTH: usize = 256 * 256;

/// A blend table's bytes, wherever they are kept.
pub(crate) type Blends = [u8; LENGTH];

/// For each pair of palette indices, the index halfway between them. It takes 64 KiB.
#[derive(Clone, Debug)]
pub struct BlendTable(pub(super) Storage<Blends>);

impl BlendTable {
    /// Uses a table that was built ahead of time, without copying it.
    pub const fn from_static(bytes: &'static [u8; LENGTH]) -> Self {
        Self(Storage::Static(bytes))
    }

    /// The bytes that [`BlendTable::from_static`] reads: a row of 256 for each index drawn over.
    pub const fn as_bytes(&self) -> &[u8; LENGTH] {
        self.0.get()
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
pub(super) fn slot(source: u8, target: u8) -> usize {
    usize::from(target) << 8 | usize::from(source)
}
