//! Calls the assembly.
#![allow(unsafe_code)]

use core::cell::Cell;
use core::mem::offset_of;

use super::{
    Changes, Course, Floor, Halves, Helper, Lane, Layer, Layers, Lights, Pairs, ROOM, Row, Rules,
    Seam, Site, Strip, Workspace, byte_of,
};

core::arch::global_asm!(
    include_str!("floor.s"),
    include_str!("stack.s"),
    include_str!("copy.s"),
    include_str!("row.s"),
    include_str!("field.s"),
    options(raw)
);

// The assembly has these as numbers.
const _: () = {
    assert!(size_of::<Layer>() == 16 && size_of::<Course>() == 32 && size_of::<Site>() == 8);
    assert!(offset_of!(Workspace, layers) == 420 && offset_of!(Workspace, fields) == 1472);
    assert!(offset_of!(Workspace, row) == 292 && size_of::<Packed<'_>>() == 128);
    assert!(offset_of!(Seam, masks) == 32 && offset_of!(Seam, shared) == 288);
    assert!(offset_of!(Halves, start) == 640);
    assert!(offset_of!(Packed<'_>, rules) == 108 && size_of::<Floor>() == 4);
};

/// A [`Row`] and its [`Lane`], as row.s reads them. It steps `column` and `left` before each slot.
#[derive(Clone, Copy)]
#[repr(C)]
struct Packed<'a> {
    slot: *const Cell<Layers>,
    end: *const Cell<Layers>,
    column: usize,
    left: i32,
    step: i32,
    row: usize,
    sites: *const Site,
    stride_bytes: usize,
    courses: *const Course,
    course_count: usize,
    floors: *const Floor,
    floor_count: usize,
    halves: &'a Halves,
    lights: &'a Lights,
    pool: *const u32,
    places: usize,
    lit: &'a Pairs,
    blend: &'a Pairs,
    pixels: *mut u8,
    pitch: usize,
    /// Where the lane's first row starts in a strip, and the one after its last.
    strip_bytes: [usize; 2],
    fits: usize,
    shift: u32,
    /// The `left` of the strip that is yet to be written, or `i32::MIN`.
    unwritten: i32,
    help: unsafe extern "C" fn(&mut Workspace, u32, i32) -> bool,
    wanted: u16,
    shades: u8,
    floor_ways: u8,
    rules: Rules,
    /// For the slots after the first.
    wanted_next: [u16; 2],
    /// It is kept in words, which may have no padding.
    unused: u16,
    /// For `help` alone.
    helper: *mut (),
    pixel_count: usize,
}

unsafe extern "C" {
    fn pocketblit_strip_draw_row(work: &mut Workspace);
    fn pocketblit_strip_words_down(from: *const u32, to: *mut u8, pitch: usize);
    fn pocketblit_strip_bytes_down(from: *const u8, to: *mut u8, pitch: usize);
    pub(crate) safe fn pocketblit_strip_add_up(changes: &mut Changes, field: &mut Strip);
}

pub(crate) use pocketblit_strip_add_up as add_up;

#[inline(always)]
pub(crate) fn draw_row<H: Helper>(
    work: &mut Workspace,
    row: &Row<'_>,
    lane: &mut Lane<'_>,
    helper: &mut H,
) {
    if !row.is_whole() {
        return;
    }
    let (slots, [first, most, last]) = (row.slots.as_ptr_range(), row.wanted);
    let packed = Packed {
        slot: slots.start,
        end: slots.end,
        column: row.column - 1,
        left: row.left.wrapping_sub(row.step),
        step: row.step,
        row: row.row,
        sites: row.sites.as_ptr(),
        stride_bytes: row.stride * size_of::<Site>(),
        courses: row.courses.as_ptr(),
        course_count: row.courses.len(),
        floors: row.floors.as_ptr(),
        floor_count: row.floors.len(),
        halves: row.halves,
        lights: row.lights,
        pool: row.pool.as_ptr(),
        places: row.pool.len() - ROOM + 1,
        lit: row.lit,
        blend: row.blend,
        pixels: lane.bytes.as_mut_ptr(),
        pitch: lane.pitch,
        strip_bytes: [lane.rows.start, lane.rows.end].map(|y| (y & 28) << 4 | (y & 3) << 2),
        fits: lane.places,
        shift: row.shift,
        unwritten: i32::MIN,
        help: help::<H>,
        wanted: if row.slots.len() == 1 { first & last } else { first },
        shades: if row.rules.is_by_pixel { 0 } else { 31 },
        floor_ways: if row.has_halves { 0b11 << 5 } else { 0 },
        rules: row.rules,
        wanted_next: [most, last],
        unused: 0,
        helper: core::ptr::from_mut(helper).cast(),
        pixel_count: lane.bytes.len(),
    };
    // SAFETY: the row is whole, so every level of every slot has its site, and there are fewer
    // layers than the workspace holds. Courses and floors are counted, and place 0 stands in for any
    // that lacks room in the pool. A block's offset is under 256, a seam has at most 16 blocks, a
    // field starts in the first 32 rows, and the tables have an entry for any two bytes. The lane
    // has a strip's rows at each column that fits.
    unsafe {
        work.row.as_mut_ptr().cast::<Packed<'_>>().write(packed);
        pocketblit_strip_draw_row(work);
    }
}

#[inline(always)]
pub(crate) fn copy_down<const WIDTH: usize>(
    strip: &Strip,
    column: usize,
    lane: &mut Lane<'_>,
    x: usize,
) -> bool {
    let (from, to) = (strip.as_ptr().cast::<u8>(), lane.bytes.as_mut_ptr());
    lane.has_column::<WIDTH>(column, x) && {
        // SAFETY: the lane has those pixels in each of a strip's rows, and a word's column is a block's.
        unsafe {
            let (from, to) = (from.add(byte_of(column, 0)), to.add(x));
            match WIDTH {
                1 => pocketblit_strip_bytes_down(from, to, lane.pitch),
                _ => pocketblit_strip_words_down(from.cast(), to, lane.pitch),
            }
        }
        true
    }
}

/// `job` is 0 to light `value` layers. Otherwise `value` is a strip's left, and the job is 1 to write
/// it, 2 to write a blank one, and 3 to read it.
///
/// # Safety
/// [`draw_row`] must be running on `work`, with an `H`.
unsafe extern "C" fn help<H: Helper>(work: &mut Workspace, job: u32, value: i32) -> bool {
    // SAFETY: `draw_row` has put the row there, and lent it the helper and the pixels. The pool has a
    // strip.
    let (helper, bytes, blank, pitch, column) = unsafe {
        let row = &*work.row.as_ptr().cast::<Packed<'_>>();
        let bytes = core::slice::from_raw_parts_mut(row.pixels, row.pixel_count);
        (&mut *row.helper.cast::<H>(), bytes, &*row.pool.cast::<Strip>(), row.pitch, row.column)
    };
    let lane = &mut Lane { bytes, pitch, rows: 0..0, places: 0 };
    match job {
        0 => {
            return helper.light(
                work.layers.get_mut(..value as usize).unwrap_or_default(),
                &mut work.fields,
                column,
            );
        }
        3 => helper.read(&mut work.stacked, lane, value),
        _ => helper.write(if job == 1 { &work.stacked } else { blank }, lane, value),
    }
    true
}

#[cfg(test)]
mod tests;
