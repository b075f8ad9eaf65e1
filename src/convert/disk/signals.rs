//! Lets a commit finish when the user asks the program to stop.

use nix::sys::signal::Signal::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use nix::sys::signal::{SigSet, SigmaskHow};

/// While it lives, the signals that would end the program wait.
pub(super) struct HeldSignals(Option<SigSet>);

impl HeldSignals {
    pub(super) fn new() -> Self {
        let held = SigSet::from_iter([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ]);
        Self(held.thread_swap_mask(SigmaskHow::SIG_BLOCK).ok())
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        _ = self.0.map(|before| before.thread_set_mask());
    }
}
