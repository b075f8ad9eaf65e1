//! Clipping, and the loops that write pixels.

mod blit;
mod canvas;
mod columns;
#[cfg(feature = "embedded-graphics")]
mod embedded_graphics;
mod even;
mod ink;
mod list;
mod outline;
mod record;
mod visible;

pub use canvas::Canvas;
pub(crate) use columns::{Columns, Stored};
pub use ink::{Flip, Ink, Outline};
pub use list::*;
pub(crate) use record::Recorder;
