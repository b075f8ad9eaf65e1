//! Playing on the sound card, through ALSA or OSS as the handheld has.

use core::ffi::CStr;
use core::fmt;

use super::{alsa, oss};
use crate::backend::Error;
use crate::backend::options::built_for::{HAS_ONLY_RIGHT, HAS_OSS};
use crate::sound::Frame;
use crate::system::{Access, Errno, File};

/// Frames mixed at a time: 11.6 ms.
pub(super) const PIECE: usize = 256;

const NODE: &CStr = if HAS_OSS { oss::NODE } else { alsa::NODE };
/// Opened for reading too, OSS would record.
const ACCESS: Access = if HAS_OSS { Access::WriteOnlyDevice } else { Access::WriteDevice };

/// Why there is no sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpeakerError(&'static str, Errno);

impl fmt::Display for SpeakerError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(*self).fmt(out)
    }
}

impl core::error::Error for SpeakerError {}

impl From<SpeakerError> for Error {
    fn from(SpeakerError(what, cause): SpeakerError) -> Self {
        let mut error = Self::new("");
        error.add_bytes(NODE.to_bytes()).add(": ").add(what).add(": ").add_cause(&cause.into());
        error
    }
}

/// The first sound card, playing 16-bit stereo at [`RATE`](crate::sound::RATE). It needs no thread and no allocator.
pub struct Speaker {
    file: File,
    piece: [Frame; PIECE],
    /// The bytes of `piece` that the card has taken.
    written: usize,
    buffer_frames: u32,
}

impl Speaker {
    /// Opens the card. On an RG99 the codec takes up to 0.8 s to wake.
    pub fn open() -> Result<Self, SpeakerError> {
        let file = File::open(NODE, ACCESS).map_err(|errno| {
            let cause = match errno.0 {
                libc::EBUSY | libc::EAGAIN => "another program has the sound card",
                libc::ENOENT | libc::ENODEV => "there is no sound card",
                _ => "cannot open the sound card",
            };
            SpeakerError(cause, errno)
        })?;
        let buffer_frames = if HAS_OSS { oss::configure(&file) } else { alsa::configure(&file) }
            .map_err(|errno| SpeakerError("it refuses 16-bit stereo at 22,050 Hz", errno))?;
        Ok(Self { file, piece: [[0; 2]; PIECE], written: 4 * PIECE, buffer_frames })
    }

    /// Waits up to `milliseconds` for the card to have room, then fills that from `mix`.
    ///
    /// Call it at least every 40 ms. After an underrun or a suspend, it goes on with the next frame
    /// that `mix` made.
    pub fn feed(
        &mut self,
        mut milliseconds: u16,
        mix: &mut dyn FnMut(&mut [Frame]),
    ) -> Result<(), SpeakerError> {
        // The bound lets the caller go on even if mixing is slower than playing.
        for _ in 0..self.buffer_frames as usize / PIECE + 2 {
            let (file, time) = (&self.file, core::mem::take(&mut milliseconds));
            if !if HAS_OSS { oss::wait(file, time) } else { file.wait(libc::POLLOUT, time) } {
                break;
            }
            if self.written >= 4 * PIECE {
                mix(&mut self.piece);
                if HAS_ONLY_RIGHT {
                    self.piece.iter_mut().for_each(|it| *it = [0, it[0].midpoint(it[1])]);
                }
                self.written = 0;
            }
            self.write().map_err(|errno| SpeakerError("the sound card has stopped", errno))?;
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), Errno> {
        let bytes = bytemuck::bytes_of(&self.piece).get(self.written..).unwrap_or_default();
        match self.file.write(bytes) {
            Ok(length) => self.written += length,
            Err(Errno(libc::EAGAIN | libc::EINTR)) => {}
            Err(Errno(libc::EPIPE | libc::ESTRPIPE)) if !HAS_OSS => alsa::prepare(&self.file)?,
            Err(other) => return Err(other),
        }
        Ok(())
    }
}
