//! The mixer's frames as a WAV file: 16-bit stereo at [`RATE`].

use crate::backend::Error;
use crate::runtime::Output;
use crate::sound::{Frame, RATE};
use crate::system::files::Path;

const HEADER_BYTES: u32 = 64;
/// The most bytes of frames that the format can count: 13 hours.
const MOST_BYTES: u32 = (u32::MAX - HEADER_BYTES) & !3;

/// A chunk that players skip and editors drop, so that a file which has it is as we wrote it. The
/// last byte is its version.
const MARK: &[u8; 20] = b"JUNK\x0c\0\0\0Pocketblit\0\x01";
const MARK_START: usize = 36;

/// The header for `length` bytes of frames.
#[inline(never)]
pub fn header(length: u32) -> [u8; HEADER_BYTES as usize] {
    let text = |text: &[u8; 4]| u32::from_le_bytes(*text);
    let (pcm_in_stereo, frame_bytes_and_bits) = (1 | 2 << 16, 4 | 16 << 16);
    #[rustfmt::skip]
    let words = [
        text(b"RIFF"), HEADER_BYTES - 8 + length, text(b"WAVE"),
        text(b"fmt "), 16, pcm_in_stereo, RATE, 4 * RATE, frame_bytes_and_bits,
        0, 0, 0, 0, 0,
        text(b"data"), length,
    ];
    let mut header: [u8; HEADER_BYTES as usize] = bytemuck::cast(words);
    header[MARK_START..][..MARK.len()].copy_from_slice(MARK);
    header
}

/// Whether a file that starts with these bytes is a WAV that we wrote.
fn is_our_wav(start: &[u8]) -> bool {
    start.get(MARK_START..).is_some_and(|rest| rest.starts_with(MARK))
}

/// The bytes of frames in a file that had `length` of them, and gains `frames`.
pub fn longer(length: u32, frames: &[Frame]) -> Option<u32> {
    length.checked_add(size_of_val(frames).try_into().ok()?).filter(|&sum| sum <= MOST_BYTES)
}

/// What `POCKETBLIT_WAV` names.
pub(super) struct WavFile {
    file: Output,
    length: u32,
}

impl WavFile {
    /// Until it is finished the header claims the most, so that a pipe's reader takes all there is.
    pub fn create(place: &mut Option<Self>, path: &Path) -> Result<(), Error> {
        let wav = place.insert(Self { file: Output::create(path, is_our_wav)?, length: 0 });
        wav.file.write(&header(MOST_BYTES))
    }

    pub fn write(&mut self, frames: &[Frame]) -> Result<(), Error> {
        let full = || Error::new("a WAV file holds at most 13 hours");
        self.length = longer(self.length, frames).ok_or_else(full)?;
        self.file.write(bytemuck::cast_slice(frames))
    }

    pub fn finish(&self) -> Result<(), Error> {
        self.file.rewrite_start(&header(self.length))
    }
}
