//! Palettes, and the tables that are made from them.

use core::ffi::{c_int, c_void};
use core::slice;

use super::arguments::{borrow, narrow, need, span};
use super::memory::load;
use super::status::{Failure, pb_status, run};
use crate::palette::{LightRamp, Modifier, PaletteMut};
use crate::{BlendTable, Palette, Rgb, Trn, format};

/// More than the search for nearest colours takes.
const FINDER_BYTES: usize = 4 << 20;

/// The colour of each of the 256 pixel values, laid out as a `.pal` file is.
#[repr(C)]
pub struct pb_palette {
    /// Red, green and blue, with 8 bits each.
    pub colors: [[u8; 3]; 256],
}

impl pb_palette {
    pub(super) fn of(palette: &Palette) -> Self {
        Self { colors: bytemuck::cast(palette.to_bytes()) }
    }

    pub(super) fn view(&self) -> Palette {
        Palette::from_bytes(bytemuck::cast_ref(&self.colors))
    }
}

fn color_of(rgb: u32) -> Rgb {
    let [_, r, g, b] = rgb.to_be_bytes();
    Rgb::new(r, g, b)
}

fn modify(function: &str, palette: Option<&mut pb_palette>, modifier: Modifier) -> pb_status {
    run(function, || {
        let palette = need!(palette);
        let mut colors = PaletteMut::new(&palette.view());
        colors.apply(modifier);
        *palette = pb_palette::of(&colors);
        Ok(())
    })
}

/// Reads a JASC, GIMP, HEX or ACT palette, or 768 raw bytes. Raw bytes that are all below 64 are
/// taken for 6-bit VGA, and scaled up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_palette_parse(
    bytes: *const c_void,
    length: usize,
    out: Option<&mut pb_palette>,
) -> pb_status {
    run("pb_palette_parse", || {
        // SAFETY: the bytes are there during this call.
        let (bytes, out) = (unsafe { borrow(bytes, length, "bytes")? }, need!(out));
        let parse = || format::parse_palette(bytes).map_err(Failure::file);
        *out = pb_palette::of(&load(length.saturating_mul(4), parse)?);
        Ok(())
    })
}

/// Moves every colour `amount` 255ths of the way to `rgb`, which is written as 0xRRGGBB.
#[unsafe(no_mangle)]
pub extern "C" fn pb_palette_fade(
    palette: Option<&mut pb_palette>,
    rgb: u32,
    amount: u8,
) -> pb_status {
    modify("pb_palette_fade", palette, Modifier::Fade(color_of(rgb), amount))
}

/// Shows every colour as in light of the colour `rgb`, by `amount` 255ths.
#[unsafe(no_mangle)]
pub extern "C" fn pb_palette_tint(
    palette: Option<&mut pb_palette>,
    rgb: u32,
    amount: u8,
) -> pb_status {
    modify("pb_palette_tint", palette, Modifier::Tint(color_of(rgb), amount))
}

/// Adds `amount` 255ths of the light `rgb` to every colour.
#[unsafe(no_mangle)]
pub extern "C" fn pb_palette_flash(
    palette: Option<&mut pb_palette>,
    rgb: u32,
    amount: u8,
) -> pb_status {
    modify("pb_palette_flash", palette, Modifier::Flash(color_of(rgb), amount))
}

/// Rotates the entries from `first` to `last` by `steps` places towards `last`, for water or fire.
#[unsafe(no_mangle)]
pub extern "C" fn pb_palette_cycle(
    palette: Option<&mut pb_palette>,
    first: u8,
    last: u8,
    steps: c_int,
) -> pb_status {
    modify("pb_palette_cycle", palette, Modifier::Cycle { first, last, steps })
}

/// Gives the index of the colour that is nearest to `rgb`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_palette_nearest(
    palette: Option<&pb_palette>,
    rgb: u32,
    out: Option<&mut u8>,
) -> pb_status {
    run("pb_palette_nearest", || {
        *need!(out) = need!(palette).view().nearest(color_of(rgb));
        Ok(())
    })
}

/// Fills the 256 bytes of `out` with a TRN that shows art made for `from` in the colours of `to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_palette_trn(
    from: Option<&pb_palette>,
    to: Option<&pb_palette>,
    out: *mut u8,
) -> pb_status {
    run("pb_palette_trn", || {
        span(out, 256, "out")?;
        let trn = Trn::between(&need!(from).view(), &need!(to).view());
        // SAFETY: `out` has room for a TRN.
        unsafe { out.cast::<Trn>().write(trn) };
        Ok(())
    })
}

/// Fills the 65,536 bytes of `out` with a table that mixes colours half and half. Drawing `source`
/// over `target` gives the byte at `256 * target + source`. Call it while loading: it allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_palette_blend_table(
    palette: Option<&pb_palette>,
    out: *mut u8,
) -> pb_status {
    run("pb_palette_blend_table", || {
        span(out, 0, "out")?;
        let palette = need!(palette).view();
        let table = load(FINDER_BYTES, || Ok(BlendTable::new(&palette)))?;
        // SAFETY: `out` has room for a table.
        unsafe { out.copy_from_nonoverlapping(table.as_bytes().as_ptr(), table.as_bytes().len()) };
        Ok(())
    })
}

/// Fills `256 * levels` bytes of `out` with a TRN for each light level from 1 on, fading evenly to
/// black at the last. There are up to 255 levels. Call it while loading: it allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_palette_light_tables(
    palette: Option<&pb_palette>,
    levels: c_int,
    out: *mut u8,
) -> pb_status {
    run("pb_palette_light_tables", || {
        span(out, 0, "out")?;
        let (palette, levels) = (need!(palette).view(), narrow(levels, "levels")?);
        let ramp = load(FINDER_BYTES, || Ok(LightRamp::new(&palette, levels)))?;
        // SAFETY: `out` has room for that many, and a `Trn` is transparently its bytes.
        unsafe { slice::from_raw_parts_mut(out.cast(), levels.into()) }
            .clone_from_slice(ramp.trns());
        Ok(())
    })
}
