//! The frame buffer of older kernels, in the depth that it already has.

use core::ffi::CStr;
use core::time::Duration;

use super::sys::frame_buffer::{self as fb, ColorMap, FixedInfo, VariableInfo};
use crate::Size;
use crate::backend::display::{Channel, Display, Format, Levels, Page, Shape};
use crate::backend::error::Cause;
use crate::system::{self, Access, File, Mapping};

pub const NODE: &CStr = c"/dev/fb0";

const PACKED_PIXELS: u32 = 0;
const TRUE_COLOR: u32 = 2;
const PSEUDO_COLOR: u32 = 3;
const ACTIVATE_NOW: u32 = 0;
const UNBLANK: i32 = 0;
/// A pan that follows another takes a whole refresh if the driver waits, and else next to nothing.
const SHORTEST_REFRESH: Duration = Duration::from_millis(6);

pub struct FrameBuffer {
    memory: Mapping,
    file: File,
    info: VariableInfo,
    shape: Shape,
    /// Where the first page starts in `memory`.
    start: usize,
    can_pan: bool,
    /// Whether frames wait for the blank, and panning does not do that for them.
    awaits_blank: bool,
}

impl FrameBuffer {
    pub fn open(file: File, vsync: bool) -> Result<Self, Cause> {
        let (mut info, mut fixed) = (VariableInfo::default(), FixedInfo::default());
        fb::GET_MODE.on(&file, &mut info)?;
        let _ = fb::BLANK.set(&file, UNBLANK);

        // A driver that cannot give a second page refuses this, or leaves it at one.
        (info.offset, info.activate) = ([0, 0], ACTIVATE_NOW);
        info.virtual_size[1] = info.virtual_size[1].max(2 * info.size[1]);
        let _ = fb::PUT_MODE.on(&file, &mut info);
        fb::GET_MODE.on(&file, &mut info)?;
        fb::GET_FIXED_INFO.on(&file, &mut fixed)?;

        let size = Size::new(info.size[0] as u16, info.size[1] as u16);
        let shape = Shape { size, format: format(&info, &fixed)?, pitch: fixed.line_length as _ };
        info.offset = [0, info.size[1]];
        let can_pan = info.virtual_size[1] >= 2 * info.size[1]
            && fixed.memory_length as usize >= 2 * shape.length()
            && fb::PAN.on(&file, &mut info).is_ok();
        info.offset = [0, 0];
        // Ingenic's drivers and DRM's wait for the blank in a pan. Most others return at once.
        let before = system::steady_time();
        let _ = fb::PAN.on(&file, &mut info);
        let pan_waits = can_pan && system::steady_time().saturating_sub(before) >= SHORTEST_REFRESH;

        let start = fixed.memory_start as usize & (system::page_size() - 1);
        let mut memory = Mapping::of(&file, 0, start + (shape.length() << u8::from(can_pan)))?;
        memory.as_mut().get_mut(start..).unwrap_or_default().fill(0);
        let (bits, pages) = (info.bits_per_pixel, if can_pan { "two pages" } else { "one page" });
        log::info!("fbdev: {size}, {bits} bits a pixel, {pages}");
        Ok(Self { memory, file, info, shape, start, can_pan, awaits_blank: vsync && !pan_waits })
    }

    /// Not every driver offers it.
    fn await_blank(&self) {
        if self.awaits_blank {
            let _ = fb::WAIT_FOR_VSYNC.on(&self.file, &mut 0);
        }
    }

    fn draws_on_second_page(&self) -> bool {
        self.can_pan && self.info.offset[1] == 0
    }
}

impl Display for FrameBuffer {
    fn begin(&mut self) -> Result<Page, Cause> {
        if !self.can_pan {
            // Starting at the blank hides most tearing.
            self.await_blank();
        }
        Ok(Page { shape: self.shape, id: self.draws_on_second_page().into() })
    }

    fn draw(&mut self, paint: &mut dyn FnMut(&mut [u8])) {
        let start = self.start + if self.draws_on_second_page() { self.shape.length() } else { 0 };
        paint(self.memory.as_mut().get_mut(start..).unwrap_or_default());
    }

    fn show(&mut self, colors: Option<&Levels>) -> Result<bool, Cause> {
        if self.can_pan {
            self.info.offset[1] = if self.draws_on_second_page() { self.info.size[1] } else { 0 };
            // It fails while the system has blanked the screen, which is no reason to stop.
            let _ = fb::PAN.on(&self.file, &mut self.info);
            // Until the blank, the page that is drawn next is still on the screen.
            self.await_blank();
        }
        if let Some(colors) = colors {
            let mut map: ColorMap = [[0; 256]; 3];
            for (index, color) in (0..256).zip(colors) {
                [map[0][index], map[1][index], map[2][index], _] = *color;
            }
            fb::put_color_map(&self.file, &mut map)?;
        }
        Ok(true)
    }
}

/// The mode, the page and the colours that the frame buffer had.
pub struct SavedMode {
    info: VariableInfo,
    colors: ColorMap,
    has_colors: bool,
}

impl SavedMode {
    pub fn read() -> Option<Self> {
        let file = File::open(NODE, Access::WriteDevice).ok()?;
        let (mut info, mut colors) = (VariableInfo::default(), [[0; 256]; 3]);
        fb::GET_MODE.on(&file, &mut info).ok()?;
        info.activate = ACTIVATE_NOW;
        let has_colors = info.bits_per_pixel == 8 && fb::get_color_map(&file, &mut colors).is_ok();
        Some(Self { info, colors, has_colors })
    }

    pub fn restore(&self) {
        let Ok(file) = File::open(NODE, Access::WriteDevice) else { return };
        let mut info = self.info;
        let _ = fb::PUT_MODE.on(&file, &mut info);
        let _ = fb::PAN.on(&file, &mut info);
        if self.has_colors {
            let _ = fb::put_color_map(&file, &mut { self.colors });
        }
    }
}

fn format(info: &VariableInfo, fixed: &FixedInfo) -> Result<Format, Cause> {
    let channel =
        |[offset, length, _]: [u32; 3]| Channel { offset: offset as u8, length: length as u8 };
    let [red, green, blue, alpha] = info.channels;
    match (fixed.kind, info.bits_per_pixel, fixed.visual) {
        (PACKED_PIXELS, 8, PSEUDO_COLOR) => Ok(Format::C8),
        (PACKED_PIXELS, bits @ (15 | 16 | 24 | 32), TRUE_COLOR..) => Ok(Format {
            bytes: bits.div_ceil(8) as u8,
            channels: [channel(red), channel(green), channel(blue)],
            opaque: channel(alpha).place(255),
        }),
        _ => Err(Cause::Stated("its pixels are not 8-bit indices or 16, 24 or 32-bit colours")),
    }
}
