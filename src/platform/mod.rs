//! Screens, buttons and time: what a game needs from the machine, behind one small interface.

mod audio;

use std::time::{Duration, Instant};
use std::{format, io};

pub use self::audio::{Audio, WavWriter};
pub use crate::device::{Backend, KeyMap};
use crate::device::{Buttons, Screen};
use crate::{Palette, Surface};

/// A screen, buttons and a clock. Implement it to bring a game to a machine that no [`Backend`]
/// serves, or to test one, and pass it to [`run_on`](crate::game::run_on).
pub trait Platform {
    /// What logs and statistics call it: letters, digits and hyphens.
    fn name(&self) -> &'static str;

    /// Shows `frame` in the colours of `palette`.
    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> io::Result<()>;

    /// The buttons that are down, or `None` once the user has closed the game.
    fn poll(&mut self) -> Option<Buttons>;

    /// The time on a clock that never goes back.
    fn now(&self) -> Instant {
        Instant::now()
    }

    /// Lets `time` pass.
    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    /// The [`Screen`] that it presents on, if it is one. A draw list then goes there a band at a
    /// time; without one it is drawn whole, for [`Platform::present`].
    fn as_screen(&mut self) -> Option<&mut Screen> {
        None
    }
}

impl Platform for Screen {
    fn name(&self) -> &'static str {
        self.backend().name()
    }

    fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> io::Result<()> {
        Screen::present(self, frame, palette).map_err(io::Error::other)
    }

    fn poll(&mut self) -> Option<Buttons> {
        Screen::poll(self)
    }

    #[cfg(unix)]
    fn sleep(&mut self, time: Duration) {
        crate::device::sys::sleep(time);
    }

    fn as_screen(&mut self) -> Option<&mut Screen> {
        Some(self)
    }
}

/// `error`, with what it happened to in front.
pub(crate) fn about(subject: &dyn core::fmt::Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{subject}: {error}"))
}
