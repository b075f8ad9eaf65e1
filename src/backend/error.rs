//! Messages that are put together without `core::fmt`, which would take 6 KB of a small program.

use core::fmt;
use core::ops::Range;

use crate::system::{self, Errno, Stream};

/// One line that says what failed and why.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    text: [u8; 400],
    length: usize,
}

impl Error {
    #[inline(never)]
    pub(crate) fn new(text: &str) -> Self {
        let mut error = Self { text: [0; _], length: 0 };
        error.add(text);
        error
    }

    /// "`subject`: `cause`".
    #[inline(never)]
    pub(crate) fn about(subject: &[u8], cause: &Cause) -> Self {
        let mut error = Self::new("");
        error.add_bytes(subject).add(": ").add_cause(cause);
        error
    }

    pub(crate) fn add(&mut self, text: &str) -> &mut Self {
        self.add_bytes(text.as_bytes())
    }

    /// Of a long text, such as a user's path, it keeps the end, to leave room for the cause.
    #[inline(never)]
    pub(crate) fn add_bytes(&mut self, text: &[u8]) -> &mut Self {
        for &byte in text.last_chunk::<240>().map_or(text, |end| end) {
            if let Some(place) = self.text.get_mut(self.length) {
                (*place, self.length) = (byte, self.length + 1);
            }
        }
        self
    }

    #[inline(never)]
    pub(crate) fn add_number(&mut self, number: usize) -> &mut Self {
        if number >= 10 {
            self.add_number(number / 10);
        }
        self.add_bytes(&[b'0' + (number % 10) as u8])
    }

    #[inline(never)]
    pub(crate) fn add_cause(&mut self, cause: &Cause) -> &mut Self {
        match cause {
            Cause::System(number) => {
                self.add(number.meaning()).add(" (os error ").add_number(number.0 as _).add(")")
            }
            Cause::Stated(text) => self.add(text),
            Cause::Busy => self.add("it is busy: another program, such as the menu, holds it"),
        }
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.text.get(..self.length).unwrap_or_default()
    }

    pub(crate) fn part(&self, bytes: Range<usize>) -> Self {
        Self::new("").add_bytes(self.text.get(bytes).unwrap_or_default()).clone()
    }

    /// Writes this on standard error, and exits with code 1. The console is given back.
    pub fn exit(&self) -> ! {
        self.print("[ERROR] ");
        system::exit(1)
    }

    /// Logs this as a warning, on standard error if the program has no logger.
    pub(crate) fn warn(&self) {
        match log::max_level() {
            log::LevelFilter::Off => self.print("[WARN] "),
            _ => log::warn!("{self}"),
        }
    }

    #[inline(never)]
    fn print(&self, level: &str) {
        for part in [level.as_bytes(), self.as_bytes(), b"\n"] {
            let _ = system::print(Stream::Errors, part);
        }
    }
}

impl From<&str> for Error {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_bytes().utf8_chunks().try_for_each(|chunk| {
            f.write_str(chunk.valid())?;
            f.write_str(if chunk.invalid().is_empty() { "" } else { "?" })
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}

/// Why a display failed: small, so that passing it up takes little code.
#[derive(Debug, PartialEq, Eq)]
pub enum Cause {
    System(Errno),
    Stated(&'static str),
    /// No other way to the same screen would show anything either.
    #[allow(dead_code, reason = "only DRM is ever busy")]
    Busy,
}

impl From<Errno> for Cause {
    fn from(number: Errno) -> Self {
        Self::System(number)
    }
}
