//! Closures of any size, packed end to end in borrowed memory and sorted into bands.
//!
//! The safe twin is a list that draws on a canvas at once, which the property tests compare.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::needs_drop;
use core::ops::Range;

use crate::machine::freeze::freeze;
use crate::machine::prefetch::prefetch_at;
use crate::machine::sprite::Colors;
use crate::machine::sprite::jobs::{
    self, AHEAD, Chain, Chains, END, Header, OutlineJob, Packed, Place, Sight, Store, Word,
};
use crate::{Canvas, Point, Sprite};

pub(super) const TALLEST_BAND: u16 = 128;

/// What each band takes of the memory.
pub(super) const CHAIN_BYTES: usize = size_of::<Chain>();

const WORD: usize = size_of::<Word>();

#[repr(C)]
struct Entry<Job> {
    header: Header,
    job: Job,
}

/// Every place in a chain holds an [`Entry`] or a job of the machine's, whose job lives for `'a`.
///
/// A job may have padding, which is uninitialised, and the memory goes back to its owner as bytes,
/// even if the queue is leaked. So whatever writes a job, or lets it change itself, ends with
/// [`freeze`].
pub(super) struct Queue<'a> {
    pub(super) store: Store,
    /// The words that there are.
    capacity: usize,
    /// The most words that were in use before a `clear`.
    most_used: usize,
    /// The jobs that the last band drew a part of, in order.
    carried: Place,
    chain_count: usize,
    memory: PhantomData<&'a mut [u8]>,
}

impl<'a> Queue<'a> {
    /// For a frame of `height` rows. `band_height` is at most [`TALLEST_BAND`]. It stores the machine's
    /// jobs only if it `has_all_columns`.
    #[inline(always)]
    pub(super) fn new(
        memory: &'a mut [u8],
        [height, band_height]: [u16; 2],
        sight: Sight,
        has_all_columns: bool,
    ) -> Self {
        let band_height = band_height.max(1);
        // SAFETY: any bytes are a number.
        let (_, memory, _) = unsafe { memory.align_to_mut::<u64>() };
        // Raising the bands may add one.
        let chain_pairs = usize::from(height.div_ceil(band_height)) / 2 + 1;
        let (chains, memory) = memory.split_at_mut_checked(chain_pairs).unwrap_or_default();
        chains.fill(u64::MAX);
        let chains: &mut [Chain] = bytemuck::try_cast_slice_mut(chains).unwrap_or_default();
        let capacity = (size_of_val(memory) / WORD).min(END.into());
        Self {
            capacity,
            store: Store {
                sight,
                words: memory.as_mut_ptr().cast(),
                used: 0,
                job_capacity: if has_all_columns { capacity } else { 0 },
                per_row: u32::MAX / u32::from(band_height),
                top_row: 1,
                chains: chains.as_mut_ptr(),
            },
            most_used: 0,
            carried: END,
            chain_count: chains.len(),
            memory: PhantomData,
        }
    }

