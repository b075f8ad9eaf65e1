//! Closures of any size, packed end to end in borrowed memory and sorted into bands.
//!
//! The safe twin is a list that draws on a canvas at once, which the property tests compare.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::mem::needs_drop;
use core::ops::Range;

use crate::Canvas;
use crate::machine::prefetch::prefetch_at;

/// Jobs that start further down share the last band's chain, and wait there for their rows.
const CHAINS: usize = 32;
/// The tallest band for which [`Queue::chain_of`] is exact.
pub(super) const TALLEST_BAND: u16 = 128;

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
pub(super) struct Queue<'a> {
    words: *mut [u8; WORD],
    used: usize,
    capacity: usize,
    /// 2^20 over a band's height, rounded up: a division would take 20 cycles.
    per_row: u32,
    /// The jobs that the last band drew a part of, in order.
    carried: Place,
    /// The first and last of the jobs that start in each band.
    chains: [(Place, Place); CHAINS],
    memory: PhantomData<&'a mut [u8]>,
}

impl<'a> Queue<'a> {
    /// `band_height` is from 1 to [`TALLEST_BAND`].
    #[inline(always)]
    pub(super) fn new(memory: &'a mut [u8], band_height: u16) -> Self {
        // SAFETY: any bytes are a number.
        let (_, memory, _) = unsafe { memory.align_to_mut::<u64>() };
        Self {
            capacity: (size_of_val(memory) / WORD).min(END.into()),
            words: memory.as_mut_ptr().cast(),
            used: 0,
            per_row: (1_u32 << 20).div_ceil(band_height.max(1).into()),
            carried: END,
            chains: [(END, END); CHAINS],
            memory: PhantomData,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub(super) fn has_room(&self) -> bool {
        self.capacity > 0
    }

    /// Forgets every job.
    pub(super) fn clear(&mut self) {
        if self.used > 0 {
            (self.used, self.carried, self.chains) = (0, END, [(END, END); CHAINS]);
        }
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
        self.push_as::<Job, false>(rows, job)
    }

    /// The same for a job that draws a sprite, whose code goes beside the sprite loops.
    #[inline(always)]
    pub(super) fn push_sprite<Job>(&mut self, rows: Range<u16>, job: Job) -> Result<(), Job>
    where
        Job: FnMut(&mut Canvas<'_>) + 'a,
    {
        self.push_as::<Job, true>(rows, job)
    }

    #[inline(always)]
    fn push_as<Job, const IS_SPRITE: bool>(&mut self, rows: Range<u16>, job: Job) -> Result<(), Job>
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
        let run = if IS_SPRITE { run_job_in_band::<Job> } else { run_job::<Job> };
        let header = Header { run, next: END, bottom: rows.end };
        // SAFETY: those words, and the ones just ahead, are in the memory. They are aligned for the
        // entry, and not yet in use.
        unsafe {
            self.words.add(place).cast::<Entry<Job>>().write(Entry { header, job });
            prefetch_at(self.words.add(end + AHEAD).cast());
        }
        self.link(place as Place, rows.start);
        Ok(())
    }

    #[inline(always)]
    fn link(&mut self, place: Place, top: u16) {
        let (words, chain) = (self.words, self.chain_of(top));
        let (first, last) = &mut self.chains[chain];
        match core::mem::replace(last, place) {
            END => *first = place,
            // SAFETY: a place in a chain holds an entry.
            before => unsafe { (*words.add(before.into()).cast::<Header>()).next = place },
        }
    }

    #[inline(always)]
    fn chain_of(&self, row: u16) -> usize {
        // A row so low that this wraps gets an earlier chain, which is slower but as right.
        ((u32::from(row).wrapping_mul(self.per_row) >> 20) as usize).min(CHAINS - 1)
    }

    crate::machine::grouped! { band,
    /// Runs, in the order in which they came, the jobs that draw on `band`, whose first row below
    /// is `bottom`. Bands must come in order, numbered from 0.
    pub(super) fn run(&mut self, number: usize, bottom: u16, band: &mut Canvas<'_>) {
        let chain = self.chains.get_mut(number);
        let mut fresh = chain.map_or(END, |chain| core::mem::replace(chain, (END, END)).0);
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
                run(header, band);
            }
        }
        // SAFETY: as above.
        unsafe { tail.write(END) };
    }
    }
}

/// # Safety
/// `header` must start an `Entry<Job>` that nothing else is using.
#[inline(always)]
unsafe fn run_job<Job: FnMut(&mut Canvas<'_>)>(header: *mut Header, band: &mut Canvas<'_>) {
    // SAFETY: the caller's promise.
    let job = unsafe { &mut (*header.cast::<Entry<Job>>()).job };
    job(band);
}

crate::machine::grouped! { band,
    /// # Safety
    /// As for [`run_job`].
    unsafe fn run_job_in_band<Job: FnMut(&mut Canvas<'_>)>(header: *mut Header, band: &mut Canvas<'_>) {
        // SAFETY: the caller's promise.
        unsafe { run_job::<Job>(header, band) }
    }
}
