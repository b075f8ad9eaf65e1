//! DRM/KMS with atomic commits. Only these can flip an overlay plane, which is where Ingenic's
//! chips have their hardware palette.

mod kernel;
mod pages;
#[cfg(test)]
mod tests;

use drm_sys::drm_mode_modeinfo;
pub use kernel::find;
pub use pages::Pages;

use super::sys::drm::Change;
use crate::Size;
use crate::backend::display::{Flip, Format};
use crate::system::Result;

const C8: u32 = u32::from_le_bytes(*b"C8  ");
const RGB565: u32 = u32::from_le_bytes(*b"RG16");
const XRGB8888: u32 = u32::from_le_bytes(*b"XR24");

/// The cheapest first.
const FORMATS: [(u32, Format, &str); 3] = [
    (C8, Format::C8, "C8"),
    (RGB565, Format::RGB565, "RGB565"),
    (XRGB8888, Format::XRGB8888, "XRGB8888"),
];

/// A connected screen, and what can feed it.
pub struct Output {
    connector: u32,
    crtc: u32,
    mode: drm_mode_modeinfo,
    planes: heapless::Vec<Plane, 8>,
}

#[derive(Clone, Copy)]
struct Plane {
    id: u32,
    /// For each of `FORMATS`, whether it lists it.
    formats: [bool; FORMATS.len()],
    /// Whether it shows something on the output now.
    is_on: bool,
}

/// A dumb buffer with its frame buffer.
pub struct Buffer<Memory> {
    id: u32,
    pitch: usize,
    memory: Memory,
}

/// The calls that [`Pages`] makes. The kernel answers them, or in tests a fake.
pub trait Card {
    type Memory: AsMut<[u8]>;

    /// A property of `object`, with its value now.
    fn property(&self, object: u32, name: &str) -> Result<Change>;
    fn create_buffer(&self, size: Size, fourcc: u32, bits: u32) -> Result<Buffer<Self::Memory>>;
    fn remove_buffer(&self, id: u32);
    fn create_blob(&self, bytes: &[u8]) -> Result<u32>;
    fn destroy_blob(&self, id: u32);
    fn commit(&self, changes: &[Change], flags: u32) -> Result<()>;
    /// Takes the event of a finished flip, if one comes in time.
    fn finished_flip(&self, milliseconds: u16) -> Option<Flip>;
}
