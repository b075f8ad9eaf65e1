//! Setting up a sound card through ALSA's ioctls: a static program has no `libasound`.

mod abi;

use core::ffi::{CStr, c_ulong};

use self::abi::{Hardware, Software};
use super::speaker::PIECE;
use crate::sound::RATE;
use crate::system::{Errno, File};

pub const NODE: &CStr = c"/dev/snd/pcmC0D0p";

/// The most frames that wait in the card: 58 ms. A card that cannot do that gets the second.
const BUFFERS: [u32; 2] = [1280, 8192];

/// Returns the frames in the card's buffer.
pub fn configure(file: &File) -> Result<u32, Errno> {
    configure_within(file, BUFFERS[0]).or_else(|_| configure_within(file, BUFFERS[1]))
}

/// Readies the card to play: at first, and after an underrun or a suspend.
pub fn prepare(file: &File) -> Result<(), Errno> {
    abi::PREPARE.set(file, 0)
}

fn configure_within(file: &File, most_frames: u32) -> Result<u32, Errno> {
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
    prepare(file).map(|()| frames)
}
