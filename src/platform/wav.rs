use std::io::{self, Seek, Write};

use crate::runtime::sound::wav::{header, longer};
use crate::sound::Frame;

/// Writes a WAV file of 16-bit stereo at [`RATE`](crate::sound::RATE).
#[derive(Debug)]
pub struct WavWriter<W> {
    out: W,
    length: u32,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Starts a file at the beginning of `out`.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(&header(0)).map(|()| Self { out, length: 0 })
    }

    /// Adds frames, up to the format's limit of 13 hours.
    pub fn write(&mut self, frames: &[Frame]) -> io::Result<()> {
        self.length = longer(self.length, frames).ok_or(io::ErrorKind::FileTooLarge)?;
        self.out.write_all(bytemuck::cast_slice(frames))
    }

    /// Puts the length in the header.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.rewind()?;
        self.out.write_all(&header(self.length)).map(|()| self.out)
    }
}
