//! Memory from `malloc` or from the caller, and an error in place of Rust's abort when there is none.
//!
//! Rust's collections cannot be told no. So a block that is refused is mapped from the kernel, the
//! load runs to its end, and then all that it made is dropped.

use alloc::boxed::Box;
use core::alloc::{GlobalAlloc, Layout};
use core::cell::Cell;
use core::ffi::c_void;
use core::ptr::{self, null_mut};
use core::sync::atomic::{AtomicPtr, Ordering};

use super::arguments::need;
use super::status::{Failure, Outcome, PB_ERROR_MEMORY, pb_status, run};
use crate::system::Mapping;

/// Where memory comes from, if not from `malloc`.
#[repr(C)]
pub struct pb_allocator {
    /// Returns `size` bytes, at any alignment, or null.
    pub allocate: Option<unsafe extern "C" fn(context: *mut c_void, size: usize) -> *mut c_void>,
    /// Takes back a block that `allocate` gave.
    pub release: Option<unsafe extern "C" fn(context: *mut c_void, block: *mut c_void)>,
    /// Passed to both.
    pub context: *mut c_void,
}

/// Rust has one allocator, which can reach only statics.
static CHOSEN: AtomicPtr<pb_allocator> = AtomicPtr::new(null_mut());

#[thread_local]
static WAS_REFUSED: Cell<bool> = Cell::new(false);

/// Takes all later memory from `allocator`, which is borrowed, or for null from `malloc` again. A
/// static program that links no `malloc` gets the kernel's pages. A block goes back where it came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_set_allocator(allocator: Option<&pb_allocator>) -> pb_status {
    run("pb_set_allocator", || {
        if let Some(&pb_allocator { allocate, release, .. }) = allocator {
            let _ = (need!(allocate), need!(release));
        }
        // `AtomicPtr` wants `*mut`, but nothing writes through it.
        CHOSEN.store(allocator.map_or(ptr::null(), ptr::from_ref).cast_mut(), Ordering::Release);
        Ok(())
    })
}

/// Runs `work`, which allocates up to about `bytes`.
pub(super) fn load<T>(bytes: usize, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let outer = start_load(bytes)?;
    let made = work();
    end_load(outer).and(made)
}

/// Returns the state of the load round this one: a callback may load something of its own.
#[inline(never)]
fn start_load(bytes: usize) -> Outcome<bool> {
    foresee(bytes).map(|()| swap_refusal(false))
}

#[inline(never)]
fn end_load(outer: bool) -> Outcome {
    if swap_refusal(outer) { Err(shortage()) } else { Ok(()) }
}

#[inline(never)]
fn swap_refusal(was_refused: bool) -> bool {
    WAS_REFUSED.replace(was_refused)
}

/// Asks whether the kernel would map `bytes`, and room for small blocks that each take a page.
#[inline(never)]
pub(super) fn foresee(bytes: usize) -> Outcome {
    Mapping::private(bytes.saturating_add(512 << 10)).map(drop).map_err(|_| shortage())
}

#[inline(never)]
fn shortage() -> Failure {
    Failure::stated(PB_ERROR_MEMORY, b"there is no memory left")
}

/// The body of a `function` that puts a new object in `out`, or null if it fails.
pub(super) fn create<T>(
    function: &str,
    out: Option<&mut *mut T>,
    make: impl FnOnce() -> Outcome<T>,
) -> pb_status {
    create_boxed(function, out, || make().map(Box::new))
}

/// As `create`, for an object that is too large to pass round.
pub(super) fn create_boxed<T>(
    function: &str,
    out: Option<&mut *mut T>,
    make: impl FnOnce() -> Outcome<Box<T>>,
) -> pb_status {
    run(function, || {
        let out = need!(out);
        *out = null_mut();
        *out = Box::into_raw(load(size_of::<T>(), make)?);
        Ok(())
    })
}

// A static program that has no use for them itself is spared their 9 KB.
unsafe extern "C" {
    #[linkage = "extern_weak"]
    safe static malloc: Option<unsafe extern "C" fn(usize) -> *mut c_void>;
    #[linkage = "extern_weak"]
    safe static free: Option<unsafe extern "C" fn(*mut c_void)>;
}

/// From this size on, zeros come from the kernel, where they take no memory until they are written.
const LARGE: usize = 64 << 10;

/// It lies just before the bytes that Rust gets.
enum Origin {
    Caller(unsafe extern "C" fn(*mut c_void, *mut c_void), *mut c_void, *mut c_void),
    Malloc(unsafe extern "C" fn(*mut c_void), *mut c_void),
    Pages(Mapping),
}

/// A block of `size` bytes, which is null if it was refused, unless it is the kernel's to give.
fn ask(size: usize, zeroed: bool) -> Option<(*mut c_void, Origin)> {
    // SAFETY: the allocator is still borrowed, and takes its own context.
    unsafe {
        if let Some(chosen) = CHOSEN.load(Ordering::Acquire).as_ref() {
            let (release, block) = (chosen.release?, chosen.allocate?(chosen.context, size));
            return Some((block, Origin::Caller(release, chosen.context, block)));
        }
        let (release, block) = (free?, malloc.filter(|_| !zeroed || size < LARGE)?(size));
        Some((block, Origin::Malloc(release, block)))
    }
}

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

impl Heap {
    #[inline(never)]
    fn take(layout: Layout, zeroed: bool) -> *mut u8 {
        let align = layout.align().max(align_of::<Origin>());
        let size = layout.size() + size_of::<Origin>() + align;
        let (block, origin) = match ask(size, zeroed) {
            Some((block, origin)) if !block.is_null() => (block, origin),
            refused => {
                if refused.is_some() {
                    swap_refusal(true);
                }
                let Ok(mut pages) = Mapping::private(size) else { return null_mut() };
                (pages.as_mut().as_mut_ptr().cast(), Origin::Pages(pages))
            }
        };
        // SAFETY: the block holds an `Origin` and the layout, wherever it starts.
        unsafe {
            let start = block.cast::<u8>().add(size_of::<Origin>());
            let start = start.add(start.addr().wrapping_neg() & (align - 1));
            if zeroed && !matches!(origin, Origin::Pages(_)) {
                start.write_bytes(0, layout.size());
            }
            start.cast::<Origin>().sub(1).write(origin);
            start
        }
    }
}

// SAFETY: `take` gives each caller bytes of its own, aligned as it asks.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        Self::take(layout, false)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        Self::take(layout, true)
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // A large block's unused end was never touched, and a copy would double what a load needs.
        if (LARGE..=layout.size()).contains(&size) {
            return start;
        }
        // SAFETY: the caller's promises: the new size suits the alignment, and `start` is ours.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(start, size.min(layout.size()));
                self.dealloc(start, layout);
            }
            moved
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, start: *mut u8, _: Layout) {
        // SAFETY: `take` wrote an origin there, and this is its one use.
        unsafe {
            match start.cast::<Origin>().sub(1).read() {
                Origin::Caller(release, context, block) => release(context, block),
                Origin::Malloc(release, block) => release(block),
                Origin::Pages(pages) => drop(pages),
            }
        }
    }
}
