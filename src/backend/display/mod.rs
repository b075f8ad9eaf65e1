//! From rows of indices to any back end's display.

mod colors;
mod kept;
mod layout;
mod painter;
mod presenter;

#[allow(unused_imports, reason = "each back end uses a part")]
pub use colors::{Channel, Format, Levels};
#[allow(unused_imports, reason = "each back end uses a part")]
pub use layout::{TALL_PANEL, turned, undoubled};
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

    /// Sends on a frame that `show` had to queue, if the flip before it is done or `may_wait`.
    fn flips(&mut self, _may_wait: bool) -> Flips {
        Flips::default()
    }
}

/// What a display that flips in the background knows of its flips.
#[derive(Clone, Copy, Default)]
pub struct Flips {
    pub last: Flip,
    /// Whether a frame waits behind a flip, so that the next would replace it.
    pub is_full: bool,
    /// How many frames in a row have had to wait so.
    pub backlog: u32,
}

/// The moment of a flip. Both numbers wrap round.
#[derive(Clone, Copy, Default)]
pub struct Flip {
    /// The display's count of its refreshes.
    pub refresh: u32,
    /// On the driver's clock.
    pub nanoseconds: u32,
}

/// One of a display's buffers.
pub struct Page {
    pub shape: Shape,
    /// A page whose ID has come before still holds what was written to it then.
    pub id: u32,
}
