//! The twin of `unix` for any other system that has `std`. It has no signals.

use core::ffi::CStr;
use core::sync::atomic::AtomicU32;
use core::time::Duration;
use std::io::{self, ErrorKind, Write};
use std::sync::LazyLock;
use std::time::Instant;
use std::vec::Vec;

pub use std::thread::sleep;

use super::files::Mode;
use super::{Identity, Result, StopRequest, Stream};

/// Why a call failed: the system's number, and its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Errno(pub i32, ErrorKind);

impl Errno {
    pub const NO_MEMORY: Self = Self(0, ErrorKind::OutOfMemory);

    pub fn meaning(self) -> &'static str {
        match self.1 {
            ErrorKind::NotFound => "No such file or directory",
            ErrorKind::PermissionDenied => "Permission denied",
            ErrorKind::StorageFull => "No space left on device",
            ErrorKind::OutOfMemory => "Out of memory",
            _ => "Failed",
        }
    }

    pub fn is_missing(self) -> bool {
        self.1 == ErrorKind::NotFound
    }

    pub fn is_taken(self) -> bool {
        self.1 == ErrorKind::AlreadyExists
    }
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        Self(error.raw_os_error().unwrap_or(0), error.kind())
    }
}

impl From<Errno> for io::Error {
    fn from(Errno(number, kind): Errno) -> Self {
        if number == 0 { kind.into() } else { Self::from_raw_os_error(number) }
    }
}

pub fn open(path: &std::path::Path, mode: Mode) -> Result<std::fs::File> {
    let (mut options, writes) = (std::fs::File::options(), mode != Mode::Read);
    options.read(!writes).write(writes).create(writes);
    Ok(options.truncate(mode == Mode::Replace).create_new(mode == Mode::New).open(path)?)
}

/// Zeroed memory.
pub struct Mapping(Vec<u8>);

impl Mapping {
    pub fn shared(length: usize) -> Result<Self> {
        Self::private(length)
    }

    pub fn private(length: usize) -> Result<Self> {
        Ok(Self(std::vec![0; length]))
    }
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl AsMut<[u8]> for Mapping {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

pub fn steady_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

pub fn wall_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn variable<T>(name: &CStr, read: impl FnOnce(&[u8]) -> T) -> Option<T> {
    let value = std::env::var_os(name.to_str().ok()?).filter(|value| !value.is_empty())?;
    Some(read(value.as_encoded_bytes()))
}

pub fn print(stream: Stream, bytes: &[u8]) -> Result<()> {
    Ok(match stream {
        Stream::Output => io::stdout().write_all(bytes),
        Stream::Errors => io::stderr().write_all(bytes),
    }?)
}

pub fn exit(code: u8) -> ! {
    std::process::exit(code.into())
}

pub fn prepare_streams() {}

pub fn rename_path(from: &std::path::Path, to: &std::path::Path) -> Result<()> {
    Ok(std::fs::rename(from, to)?)
}

pub fn remove_path(path: &std::path::Path) -> Result<()> {
    Ok(std::fs::remove_file(path)?)
}

pub fn make_folders(path: &std::path::Path) {
    let _ = std::fs::create_dir_all(path);
}

pub fn peak_memory_kib() -> Option<u32> {
    None
}

pub fn map_if_unchangeable(_: &std::fs::File) -> Option<(Identity, Mapping)> {
    None
}

pub(super) fn wait_while(_: &AtomicU32, _: u32) {
    std::thread::yield_now();
}

pub(super) fn wake_one(_: &AtomicU32) {}

pub struct QuitHandler;

impl QuitHandler {
    pub fn install() -> Self {
        Self
    }
}

pub fn stop_request() -> Option<StopRequest> {
    None
}

pub struct CrashHandler;

impl CrashHandler {
    pub fn install(_log: Option<&std::fs::File>) -> Self {
        Self
    }
}
