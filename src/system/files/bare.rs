//! Files for a program with no `std`, such as one in C.

use core::ffi::CStr;

use super::Mode;
use crate::system::{self, Errno, Mapping, Result};

const LONGEST_PATH: usize = 1023;

#[derive(Clone)]
pub struct Path {
    /// Zeros follow the path.
    text: [u8; LONGEST_PATH + 1],
    /// Past the longest, the path cannot be used.
    length: usize,
}

impl Path {
    /// The path in an environment variable, unless that is unset or empty.
    #[inline(never)]
    pub fn from_variable(name: &CStr) -> Option<Self> {
        system::variable(name, |text| {
            let mut path = Self { text: [0; _], length: 0 };
            path.push(text);
            path
        })
    }

    /// This path with `parts` added to its text.
    #[inline(never)]
    pub fn extended(&self, parts: &[&str]) -> Self {
        let mut path = self.clone();
        parts.iter().for_each(|part| path.push(part.as_bytes()));
        path
    }

    #[inline(never)]
    fn push(&mut self, text: &[u8]) {
        self.text.iter_mut().skip(self.length).zip(text).for_each(|(to, from)| *to = *from);
        self.length = self.length.saturating_add(text.len());
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.text.get(..self.length).unwrap_or(&self.text)
    }

    #[inline(never)]
    fn terminated(&self) -> Result<&CStr> {
        system::until_zero(&self.text).ok_or(Errno(libc::ENAMETOOLONG))
    }
}

pub struct File(system::File);

impl File {
    #[inline(never)]
    pub fn open(path: &Path, mode: Mode) -> Result<Self> {
        system::File::open(path.terminated()?, mode.into()).map(Self)
    }

    pub fn read(&self, bytes: &mut [u8]) -> Result<usize> {
        self.0.read(bytes)
    }

    pub fn write_all(&self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes)
    }

    /// Whether it holds any bytes. A pipe or a terminal holds none.
    pub fn has_content(&self) -> bool {
        self.0.seek(libc::SEEK_END).is_ok_and(|length| length > 0)
    }

    pub fn rewind(&self) -> Result<()> {
        self.0.seek(libc::SEEK_SET).map(drop)
    }

    pub fn sync(&self) -> Result<()> {
        self.0.sync()
    }
}

pub struct Bytes {
    memory: Mapping,
    length: usize,
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.memory.as_ref().get(..self.length).unwrap_or_default()
    }
}

/// The file's bytes, up to one past `limit`: a device may never end.
pub fn read(path: &Path, limit: usize) -> Result<Bytes> {
    let (file, mut length) = (File::open(path, Mode::Read)?, 0);
    let mut memory = Mapping::private(64 << 10)?;
    loop {
        if length == memory.as_ref().len() && length <= limit {
            let mut larger = Mapping::private(length.saturating_mul(4).min(limit + 1))?;
            if let Some(start) = larger.as_mut().get_mut(..length) {
                start.copy_from_slice(memory.as_ref());
            }
            memory = larger;
        }
        match file.read(memory.as_mut().get_mut(length..).unwrap_or_default())? {
            0 => return Ok(Bytes { memory, length }),
            count => length += count,
        }
    }
}

pub const NO_DATA_FOLDER: &str = "saves need HOME to be set";

/// Where the program `name` keeps what it stores.
pub fn data_folder(name: &str) -> Option<Path> {
    Some(Path::from_variable(c"HOME")?.extended(&["/.local/share/", name]))
}

pub fn sync_folder(folder: &Path) -> Result<()> {
    File::open(folder, Mode::Read)?.sync()
}

/// Makes `folder` and those above it, as far as it can. Creating a file in it tells why not.
pub fn make_folder(folder: &Path) {
    system::make_each_folder(&mut folder.clone().text);
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    system::rename(from.terminated()?, to.terminated()?)
}

pub fn remove(path: &Path) {
    let _ = path.terminated().map(system::remove);
}
