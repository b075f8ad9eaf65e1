//! Lays out entries for `jobs.s`, and calls it. Each function has the conditions of its namesake in
//! `super`.

use core::arch::asm;
use core::ops::Range;
use core::ptr::{null, null_mut};

use super::{Band, Chains, END, Header, OutlineJob, Packed, Place, Store, Word};
use crate::machine::sprite::Colors;
use crate::machine::sprite::mips::pocketblit_copy_loops;

/// Not "C-unwind", which would need a personality routine in a program without `std`.
pub type Routine = unsafe extern "C" fn(*mut Header, *mut ());

macro_rules! routine {
    ($(#[$attribute:meta])* unsafe fn $($rest:tt)*) => {
        $(#[$attribute])* unsafe extern "C" fn $($rest)*
    };
}
pub(crate) use routine;

unsafe extern "C" {
    safe static pocketblit_job_inks: [usize; 10];

    fn pocketblit_add_job();
    fn pocketblit_outline_job(entry: *mut Header, context: *mut ());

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

pub const ARE_STORED: bool = true;

#[inline(always)]
pub unsafe fn add(
    store: &mut Store,
    (frame, is_followed): (&[u8], bool),
    [x, y]: [i32; 2],
    colors: Colors<'_>,
    is_mirrored: bool,
) -> bool {
    let (solid, trn, blends) = match colors {
        Colors::Solid(color) => (8, usize::from(color) * 0x0101_0101, None),
        Colors::Tables(trn, blends) => {
            (0, trn.map_or(0, |it| it.as_ptr().expose_provenance()), blends)
        }
    };
    let (ink, blends) =
        (solid | u32::from(is_mirrored) << 2, blends.map_or(null(), |it| it.as_ptr()));
    let is_added: usize;
    // SAFETY: the caller's promise.
    unsafe {
        asm!(
            "jalr $24, $25",
            inout("$25") pocketblit_add_job as *const () => _,
            in("$4") store, in("$5") frame.as_ptr(), inout("$6") ink => _, in("$7") x, in("$8") y,
            in("$9") trn, in("$10") blends,
            inout("$3") 2 * frame.len() + usize::from(is_followed) => is_added,
            out("$2") _, out("$11") _, out("$12") _, out("$13") _, out("$14") _, out("$15") _,
            out("$24") _,
            options(nostack),
        );
    }
    is_added != 0
}

#[inline(always)]
pub fn pack(job: &OutlineJob<'_>) -> Option<Packed> {
    let OutlineJob { table, x, top, bottom, rows_below, column, width, color } = *job;
    Some(Packed {
        header: Header { run: pocketblit_outline_job, next: END, bottom: bottom as u16 },
        data: [
            table.entries().as_ptr().expose_provenance() as u32,
            (bottom - top) as u32 | (x as u32) << 14,
            u32::from_le_bytes([color, rows_below as u8, (column - 1) as u8, width as u8]),
        ],
    })
}

#[inline(always)]
pub unsafe fn draw(job: &OutlineJob<'_>, band: Band<'_>) {
    let Some(mut entry) = pack(job) else { return };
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
            pocketblit_job_inks.as_ptr().cast(),
            pocketblit_copy_loops.as_ptr().cast(),
        );
    }
}
