//! A thread's name, without `printf`.
//!
//! `std` links musl's `pthread_setname_np` into every program with a thread. That formats a path to
//! name other threads, which `std` never does, and so brings in 15 KB of `printf` and soft floats.

use core::ffi::{c_char, c_int};

/// # Safety
/// `name` must be terminated.
#[unsafe(no_mangle)]
unsafe extern "C" fn pthread_setname_np(thread: libc::pthread_t, name: *const c_char) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        if thread != libc::pthread_self() {
            return libc::ENOSYS;
        }
        call!(prctl | SYS_prctl, libc::PR_SET_NAME, name).map_or_else(|cause| cause.0, |_| 0)
    }
}
