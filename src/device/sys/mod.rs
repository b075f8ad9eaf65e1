//! The system calls that the device layer makes, each behind a safe function.
//!
//! On MIPS they go straight to the kernel, and elsewhere through the C library.
#![allow(unsafe_code)]
#![allow(dead_code, unused_imports, reason = "each feature uses a part")]

/// Makes the call that the C library and the kernel have these names for. They must take the same
/// arguments, and the caller answers for them.
#[cfg(not(target_arch = "mips"))]
macro_rules! call {
    ($function:ident | $number:ident $(, $argument:expr)*) => {
        $crate::device::sys::check(libc::$function($($argument),*) as isize)
    };
}
#[cfg(target_arch = "mips")]
macro_rules! call {
    ($function:ident | $number:ident $(, $argument:expr)*) => {
        $crate::device::sys::check($crate::machine::syscall(libc::$number as _, [$($argument as usize),*]))
    };
}

#[cfg(feature = "linux")]
pub mod drm;
mod file;
#[cfg(feature = "linux")]
pub mod frame_buffer;
#[cfg(feature = "linux")]
mod ioctl;
#[cfg(feature = "linux")]
pub mod keyboard;
#[cfg(any(c_library, target_arch = "mips"))]
mod lock;
mod memory;
mod process;
mod signal;
#[cfg(all(feature = "alloc", feature = "linux"))]
#[cfg_attr(target_arch = "mips", path = "kernel_thread.rs")]
mod thread;
#[cfg(all(feature = "device", target_env = "musl", target_feature = "crt-static"))]
mod thread_name;

use core::ffi::{CStr, c_int};
use core::fmt;
use core::time::Duration;

pub use file::{Access, File, print};
#[cfg(feature = "linux")]
pub use ioctl::{Call, Setting};
#[cfg(any(c_library, target_arch = "mips"))]
pub use lock::Lock;
pub use memory::{Mapping, page_size};
#[cfg(feature = "linux")]
pub use process::{detach, environ, run};
pub use process::{exit, variable};
pub use signal::{Action, Fault, HandlerStack, alarm, die_of, send_last_words_to};
#[cfg(all(feature = "alloc", feature = "linux"))]
pub use thread::{Task, Thread};

/// Why a system call failed, such as `Errno(libc::EBUSY)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub c_int);

/// A system call's value, or why it failed.
pub type Result<T> = core::result::Result<T, Errno>;

impl Errno {
    /// The causes that a display, a card or a file gives. The C library's list takes over 2 KB.
    pub fn meaning(self) -> &'static str {
        match self.0 {
            libc::ENOENT => "No such file or directory",
            libc::EACCES | libc::EPERM => "Permission denied",
            libc::EBUSY => "Device or resource busy",
            libc::ENODEV | libc::ENXIO => "No such device",
            libc::EINVAL | libc::ENOTTY | libc::ENOTSUP | libc::ERANGE => "Not supported",
            libc::ENOMEM => "Out of memory",
            libc::ENOSPC => "No space left on device",
            libc::EISDIR => "Is a directory",
            libc::EPIPE => "Broken pipe",
            _ => "Failed",
        }
    }
}

impl fmt::Display for Errno {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (os error {})", self.meaning(), self.0 as u32)
    }
}

/// No call here gives a negative value unless it fails.
#[inline(always)]
fn check(result: isize) -> Result<usize> {
    usize::try_from(result).map_err(|_| {
        Errno(cfg_select! {
            target_arch = "mips" => { result.wrapping_neg() as c_int }
            // SAFETY: the C library gives each thread a valid `errno`.
            target_os = "linux" => { unsafe { *libc::__errno_location() } }
            _ => { std::io::Error::last_os_error().raw_os_error().unwrap_or(0) }
        })
    })
}

/// The kernel's own, whatever the C library's has become.
#[cfg(target_arch = "mips")]
#[derive(Default)]
#[repr(C)]
struct Time {
    tv_sec: u32,
    tv_nsec: u32,
}

#[cfg(not(target_arch = "mips"))]
type Time = libc::timespec;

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
    let mut time = Time::default();
    // SAFETY: `time` is valid for the call.
    let _ = unsafe { call!(clock_gettime | SYS_clock_gettime, clock, &raw mut time) };
    Duration::new((time.tv_sec as u32).into(), (time.tv_nsec as u32).min(999_999_999))
}

/// Lets `time` pass, or less if a signal comes.
pub fn sleep(time: Duration) {
    let mut request = Time::default();
    (request.tv_sec, request.tv_nsec) = (time.as_secs() as _, time.subsec_nanos() as _);
    let no_remainder = core::ptr::null_mut::<Time>();
    // SAFETY: `request` is valid for the call.
    let _ = unsafe { call!(nanosleep | SYS_nanosleep, &raw const request, no_remainder) };
}
