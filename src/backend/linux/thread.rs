//! The sound's POSIX thread. The C interface has no `std::thread`, which would also link 25 KB more.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::ffi::c_void;
use core::{mem, ptr};

use crate::system::{Errno, Result};

const STACK_BYTES: usize = 128 << 10;

/// Dropping it waits for its job to end.
pub struct Thread {
    id: libc::pthread_t,
    /// From a box, which only `drop` frees.
    job: *mut (dyn Fn() + Send + Sync),
}

impl Thread {
    /// A panic in `job` aborts the process.
    pub fn start<Job: Fn() + Send + Sync + 'static>(job: Job) -> Result<Self> {
        extern "C" fn enter<Job: Fn()>(job: *mut c_void) -> *mut c_void {
            // SAFETY: the `Thread` keeps its job until it has joined this thread.
            (unsafe { &*job.cast::<Job>() })();
            ptr::null_mut()
        }
        let job = Box::into_raw(Box::new(job));
        // SAFETY: zeros are valid for both C types, the attributes are used between their `init`
        // and `destroy`, and `enter` is given the pointer that it expects.
        unsafe {
            let (mut id, mut attributes) = (mem::zeroed(), mem::zeroed());
            libc::pthread_attr_init(&mut attributes);
            libc::pthread_attr_setstacksize(&mut attributes, STACK_BYTES);
            let status = libc::pthread_create(&mut id, &attributes, enter::<Job>, job.cast());
            libc::pthread_attr_destroy(&mut attributes);
            if status != 0 {
                drop(Box::from_raw(job));
                return Err(Errno(status));
            }
            Ok(Self { id, job })
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        // SAFETY: this is the thread's only join, after which nothing else has the job.
        unsafe {
            libc::pthread_join(self.id, ptr::null_mut());
            drop(Box::from_raw(self.job));
        }
    }
}
