//! Where the files that a scene or a model names come from.

#[cfg(feature = "std")]
pub(crate) mod disk;

use alloc::string::String;
use alloc::vec::Vec;
#[cfg(feature = "std")]
use std::path::{Path, PathBuf};

/// Supplies the files that a scene names. Any closure of the same shape as `read` will do.
pub trait Files {
    /// The bytes of the file called `name`, or the reason why there are none.
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String>;
}

impl<F: FnMut(&str) -> Result<Vec<u8>, String>> Files for F {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        self(name)
    }
}

/// The files in and below a folder.
#[cfg(feature = "std")]
#[derive(Clone, Debug)]
pub struct Folder(PathBuf);

#[cfg(feature = "std")]
impl Folder {
    /// The folder that holds the file `path`.
    pub fn beside(path: &Path) -> Self {
        Self(disk::folder_of(path).into())
    }
}

#[cfg(feature = "std")]
impl Files for Folder {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        read_limited(&self.0.join(name))
    }
}

/// Reads a file, but not a device that never ends.
#[cfg(feature = "std")]
pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, String> {
    use alloc::string::ToString;
    use std::io::{self, Read};

    const LIMIT: u64 = 256 << 20;
    let read = || -> io::Result<_> {
        let file = disk::open(path)?;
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
