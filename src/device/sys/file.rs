use core::ffi::{CStr, c_int, c_void};

use super::{Errno, Result};

/// What a [`File`] is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Access {
    /// An ordinary file or a pipe, whose reads wait.
    Read = libc::O_RDONLY,
    /// A device, whose opening and reads never wait.
    ReadDevice = libc::O_RDONLY | libc::O_NONBLOCK,
    /// The same, with writes, which never wait either.
    WriteDevice = libc::O_RDWR | libc::O_NONBLOCK,
}

/// An open file, closed when dropped.
#[derive(Debug)]
pub struct File(pub(super) c_int);

impl File {
    #[inline(never)]
    pub fn open(path: &CStr, access: Access) -> Result<Self> {
        let flags = access as c_int | libc::O_NOCTTY | libc::O_CLOEXEC;
        // SAFETY: `path` is terminated.
        let descriptor = unsafe { call!(open | SYS_open, path.as_ptr(), flags)? };
        Ok(Self(descriptor as c_int))
    }

    /// The end to read, and the end to write.
    #[cfg(feature = "linux")]
    pub fn pipe() -> Result<[Self; 2]> {
        let mut ends: [c_int; 2] = [0; 2];
        // SAFETY: `ends` has room for the two descriptors.
        unsafe { call!(pipe2 | SYS_pipe2, ends.as_mut_ptr(), libc::O_CLOEXEC)? };
        Ok(ends.map(Self))
    }

    pub fn descriptor(&self) -> c_int {
        self.0
    }

    pub fn read(&self, bytes: &mut [u8]) -> Result<usize> {
        // SAFETY: `bytes` is valid for its length.
        unsafe { call!(read | SYS_read, self.0, bytes.as_mut_ptr().cast::<c_void>(), bytes.len()) }
    }

    /// Writes as much of `bytes` as the file takes now.
    pub fn write(&self, bytes: &[u8]) -> Result<usize> {
        write(self.0, bytes)
    }

    /// Waits for `event`, such as `libc::POLLIN`, or for an error. False if neither comes in time.
    pub fn wait(&self, event: i16, milliseconds: u16) -> bool {
        let mut request = libc::pollfd { fd: self.0, events: event, revents: 0 };
        // SAFETY: `request` is the one entry that the call is told of.
        unsafe { call!(poll | SYS_poll, &raw mut request, 1, c_int::from(milliseconds)) == Ok(1) }
    }
}

impl Drop for File {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: the descriptor is ours alone.
        let _ = unsafe { call!(close | SYS_close, self.0) };
    }
}

/// Writes all of `bytes` to a descriptor that is open already. A signal handler may call this.
pub fn print(descriptor: c_int, mut bytes: &[u8]) -> Result<()> {
    while !bytes.is_empty() {
        match write(descriptor, bytes) {
            Ok(length) => bytes = bytes.get(length..).unwrap_or_default(),
            Err(Errno(libc::EINTR)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

fn write(descriptor: c_int, bytes: &[u8]) -> Result<usize> {
    // SAFETY: `bytes` is valid for its length.
    unsafe { call!(write | SYS_write, descriptor, bytes.as_ptr().cast::<c_void>(), bytes.len()) }
}
