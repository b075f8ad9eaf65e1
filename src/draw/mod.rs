//! Clipping, and the loops that write pixels.

mod blit;
mod canvas;
#[cfg(feature = "embedded-graphics")]
mod embedded_graphics;
mod ink;
mod list;
mod outline;
mod record;
mod visible;

pub use canvas::Canvas;
pub use ink::{Flip, Ink, Outline};
#[cfg(any(feature = "linux", feature = "std"))]
pub(crate) use list::Band;
#[cfg(feature = "alloc")]
pub use list::BandsBuf;
pub use list::{Bands, Clipped, DrawList};
pub(crate) use record::Recorder;
