//! Files through `std::fs`.

use core::ffi::CStr;
use std::fs;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use super::Mode;
use crate::system::{Errno, Result};

#[derive(Clone, Debug)]
pub struct Path(pub PathBuf);

impl Path {
    /// The path in an environment variable, unless that is unset or empty.
    pub fn from_variable(name: &CStr) -> Option<Self> {
        let text = std::env::var_os(name.to_str().ok()?)?;
        (!text.is_empty()).then(|| Self(text.into()))
    }

    /// This path with `parts` added to its text.
    #[inline(never)]
    pub fn extended(&self, parts: &[&str]) -> Self {
        let mut text = self.0.as_os_str().to_os_string();
        parts.iter().for_each(|part| text.push(part));
        Self(text.into())
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_os_str().as_encoded_bytes()
    }
}

pub struct File(fs::File);

impl File {
    pub fn open(path: &Path, mode: Mode) -> Result<Self> {
        crate::system::open(&path.0, mode).map(Self)
    }

    pub fn read(&self, bytes: &mut [u8]) -> Result<usize> {
        Ok((&self.0).read(bytes)?)
    }

    pub fn write_all(&self, bytes: &[u8]) -> Result<()> {
        Ok((&self.0).write_all(bytes)?)
    }

    /// Whether it holds any bytes. A pipe or a terminal holds none.
    pub fn has_content(&self) -> bool {
        (&self.0).seek(SeekFrom::End(0)).is_ok_and(|length| length > 0)
    }

    pub fn rewind(&self) -> Result<()> {
        Ok((&self.0).rewind()?)
    }

    pub fn sync(&self) -> Result<()> {
        Ok(self.0.sync_all()?)
    }
}

pub type Bytes = std::vec::Vec<u8>;

/// The file's bytes, up to one past `limit`: a device may never end.
pub fn read(path: &Path, limit: usize) -> Result<Bytes> {
    // `read_to_end` would take 2 KB more of every game.
    let (file, mut bytes, mut part) = (File::open(path, Mode::Read)?, Bytes::new(), [0; 4096]);
    loop {
        let wanted = part.len().min(limit + 1 - bytes.len());
        let count = file.read(&mut part[..wanted])?;
        if count == 0 {
            return Ok(bytes);
        }
        bytes.try_reserve(count).map_err(|_| Errno::NO_MEMORY)?;
        bytes.extend(part.iter().take(count));
    }
}

pub const NO_DATA_FOLDER: &str =
    if cfg!(windows) { "saves need APPDATA to be set" } else { "saves need HOME to be set" };

/// Where the program `name` keeps what it stores.
pub fn data_folder(name: &str) -> Option<Path> {
    if cfg!(windows) {
        return Some(Path::from_variable(c"APPDATA")?.extended(&["\\", name]));
    }
    let home = Path::from_variable(c"HOME")?;
    let as_on_linux = home.extended(&["/.local/share/", name]);
    // Earlier releases used Linux's folder on macOS too, so a player's saves may be there.
    if cfg!(target_os = "macos") && !as_on_linux.0.exists() {
        return Some(home.extended(&["/Library/Application Support/", name]));
    }
    Some(as_on_linux)
}

/// Windows cannot open a folder as a file. There, syncing the renamed file is all that can be done.
pub fn sync_folder(folder: &Path) -> Result<()> {
    if cfg!(windows) { Ok(()) } else { File::open(folder, Mode::Read)?.sync() }
}

/// Makes `folder` and those above it, as far as it can. Creating a file in it tells why not.
pub fn make_folder(folder: &Path) {
    crate::system::make_folders(&folder.0);
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    crate::system::rename_path(&from.0, &to.0)
}

pub fn remove(path: &Path) {
    let _ = crate::system::remove_path(&path.0);
}
