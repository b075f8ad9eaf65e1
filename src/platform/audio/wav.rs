//! The mixer's frames as a WAV file.

use std::io::{self, Seek, Write};

use crate::sound::{Frame, RATE};

/// Writes 16-bit stereo at [`RATE`].
#[derive(Debug)]
pub struct WavWriter<W> {
    out: W,
    data_bytes: u32,
}

impl<W: Write + Seek> WavWriter<W> {
    /// Starts a file at the beginning of `out`.
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = Self { out, data_bytes: 0 };
        writer.write_header().map(|()| writer)
    }

    /// Adds frames, up to the format's limit of 13 hours.
    pub fn write(&mut self, frames: &[Frame]) -> io::Result<()> {
        let bytes: &[u8] = bytemuck::cast_slice(frames);
        let total = u32::try_from(u64::from(self.data_bytes) + bytes.len() as u64 + 36);
        self.data_bytes = total.map_err(|_| io::ErrorKind::FileTooLarge)? - 36;
        self.out.write_all(bytes)
    }

    /// Puts the length in the header.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.rewind()?;
        self.write_header().map(|()| self.out)
    }

    fn write_header(&mut self) -> io::Result<()> {
        let (text, length) = (|text: &[u8; 4]| u32::from_le_bytes(*text), self.data_bytes);
        let (pcm_in_stereo, frame_bytes_and_bits) = (1 | 2 << 16, 4 | 16 << 16);
        #[rustfmt::skip]
        let words = [
            text(b"RIFF"), 36 + length, text(b"WAVE"),
            text(b"fmt "), 16, pcm_in_stereo, RATE, 4 * RATE, frame_bytes_and_bits,
            text(b"data"), length,
        ];
        self.out.write_all(bytemuck::bytes_of(&words))
    }
}
