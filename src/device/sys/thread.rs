//! A thread and a lock, for the C library, which has no `std`.

use alloc::boxed::Box;
use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::mem::MaybeUninit;
use core::ptr;

use super::{Errno, Result};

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

/// Dropping it waits for its end.
pub struct Thread<Job> {
    id: libc::pthread_t,
    _job: Box<Job>,
}

impl<Job: Fn() + Sync + 'static> Thread<Job> {
    pub fn spawn(job: Job) -> Result<Self> {
        extern "C" fn start<Job: Fn()>(job: *mut c_void) -> *mut c_void {
            // SAFETY: the job outlives its thread.
            unsafe { (*job.cast::<Job>())() };
            ptr::null_mut()
        }
        let (job, mut id) = (Box::new(job), MaybeUninit::uninit());
        let argument = ptr::from_ref(&*job).cast_mut().cast();
        // SAFETY: `start` takes this kind of job, and success writes the ID.
        unsafe {
            match libc::pthread_create(id.as_mut_ptr(), ptr::null(), start::<Job>, argument) {
                0 => Ok(Self { id: id.assume_init(), _job: job }),
                cause => Err(Errno(cause)),
            }
        }
    }
}

impl<Job> Drop for Thread<Job> {
    fn drop(&mut self) {
        // SAFETY: the thread is ours, and is joined once.
        unsafe { libc::pthread_join(self.id, ptr::null_mut()) };
    }
}
