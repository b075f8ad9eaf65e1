use core::ffi::CStr;

use super::sys;
use crate::system::{Access, File};

/// The FunKey S starts to power down 100 ms after its SIGUSR1, unless a program takes that over.
/// So a process of ours does, and powers down once the game has ended, however it does.
pub fn postpone_power_down() {
    let is_funkey = File::open(c"/var/run/funkey.pid", Access::Read).is_ok();
    if is_funkey && let Ok([theirs, ours]) = sys::pipe() {
        let _ = sys::detach(c"power-down", &ours, &|| power_down_after(&theirs));
        // It closes with the process.
        core::mem::forget(ours);
    }
}

#[inline(never)]
fn power_down_after(theirs: &File) {
    const POWER_DOWN: &CStr = c"/usr/local/sbin/powerdown";
    sys::run(POWER_DOWN, c"handle");
    let _ = theirs.read(&mut [0]);
    sys::run(POWER_DOWN, c"now");
}
