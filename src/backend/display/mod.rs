//! From rows of indices to any back end's display.

mod colors;
mod kept;
mod layout;
mod painter;
mod presenter;

#[allow(unused_imports, reason = "each back end uses a part")]
pub use colors::{Channel, Format, Levels};
pub use layout::{TALL_PANEL, undoubled};
pub use painter::Shape;
pub use presenter::Presenter;

use super::error::Cause;

/// What a back end's display does for each frame, in this order.
pub trait Display {
    /// Waits until there is a buffer to draw in.
    fn begin(&mut self) -> Result<Page, Cause>;

    /// Lends that buffer, as often as asked.
    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8]));

    /// Shows it, with `colors` if the hardware palette has to change. False if they have to wait.
    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause>;
}

/// One of a display's buffers.
pub struct Page {
    pub shape: Shape,
    /// A page whose ID has come before still holds what was written to it then.
    pub id: u32,
}
