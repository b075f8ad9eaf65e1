//! Calls through the C library: the twin of `kernel`.

use core::ffi::{c_int, c_void};
use core::ptr::null_mut;
use core::sync::atomic::AtomicU32;

use super::{Errno, Result};

/// Makes the call that the C library and the kernel have these names for. They must take the same
/// arguments, and the caller answers for them.
macro_rules! call {
    ($function:ident | $number:ident $(, $argument:expr)*) => {
        $crate::system::check(libc::$function($($argument),*) as isize)
    };
}
pub(crate) use call;

/// No call here gives a negative value unless it fails.
#[inline(always)]
pub fn check(result: isize) -> Result<usize> {
    usize::try_from(result).map_err(|_| last_error())
}

pub type Time = libc::timespec;
pub type SignalAction = libc::sigaction;

/// # Safety
/// The handler of `new` must suit its flags.
pub unsafe fn swap_action(signal: c_int, new: &SignalAction, old: &mut SignalAction) {
    // SAFETY: the caller's promise.
    unsafe { libc::sigaction(signal, new, old) };
}

/// Blocks every signal, or none.
pub fn block_signals(blocks: bool) {
    let set = [if blocks { usize::MAX } else { 0 }; 32];
    // SAFETY: `set` is as long as any C library's, and every bit pattern is valid.
    unsafe { libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr().cast(), null_mut()) };
}

pub fn page_size() -> usize {
    // SAFETY: it only reads a setting.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

pub fn map(
    length: usize,
    access: c_int,
    flags: c_int,
    file: c_int,
    at: u64,
) -> Result<*mut c_void> {
    // SAFETY: the kernel chooses the address, so no existing memory is replaced.
    match unsafe { libc::mmap(null_mut(), length, access, flags, file, at as _) } {
        libc::MAP_FAILED => Err(last_error()),
        start => Ok(start),
    }
}

pub fn exit(code: u8) -> ! {
    // SAFETY: it has no precondition.
    unsafe { libc::_exit(code.into()) }
}

cfg_select! {
    target_os = "linux" => {
        fn last_error() -> Errno {
            // SAFETY: the C library gives each thread a valid `errno`.
            Errno(unsafe { *libc::__errno_location() })
        }

        pub(crate) fn wait_while(word: &AtomicU32, value: u32) {
            // SAFETY: the word is valid, and a null time limit is none.
            unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAIT, value, 0_usize) };
        }

        pub(crate) fn wake_one(word: &AtomicU32) {
            // SAFETY: the word is valid.
            unsafe { libc::syscall(libc::SYS_futex, word.as_ptr(), libc::FUTEX_WAKE, 1) };
        }
    }
    _ => {
        fn last_error() -> Errno {
            std::io::Error::last_os_error().into()
        }

        pub(crate) fn wait_while(_: &AtomicU32, _: u32) {
            std::thread::yield_now();
        }

        pub(crate) fn wake_one(_: &AtomicU32) {}
    }
}
