//! Files on a disk.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

use super::Files;
use crate::system::{self, files::Mode};

/// The files in and below a folder.
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

impl Folder {
    /// The folder that holds the file `path`.
    pub fn beside(path: &Path) -> Self {
        Self(path.parent().unwrap_or(path).into())
    }
}

impl Files for Folder {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        read_limited(&self.0.join(name))
    }
}

/// Reads a file, but not a device that never ends.
pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, String> {
    const LIMIT: u64 = 256 << 20;
    let read = || -> io::Result<_> {
        let file = system::open(path, Mode::Read)?;
        let length = file.metadata()?.len();
        let mut bytes = Vec::new();
        if length <= LIMIT {
            bytes.try_reserve_exact(length as usize)?;
            file.take(LIMIT + 1).read_to_end(&mut bytes)?;
        }
        Ok((length.max(bytes.len() as u64) <= LIMIT).then_some(bytes))
    };
    let bytes = read().map_err(|error| error.to_string())?;
    bytes.ok_or_else(|| "the file is past the limit of 256 MiB".into())
}
