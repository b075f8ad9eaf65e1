//! Errors that link little of `std`. An `io::Error` or a `String` in a box keeps its `Debug`, with
//! the Unicode tables.

use core::fmt;
use std::boxed::Box;

use crate::platform::Message;

pub(super) fn failure(reason: impl fmt::Display) -> Box<dyn core::error::Error> {
    Box::new(Message::new(&reason))
}
