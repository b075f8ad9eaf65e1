//! The requests of the console and of input devices.

use core::ffi::c_int;

use super::ioctl::requests;
use super::{Call, Setting};

requests! {
    KDSETMODE: Setting = 0x4B3A;
    KDGETMODE: Call<c_int> = 0x4B3B;
    KDGKBMODE: Call<c_int> = 0x4B44;
    KDSKBMODE: Setting = 0x4B45;
    TCFLSH: Setting = libc::TCFLSH;
    KEYS_DOWN: Call<[u8; 96]> = libc::_IOR::<[u8; 96]>(b'E' as u32, 0x18);
    KEYS_PRESENT: Call<[u8; 96]> = libc::_IOR::<[u8; 96]>(b'E' as u32, 0x21);
}
