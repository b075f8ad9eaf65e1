//! Writing a replay.

use super::recording::{MAGIC, VERSION, kind};
use crate::backend::Error;
use crate::runtime::Output;
use crate::system::Lock;
use crate::system::files::Path;

/// Appends each event to the file at once, so that a crash leaves a replay of itself. Any thread
/// may read a save, so the file is locked for each event.
pub struct Recorder(Lock<Output>);

impl Recorder {
    /// [`Self::start`] comes next.
    pub fn create(path: &Path) -> Result<Self, Error> {
        let is_recording = |start: &[u8]| matches!(start, [b'P', b'B', b'R', b'P', VERSION, ..]);
        Output::create(path, is_recording).map(|file| Self(Lock::new(file)))
    }

    pub fn start(&self, seed: u64, rate: u16) -> Result<(), Error> {
        let ([a, b, c, d], [low, high]) = (MAGIC, rate.to_le_bytes());
        let mut header = [a, b, c, d, VERSION, low, high, 0, 0, 0, 0, 0, 0, 0, 0];
        header[7..].copy_from_slice(&seed.to_le_bytes());
        self.0.with(|file| file.write(&header))
    }

    /// Writes an event that comes `delay` ticks after the last.
    pub fn event(&self, delay: u32, kind: u32, value: u32) -> Result<(), Error> {
        self.0.with(|file| file.write(&numbers(&[delay, value << 2 | kind])))
    }

    pub fn save(&self, name: &str, bytes: Option<&[u8]>) -> Result<(), Error> {
        let head = numbers(&[0, (name.len() as u32) << 2 | kind::SAVE]);
        let length = numbers(&[bytes.map_or(0, |bytes| bytes.len() as u32 + 1)]);
        let parts = [&head, name.as_bytes(), &length, bytes.unwrap_or_default()];
        self.0.with(|file| parts.iter().try_for_each(|part| file.write(part)))
    }
}

/// One or two numbers in unsigned LEB128.
fn numbers(numbers: &[u32]) -> heapless::Vec<u8, 10> {
    let mut bytes = heapless::Vec::new();
    for &(mut number) in numbers {
        while number >= 0x80 {
            let _ = bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        let _ = bytes.push(number as u8);
    }
    bytes
}
