use core::fmt::{self, Write};

/// One line that says what failed and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(heapless::String<400, u16>);

impl Error {
    pub(super) fn new(text: fmt::Arguments<'_>) -> Self {
        let mut error = Self(heapless::String::new());
        error.append(text);
        error
    }

    #[inline(never)]
    pub(super) fn append(&mut self, text: fmt::Arguments<'_>) {
        let _ = self.0.write_fmt(text);
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

/// What a user wrote, which may be any bytes. Of a long text it shows the end, so that an
/// [`Error`] has room for the cause.
pub(super) struct Quoted<'a>(pub &'a [u8]);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = self.0.split_at(self.0.len().saturating_sub(200));
        f.write_str(if start.is_empty() { "" } else { "..." })?;
        end.utf8_chunks().try_for_each(|chunk| {
            f.write_str(chunk.valid())?;
            f.write_str(if chunk.invalid().is_empty() { "" } else { "?" })
        })
    }
}

/// Why a display failed: small, so that passing it up takes little code.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Cause {
    #[cfg(unix)]
    System(super::sys::Errno),
    #[allow(dead_code, reason = "a build with every back end but no screen has none to give")]
    Stated(&'static str),
    /// No other way to the same screen would show anything either.
    #[cfg(feature = "linux")]
    Busy,
    #[cfg(feature = "sdl")]
    Sdl(std::string::String),
}

#[cfg(unix)]
impl From<super::sys::Errno> for Cause {
    fn from(number: super::sys::Errno) -> Self {
        Self::System(number)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            #[cfg(unix)]
            Self::System(number) => number.fmt(f),
            Self::Stated(text) => f.write_str(text),
            #[cfg(feature = "linux")]
            Self::Busy => f.write_str("it is busy: another program, such as the menu, holds it"),
            #[cfg(feature = "sdl")]
            Self::Sdl(text) => f.write_str(text),
        }
    }
}
