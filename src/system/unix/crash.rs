//! Saying why a game crashed.

use core::ffi::{c_int, c_void};
use core::fmt::Write;

use std::fs::File;
use std::os::fd::AsRawFd;

use super::signal::{self, Action, Fault, HandlerStack};

const CRASHES: [(c_int, &str); 7] = [
    (libc::SIGSEGV, "SIGSEGV, a bad address or a full stack"),
    (libc::SIGBUS, "SIGBUS, a misaligned or unreadable address"),
    (libc::SIGILL, "SIGILL, an instruction that this CPU lacks"),
    (libc::SIGFPE, "SIGFPE, an arithmetic fault"),
    (libc::SIGTRAP, "SIGTRAP"),
    (libc::SIGABRT, "SIGABRT, a panic or no memory left"),
    (libc::SIGQUIT, "SIGQUIT"),
];

/// While it lives, a crash writes its reason to standard error and to the log.
pub struct CrashHandler {
    _actions: [Action; CRASHES.len()],
    _stack: Option<HandlerStack>,
}

impl CrashHandler {
    /// `log` stays open for as long as the handler lives.
    pub fn install(log: Option<&File>) -> Self {
        signal::send_last_words_to(log.map(File::as_raw_fd));
        let stack = HandlerStack::install().ok();
        Self { _actions: CRASHES.map(|crash| Action::install(crash.0, on_crash)), _stack: stack }
    }
}

impl Drop for CrashHandler {
    fn drop(&mut self) {
        signal::send_last_words_to(None);
    }
}

extern "C" fn on_crash(signal: c_int, fault: &Fault, _: *mut c_void) {
    let name = CRASHES.iter().find(|crash| crash.0 == signal).map_or("", |crash| crash.1);
    let mut line = heapless::String::<128>::new();
    let _ = match fault.address() {
        Some(address) => writeln!(line, "[ERROR] crashed: {name}, at {address:#x}"),
        None => writeln!(line, "[ERROR] crashed: {name}"),
    };
    signal::die_of(signal, line.as_bytes());
}
