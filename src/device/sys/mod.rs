//! The system calls that the device layer makes, each behind a safe function.
//!
//! They go through the C library's thin wrappers, which a static program links one by one.
#![allow(unsafe_code)]
#![allow(dead_code, unused_imports, reason = "each feature uses a part")]

#[cfg(feature = "linux")]
pub mod drm;
mod file;
#[cfg(feature = "linux")]
pub mod frame_buffer;
#[cfg(feature = "linux")]
mod ioctl;
#[cfg(feature = "linux")]
pub mod keyboard;
mod memory;
mod process;
mod signal;

use core::ffi::{CStr, c_int};
use core::fmt;
use core::time::Duration;

pub use file::{Access, File, print};
#[cfg(feature = "linux")]
pub use ioctl::{Call, Setting};
pub use memory::{Mapping, page_size};
#[cfg(feature = "linux")]
pub use process::{detach, run};
pub use process::{exit, variable};
pub use signal::{Action, Fault, HandlerStack, alarm, die_of, send_last_words_to};

/// Why a system call failed, such as `Errno(libc::EBUSY)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

/// A system call's value, or why it failed.
pub type Result<T> = core::result::Result<T, Errno>;

impl Errno {
    /// On the RG99 this traps into the kernel, so a frame avoids calls that are likely to fail.
    fn last() -> Self {
        #[cfg(target_os = "linux")]
        // SAFETY: the C library gives each thread a valid `errno`.
        return Self(unsafe { *libc::__errno_location() });
        #[cfg(not(target_os = "linux"))]
        Self(std::io::Error::last_os_error().raw_os_error().unwrap_or(0))
    }
}

impl fmt::Display for Errno {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // SAFETY: `strerror` gives a terminated string that lasts until this thread calls it again.
        let text = unsafe { CStr::from_ptr(libc::strerror(self.0)) };
        write!(f, "{} (os error {})", text.to_str().unwrap_or_default(), self.0 as u32)
    }
}

/// A negative result is a failure.
fn check(result: isize) -> Result<usize> {
    usize::try_from(result).map_err(|_| Errno::last())
}

/// The time on a clock that never goes back, and stops during a suspend.
pub fn steady_time() -> Duration {
    time_on(libc::CLOCK_MONOTONIC)
}

/// The time since 1970, which goes on during a suspend.
pub fn wall_time() -> Duration {
    time_on(libc::CLOCK_REALTIME)
}

fn time_on(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec::default();
    // SAFETY: `time` is valid for the call.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u32 as u64, (time.tv_nsec as u32).min(999_999_999))
}

/// Lets `time` pass, or less if a signal comes.
pub fn sleep(time: Duration) {
    let mut request = libc::timespec::default();
    (request.tv_sec, request.tv_nsec) = (time.as_secs() as _, time.subsec_nanos() as _);
    // SAFETY: `request` is valid for the call, and the remainder may be null.
    unsafe { libc::nanosleep(&request, core::ptr::null_mut()) };
}
