//! What Unix offers beyond `std`. `system.rs` stands in for it elsewhere.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

/// The same for every name of a file: links of both kinds, and letter case where that is ignored.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(u64, u64);

impl Identity {
    pub(super) fn of(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|file| Self(file.dev(), file.ino()))
    }
}

pub(super) fn open_to_lock(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

pub(super) fn make_runnable(options: &mut OpenOptions) {
    options.mode(0o777);
}
