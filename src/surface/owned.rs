use super::Surface;
use crate::Size;

/// A surface that owns its pixels.
pub type Bitmap = Surface<alloc::boxed::Box<[u8]>>;

impl Bitmap {
    /// A surface filled with index 0.
    pub fn new(size: Size) -> Self {
        Self { bytes: alloc::vec![0; size.area()].into(), size, pitch: size.width.into() }
    }
}
