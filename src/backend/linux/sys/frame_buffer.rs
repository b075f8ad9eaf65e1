//! The requests of `linux/fb.h`.

use core::ffi::c_ulong;
use core::ptr;

use super::ioctl::requests;
use super::{Call, File, Result, Setting};

requests! {
    GET_MODE: Call<VariableInfo> = 0x4600;
    PUT_MODE: Call<VariableInfo> = 0x4601;
    GET_FIXED_INFO: Call<FixedInfo> = 0x4602;
    PAN: Call<VariableInfo> = 0x4606;
    BLANK: Setting = 0x4611;
    WAIT_FOR_VSYNC: Call<u32> = libc::_IOW::<u32>(b'F' as u32, 0x20);
}
const FBIOGETCMAP: u32 = 0x4604;
const FBIOPUTCMAP: u32 = 0x4605;

/// `fb_var_screeninfo`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct VariableInfo {
    pub size: [u32; 2],
    pub virtual_size: [u32; 2],
    pub offset: [u32; 2],
    pub bits_per_pixel: u32,
    grayscale: u32,
    /// The offset, length and bit order of red, green, blue and alpha.
    pub channels: [[u32; 3]; 4],
    nonstandard: u32,
    pub activate: u32,
    timings: [u32; 18],
}

/// `fb_fix_screeninfo`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct FixedInfo {
    name: [u8; 16],
    pub memory_start: c_ulong,
    pub memory_length: u32,
    pub kind: u32,
    kind_detail: u32,
    pub visual: u32,
    pub pan_step: [u16; 2],
    wrap_step: u16,
    pub line_length: u32,
    registers_start: c_ulong,
    registers_length: u32,
    accelerator: u32,
    capabilities: [u16; 3],
}

/// Red, green and blue levels for each index.
pub type ColorMap = [[u16; 256]; 3];

pub fn get_color_map(file: &File, map: &mut ColorMap) -> Result<()> {
    color_map_call(file, FBIOGETCMAP, map)
}

pub fn put_color_map(file: &File, map: &mut ColorMap) -> Result<()> {
    color_map_call(file, FBIOPUTCMAP, map)
}

fn color_map_call(file: &File, number: u32, [red, green, blue]: &mut ColorMap) -> Result<()> {
    /// `fb_cmap`: the first index, the count, three channels, and alpha.
    #[repr(C)]
    struct Raw(u32, u32, [*mut u16; 3], *mut u16);
    let channels = [red.as_mut_ptr(), green.as_mut_ptr(), blue.as_mut_ptr()];
    let mut raw = Raw(0, 256, channels, ptr::null_mut());
    // SAFETY: each channel has the 256 entries that `raw` declares, and alpha may be null.
    unsafe { file.ioctl(number, (&raw mut raw).cast()) }
}
