use alloc::boxed::Box;

use crate::machine::strip::Pairs;

/// The RG99's.
const PAGE: usize = 16 << 10;

/// [`Pairs`] that start on a page, so that the rows in use take few pages and whole cache lines.
pub(super) struct Table {
    bytes: Box<[u8; size_of::<Pairs>() + PAGE]>,
}

impl Table {
    /// All zeros. A page takes no memory until it is written.
    pub fn new() -> Self {
        Self { bytes: bytemuck::zeroed_box() }
    }

    #[inline(always)]
    fn start(&self) -> usize {
        self.bytes.as_ptr().addr().wrapping_neg() % PAGE
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&Pairs> {
        self.bytes[self.start()..].first_chunk()
    }

    pub fn rows_mut(&mut self) -> &mut [[u8; 256]] {
        let start = self.start();
        &mut self.bytes[start..].as_chunks_mut().0[..256]
    }
}
