use alloc::boxed::Box;

use super::raster::{Clear, Raster};
use crate::Sprite;

/// A raster that owns its pixels.
pub type RasterBuf = Raster<Box<[u8]>>;

impl RasterBuf {
    /// Unpacks `sprite`. Do it at load.
    pub fn new(sprite: Sprite<'_>) -> Self {
        let clear = Clear::of(sprite);
        let length = sprite.size().area().saturating_mul(clear.keys().count());
        Self::filled(alloc::vec![0; length].into(), sprite, clear)
    }
}
