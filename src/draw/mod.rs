//! Clipping, and the loops that write pixels.

#[cfg(feature = "alloc")]
mod bank;
mod blit;
mod both;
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

pub(crate) use both::for_canvas_and_list;
pub use canvas::Canvas;
pub(crate) use columns::{Columns, Stored};
pub use ink::{Ink, Outline};
pub use list::*;
pub(crate) use record::Recorder;
