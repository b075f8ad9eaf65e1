//! Calls into `mips.s`, whose head explains the registers. Each function does what its twin in
//! `portable` does.
//!
//! The assembly checks nothing. It relies on a [`Surface`] holding all its rows, a [`Sprite`] having
//! been checked, and a [`Visible`] lying inside both.
#![allow(unsafe_code)]

use core::arch::{asm, global_asm};
use core::mem::MaybeUninit;
use core::ptr::null;

use super::portable;
use crate::draw::visible::{Cut, Visible};
use crate::draw::{Flip, Ink};
use crate::sprite::hint::Hint;
use crate::sprite::rows::Rows;
use crate::{Point, Rect, Size, Sprite, Surface};

global_asm!(include_str!("mips.s"), options(raw));

unsafe extern "C" {
    fn pocketblit_whole_rows();
    fn pocketblit_clipped_rows();
    fn pocketblit_mirrored_rows();
    fn pocketblit_fill_rows();
    /// Plain, recoloured, blended, and both.
    safe static pocketblit_inks: [InkTable; 4];
    safe static pocketblit_copy_entries: CopyTable;
}

/// Takes its arguments in registers of its own choosing: only `call!` can call it.
type Routine = unsafe extern "C" fn();

/// Where each control byte, 0x80 to 0xFF, enters an ink's unrolled code.
#[repr(C)]
struct InkTable {
    runs: [usize; 128],
    fill: [usize; 2],
    /// The end of the code for mirrored runs, and the log2 of its bytes a pixel. Blends have none.
    mirrored: [usize; 2],
}

/// Where a row of each length enters the unrolled code.
#[repr(C)]
struct CopyTable {
    by_bytes: [Routine; 66],
    /// For targets that are whole, aligned words.
    by_words: [Routine; 17],
}

/// Calls a routine with the given registers, and gives up the three that every routine scratches.
macro_rules! call {
    ($routine:ident, $($register:tt = $value:expr),* $(,)?) => {
        asm!(
            "jalr $24, $25",
            inout("$25") $routine as Routine => _,
            $(inout($register) $value => _,)*
            out("$3") _, out("$14") _, out("$24") _,
            options(nostack),
        )
    };
}

/// A value for a register that is only written.
const SCRATCH: MaybeUninit<usize> = MaybeUninit::uninit();

pub fn fill(surface: &mut Surface<&mut [u8]>, color: u8) {
    let (size, pitch) = (surface.size(), surface.pitch());
    let (width, height) = (usize::from(size.width), usize::from(size.height));
    if width < 4 || height == 0 {
        return portable::fill(surface, color);
    }
    let (width, height) = if width == pitch { (size.area(), 1) } else { (width, height) };
    let (first, word) = (surface.bytes_mut().as_mut_ptr(), u32::from(color) * 0x0101_0101);
    // SAFETY: these are the surface's own rows, and there is at least one, of at least 4 pixels.
    unsafe {
        call!(pocketblit_fill_rows, "$2" = SCRATCH, "$5" = SCRATCH, "$8" = height, "$9" = first,
            "$11" = width, "$12" = pitch, "$15" = word);
    }
}

pub fn copy(surface: &mut Surface<&mut [u8]>, source: Surface<&[u8]>) {
    // Blocks as wide as the unrolled code, and low enough for a band of them to stay in the cache.
    const BLOCK: (u16, u16) = (64, 16);
    let common = Rect::from(source.size()).intersect(surface.size().into()).unwrap_or_default().size;
    let (width, height) = (usize::from(common.width), usize::from(common.height));
    let (from_pitch, to_pitch) = (source.pitch(), surface.pitch());
    let (from, to) = (source.bytes().as_ptr(), surface.bytes_mut().as_mut_ptr());
    for y in (0..height).step_by(BLOCK.1.into()) {
        for x in (0..width).step_by(BLOCK.0.into()) {
            // SAFETY: the block is not empty, and lies inside both surfaces.
            unsafe {
                copy_block(
                    (from.add(y * from_pitch + x), from_pitch),
                    (to.add(y * to_pitch + x), to_pitch as isize),
                    (width - x).min(BLOCK.0.into()),
                    (height - y).min(BLOCK.1.into()),
                );
            }
        }
    }
}

/// Takes the commonest case, a sprite that is wholly visible, with the least arithmetic.
#[inline(always)]
pub fn sprite(surface: &mut Surface<&mut [u8]>, sprite: Sprite<'_>, at: Point, ink: Ink<'_>) {
    match Visible::whole(sprite.size(), at, surface.size()) {
        Some(visible) => draw(surface, sprite, visible, ink, false),
        None => flipped(surface, sprite, at, ink, Flip::None),
    }
}

#[inline(never)]
pub fn flipped(surface: &mut Surface<&mut [u8]>, sprite: Sprite<'_>, at: Point, ink: Ink<'_>, flip: Flip) {
    if flip.is_horizontal() && ink.blend.is_some() {
        portable::flipped(surface, sprite, at, ink, flip);
    } else if let Some(visible) = Visible::of(sprite.size(), at, surface.size(), flip) {
        draw(surface, sprite, visible, ink, flip.is_horizontal());
    }
}

