//! The parts of the kernel's `sound/asound.h` that playback needs.
#![allow(unsafe_code)]

use core::ffi::c_ulong;

use crate::backend::linux::sys::{Call, Setting};

const GROUP: u32 = b'A' as u32;

// SAFETY: each number is paired with its argument, and neither structure holds a pointer.
pub const SET_HARDWARE: Call<Hardware> =
    unsafe { Call::new(libc::_IOWR::<Hardware>(GROUP, 0x11) as u32) };
// SAFETY: as above.
pub const SET_SOFTWARE: Call<Software> =
    unsafe { Call::new(libc::_IOWR::<Software>(GROUP, 0x13) as u32) };
// SAFETY: it takes no argument.
pub const PREPARE: Setting = unsafe { Setting::new(libc::_IO(GROUP, 0x40) as u32) };

/// Indices in [`Hardware::masks`], and the bits that we want of them.
pub const ACCESS: usize = 0;
pub const FORMAT: usize = 1;
pub const WRITES_INTERLEAVED: u32 = 1 << 3;
pub const S16_LE: u32 = 1 << 2;

/// Indices in [`Hardware::intervals`].
pub const CHANNELS: usize = 2;
pub const RATE: usize = 3;
pub const PERIOD_FRAMES: usize = 5;
pub const BUFFER_FRAMES: usize = 9;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Interval {
    pub min: u32,
    pub max: u32,
    flags: u32,
}

/// `snd_pcm_hw_params`. The kernel picks the shortest period and the longest buffer that it allows.
#[repr(C)]
pub struct Hardware {
    flags: u32,
    pub masks: [[u32; 8]; 8],
    pub intervals: [Interval; 21],
    requested: u32,
    results: [u32; 5],
    fifo_size: c_ulong,
    reserved: [u8; 64],
}

impl Hardware {
    pub fn anything() -> Self {
        Self {
            flags: 0,
            masks: [[u32::MAX; 8]; 8],
            intervals: [Interval { min: 0, max: u32::MAX, flags: 0 }; 21],
            requested: u32::MAX,
            results: [0; 5],
            fifo_size: 0,
            reserved: [0; 64],
        }
    }

    pub fn limit(&mut self, which: usize, min: u32, max: u32) {
        self.intervals[which] = Interval { min, max, flags: 0 };
    }
}

/// `snd_pcm_sw_params`.
#[repr(C)]
#[derive(Default)]
pub struct Software {
    pub timestamps: u32,
    pub period_step: u32,
    pub sleep_min: u32,
    pub room_to_wake: c_ulong,
    pub transfer_align: c_ulong,
    pub start_threshold: c_ulong,
    pub stop_threshold: c_ulong,
    pub silence_threshold: c_ulong,
    pub silence_size: c_ulong,
    pub boundary: c_ulong,
    pub reserved: [u32; 16],
}

const WORD: usize = size_of::<c_ulong>();
const _: () = assert!(size_of::<Hardware>() == 600 + WORD);
const _: () = assert!(size_of::<Software>() == 72 + 8 * WORD);
