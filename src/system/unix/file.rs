use core::ffi::{CStr, c_char, c_int, c_void};

use super::{Errno, Result, call};
use crate::system::Stream;
use crate::system::files::Mode;

/// What a [`File`] is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Access {
    /// An ordinary file or a pipe, whose reads wait.
    Read = libc::O_RDONLY,
    Write = libc::O_WRONLY | libc::O_CREAT,
    Replace = libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC,
    New = libc::O_WRONLY | libc::O_CREAT | libc::O_EXCL,
    /// A device, whose opening and reads never wait.
    ReadDevice = libc::O_RDONLY | libc::O_NONBLOCK,
    /// The same, with writes, which never wait either.
    WriteDevice = libc::O_RDWR | libc::O_NONBLOCK,
    /// The same, with no reads.
    WriteOnlyDevice = libc::O_WRONLY | libc::O_NONBLOCK,
}

impl From<Mode> for Access {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Read => Self::Read,
            Mode::Write => Self::Write,
            Mode::Replace => Self::Replace,
            Mode::New => Self::New,
        }
    }
}

/// An open file, closed when dropped.
#[derive(Debug)]
pub struct File(pub(super) c_int);

impl File {
    #[inline(never)]
    pub fn open(path: &CStr, access: Access) -> Result<Self> {
        let flags = access as c_int | libc::O_NOCTTY | libc::O_CLOEXEC;
        // SAFETY: `path` is terminated.
        let descriptor = unsafe { call!(open | SYS_open, path.as_ptr(), flags, 0o666)? };
        Ok(Self(descriptor as c_int))
    }

    /// # Safety
    /// `descriptor` must be open, and have no other owner.
    pub unsafe fn own(descriptor: c_int) -> Self {
        Self(descriptor)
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

    pub fn write_all(&self, bytes: &[u8]) -> Result<()> {
        write_all(self.0, bytes)
    }

    /// Goes to `libc::SEEK_SET` or `SEEK_END`, and returns that place.
    pub fn seek(&self, end: c_int) -> Result<usize> {
        // SAFETY: it has no precondition.
        unsafe { call!(lseek | SYS_lseek, self.0, 0, end) }
    }

    pub fn sync(&self) -> Result<()> {
        // SAFETY: it has no precondition.
        unsafe { call!(fsync | SYS_fsync, self.0).map(drop) }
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

/// As `CStr::from_bytes_until_nul`, without its search by words, which takes 300 bytes.
pub fn until_zero(bytes: &[u8]) -> Option<&CStr> {
    let text = bytes.get(..=bytes.iter().position(|&byte| byte == 0)?)?;
    // SAFETY: its last byte is its only zero.
    Some(unsafe { CStr::from_bytes_with_nul_unchecked(text) })
}

/// Makes each folder on the way to `path`, which ends at a zero, and then that one. Failures are passed over.
pub fn make_each_folder(path: &mut [u8]) {
    for end in 0..path.len() {
        let byte = path[end];
        if matches!(byte, b'/' | 0) {
            path[end] = 0;
            // SAFETY: `path` is terminated at `end`.
            let _ = unsafe { call!(mkdir | SYS_mkdir, path.as_ptr().cast::<c_char>(), 0o777) };
            path[end] = byte;
        }
        if byte == 0 {
            return;
        }
    }
}

pub fn rename(from: &CStr, to: &CStr) -> Result<()> {
    // SAFETY: both are terminated.
    unsafe { call!(rename | SYS_rename, from.as_ptr(), to.as_ptr()).map(drop) }
}

pub fn remove(path: &CStr) -> Result<()> {
    // SAFETY: `path` is terminated.
    unsafe { call!(unlink | SYS_unlink, path.as_ptr()).map(drop) }
}

/// It has no buffer and no lock, unlike `std::io::stdout`.
pub fn print(stream: Stream, bytes: &[u8]) -> Result<()> {
    write_all(stream as c_int, bytes)
}

/// A signal handler may call this.
pub(super) fn write_all(descriptor: c_int, mut bytes: &[u8]) -> Result<()> {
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

#[test]
fn a_path_ends_where_core_says() {
    for bytes in [&b""[..], b"a", b"\0", b"ab\0", b"a\0b\0"] {
        assert_eq!(until_zero(bytes), CStr::from_bytes_until_nul(bytes).ok());
    }
}
