//! What only a program with `std` asks of the system.

use core::ffi::{CStr, c_void};
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::vec::Vec;

use super::{Access, Errno, abi, until_zero};
use crate::system::files::Mode;
use crate::system::{Identity, Result};

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        Self(error.raw_os_error().unwrap_or(libc::EINVAL))
    }
}

impl From<Errno> for io::Error {
    fn from(error: Errno) -> Self {
        Self::from_raw_os_error(error.0)
    }
}

/// Does what Rust's runtime does before `main`.
pub fn prepare_streams() {
    // SAFETY: ignoring a signal runs no code. A closed pipe is then an error like any other.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    // If a standard stream is closed, a save could take its place, and be written to by the log.
    let open = || super::File::open(c"/dev/null", Access::WriteDevice);
    while let Some(filler) = open().ok().filter(|file| file.descriptor() <= 2) {
        core::mem::forget(filler);
    }
}

/// A path as the system takes it. The ways of `std::fs` would add 10 KB to every game.
struct Terminated(Vec<u8>);

impl Terminated {
    #[inline(never)]
    fn new(path: &Path) -> Self {
        Self([path.as_os_str().as_bytes(), &[0]].concat())
    }

    #[inline(never)]
    fn text(&self) -> Result<&CStr> {
        let text = until_zero(&self.0).filter(|text| text.count_bytes() + 1 == self.0.len());
        text.ok_or(Errno(libc::EINVAL))
    }
}

#[inline(never)]
pub fn open(path: &Path, mode: Mode) -> Result<File> {
    let file = super::File::open(Terminated::new(path).text()?, mode.into())?;
    // SAFETY: the descriptor is open, and its only other owner is never dropped.
    Ok(unsafe { File::from_raw_fd(core::mem::ManuallyDrop::new(file).descriptor()) })
}

pub fn make_folders(path: &Path) {
    super::make_each_folder(&mut Terminated::new(path).0);
}

pub fn rename_path(from: &Path, to: &Path) -> Result<()> {
    super::rename(Terminated::new(from).text()?, Terminated::new(to).text()?)
}

pub fn remove_path(path: &Path) -> Result<()> {
    super::remove(Terminated::new(path).text()?)
}

/// The bytes of a file that cannot change, of which only the pages in use are in memory.
pub struct FileView {
    start: *mut c_void,
    length: usize,
}

/// Maps a file in a mounted package. Linux has no way to write to a SquashFS,
/// while any other file could be cut short under the mapping, whatever its permissions say.
pub fn map_if_unchangeable(file: &File) -> Option<(Identity, FileView)> {
    const SQUASHFS: u32 = u32::from_le_bytes(*b"hsqs");
    // SAFETY: zeros are a valid `statfs`, which the call fills.
    let kind = unsafe {
        let mut system: libc::statfs = core::mem::zeroed();
        (libc::fstatfs(file.as_raw_fd(), &mut system) == 0).then_some(system.f_type as u32)
    };
    kind.filter(|&kind| kind == SQUASHFS)?;
    let about = file.metadata().ok()?;
    let length = isize::try_from(about.len()).ok()? as usize;
    let start = abi::map(length, libc::PROT_READ, libc::MAP_PRIVATE, file.as_raw_fd(), 0).ok()?;
    Some(((about.dev(), about.ino()), FileView { start, length }))
}

impl AsRef<[u8]> for FileView {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: the mapping lives as long as `self`, and nothing can write to its file.
        unsafe { core::slice::from_raw_parts(self.start.cast(), self.length) }
    }
}

impl Drop for FileView {
    fn drop(&mut self) {
        // SAFETY: exactly this was mapped, and no borrow of it is left.
        unsafe { libc::munmap(self.start, self.length) };
    }
}
