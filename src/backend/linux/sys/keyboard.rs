//! The requests of the console and of input devices.

use core::ffi::c_int;

use super::ioctl::requests;
use super::{Call, Setting};

/// The kernel's `input_absinfo`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Axis {
    pub value: i32,
    pub minimum: i32,
    pub maximum: i32,
    pub noise_and_resolution: [i32; 3],
}

requests! {
    KDSETMODE: Setting = 0x4B3A;
    KDGETMODE: Call<c_int> = 0x4B3B;
    KDGKBMODE: Call<c_int> = 0x4B44;
    KDSKBMODE: Setting = 0x4B45;
    TCFLSH: Setting = libc::TCFLSH;
    KEYS_DOWN: Call<[u8; 96]> = libc::_IOR::<[u8; 96]>(b'E' as u32, 0x18);
    KEYS_PRESENT: Call<[u8; 96]> = libc::_IOR::<[u8; 96]>(b'E' as u32, 0x21);
    PROPERTIES: Call<u32> = libc::_IOR::<u32>(b'E' as u32, 0x09);
    AXIS_X: Call<Axis> = libc::_IOR::<Axis>(b'E' as u32, 0x40);
    AXIS_Y: Call<Axis> = libc::_IOR::<Axis>(b'E' as u32, 0x41);
}
