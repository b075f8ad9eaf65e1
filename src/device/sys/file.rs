use core::ffi::{CStr, c_int};

use super::{Errno, Result, check};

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
    pub fn open(path: &CStr, access: Access) -> Result<Self> {
        let flags = access as c_int | libc::O_NOCTTY | libc::O_CLOEXEC;
        // SAFETY: `path` is terminated.
        let descriptor = check(unsafe { libc::open(path.as_ptr(), flags) } as isize)?;
        Ok(Self(descriptor as c_int))
    }

    /// The end to read, and the end to write.
    #[cfg(feature = "linux")]
    pub fn pipe() -> Result<[Self; 2]> {
        let mut ends = [0; 2];
        // SAFETY: `ends` has room for the two descriptors.
        check(unsafe { libc::pipe2(ends.as_mut_ptr(), libc::O_CLOEXEC) } as isize)?;
        Ok(ends.map(Self))
    }

    pub fn descriptor(&self) -> c_int {
        self.0
    }

    pub fn read(&self, bytes: &mut [u8]) -> Result<usize> {
        // SAFETY: `bytes` is valid for its length.
        check(unsafe { libc::read(self.0, bytes.as_mut_ptr().cast(), bytes.len()) })
    }

    /// Writes as much of `bytes` as the file takes now.
    pub fn write(&self, bytes: &[u8]) -> Result<usize> {
        write(self.0, bytes)
    }

    /// Waits for `event`, such as `libc::POLLIN`, or for an error. False if neither comes in time.
    pub fn wait(&self, event: i16, milliseconds: u16) -> bool {
        let mut request = libc::pollfd { fd: self.0, events: event, revents: 0 };
        // SAFETY: `request` is the one entry that the call is told of.
        unsafe { libc::poll(&mut request, 1, milliseconds.into()) > 0 }
    }
}

impl Drop for File {
    fn drop(&mut self) {
        // SAFETY: the descriptor is ours alone.
        unsafe { libc::close(self.0) };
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
    check(unsafe { libc::write(descriptor, bytes.as_ptr().cast(), bytes.len()) })
}
