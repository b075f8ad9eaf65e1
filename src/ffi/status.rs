//! Codes and messages.

use core::cell::Cell;
use core::ffi::{c_char, c_int};
use core::fmt::{self, Write};

/// What a call came to: `PB_OK`, `PB_QUIT`, or an error, which is negative.
pub type pb_status = c_int;

/// The call did its work.
pub const PB_OK: pb_status = 0;
/// From `pb_screen_tick`: the game is to end.
pub const PB_QUIT: pb_status = 1;
/// A null pointer, a number out of range, an unknown flag, or text that is not UTF-8.
pub const PB_ERROR_ARGUMENT: pb_status = -1;
/// The bytes are not a file of the kind that was asked for.
pub const PB_ERROR_FILE: pb_status = -2;
/// There is no memory left.
pub const PB_ERROR_MEMORY: pb_status = -3;
/// The screen or a save's file cannot be used, or a `POCKETBLIT_` variable is wrong.
pub const PB_ERROR_DEVICE: pb_status = -4;
/// There is nothing of that name or number.
pub const PB_ERROR_NOT_FOUND: pb_status = -5;

/// Only a failure touches it: reading a thread-local traps on the RG99.
#[thread_local]
static MESSAGE: [Cell<u8>; 512] = [const { Cell::new(0) }; _];

/// Why this thread's last failed call failed, in one line that starts with the function's name.
/// It is never null, and holds until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn pb_error_message() -> *const c_char {
    MESSAGE.as_ptr().cast()
}

/// An error whose message has been written.
pub(super) struct Failure(pb_status);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    #[inline(never)]
    pub(super) fn new(code: pb_status, cause: &dyn fmt::Display) -> Self {
        MESSAGE[0].set(0);
        let _ = write!(Pen(0), "{cause}");
        Self(code)
    }

    /// As `new`, but it links no `core::fmt`.
    #[cold]
    #[inline(never)]
    pub(super) fn stated(code: pb_status, cause: &[u8]) -> Self {
        Pen(0).put(cause);
        Self(code)
    }

    /// The argument `name` has a `fault`, such as "is null".
    #[cold]
    #[inline(never)]
    pub(super) fn argument(name: &str, fault: &str) -> Self {
        let mut pen = Pen(0);
        ["`", name, "` ", fault].iter().for_each(|part| pen.put(part.as_bytes()));
        Self(PB_ERROR_ARGUMENT)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn null(name: &str) -> Self {
        Self::argument(name, "is null")
    }

    #[cold]
    #[inline(never)]
    pub(super) fn range(name: &str) -> Self {
        Self::argument(name, "is out of range")
    }

    pub(super) fn file(cause: impl fmt::Display) -> Self {
        Self::new(PB_ERROR_FILE, &cause)
    }

    pub(super) fn not_found(cause: fmt::Arguments<'_>) -> Self {
        Self::new(PB_ERROR_NOT_FOUND, &cause)
    }

    /// As `not_found`, from pieces of text that each end in a number. It links no `core::fmt`.
    #[cold]
    pub(super) fn lacking(pieces: &[(&str, c_int)]) -> Self {
        let mut pen = Pen(0);
        for &(text, number) in pieces {
            pen.put(text.as_bytes());
            pen.put(if number < 0 { b"-" } else { b"" });
            pen.put_number(number.unsigned_abs());
        }
        Self(PB_ERROR_NOT_FOUND)
    }

    #[cold]
    #[inline(never)]
    fn blame(self, function: &str) -> pb_status {
        let (mut cause, mut pen) = ([0; 512], Pen(0));
        cause.iter_mut().zip(&MESSAGE).for_each(|(to, from)| *to = from.get());
        [function.as_bytes(), b": ", &cause].iter().for_each(|part| pen.put(part));
        self.0
    }
}

/// Runs the body of `function`.
#[inline(always)]
pub(super) fn run(function: &str, body: impl FnOnce() -> Outcome) -> pb_status {
    match body() {
        Ok(()) => PB_OK,
        Err(failure) => failure.blame(function),
    }
}

/// A place in the message, which it keeps terminated.
struct Pen(usize);

impl Pen {
    fn put_number(&mut self, number: u32) {
        if number >= 10 {
            self.put_number(number / 10);
        }
        self.put(&[b'0' + (number % 10) as u8]);
    }

    #[inline(never)]
    fn put(&mut self, text: &[u8]) {
        for &byte in text {
            if let Some([place, end, ..]) = MESSAGE.get(self.0..) {
                place.set(byte);
                end.set(0);
                self.0 += 1;
            }
        }
    }
}

impl Write for Pen {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text.as_bytes());
        Ok(())
    }
}
