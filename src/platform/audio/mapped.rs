//! Music that plays from its file, with only the pages in use in memory.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

use crate::platform::about;
use crate::sound::{Music, SoundError};

impl Music<'static> {
    /// Maps a `.music` file, which need not fit in memory. It stays mapped until the program ends, so
    /// open each file once, and do not write to it meanwhile. An error names the file.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let music = map(path).and_then(|bytes| Self::new(bytes).map_err(io::Error::other));
        music.map_err(|error| about(&path.display(), error))
    }
}

fn map(path: &Path) -> io::Result<&'static [u8]> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let length = isize::try_from(metadata.len()).unwrap_or(0) as usize;
    if length == 0 || !metadata.is_file() {
        return Err(io::Error::other(SoundError::NotMusic));
    }
    let (anywhere, descriptor) = (core::ptr::null_mut(), file.as_raw_fd());
    // SAFETY: the kernel chooses the address, and it is never unmapped. The mixer checks each index
    // against the slice's length, which cannot change.
    unsafe {
        match libc::mmap(anywhere, length, libc::PROT_READ, libc::MAP_PRIVATE, descriptor, 0) {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(core::slice::from_raw_parts(start.cast(), length)),
        }
    }
}
