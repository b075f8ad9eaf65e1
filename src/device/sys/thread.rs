//! A bare POSIX thread. `std::thread` would link about 25 KB more into a static program.

use alloc::sync::Arc;
use core::ffi::c_void;
use core::{mem, ptr};

use super::{Errno, Result};

const STACK_BYTES: usize = 128 << 10;

/// What a [`Thread`] runs. A panic in it aborts the process.
pub trait Task: Send + Sync + 'static {
    fn run(&self);
}

/// Dropping it waits for the task to end.
pub struct Thread<T: Task> {
    id: libc::pthread_t,
    _task: Arc<T>,
}

impl<T: Task> Thread<T> {
    pub fn start(task: T) -> Result<Self> {
        extern "C" fn enter<T: Task>(task: *mut c_void) -> *mut c_void {
            // SAFETY: the `Thread` keeps its task alive until it has joined this thread.
            unsafe { &*task.cast::<T>() }.run();
            ptr::null_mut()
        }
        let task = Arc::new(task);
        // SAFETY: zeros are valid for both C types, the attributes are used between their `init`
        // and `destroy`, and `enter` is given the pointer that it expects.
        let (id, status) = unsafe {
            let (mut id, mut attributes) = (mem::zeroed(), mem::zeroed());
            libc::pthread_attr_init(&mut attributes);
            libc::pthread_attr_setstacksize(&mut attributes, STACK_BYTES);
            let argument = Arc::as_ptr(&task).cast_mut().cast();
            let status = libc::pthread_create(&mut id, &attributes, enter::<T>, argument);
            libc::pthread_attr_destroy(&mut attributes);
            (id, status)
        };
        if status == 0 { Ok(Self { id, _task: task }) } else { Err(Errno(status)) }
    }
}

impl<T: Task> Drop for Thread<T> {
    fn drop(&mut self) {
        // SAFETY: the thread was started joinable, and this is its only join.
        unsafe { libc::pthread_join(self.id, ptr::null_mut()) };
    }
}
