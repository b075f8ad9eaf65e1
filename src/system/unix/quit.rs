//! Signals that ask a game to stop.

use core::ffi::{c_int, c_void};
use core::sync::atomic::AtomicI32;
use core::sync::atomic::Ordering::SeqCst;

use super::signal::{self, Action, Fault};
use crate::system::StopRequest;

/// How long a game may take to stop once it has been asked to.
const GRACE_SECONDS: u32 = 5;

/// The first signal that came, or 0. A handler can reach only statics.
static REQUEST: AtomicI32 = AtomicI32::new(0);

/// While it lives, SIGTERM, SIGINT, SIGHUP and SIGUSR1 ask the game to stop. If it does not, or
/// it is asked twice, the process ends.
pub struct QuitHandler {
    _actions: [Action; 4],
    _hangup: Option<Action>,
}

impl QuitHandler {
    pub fn install() -> Self {
        let install = |signal| Action::install(signal, on_signal);
        Self {
            _actions: [libc::SIGTERM, libc::SIGINT, libc::SIGUSR1, libc::SIGALRM].map(install),
            // A game started by `nohup` outlives its terminal.
            _hangup: Some(install(libc::SIGHUP)).filter(|action| !action.was_ignored()),
        }
    }
}

impl Drop for QuitHandler {
    fn drop(&mut self) {
        if REQUEST.swap(0, SeqCst) != 0 {
            signal::alarm(0);
        }
    }
}

/// What a signal has asked of the game, if one has come.
pub fn stop_request() -> Option<StopRequest> {
    match REQUEST.load(SeqCst) {
        0 => None,
        libc::SIGUSR1 => Some(StopRequest::PowerDown),
        _ => Some(StopRequest::Quit),
    }
}

extern "C" fn on_signal(signal: c_int, _: &Fault, _: *mut c_void) {
    match REQUEST.compare_exchange(0, signal, SeqCst, SeqCst) {
        Ok(_) => signal::alarm(GRACE_SECONDS),
        // A system that is powering down repeats itself, which must not cut a save short.
        Err(libc::SIGUSR1) if signal != libc::SIGALRM => {}
        Err(_) => signal::die_of(signal, b"[ERROR] killed: the game did not stop when asked to\n"),
    }
}
