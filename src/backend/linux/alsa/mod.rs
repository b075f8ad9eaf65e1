//! The sound card, through ALSA's ioctls: a static program has no `libasound`.

mod abi;

use core::ffi::c_ulong;
use core::fmt;

use self::abi::{Hardware, Software};
use crate::backend::Error;
use crate::sound::{Frame, RATE};
use crate::system::{Access, Errno, File};

/// Frames mixed at a time: 11.6 ms.
const PIECE: usize = 256;
/// The most frames that wait in the card: 58 ms. A card that cannot do that gets the second.
const BUFFERS: [u32; 2] = [1280, 8192];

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
        let mut error = Self::new("/dev/snd/pcmC0D0p: ");
        error.add(what).add(": ").add_cause(&cause.into());
        error
    }
}

/// The first sound card, playing 16-bit stereo at [`RATE`]. It needs no thread and no allocator.
pub struct Speaker {
    file: File,
    piece: [Frame; PIECE],
    /// The bytes of `piece` that the card has taken.
    written: usize,
    buffer_frames: u32,
    /// The FunKey S's speaker is wired to the right channel alone.
    only_right: bool,
}

impl Speaker {
    /// Opens the card. On an RG99 the codec takes up to 0.8 s to wake.
    pub fn open() -> Result<Self, SpeakerError> {
        let file = File::open(c"/dev/snd/pcmC0D0p", Access::WriteDevice).map_err(|errno| {
            let cause = match errno.0 {
                libc::EBUSY | libc::EAGAIN => "another program has the sound card",
                libc::ENOENT | libc::ENODEV => "there is no sound card",
                _ => "cannot open the sound card",
            };
            SpeakerError(cause, errno)
        })?;
        let buffer_frames = configure(&file, BUFFERS[0])
            .or_else(|_| configure(&file, BUFFERS[1]))
            .map_err(|errno| SpeakerError("it refuses 16-bit stereo at 22,050 Hz", errno))?;
        let only_right = File::open(c"/etc/fkgpiod.conf", Access::Read).is_ok();
        Ok(Self { file, piece: [[0; 2]; PIECE], written: 4 * PIECE, buffer_frames, only_right })
    }

    /// The most frames that lie between `mix` and the card's output.
    pub fn latency_frames(&self) -> u32 {
        self.buffer_frames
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
            if !self.file.wait(libc::POLLOUT, core::mem::take(&mut milliseconds)) {
                break;
            }
            if self.written >= 4 * PIECE {
                mix(&mut self.piece);
                if self.only_right {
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
            Err(Errno(libc::EPIPE | libc::ESTRPIPE)) => abi::PREPARE.set(&self.file, 0)?,
            Err(other) => return Err(other),
        }
        Ok(())
    }
}

/// Returns the frames in the card's buffer.
fn configure(file: &File, most_frames: u32) -> Result<u32, Errno> {
    let mut hardware = Hardware::anything();
    hardware.masks[abi::ACCESS] = [abi::WRITES_INTERLEAVED, 0, 0, 0, 0, 0, 0, 0];
    hardware.masks[abi::FORMAT] = [abi::S16_LE, 0, 0, 0, 0, 0, 0, 0];
    hardware.limit(abi::CHANNELS, 2, 2);
    hardware.limit(abi::RATE, RATE, RATE);
    hardware.limit(abi::PERIOD_FRAMES, PIECE as u32, most_frames / 2);
    hardware.limit(abi::BUFFER_FRAMES, 2 * PIECE as u32, most_frames);
    abi::SET_HARDWARE.on(file, &mut hardware)?;
    let frames = hardware.intervals[abi::BUFFER_FRAMES].min;
    let mut software = Software {
        period_step: 1,
        room_to_wake: PIECE as c_ulong,
        start_threshold: (frames - frames % PIECE as u32) as _,
        stop_threshold: frames as _,
        // What has been played is cleared, so that an underrun repeats nothing.
        silence_size: c_ulong::MAX,
        ..Software::default()
    };
    abi::SET_SOFTWARE.on(file, &mut software)?;
    abi::PREPARE.set(file, 0).map(|()| frames)
}
