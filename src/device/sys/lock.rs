//! A lock for the C library, which has no `std`.

use core::cell::UnsafeCell;

/// A value that one thread at a time uses.
#[derive(Default)]
pub struct Lock<T> {
    /// Larger than the mutex of any firmware's C library, in each of which zeros are a free one.
    mutex: UnsafeCell<[u64; 8]>,
    value: UnsafeCell<T>,
}

// SAFETY: the mutex lets one thread at a time reach the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: the mutex stays where it is while it is held, and guards the value.
        unsafe {
            libc::pthread_mutex_lock(self.mutex.get().cast());
            let result = work(&mut *self.value.get());
            libc::pthread_mutex_unlock(self.mutex.get().cast());
            result
        }
    }
}
