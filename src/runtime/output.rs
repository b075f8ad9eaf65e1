//! Files that a run writes on request: recordings, films and sound.

use crate::backend::Error;
use crate::system::files::{File, Mode, Path};
use crate::system::{self, Errno};

/// A file that is being written. Every error names it.
pub struct Output {
    file: File,
    path: Path,
}

impl Output {
    /// Opens `path`, through any link. A pipe, a device and an empty file are written as they are.
    /// Any other file is replaced only if `is_ours` says so of its first bytes.
    #[inline(never)]
    pub fn create(path: &Path, is_ours: fn(&[u8]) -> bool) -> Result<Self, Error> {
        match open_unless_foreign(path, is_ours) {
            Ok(Some(file)) => Ok(Self { file, path: path.clone() }),
            Ok(None) => {
                let cause = "it holds something else, and is left as it is: name another file";
                Err(Error::about(path.as_bytes(), &crate::backend::error::Cause::Stated(cause)))
            }
            Err(cause) => Err(file_error(path, cause)),
        }
    }

    #[inline(never)]
    pub fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        self.file.write_all(bytes).map_err(|cause| file_error(&self.path, cause))
    }

    /// Writes over the file's first bytes, unless it is a pipe, where they have gone.
    pub fn rewrite_start(&self, bytes: &[u8]) -> Result<(), Error> {
        if self.file.has_content() && self.file.rewind().is_ok() {
            self.write(bytes)
        } else {
            Ok(())
        }
    }
}

fn open_unless_foreign(path: &Path, is_ours: fn(&[u8]) -> bool) -> system::Result<Option<File>> {
    let file = File::open(path, Mode::Write)?;
    if !file.has_content() {
        return Ok(Some(file));
    }
    let mut start = [0; 64];
    let length = File::open(path, Mode::Read)?.read(&mut start)?;
    let is_ours = is_ours(start.get(..length).unwrap_or_default());
    is_ours.then(|| File::open(path, Mode::Replace)).transpose()
}

#[inline(never)]
pub(super) fn file_error(path: &Path, cause: Errno) -> Error {
    Error::about(path.as_bytes(), &cause.into())
}
