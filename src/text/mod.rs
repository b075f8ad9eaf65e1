//! Fonts and text layout. Nothing here allocates.
//!
//! ```
//! use pocketblit::text::{Align, Font, TextBuf, TextStyle};
//! use pocketblit::{Point, Size, Surface};
//!
//! let mut screen = Surface::wrap([0; 64 * 16], Size::new(64, 16), 64)?;
//! let style = TextStyle::new(Font::builtin()).color(15).align(Align::End);
//! let score = TextBuf::<16>::new().text("Gold ").number(1250);
//! screen.canvas().text(&score, Point::new(64, 0), &style);
//! # Ok::<(), pocketblit::SurfaceError>(())
//! ```

mod buffer;
mod builtin;
pub(crate) mod draw;
pub(crate) mod file;
#[macro_use]
mod font;
pub(crate) mod header;
#[cfg(feature = "alloc")]
mod owned;
mod typewriter;
pub(crate) mod wrap;

pub use buffer::TextBuf;
pub use draw::{Align, TextStyle};
pub use file::FontError;
pub use font::{Font, Pages};
#[cfg(feature = "alloc")]
pub use owned::FontBuf;
pub use typewriter::Typewriter;
