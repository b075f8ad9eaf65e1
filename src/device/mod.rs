//! A handheld's screen, buttons and clock, with `core` alone.
//!
//! A game without `std` runs on a [`Handheld`]. With `std`, the `game` module adds saves, assets, a
//! log and sound to the same loop.
#![allow(clippy::result_large_err, reason = "with no allocator, an error holds its own text")]

mod panel;
mod screen;
cfg_select! {
    all(feature = "linux", target_os = "linux") => {
        mod handheld;
        mod start;

        pub use handheld::Handheld;
        #[doc(hidden)]
        pub use start::start;

        pub use crate::backend::linux::{Speaker, SpeakerError};
    }
    _ => {}
}

pub use panel::Panel;
pub use screen::Screen;

pub use crate::backend::{Backend, Button, Buttons, Error, KeyMap, Options};
