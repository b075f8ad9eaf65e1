//! The system calls that a run makes, each behind a safe function.
#![allow(unsafe_code)]

cfg_select! {
    target_arch = "mips" => {
        mod kernel;
        use kernel as abi;
    }
    _ => {
        mod c_library;
        use c_library as abi;
    }
}
cfg_select! {
    feature = "std" => {
        mod crash;
        mod hosted;
        pub use crash::CrashHandler;
        pub use hosted::*;
    }
    _ => {}
}
mod file;
mod memory;
mod process;
mod quit;
mod signal;

use core::fmt;
use core::time::Duration;

pub use abi::{block_signals, check, exit, page_size};
pub(crate) use abi::{call, wait_while, wake_one};
pub use file::{Access, File, make_each_folder, print, remove, rename, until_zero};
pub use memory::Mapping;
pub use process::{peak_memory_kib, variable};
pub use quit::{QuitHandler, stop_request};

use super::Result;

/// Why a system call failed, such as `Errno(libc::EBUSY)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub core::ffi::c_int);

impl Errno {
    pub const NO_MEMORY: Self = Self(libc::ENOMEM);

    /// The causes that a display, a card or a file gives. The C library's list takes over 2 KB.
    pub fn meaning(self) -> &'static str {
        const MEANINGS: &[(core::ffi::c_int, &str)] = &[
            (libc::ENOENT, "No such file or directory"),
            (libc::EACCES, "Permission denied"),
            (libc::EPERM, "Permission denied"),
            (libc::EBUSY, "Device or resource busy"),
            (libc::ENODEV, "No such device"),
            (libc::ENXIO, "No such device"),
            (libc::EINVAL, "Not supported"),
            (libc::ENOTTY, "Not supported"),
            (libc::ENOTSUP, "Not supported"),
            (libc::ERANGE, "Not supported"),
            (libc::ENOMEM, "Out of memory"),
            (libc::ENOSPC, "No space left on device"),
            (libc::EISDIR, "Is a directory"),
            (libc::ENOTDIR, "Not a directory"),
            (libc::EROFS, "Read-only file system"),
            (libc::EFBIG, "File too large"),
            (libc::ENAMETOOLONG, "File name too long"),
            (libc::EPIPE, "Broken pipe"),
        ];
        MEANINGS.iter().find(|known| known.0 == self.0).map_or("Failed", |known| known.1)
    }

    pub fn is_missing(self) -> bool {
        self.0 == libc::ENOENT
    }

    pub fn is_taken(self) -> bool {
        self.0 == libc::EEXIST
    }
}

impl fmt::Display for Errno {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (os error {})", self.meaning(), self.0 as u32)
    }
}

/// The time on a clock that never goes back, and stops during a suspend.
pub fn steady_time() -> Duration {
    time_on(libc::CLOCK_MONOTONIC)
}

/// The time since 1970, which goes on during a suspend.
pub fn wall_time() -> Duration {
    time_on(libc::CLOCK_REALTIME)
}

#[allow(clippy::unnecessary_cast, reason = "the fields' types differ between CPUs")]
#[inline(never)]
fn time_on(clock: libc::clockid_t) -> Duration {
    let mut time = abi::Time::default();
    // SAFETY: `time` is valid for the call.
    let _ = unsafe { call!(clock_gettime | SYS_clock_gettime, clock, &raw mut time) };
    Duration::new((time.tv_sec as u32).into(), (time.tv_nsec as u32).min(999_999_999))
}

/// Lets `time` pass, or less if a signal comes.
pub fn sleep(time: Duration) {
    let mut request = abi::Time::default();
    (request.tv_sec, request.tv_nsec) = (time.as_secs() as _, time.subsec_nanos() as _);
    let no_remainder = core::ptr::null_mut::<abi::Time>();
    // SAFETY: `request` is valid for the call.
    let _ = unsafe { call!(nanosleep | SYS_nanosleep, &raw const request, no_remainder) };
}
