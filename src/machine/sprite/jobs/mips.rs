//! Lays out entries for `jobs.s`, and calls it. Each function has the conditions of its namesake in
//! `super`.

use core::arch::asm;
use core::ops::Range;
use core::ptr::null_mut;

use super::{Band, Chain, Chains, END, Header, Job, Packed, Place, Placed, Routine, Store, Word, portable};
use crate::machine::sprite::Colors;
use crate::machine::sprite::mips::pocketblit_copy_loops;

#[repr(C)]
struct Tables {
    /// For a sprite that no side cuts, by how many of its two tables it reads.
    whole: [Routine; 3],
    cut: Routine,
    /// Whole, and cut.
    mirrored: [Routine; 2],
    uncached: [Routine; 2],
    outline: Routine,
    /// By 1 for a TRN, 2 for a blend and 4 for a mirror. The last two are the stencil.
    inks: [usize; 10],
}

unsafe extern "C" {
    safe static pocketblit_job_tables: Tables;

    fn pocketblit_add_job();

    /// `first` is the lower of the chains' places, and `origin` where the frame's row 0 would be.
    fn pocketblit_run_jobs(
        first: Place,
        other: Place,
        carried: *mut Place,
        context: *mut (),
        words: *mut Word,
        origin: *mut u8,
        pitch: usize,
        top: usize,
        bottom: usize,
        inks: *const (),
        copy_loops: *const (),
    );
}

pub const CAN_ADD: bool = true;

fn address<T>(pointer: *const T) -> u32 {
    pointer.expose_provenance() as u32
}

/// What a stencil adds to the number of the ink, and the registers `trn` and `blends`.
#[inline(always)]
fn ink_words(colors: Colors<'_>) -> (u32, u32, u32) {
    match colors {
        Colors::Solid(color) => (8, u32::from(color) * 0x0101_0101, 0),
        Colors::Tables(trn, blends) => {
            (0, trn.map_or(0, |it| address(it)), blends.map_or(0, |it| address(it)))
        }
    }
}

#[inline(always)]
pub unsafe fn add(
    store: &mut Store,
    chains: &mut [Chain],
    frame: &[u8],
    [x, y]: [i32; 2],
    colors: Colors<'_>,
    is_mirrored: bool,
) -> bool {
    let (solid, trn, blends) = ink_words(colors);
    let is_added: u32;
    // SAFETY: the caller's promise.
    unsafe {
        asm!(
            "jalr $24, $25",
            inout("$25") pocketblit_add_job as *const () => _,
            in("$4") store, in("$5") frame.as_ptr(), inout("$6") solid | u32::from(is_mirrored) << 2 => _, in("$7") x, in("$8") y,
            in("$9") trn, in("$10") blends, in("$11") chains.as_mut_ptr(), out("$3") is_added,
            out("$2") _, out("$12") _, out("$13") _, out("$14") _, out("$15") _, out("$24") _,
            options(nostack),
        );
    }
    is_added != 0
}

/// The data of every job starts with a pointer into the frame, and then the number of its rows.
#[inline(always)]
pub fn pack(job: &Job<'_>, is_cached: bool) -> Option<(Packed, usize)> {
    let (tables, Range { start: top, end: bottom }) = (&pocketblit_job_tables, job.rows());
    let rows = (bottom - top) as u32;
    let (run, data, words) = match *job {
        Job::Sprite { placed, colors, is_mirrored } => {
            let Placed { table, mut x, rows_below, column, width, .. } = placed;
            let (solid, trn, blends) = ink_words(colors);
            let ink = solid | u32::from(trn != 0) | u32::from(blends != 0) << 1;
            let (ink, table_count) = (ink | u32::from(is_mirrored) << 2, ink.min(2) as usize);
            let is_cut = table.columns().start + width != table.columns().end;
            if is_cut {
                x += if is_mirrored { -column } else { column };
            }
            let (run, words) = match is_cut {
                _ if is_mirrored => (tables.mirrored[usize::from(is_cut)], 5),
                _ if !is_cached => (tables.uncached[usize::from(is_cut)], 5),
                true => (tables.cut, 5),
                false => (tables.whole[table_count], 2 + table_count),
            };
            let entry = address(table.entries().as_ptr()) + 2 * rows_below as u32;
            let place = rows | ink << 10 | (x as u32) << 14;
            (run, [entry, place, trn, blends, column as u32 | (width as u32) << 8], words)
        }
        Job::Outline { placed: Placed { table, x, rows_below, column, width, .. }, color } => {
            let rest = u32::from_le_bytes([color, rows_below as u8, (column - 1) as u8, width as u8]);
            let entries = address(table.entries().as_ptr());
            (tables.outline, [entries, rows | (x as u32) << 14, rest, 0, 0], 3)
        }
        // Only `add` makes these: a canvas has a loop of its own.
        Job::Opaque { .. } => return None,
    };
    Some((Packed { header: Header { run, next: END, bottom: bottom as u16 }, data }, 2 + words))
}

#[inline(always)]
pub unsafe fn draw(job: &Job<'_>, band: Band<'_>) {
    let Some((mut entry, _)) = pack(job, band.is_cached) else { return portable::draw(job, band) };
    let chains = Chains { words: (&raw mut entry).cast(), fresh: 0, carried: &mut { END } };
    // SAFETY: the caller's promise. The only entry is packed, and needs no context.
    unsafe { run(chains, null_mut(), band.pixels.as_mut_ptr(), band.pitch, band.rows) }
}

#[inline(always)]
pub unsafe fn run(
    Chains { words, fresh, carried }: Chains<'_>,
    context: *mut (),
    pixels: *mut u8,
    pitch: usize,
    rows: Range<usize>,
) {
    // SAFETY: the caller's promise.
    unsafe {
        pocketblit_run_jobs(
            fresh.min(*carried),
            fresh.max(*carried),
            carried,
            context,
            words,
            pixels.wrapping_sub(rows.start.wrapping_mul(pitch)),
            pitch,
            rows.start,
            rows.end,
            pocketblit_job_tables.inks.as_ptr().cast(),
            pocketblit_copy_loops.as_ptr().cast(),
        );
    }
}
