use core::ffi::CStr;

use super::{Access, File};

/// Lends the value of an environment variable to `read`. An empty one is as good as none.
pub fn variable<T>(name: &CStr, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
    // SAFETY: a value is terminated, and stays until the environment changes. Code that changes it
    // promises that nothing reads it meanwhile.
    let value = unsafe { libc::getenv(name.as_ptr()).as_ref().map(|start| CStr::from_ptr(start)) };
    value.map(CStr::to_bytes).filter(|value| !value.is_empty()).map(read)
}

/// The most memory that the process has had resident, if the system tells.
pub fn peak_memory_kib() -> Option<u32> {
    let mut status = [0; 4096];
    let length = File::open(c"/proc/self/status", Access::Read).ok()?.read(&mut status).ok()?;
    let mut rest = status.get(..length)?;
    while !matches!(rest, [b'H', b'W', b'M', b':', ..]) {
        rest = rest.get(1..)?;
    }
    let digits = rest.iter().take_while(|&&c| c != b'\n').filter(|c| c.is_ascii_digit());
    Some(digits.fold(0, |kib, digit| kib.wrapping_mul(10).wrapping_add((digit - b'0').into())))
}
