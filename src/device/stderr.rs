//! Messages from a program that has no `std`.

use core::fmt::{self, Write};

use super::sys;

struct StandardError;

impl Write for StandardError {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        sys::print(libc::STDERR_FILENO, text.as_bytes()).map_err(|_| fmt::Error)
    }
}

impl log::Log for StandardError {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        let _ = writeln!(StandardError, "[{}] {}", record.level(), record.args());
    }

    fn flush(&self) {}
}

/// Sends `log` messages to standard error, unless the program has a logger.
pub(super) fn start_logging() {
    if log::set_logger(&StandardError).is_ok() {
        log::set_max_level(log::LevelFilter::Info);
    }
}

/// Writes `reason` as a line on standard error, and exits with code 1. The console is given back.
/// It suits a `#[panic_handler]`.
pub fn fail(reason: &dyn fmt::Display) -> ! {
    let _ = writeln!(StandardError, "[ERROR] {reason}");
    sys::exit(1)
}
