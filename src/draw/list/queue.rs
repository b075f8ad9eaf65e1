//! Closures of any size, packed end to end in borrowed memory and sorted into bands.
//!
//! The safe twin is a list that draws on a canvas at once, which the property tests compare.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::needs_drop;
use core::ops::Range;

use crate::Canvas;
use crate::machine::freeze::freeze;
use crate::machine::prefetch::prefetch_at;
use crate::machine::sprite::beside_the_loops;

pub(super) const TALLEST_BAND: u16 = 128;

/// The first and last of the jobs that start in one band.
type Chain = [Place; 2];
/// What each band takes of the memory.
pub(super) const CHAIN_BYTES: usize = size_of::<Chain>();

/// Where a job starts, in words. Later jobs have higher places.
type Place = u16;
const WORD: usize = 4;
/// So many words follow the last job, so that a cache line's worth past any job can be prefetched.
const AHEAD: usize = 8;
/// Ends a chain, and compares as later than any job.
const END: Place = Place::MAX;

#[repr(C)]
struct Header {
    run: unsafe fn(*mut Header, &mut Canvas<'_>),
    next: Place,
    /// The first row below those that the job draws on.
    bottom: u16,
}

#[repr(C)]
struct Entry<Job> {
    header: Header,
    job: Job,
}

/// Every place in a chain holds an [`Entry`] that `push` wrote, whose job lives for `'a`.
///
/// A job may have padding, which is uninitialised, and the memory goes back to its owner as bytes,
/// even if the queue is leaked. So whatever writes a job, or lets it change itself, ends with
/// [`freeze`].
pub(super) struct Queue<'a> {
    words: *mut [u8; WORD],
    used: usize,
    /// The most words that were in use before a `clear`.
    most_used: usize,
    capacity: usize,
    /// 2^32 - 1 over a band's height: a division would take 20 cycles.
    per_row: u32,
    /// The frame's top row, counted from 1 at the top of the first band, which may be above it.
    top_row: u32,
    /// The jobs that the last band drew a part of, in order.
    carried: Place,
    /// One for each band.
    chains: &'a mut [Chain],
    memory: PhantomData<&'a mut [u8]>,
}

