//! A lock that needs neither `std` nor a thread-local, which traps on the RG99.
#![allow(unsafe_code)]

use core::cell::UnsafeCell;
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

// No value behind a lock here has a state that a panic could leave half made.
impl<T> core::panic::RefUnwindSafe for Lock<T> {}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self { state: AtomicU32::new(FREE), value: UnsafeCell::new(value) }
    }

    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let _held = Held::take(&self.state);
        // SAFETY: the lock is held.
        work(unsafe { &mut *self.value.get() })
    }
}

struct Held<'a>(&'a AtomicU32);

impl<'a> Held<'a> {
    #[inline(never)]
    fn take(state: &'a AtomicU32) -> Self {
        // A thread that has hidden a waiter by writing `HELD` goes on to write `AWAITED` again.
        let mut claim = HELD;
        while state.swap(claim, Acquire) != FREE {
            claim = AWAITED;
            super::wait_while(state, AWAITED);
        }
        Self(state)
    }
}

impl Drop for Held<'_> {
    #[inline(never)]
    fn drop(&mut self) {
        if self.0.swap(FREE, Release) == AWAITED {
            super::wake_one(self.0);
        }
    }
}

#[test]
fn threads_lose_no_update_and_a_panic_frees_the_lock() {
    let lock = Lock::new(0);
    let add = |count: &mut u32| {
        let seen = *count;
        std::thread::yield_now();
        *count = seen + 1;
    };
    std::thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| (0..200).for_each(|_| lock.with(add)))));
    });
    if cfg!(panic = "unwind") {
        assert!(std::panic::catch_unwind(|| lock.with(|_| panic!("on purpose"))).is_err());
    }
    assert_eq!(lock.with(|count| *count), 800);
}
