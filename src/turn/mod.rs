//! Turned and scaled pictures, and floors in perspective.
//!
//! A sprite's runs can be read only in order, so it is unpacked once into a [`Raster`], which takes
//! a byte a pixel. [`Canvas::draw_turned`](crate::Canvas::draw_turned) draws that as a [`Turn`]
//! says, and [`Canvas::floor`](crate::Canvas::floor) lays it flat under a [`Floor`]'s eye.

mod draw;
mod floor;
mod layer;
mod placement;
mod raster;

cfg_select! {
    feature = "alloc" => {
        mod owned;
        pub use owned::RasterBuf;
    }
    _ => {}
}

pub use floor::Floor;
pub use layer::{Beyond, Scanline};
pub use placement::Turn;
pub use raster::Raster;