/// A `mirrored` sprite's ink must not blend.
#[inline(always)]
fn draw(surface: &mut Surface<&mut [u8]>, sprite: Sprite<'_>, visible: Visible, ink: Ink<'_>, mirrored: bool) {
    let Visible { window, rows, .. } = visible;
    let (width, pitch) = (usize::from(sprite.size().width), surface.pitch());
    let x = if mirrored { visible.x + window.width } else { visible.x };
    let target = surface.bytes_mut().as_mut_ptr().wrapping_add(visible.y * pitch + x);
    let step = visible.y_step.wrapping_mul(pitch as isize);
    let last = target.wrapping_offset(step * (rows as isize - 1));

    let [plain, remapped, blended, both] = &pocketblit_inks;
    let (table, blend) = match (ink.trn, ink.blend) {
        (None, None) if !mirrored && matches!(sprite.hint(), Hint::Opaque) => {
            let first = window.row * (width + 1) + 1 + window.column;
            let source = sprite.runs().as_ptr().wrapping_add(first);
            // SAFETY: an opaque sprite is at most 65 wide, and each of its rows is one control byte
            // and then its pixels. `visible` lies inside those rows and inside the surface.
            return unsafe { copy_block((source, width + 1), (target, step), window.width, rows) };
        }
        (None, None) => (plain, null()),
        (Some(_), None) => (remapped, null()),
        (None, Some(table)) => (blended, table.as_ptr()),
        (Some(_), Some(table)) => (both, table.as_ptr()),
    };
    let table = table.runs.as_ptr_range().end;
    let trn = ink.trn.map_or(null(), |trn| trn.as_bytes().as_ptr());
    let reader = Rows::new(sprite, window);
    let before_runs = reader.rest.as_ptr().wrapping_sub(1);
    if window.width == width && !mirrored {
        // SAFETY: the runs cover every row up to the last visible one, where the routine stops, and
        // no opaque run crosses a row. Those rows lie wholly on the surface. `table` reads only the
        // tables that are not null, and a byte cannot index past either.
        unsafe {
            call!(pocketblit_whole_rows, "$2" = SCRATCH, "$4" = before_runs, "$5" = SCRATCH,
                "$6" = trn, "$7" = blend, "$8" = reader.x, "$9" = target.wrapping_add(width),
                "$10" = last.wrapping_add(width), "$11" = width, "$12" = step, "$13" = table,
                "$15" = SCRATCH);
        }
    } else {
        let routine = if mirrored { pocketblit_mirrored_rows as Routine } else { pocketblit_clipped_rows };
        let mut clip = Clip {
            width: window.width,
            entries: reader.index.map_or(null(), |index| index.entries.as_ptr()),
            shift: reader.index.map_or(0, |index| index.shift),
            before_runs: reader.all.as_ptr().wrapping_sub(1),
            pixel: reader.pixel,
            saved_registers: MaybeUninit::uninit(),
        };
        // SAFETY: as above, and the routine cuts each run to the window, which is on the surface.
        // A checked index has a true entry for every pixel of the sprite.
        unsafe {
            call!(routine, "$2" = SCRATCH, "$4" = before_runs, "$5" = &raw mut clip,
                "$6" = trn, "$7" = blend, "$8" = reader.x, "$9" = target, "$10" = last,
                "$11" = width, "$12" = step, "$13" = table, "$15" = SCRATCH);
        }
    }
}

#[inline(always)]
pub fn tile_row<'a>(surface: &mut Surface<&mut [u8]>, size: Size, at: Point, sprites: impl Iterator<Item = Sprite<'a>>) -> usize {
    let (limit, pitch) = (surface.size(), surface.pitch());
    let Some(rows) = Cut::of(at.y, size.height, limit.height) else { return 0 };
    let bottom = surface.bytes_mut().as_mut_ptr().wrapping_add((rows.start + rows.length - 1) * pitch);
    let stride = usize::from(size.width) + 1;
    let first_pixel = rows.lost_after * stride + 1;
    let (mut x, mut drawn) = (at.x, 0);
    for sprite in sprites {
        let Some(runs) = sprite.opaque_rows(size) else { break };
        let Some(columns) = Cut::of(x, size.width, limit.width) else { break };
        let source = runs.as_ptr().wrapping_add(first_pixel + columns.lost_before);
        let target = (bottom.wrapping_add(columns.start), (pitch as isize).wrapping_neg());
        // SAFETY: as for an opaque sprite in `draw`. Both cuts lie inside it and the surface.
        unsafe { copy_block((source, stride), target, columns.length, rows.length) };
        (x, drawn) = (x + i32::from(size.width), drawn + 1);
    }
    drawn
}

/// The arguments of `pocketblit_clipped_rows` for which no register is left.
#[repr(C)]
struct Clip {
    width: usize,
    /// Null to read on from row to row.
    entries: *const [u8; 4],
    shift: u32,
    before_runs: *const u8,
    pixel: usize,
    saved_registers: MaybeUninit<[usize; 4]>,
}

/// Copies `rows` rows, at least one, of 1 to 65 bytes. Each side is a first byte and a pitch.
///
/// # Safety
/// Every row must be valid on both sides, and the target's pitch not 0.
#[inline(always)]
unsafe fn copy_block(source: (*const u8, usize), target: (*mut u8, isize), width: usize, rows: usize) {
    let CopyTable { by_bytes, by_words } = &pocketblit_copy_entries;
    let aligned = (target.0.addr() | target.1 as usize | width).is_multiple_of(4);
    let end = target.0.wrapping_add(width);
    // SAFETY: the caller vouches for the rows, and for `width`, which bounds both look-ups.
    unsafe {
        let entry = *if aligned { by_words.get_unchecked(width / 4) } else { by_bytes.get_unchecked(width) };
        call!(entry, "$4" = source.0.add(width - 1), "$5" = end,
            "$10" = end.wrapping_offset(target.1 * (rows as isize - 1)), "$11" = source.1,
            "$12" = target.1);
    }
}