    #[inline(always)]
    fn chains(&mut self) -> &mut [Chain] {
        // SAFETY: this is the slice that `new` took apart.
        unsafe { core::slice::from_raw_parts_mut(self.store.chains, self.chain_count) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.store.used == 0
    }

    pub(super) fn has_room(&self) -> bool {
        self.capacity > 0
    }

    pub(super) fn takes_jobs(&self) -> bool {
        self.store.job_capacity > 0
    }

    /// The rows by which the first band reaches above the frame: fewer than a band has.
    pub(super) fn rows_above(&self) -> u16 {
        self.store.top_row as u16 - 1
    }

    /// Starts the first band `rows` above the frame, fewer than a band has, if there is no job yet.
    pub(super) fn raise_bands(&mut self, rows: u16) {
        if self.is_empty() {
            self.store.top_row = u32::from(rows) + 1;
        }
    }

    /// Forgets every job.
    pub(super) fn clear(&mut self) {
        if self.store.used > 0 {
            (self.most_used, self.store.used, self.carried) =
                (self.most_used.max(self.store.used), 0, END);
            self.chains().fill([END; 2]);
        }
    }

    /// Forgets every job, and leaves zeros where any has been.
    pub(super) fn wipe(&mut self) {
        self.clear();
        // The machine's jobs write a few words more than they keep.
        let written = if self.most_used > 0 { self.most_used + AHEAD } else { 0 };
        // SAFETY: those words are in the memory, and no chain leads to them any more.
        unsafe { self.store.words.write_bytes(0, written) };
    }

    /// Makes every later `push` fail.
    pub(super) fn close(&mut self) {
        (self.capacity, self.store.job_capacity) = (0, 0);
    }

    /// Adds a job that draws on `rows`, or gives it back if there is no room.
    #[inline(always)]
    pub(super) fn push<Job>(&mut self, rows: Range<u16>, job: Job) -> Result<(), Job>
    where
        Job: FnMut(&mut Canvas<'_>) + 'a,
    {
        const {
            assert!(!needs_drop::<Job>(), "a draw list drops nothing: let the closure borrow");
            assert!(align_of::<Job>() <= align_of::<u64>(), "the closure is over-aligned");
        }
        let place = self.store.used.next_multiple_of(align_of::<Entry<Job>>() / WORD);
        let end = place + size_of::<Entry<Job>>() / WORD;
        if end + AHEAD >= self.capacity {
            return Err(job);
        }
        self.store.used = end;
        let header = Header { run: run_job::<Job>, next: END, bottom: rows.end };
        // SAFETY: those words, and the ones just ahead, are in the memory. They are aligned for the
        // entry, and not yet in use.
        unsafe {
            self.store.words.add(place).cast::<Entry<Job>>().write(Entry { header, job });
            prefetch_at(self.store.words.add(end + AHEAD).cast());
        }
        let words = self.store.words;
        self.link(place as Place, rows.start.into());
        freeze(words.cast());
        Ok(())
    }

    /// Adds `job`, and says whether the machine stores those, and there was room.
    ///
    /// # Safety
    /// Each band that is run must meet the conditions of [`OutlineJob::draw`].
    #[inline(always)]
    pub(super) unsafe fn push_outline(&mut self, job: OutlineJob<'a>) -> bool {
        let (Some(entry), place) = (job.packed(), self.store.used) else { return false };
        let end = place + size_of::<Packed>() / WORD;
        if end + AHEAD >= self.store.job_capacity {
            return false;
        }
        self.store.used = end;
        // SAFETY: as in `push`.
        unsafe {
            self.store.words.add(place).cast::<Packed>().write(entry);
            prefetch_at(self.store.words.add(end + AHEAD).cast());
        }
        self.link(place as Place, job.top as u32);
        true
    }

    #[inline(always)]
    pub(super) fn set_sight(&mut self, sight: Sight) {
        self.store.sight = sight;
    }

    /// As [`jobs::add`].
    ///
    /// # Safety
    /// The sight must lie within the frame, and the bands have all its columns if `new` was told so.
    #[inline(always)]
    pub(super) unsafe fn push_sprite(
        &mut self,
        sprite: Sprite<'a>,
        at: Point,
        colors: Colors<'a>,
        is_mirrored: bool,
    ) -> bool {
        let (frame, at) = ((sprite.as_bytes(), sprite.is_followed()), [at.x, at.y]);
        // SAFETY: the frame is checked. A queue that has any capacity has a chain for each band.
        unsafe { jobs::add(&mut self.store, frame, at, colors, is_mirrored) }
    }

    /// `top` is a row of the frame.
    #[inline(always)]
    fn link(&mut self, place: Place, top: u32) {
        // Exact: counting from 1 adds a row, and rounding `per_row` down takes less than that off.
        let row = top + self.store.top_row;
        let band = (u64::from(row) * u64::from(self.store.per_row)) >> 32;
        let words = self.store.words;
        let Some([first, last]) = self.chains().get_mut(band as usize) else { return };
        match core::mem::replace(last, place) {
            END => *first = place,
            // SAFETY: a place in a chain holds an entry.
            before => unsafe { (*words.add(before.into()).cast::<Header>()).next = place },
        }
    }

    /// Runs, in the order in which they came, the jobs that draw on `rows`, which are all or part of
    /// band `number`, from column 0. Rows must come in order, from the top.
    #[inline(always)]
    pub(super) fn run(&mut self, number: usize, rows: &mut Canvas<'_>) {
        /// Also after a job that panics.
        struct FreezeAfterwards(*mut u8);
        impl Drop for FreezeAfterwards {
            fn drop(&mut self) {
                freeze(self.0);
            }
        }
        let _memory = FreezeAfterwards(self.store.words.cast());
        // SAFETY: each place holds an entry, whose routine is `run_job` for its type or the
        // machine's own. Whoever pushed one of those has vouched for the band.
        unsafe { jobs::run(self.take_chains(number), rows, |rows| rows.band()) };
    }

    /// As [`Queue::run`], for rows that are not drawn, and end before row `bottom`.
    #[inline(always)]
    pub(super) fn pass(&mut self, number: usize, bottom: u16) {
        // SAFETY: each place holds an entry.
        unsafe { jobs::walk(self.take_chains(number), bottom.into(), |_| ()) };
    }

    #[inline(always)]
    fn take_chains(&mut self, number: usize) -> Chains<'_> {
        let chain = self.chains().get_mut(number);
        let fresh = chain.map_or(END, |chain| core::mem::replace(chain, [END; 2])[0]);
        Chains { words: self.store.words, fresh, carried: &mut self.carried }
    }
}

jobs::routine! {
    /// # Safety
    /// `header` must start an `Entry<Job>` that nothing else is using, and `band` be a `&mut Canvas`.
    unsafe fn run_job<Job: FnMut(&mut Canvas<'_>)>(header: *mut Header, band: *mut ()) {
        // SAFETY: the caller's promise.
        unsafe { ((*header.cast::<Entry<Job>>()).job)(&mut *band.cast()) };
    }
}
