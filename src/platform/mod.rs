//! Screens, buttons and time: what a game needs from the machine, behind one small interface.

mod adapter;
mod music;
mod wav;

use std::string::{String, ToString};
use std::time::{Duration, Instant};
use std::{fmt, io};

pub(crate) use adapter::Adapter;
pub use wav::WavWriter;

use crate::backend::Buttons;
pub use crate::backend::audio::Audio;
pub use crate::backend::{Backend, KeyMap};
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
}

/// An error that is only its text, also for `Debug`.
pub(crate) struct Message(String);

impl Message {
    pub fn new(text: &dyn fmt::Display) -> Self {
        Self(text.to_string())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Message {}

/// `error`, with what it happened to in front.
pub(crate) fn about(subject: &dyn fmt::Display, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), Message::new(&format_args!("{subject}: {error}")))
}
