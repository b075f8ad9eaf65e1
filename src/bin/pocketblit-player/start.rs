//! Starts the player without Rust's runtime, whose stack overflow handler and buffered standard
//! streams take 20 KB. The game loop has a crash handler of its own.
#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::fs::File;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;

/// # Safety
/// `words` must be `count` strings, as the C library passes them.
#[cfg_attr(not(test), unsafe(no_mangle))]
unsafe extern "C" fn main(count: c_int, words: *const *const c_char) -> c_int {
    // SAFETY: ignoring a signal runs no code. A closed pipe is then an error like any other.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    let words = (1..count as usize).map(|index| {
        // SAFETY: the caller's promise.
        OsStr::from_bytes(unsafe { CStr::from_ptr(*words.add(index)) }.to_bytes()).to_owned()
    });
    // SAFETY: nothing closes the standard streams, and nor will these.
    let [mut out, mut errors] =
        [1, 2].map(|stream| ManuallyDrop::new(unsafe { File::from_raw_fd(stream) }));
    (!crate::succeeds(&words.collect::<Vec<_>>(), &mut *out, &mut *errors)).into()
}
