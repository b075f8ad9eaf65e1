//! The back ends, each a folder behind [`Driver`], and what they share.
#![allow(clippy::result_large_err, reason = "with no allocator, an error holds its own text")]

mod absent;
#[cfg(feature = "alloc")]
pub mod audio;
mod choice;
pub mod display;
pub mod error;
pub mod headless;
pub mod input;
mod kind;
pub mod options;
cfg_select! {
    all(feature = "linux", target_os = "linux") => { pub mod linux; }
    _ => { use absent as linux; }
}
cfg_select! {
    // The page stands in for SDL's window, so that no other build carries a further name.
    target_os = "wasi" => {
        pub mod web;
        use web as sdl;
    }
    feature = "sdl" => {
        mod window;
        use window as sdl;
    }
    _ => { use absent as sdl; }
}

use core::time::Duration;

pub use choice::{BuiltIn, Claim};
pub use error::Error;
pub use input::{Button, Buttons, KeyMap};
pub use kind::Backend;
pub use linux::postpone_power_down;
pub use options::Options;

use crate::system;
use display::Display;

/// A gap longer than this between two ticks is a suspend or a stall, not a slow frame.
pub const STALL: Duration = Duration::from_millis(250);

/// They wrap round after 584 years.
#[allow(dead_code, reason = "only evdev has a use for it")]
pub fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos() as u64
}

/// What the loop needs of a machine: a display, buttons and a clock.
///
/// The speaker is each back end's function `play`. As a method, every game would link it.
pub trait Driver {
    /// `None` if frames go nowhere.
    fn display(&mut self) -> Option<&mut dyn Display>;

    /// The buttons that are down, or `None` once the user has closed the game.
    fn poll(&mut self) -> Option<Buttons>;

    /// Whether the user has asked for a screenshot since the last call.
    #[allow(dead_code, reason = "only a build with SDL takes screenshots")]
    fn wants_screenshot(&mut self) -> bool {
        false
    }

    /// The time since some fixed moment.
    fn now(&self) -> Duration {
        system::steady_time()
    }

    /// The loop never calls this, only a shell that may block.
    fn sleep(&mut self, time: Duration) {
        system::sleep(time);
    }
}