impl<'a> Queue<'a> {
    /// For a frame of `height` rows. `band_height` is at most [`TALLEST_BAND`].
    #[inline(always)]
    pub(super) fn new(memory: &'a mut [u8], height: u16, band_height: u16) -> Self {
        let band_height = band_height.max(1);
        // SAFETY: any bytes are a number.
        let (_, memory, _) = unsafe { memory.align_to_mut::<u64>() };
        // Raising the bands may add one.
        let chain_pairs = usize::from(height.div_ceil(band_height)) / 2 + 1;
        let (chains, memory) = memory.split_at_mut_checked(chain_pairs).unwrap_or_default();
        chains.fill(u64::MAX);
        Self {
            capacity: (size_of_val(memory) / WORD).min(END.into()),
            words: memory.as_mut_ptr().cast(),
            used: 0,
            most_used: 0,
            per_row: u32::MAX / u32::from(band_height),
            top_row: 1,
            carried: END,
            chains: bytemuck::try_cast_slice_mut(chains).unwrap_or_default(),
            memory: PhantomData,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub(super) fn has_room(&self) -> bool {
        self.capacity > 0
    }

    /// The rows by which the first band reaches above the frame: fewer than a band has.
    pub(super) fn rows_above(&self) -> u16 {
        self.top_row as u16 - 1
    }

    /// Starts the first band `rows` above the frame, fewer than a band has, if there is no job yet.
    pub(super) fn raise_bands(&mut self, rows: u16) {
        if self.is_empty() {
            self.top_row = u32::from(rows) + 1;
        }
    }

    /// Forgets every job.
    pub(super) fn clear(&mut self) {
        if self.used > 0 {
            (self.most_used, self.used, self.carried) = (self.most_used.max(self.used), 0, END);
            self.chains.fill([END; 2]);
        }
    }

    /// Forgets every job, and leaves zeros where any has been.
    pub(super) fn wipe(&mut self) {
        self.clear();
        // SAFETY: `push` has written up to there, and no chain leads to those words any more.
        unsafe { self.words.write_bytes(0, self.most_used) };
    }

    /// Makes every later `push` fail.
    pub(super) fn close(&mut self) {
        self.capacity = 0;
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
        let place = self.used.next_multiple_of(align_of::<Entry<Job>>() / WORD);
        let end = place + size_of::<Entry<Job>>() / WORD;
        if end + AHEAD >= self.capacity {
            return Err(job);
        }
        self.used = end;
        let header = Header { run: run_job::<Job>, next: END, bottom: rows.end };
        // SAFETY: those words, and the ones just ahead, are in the memory. They are aligned for the
        // entry, and not yet in use.
        unsafe {
            self.words.add(place).cast::<Entry<Job>>().write(Entry { header, job });
            prefetch_at(self.words.add(end + AHEAD).cast());
        }
        let words = self.words;
        self.link(place as Place, rows.start);
        freeze(words.cast());
        Ok(())
    }

    /// `top` is a row of the frame.
    #[inline(always)]
    fn link(&mut self, place: Place, top: u16) {
        // Exact: counting from 1 adds a row, and rounding `per_row` down takes less than that off.
        let row = u32::from(top) + self.top_row;
        let band = (u64::from(row) * u64::from(self.per_row)) >> 32;
        let Some([first, last]) = self.chains.get_mut(band as usize) else { return };
        match core::mem::replace(last, place) {
            END => *first = place,
            // SAFETY: a place in a chain holds an entry.
            before => unsafe { (*self.words.add(before.into()).cast::<Header>()).next = place },
        }
    }

    beside_the_loops!(
        band,
        /// Runs, in the order in which they came, the jobs that draw on `rows`, which are all or part of
        /// band `number` and end before row `bottom`. Rows must come in order, from the top.
        pub(super) fn run(&mut self, number: usize, bottom: u16, rows: &mut Canvas<'_>) {
            /// Also after a job that panics.
            struct FreezeAfterwards(*mut u8);
            impl Drop for FreezeAfterwards {
                fn drop(&mut self) {
                    freeze(self.0);
                }
            }
            let _memory = FreezeAfterwards(self.words.cast());
            self.advance(number, bottom, Some(rows));
        }
    );

    beside_the_loops!(
        parts,
        /// As [`Queue::run`], for rows that are not drawn.
        pub(super) fn pass(&mut self, number: usize, bottom: u16) {
            self.advance(number, bottom, None);
        }
    );

    #[inline(always)]
    fn advance(&mut self, number: usize, bottom: u16, mut rows: Option<&mut Canvas<'_>>) {
        let chain = self.chains.get_mut(number);
        let mut fresh = chain.map_or(END, |chain| core::mem::replace(chain, [END; 2])[0]);
        let (mut carried, words) = (self.carried, self.words);
        let mut tail = &raw mut self.carried;
        while fresh != carried {
            // Merges the two chains, and links the jobs that go on into the next one.
            let place = fresh.min(carried);
            // SAFETY: a place in a chain holds an entry, and `run` is the one for its job's type.
            // `tail` points at `self.carried`, or into an entry's header, which no job can reach.
            unsafe {
                let header = words.add(place.into()).cast::<Header>();
                let Header { run, next, bottom: job_bottom } = header.read();
                (fresh, carried) = (fresh.max(carried), next);
                if job_bottom > bottom {
                    tail.write(place);
                    tail = &raw mut (*header).next;
                }
                prefetch_at(words.add(usize::from(place) + AHEAD).cast());
                if let Some(rows) = &mut rows {
                    run(header, rows);
                }
            }
        }
        // SAFETY: as above.
        unsafe { tail.write(END) };
    }
}

/// # Safety
/// `header` must start an `Entry<Job>` that nothing else is using.
unsafe fn run_job<Job: FnMut(&mut Canvas<'_>)>(header: *mut Header, band: &mut Canvas<'_>) {
    // SAFETY: the caller's promise.
    let job = unsafe { &mut (*header.cast::<Entry<Job>>()).job };
    job(band);
}
