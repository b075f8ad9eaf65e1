//! Calls straight to Linux on MIPS: the twin of `c_library`.
//!
//! The C interface is linked with whichever C library a firmware has, and their structures differ.
//! A program from `bare_main!` has not started its C library at all.

use core::ffi::{c_int, c_void};
use core::sync::atomic::AtomicU32;

use super::{Errno, Result};

/// Makes the call that the C library and the kernel have these names for. They must take the same
/// arguments, and the caller answers for them.
macro_rules! call {
    ($function:ident | $number:ident $(, $argument:expr)*) => {
        $crate::system::check($crate::machine::syscall(libc::$number as _, [$($argument as usize),*]))
    };
}
pub(crate) use call;

/// No call here gives a negative value unless it fails.
#[inline(always)]
pub fn check(result: isize) -> Result<usize> {
    usize::try_from(result).map_err(|_| Errno(result.wrapping_neg() as c_int))
}

#[derive(Default)]
#[repr(C)]
pub struct Time {
    pub tv_sec: u32,
    pub tv_nsec: u32,
}

#[repr(C)]
pub struct SignalAction {
    pub sa_flags: c_int,
    pub sa_sigaction: usize,
    mask: [u32; 4],
}

/// # Safety
/// The handler of `new` must suit its flags.
pub unsafe fn swap_action(signal: c_int, new: &SignalAction, old: &mut SignalAction) {
    // SAFETY: the caller's promise.
    let _ = unsafe { call!(none | SYS_rt_sigaction, signal, &raw const *new, &raw mut *old, 16) };
}

/// Blocks every signal, or none.
pub fn block_signals(blocks: bool) {
    let set = [if blocks { u32::MAX } else { 0 }; 4];
    // SAFETY: `set` is as long as the call is told.
    let _ = unsafe { call!(none | SYS_rt_sigprocmask, libc::SIG_SETMASK, &raw const set, 0, 16) };
}

pub fn page_size() -> usize {
    let mut size = 4096_usize;
    // SAFETY: it flushes no bytes, which is refused unless the address starts a page.
    while size < 1 << 16 && unsafe { call!(none | SYS_msync, size, 0, 0) }.is_err() {
        size *= 2;
    }
    size
}

pub fn map(
    length: usize,
    access: c_int,
    flags: c_int,
    file: c_int,
    at: u64,
) -> Result<*mut c_void> {
    // SAFETY: the kernel chooses the address. It is below 2 GiB, so it never looks like an error.
    Ok(unsafe { call!(none | SYS_mmap2, 0, length, access, flags, file, at >> 12)? } as *mut c_void)
}

pub fn exit(code: u8) -> ! {
    loop {
        // SAFETY: it has no precondition.
        let _ = unsafe { call!(none | SYS_exit_group, code) };
    }
}

pub(crate) fn wait_while(word: &AtomicU32, value: u32) {
    // SAFETY: the word is valid, and a null time limit is none.
    let _ = unsafe { call!(none | SYS_futex, word.as_ptr(), libc::FUTEX_WAIT, value, 0) };
}

pub(crate) fn wake_one(word: &AtomicU32) {
    // SAFETY: the word is valid.
    let _ = unsafe { call!(none | SYS_futex, word.as_ptr(), libc::FUTEX_WAKE, 1) };
}
