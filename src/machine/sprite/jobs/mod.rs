//! A band's jobs: the loop that runs them in order, and the kinds that the assembly has itself.

#[cfg(c_library)]
pub(crate) mod from_c;
#[allow(dead_code, reason = "on MIPS, only tests use some twins")]
mod portable;

use core::ops::Range;

use super::Colors;
use crate::machine::rows::RowTable;

cfg_select! {
    all(target_arch = "mips", target_endian = "little", not(feature = "small")) => {
        mod mips;
        use mips as chosen;
    }
    _ => {
        use portable as chosen;
    }
}

/// Where an entry starts, in words. Later entries have higher places.
pub(crate) type Place = u16;
pub(crate) type Word = [u8; 4];
/// Ends a chain, and compares as later than any entry.
pub(crate) const END: Place = Place::MAX;

/// So many words follow the last entry, so that a cache line's worth past it can be prefetched.
pub(crate) const AHEAD: usize = 8;
/// The first and last of the entries that start in one band.
pub(crate) type Chain = [Place; 2];

/// Where drawing shows.
#[repr(C)]
pub(crate) struct Sight {
    /// What turns the caller's points into the frame's.
    pub shift: [i32; 2],
    /// Its left, top, right and bottom.
    pub area: [u16; 4],
}

/// Where new entries go.
#[repr(C)]
pub(crate) struct Store {
    pub sight: Sight,
    /// Place 0.
    pub words: *mut Word,
    pub used: usize,
    /// The words that there are, or 0 if the assembly may store no job.
    pub job_capacity: usize,
    /// 2^32 - 1 over a band's height: a division would take 20 cycles.
    pub per_row: u32,
    /// The frame's top row, counted from 1 at the top of the first band, which may be above it.
    pub top_row: u32,
    /// One for each band.
    pub chains: *mut Chain,
}

/// Gives a function the calling convention of a [`Header`]'s routine.
pub(crate) use chosen::routine;

/// Starts an entry. The job's own data follows.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Header {
    /// Is given its entry, and the context of [`run`].
    pub run: chosen::Routine,
    pub next: Place,
    /// The first row below those that the job draws on.
    pub bottom: u16,
}

/// The entry of an [`OutlineJob`].
#[repr(C)]
pub(crate) struct Packed {
    pub header: Header,
    pub data: [u32; 3],
}

/// Whole rows of a frame.
pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u8],
    pub pitch: usize,
    pub rows: Range<usize>,
}

/// The entries that a band runs.
pub(crate) struct Chains<'a> {
    /// Place 0.
    pub words: *mut Word,
    /// The first of those that start in this band.
    pub fresh: Place,
    /// The first of those that the last band drew a part of. It becomes the same for the next band.
    pub carried: &'a mut Place,
}

/// The part of a frame's outline that shows, which is not empty.
///
/// The assembly relies on the frame being checked and [followed](super::may_fetch_past) by mapped
/// bytes, and on this part lying within the solid box, grown by a pixel on each side.
#[derive(Clone, Copy)]
pub(crate) struct OutlineJob<'a> {
    pub table: RowTable<'a>,
    /// Where the frame's column 0 is.
    pub x: i32,
    pub top: usize,
    pub bottom: usize,
    /// How many rows are left out below `bottom`.
    pub rows_below: usize,
    /// The first column of the frame that shows, which may be -1, and how many do.
    pub column: i32,
    pub width: usize,
    pub color: u8,
}

impl OutlineJob<'_> {
    /// Its entry, if jobs [are stored](ARE_STORED).
    #[inline(always)]
    pub(crate) fn packed(&self) -> Option<Packed> {
        chosen::pack(self)
    }

    /// Draws the rows that `band` has.
    ///
    /// # Safety
    /// The job must be as its type describes, and `band` hold its rows up to the job's right edge.
    #[inline(always)]
    pub(crate) unsafe fn draw(&self, band: Band<'_>) {
        // SAFETY: the caller's promise.
        unsafe { chosen::draw(self, band) }
    }
}

/// Whether a list can store jobs: only with the assembly. Elsewhere it stores closures.
pub(crate) const ARE_STORED: bool = chosen::ARE_STORED;

/// Stores and chains the job for `frame` at the caller's point `at`, unless that is out of sight.
/// The frame must have a row table, or be opaque and plain. False if it is neither, there is no room,
/// it ends too near the end of a page, or jobs are not stored.
///
/// # Safety
/// `frame` must be checked. If it `is_followed`, [`FETCH_AHEAD`](super::FETCH_AHEAD) bytes after it
/// must be mapped. `store` must have its capacity, and if it has any, a chain for each band in sight.
#[inline(always)]
pub(crate) unsafe fn add(
    store: &mut Store,
    (frame, is_followed): (&[u8], bool),
    at: [i32; 2],
    colors: Colors<'_>,
    is_mirrored: bool,
) -> bool {
    // SAFETY: the caller's promise.
    unsafe { chosen::add(store, (frame, is_followed), at, colors, is_mirrored) }
}

/// Runs the entries of both chains in the order of their places, and chains those that go on below
/// `band`. `band` is asked for once, and before any job runs.
///
/// # Safety
/// Each place in a chain must hold an entry, whose routine accepts `context`. For a job of the
/// assembly's, `band` must also reach its right edge.
#[inline(always)]
pub(crate) unsafe fn run<Context>(
    chains: Chains<'_>,
    context: &mut Context,
    band: impl FnOnce(&mut Context) -> Band<'_>,
) {
    let Band { pixels, pitch, rows, .. } = band(context);
    let (pixels, context) = (pixels.as_mut_ptr(), core::ptr::from_mut(context).cast());
    // SAFETY: the caller's promise.
    unsafe { chosen::run(chains, context, pixels, pitch, rows) }
}

/// As [`run`], for a band that ends before row `bottom`, and gives each entry to `visit` instead.
///
/// # Safety
/// Each place in a chain must hold an entry.
#[inline(always)]
pub(crate) unsafe fn walk(chains: Chains<'_>, bottom: usize, mut visit: impl FnMut(*mut Header)) {
    let Chains { words, mut fresh, carried: first } = chains;
    let (mut carried, mut tail) = (*first, core::ptr::from_mut(first));
    while fresh != carried {
        let place = fresh.min(carried);
        // SAFETY: the place holds an entry. `tail` points at `first`, or into an entry's header,
        // which no job can reach.
        unsafe {
            let header = words.add(place.into()).cast::<Header>();
            (fresh, carried) = (fresh.max(carried), (*header).next);
            if usize::from((*header).bottom) > bottom {
                tail.write(place);
                tail = &raw mut (*header).next;
            }
            visit(header);
        }
    }
    // SAFETY: as above.
    unsafe { tail.write(END) };
}
