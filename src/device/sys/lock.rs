//! A lock that needs neither `std` nor a thread-local.

use core::cell::UnsafeCell;
use core::ffi::c_int;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Release};

const FREE: u32 = 0;
const HELD: u32 = 1;
const AWAITED: u32 = 2;

/// A value that one thread at a time uses.
#[derive(Default)]
pub struct Lock<T> {
    state: AtomicU32,
    value: UnsafeCell<T>,
}

// SAFETY: `state` lets one thread at a time reach the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        take(&self.state);
        // SAFETY: the lock is held.
        let result = work(unsafe { &mut *self.value.get() });
        give_back(&self.state);
        result
    }
}

#[inline(never)]
fn take(state: &AtomicU32) {
    // Whoever may have hidden a waiter by writing `HELD` goes on to write `AWAITED` again.
    let mut claim = HELD;
    while state.swap(claim, Acquire) != FREE {
        claim = AWAITED;
        futex(state, libc::FUTEX_WAIT, AWAITED);
    }
}

#[inline(never)]
fn give_back(state: &AtomicU32) {
    if state.swap(FREE, Release) == AWAITED {
        futex(state, libc::FUTEX_WAKE, 1);
    }
}

pub(super) fn futex(word: &AtomicU32, operation: c_int, value: u32) {
    // SAFETY: the word is valid, and a null time limit is none.
    let _ = unsafe {
        cfg_select! {
            target_arch = "mips" => { call!(none | SYS_futex, word.as_ptr(), operation, value, 0) }
            _ => { libc::syscall(libc::SYS_futex, word.as_ptr(), operation, value, 0_usize) }
        }
    };
}
