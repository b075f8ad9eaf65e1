//! The few operations on files that a game needs. Those of `std::fs` link its path parser and the
//! `Debug` of strings, with the Unicode tables: 20 KB in every game.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::vec::Vec;

pub(crate) use system::{create, folder_of, make_folder, open, remove, rename};

/// The file's bytes, but not many more than `limit`: a device may never end.
#[inline(never)]
pub(crate) fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes, mut piece) = (open(path)?, Vec::new(), [0; 4096]);
    while bytes.len() <= limit {
        match file.read(&mut piece) {
            Ok(0) => break,
            Ok(length) => bytes.extend_from_slice(&piece[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(bytes)
}

/// `path` with `parts` added to its text.
#[inline(never)]
pub(crate) fn extended(path: &Path, parts: &[&str]) -> PathBuf {
    let mut text = path.as_os_str().to_os_string();
    parts.iter().for_each(|part| text.push(part));
    text.into()
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use core::ffi::c_int;
    use std::ffi::CString;
    use std::os::fd::FromRawFd;
    use std::os::unix::ffi::OsStrExt;

    use super::{File, Path, io};

    pub fn open(path: &Path) -> io::Result<File> {
        open_with(path, libc::O_RDONLY)
    }

    pub fn create(path: &Path) -> io::Result<File> {
        open_with(path, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC)
    }

    pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
        let (from, to) = (terminated(from)?, terminated(to)?);
        // SAFETY: both are terminated.
        call(&|| unsafe { libc::rename(from.as_ptr(), to.as_ptr()) }).map(drop)
    }

    pub fn remove(path: &Path) -> io::Result<()> {
        let path = terminated(path)?;
        // SAFETY: it is terminated.
        call(&|| unsafe { libc::unlink(path.as_ptr()) }).map(drop)
    }

    pub fn folder_of(file: &Path) -> &Path {
        let text = file.as_os_str().as_bytes();
        let end = text.iter().rposition(|&c| c == b'/').map_or(0, |slash| slash + 1);
        std::ffi::OsStr::from_bytes(&text[..end]).as_ref()
    }

    /// Makes `folder` and those above it, as far as it can. Creating a file in it tells why not.
    pub fn make_folder(folder: &Path) {
        let text = folder.as_os_str().as_bytes();
        for end in (1..=text.len()).filter(|&end| text.get(end).is_none_or(|&c| c == b'/')) {
            if let Ok(part) = terminated(std::ffi::OsStr::from_bytes(&text[..end]).as_ref()) {
                // SAFETY: it is terminated.
                unsafe { libc::mkdir(part.as_ptr(), 0o777) };
            }
        }
    }

    #[inline(never)]
    fn open_with(path: &Path, flags: c_int) -> io::Result<File> {
        let path = terminated(path)?;
        // SAFETY: it is terminated.
        let opened =
            call(&|| unsafe { libc::open(path.as_ptr(), flags | libc::O_CLOEXEC, 0o666) })?;
        // SAFETY: the descriptor is new, so nothing else owns it.
        Ok(unsafe { File::from_raw_fd(opened) })
    }

    #[inline(never)]
    fn terminated(path: &Path) -> io::Result<CString> {
        CString::new(path.as_os_str().as_bytes()).map_err(|_| io::ErrorKind::InvalidInput.into())
    }

    /// Tries again after a signal.
    #[inline(never)]
    fn call(attempt: &dyn Fn() -> c_int) -> io::Result<c_int> {
        loop {
            let (result, error) = (attempt(), io::Error::last_os_error());
            if result >= 0 {
                return Ok(result);
            } else if error.raw_os_error() != Some(libc::EINTR) {
                return Err(error);
            }
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub use std::fs::{remove_file as remove, rename};

    use super::{File, Path, io};

    pub fn open(path: &Path) -> io::Result<File> {
        File::open(path)
    }

    pub fn create(path: &Path) -> io::Result<File> {
        File::create(path)
    }

    pub fn folder_of(file: &Path) -> &Path {
        file.parent().unwrap_or(file)
    }

    pub fn make_folder(folder: &Path) {
        let _ = std::fs::create_dir_all(folder);
    }
}
