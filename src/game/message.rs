//! Errors and output that link little of `std`. An `io::Error` or a `String` in a box keeps its
//! `Debug`, with the Unicode tables, and `io::stdout` its buffer and lock: 14 KB together.

use core::fmt;
use std::boxed::Box;
use std::io;

use crate::platform::Message;

pub(super) fn failure(reason: impl fmt::Display) -> Box<dyn core::error::Error> {
    Box::new(Message::new(&reason))
}

#[inline(never)]
pub(super) fn refusal(reason: fmt::Arguments<'_>) -> io::Error {
    io::Error::other(Message::new(&reason))
}

#[derive(Clone, Copy)]
pub(super) enum Stream {
    Output = 1,
    Errors = 2,
}

impl io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        cfg_select! {
            unix => {
                let printed = crate::device::sys::print(*self as _, bytes);
                printed.map(|()| bytes.len()).map_err(|cause| io::Error::from_raw_os_error(cause.0))
            }
            _ => {
                match self {
                    Self::Output => io::stdout().write(bytes),
                    Self::Errors => io::stderr().write(bytes),
                }
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
