//! Stands in for `unix.rs` on other systems.

use std::fs::{self, File, OpenOptions};
use std::path::{Path, PathBuf};
use std::{env, format, io};

/// The same for every spelling of a file's path.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(PathBuf);

impl Identity {
    pub(super) fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}

/// Windows cannot lock a folder, so a file among the temporary ones stands for it.
pub(super) fn open_to_lock(folder: &Path) -> io::Result<File> {
    let (locks, folder) = (env::temp_dir().join("pocketblit-locks"), folder.canonicalize()?);
    fs::create_dir_all(&locks)?;
    let crc = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(folder.as_os_str().as_encoded_bytes());
    File::options().write(true).create(true).truncate(false).open(locks.join(format!("{crc:016x}")))
}

/// A file's name says whether it can be run.
pub(super) fn make_runnable(_: &mut OpenOptions) {}
