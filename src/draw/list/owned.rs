//! Bands on the heap.

use alloc::boxed::Box;

use super::layer::Layer;
use super::{Bands, USUAL_COMMAND_BYTES};
use crate::Size;

/// [`Bands`] that own their memory.
pub type BandsBuf = Bands<Box<[u8]>>;

impl BandsBuf {
    /// Room for frames of `size`, with 48 KiB of commands: about 2,000 sprites on a 32-bit CPU.
    pub fn new(size: Size) -> Self {
        Self::with_capacity(size, USUAL_COMMAND_BYTES)
    }

    /// Room for frames of `size`, with `command_bytes` of commands. Up to 256 KiB are used.
    pub fn with_capacity(size: Size, command_bytes: usize) -> Self {
        let mut bands =
            Self::over(bytemuck::zeroed_slice_box(Bands::bytes_needed(size, command_bytes)), size);
        bands.layer = Layer::new(size);
        bands
    }
}
