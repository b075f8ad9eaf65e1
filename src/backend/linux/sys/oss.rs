//! The requests of `linux/soundcard.h`.

use core::ffi::c_int;

use libc::{_IOR, _IOWR};

use super::Call;
use super::ioctl::requests;

pub const S16_LE: c_int = 0x10;

/// `audio_buf_info`.
#[derive(Default)]
#[repr(C)]
pub struct Room {
    pub free_fragments: c_int,
    pub fragments: c_int,
    pub fragment_bytes: c_int,
    free_bytes: c_int,
}

requests! {
    SET_RATE: Call<c_int> = _IOWR::<c_int>(b'P' as u32, 2);
    SET_FORMAT: Call<c_int> = _IOWR::<c_int>(b'P' as u32, 5);
    SET_CHANNELS: Call<c_int> = _IOWR::<c_int>(b'P' as u32, 6);
    SET_FRAGMENTS: Call<c_int> = _IOWR::<c_int>(b'P' as u32, 10);
    GET_ROOM: Call<Room> = _IOR::<Room>(b'P' as u32, 12);
}
