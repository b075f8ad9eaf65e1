//! Writing a replay.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::vec::Vec;

use tinyvec::ArrayVec;

use crate::device::replay::{MAGIC, VERSION, kind};
use crate::platform::about;

/// Appends each event to the file in one write, so that a crash leaves a replay of itself.
#[derive(Debug)]
pub(super) struct Recorder {
    file: File,
    path: PathBuf,
}

impl Recorder {
    pub fn create(path: &Path, seed: u64, rate: u16) -> io::Result<Self> {
        let file =
            crate::files::disk::create(path).map_err(|error| about(&path.display(), error))?;
        let recorder = Self { file, path: path.into() };
        let mut header = [VERSION; 15];
        header[..4].copy_from_slice(&MAGIC);
        header[5..7].copy_from_slice(&rate.to_le_bytes());
        header[7..].copy_from_slice(&seed.to_le_bytes());
        recorder.write(&header)?;
        Ok(recorder)
    }

    /// Writes an event that comes `delay` ticks after the last.
    pub fn event(&self, delay: u32, kind: u32, value: u32) -> io::Result<()> {
        self.write(&numbers(&[delay, value << 2 | kind]))
    }

    pub fn save(&self, name: &str, bytes: Option<&[u8]>) -> io::Result<()> {
        let head = numbers(&[0, (name.len() as u32) << 2 | kind::SAVE]);
        let length = numbers(&[bytes.map_or(0, |bytes| bytes.len() as u32 + 1)]);
        let event: Vec<u8> = [&head, name.as_bytes(), &length, bytes.unwrap_or_default()].concat();
        self.write(&event)
    }

    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.file).write_all(bytes).map_err(|error| about(&self.path.display(), error))
    }
}

/// One or two numbers in unsigned LEB128.
fn numbers(numbers: &[u32]) -> ArrayVec<[u8; 10]> {
    let mut bytes = ArrayVec::new();
    for &(mut number) in numbers {
        while number >= 0x80 {
            bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        bytes.push(number as u8);
    }
    bytes
}
