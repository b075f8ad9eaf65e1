//! Signals that ask a game to stop.

use core::ffi::{c_int, c_void};
use core::sync::atomic::AtomicI32;
use core::sync::atomic::Ordering::SeqCst;

use super::sys::{self, Action, Fault};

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
            sys::alarm(0);
        }
    }
}

/// Whether a signal has asked the game to stop. After a yes, stop and do not ask again.
pub fn is_requested() -> bool {
    let signal = REQUEST.load(SeqCst);
    #[cfg(feature = "linux")]
    if signal == libc::SIGUSR1 {
        postpone_power_down();
    }
    if signal != 0 {
        log::info!("a signal ended the game");
    }
    signal != 0
}

/// The FunKey S starts to power down 100 ms after its SIGUSR1, unless a program takes that over.
/// So a process of ours does, and powers down once the game has ended, however it does.
#[cfg(feature = "linux")]
fn postpone_power_down() {
    use sys::{Access, File};
    const POWER_DOWN: &core::ffi::CStr = c"/usr/local/sbin/powerdown";
    let is_funkey = File::open(c"/var/run/funkey.pid", Access::Read).is_ok();
    if is_funkey && let Ok([theirs, ours]) = File::pipe() {
        let _ = sys::detach(c"power-down", &ours, &|| {
            sys::run(POWER_DOWN, c"handle");
            let _ = theirs.read(&mut [0]);
            sys::run(POWER_DOWN, c"now");
        });
        // It closes with the process.
        core::mem::forget(ours);
    }
}

extern "C" fn on_signal(signal: c_int, _: &Fault, _: *mut c_void) {
    match REQUEST.compare_exchange(0, signal, SeqCst, SeqCst) {
        Ok(_) => sys::alarm(GRACE_SECONDS),
        // A system that is powering down repeats itself, which must not cut a save short.
        Err(libc::SIGUSR1) if signal != libc::SIGALRM => {}
        Err(_) => sys::die_of(signal, b"[ERROR] killed: the game did not stop when asked to\n"),
    }
}
