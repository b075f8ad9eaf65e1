//! Setting up a sound card through OSS, which is all that RetroFW has.
//!
//! Its driver, `jz4760_i2s.c`, has no `poll`, and gives each write a whole fragment however large
//! that is. So we ask for few fragments, write one piece to each, and count those that are free.

use core::ffi::{CStr, c_int};
use core::time::Duration;

use super::speaker::PIECE;
use super::sys::oss::{self, Room};
use crate::sound::RATE;
use crate::system::{self, Errno, File};

pub const NODE: &CStr = c"/dev/dsp";

/// 70 ms. That kernel's shortest sleep may take 20.
const FRAGMENTS: c_int = 6;
const PAUSE: Duration = Duration::from_millis(5);

/// Returns the frames in the card's buffer.
pub fn configure(file: &File) -> Result<u32, Errno> {
    oss::SET_FRAGMENTS.on(file, &mut (FRAGMENTS << 16 | (4 * PIECE).ilog2() as c_int))?;
    let settings =
        [(oss::SET_FORMAT, oss::S16_LE), (oss::SET_CHANNELS, 2), (oss::SET_RATE, RATE as c_int)];
    for (request, wanted) in settings {
        // A driver answers with the nearest value that it has.
        let mut value = wanted;
        request.on(file, &mut value)?;
        if value.abs_diff(wanted) > wanted as u32 / 100 {
            return Err(Errno(libc::EINVAL));
        }
    }
    let mut room = Room::default();
    oss::GET_ROOM.on(file, &mut room)?;
    Ok(room.fragments as u32 * (room.fragment_bytes as u32 / 4).min(PIECE as u32))
}

/// Waits for room for a piece, or for an error. False if neither comes in time.
pub fn wait(file: &File, milliseconds: u16) -> bool {
    let (start, mut room) = (system::steady_time(), Room::default());
    while oss::GET_ROOM.on(file, &mut room).is_ok() && room.free_fragments <= 0 {
        if system::steady_time().saturating_sub(start) >= Duration::from_millis(milliseconds.into())
        {
            return false;
        }
        system::sleep(PAUSE);
    }
    true
}
