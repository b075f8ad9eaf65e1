//! A handheld's screen, buttons and clock, with `core` alone.
//!
//! A game without `std` runs on a [`Handheld`]. With `std`, the `game` module adds saves, a log,
//! recording and statistics on top of the same parts.
#![allow(clippy::result_large_err, reason = "with no allocator, an error holds its own text")]

#[cfg(feature = "linux")]
mod alsa;
mod backend;
pub(crate) mod buttons;
mod colors;
#[cfg(any(feature = "device", feature = "sdl"))]
pub(crate) mod crash;
mod display;
#[cfg(feature = "linux")]
mod drm;
mod error;
#[cfg(feature = "linux")]
mod evdev;
#[cfg(feature = "linux")]
mod fbdev;
#[cfg(feature = "linux")]
mod guard;
#[cfg(feature = "linux")]
mod handheld;
mod key_map;
mod keys;
mod layout;
mod options;
pub(crate) mod pacer;
mod painter;
mod panel;
#[cfg(c_library)]
mod playback;
#[cfg(any(feature = "linux", feature = "sdl"))]
pub(crate) mod quit;
pub(crate) mod replay;
mod screen;
#[cfg(feature = "sdl")]
mod sdl;
#[cfg(feature = "linux")]
mod start;
#[cfg(unix)]
pub(crate) mod sys;
#[cfg(c_library)]
mod tally;

#[cfg(feature = "linux")]
pub use alsa::{Speaker, SpeakerError};
pub use backend::Backend;
pub use buttons::{Button, Buttons};
pub use error::Error;
#[cfg(feature = "linux")]
pub use handheld::Handheld;
pub use key_map::KeyMap;
pub use options::Options;
#[cfg(any(feature = "std", c_library))]
pub(crate) use options::flag;
#[cfg(feature = "std")]
pub(crate) use options::number;
pub use panel::Panel;
#[cfg(c_library)]
pub(crate) use playback::{Playback, SharedMixer};
#[cfg(feature = "std")]
pub(crate) use screen::Claim;
pub use screen::Screen;
#[cfg(feature = "linux")]
#[doc(hidden)]
pub use start::start;
#[cfg(c_library)]
pub(crate) use tally::Tally;
