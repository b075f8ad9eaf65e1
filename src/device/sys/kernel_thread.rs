//! A thread that libc knows nothing of: the twin of `thread`, on MIPS.
//!
//! POSIX threads would add 7 KB to a program, and make its every `malloc` take a lock.

use alloc::boxed::Box;
use core::ptr;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Acquire;

use super::lock::futex;
use super::process::block_signals;
use super::{Mapping, Result, check};
use crate::machine::start_thread;

const STACK_BYTES: usize = 64 << 10;

/// What a [`Thread`] runs. It may not allocate or use a thread-local, such as `errno`.
pub trait Task: Send + Sync + 'static {
    fn run(&self);
}

/// Dropping it waits for the task to end.
pub struct Thread<T: Task> {
    /// The thread's ID, which the kernel clears at its end.
    shared: Box<(AtomicU32, T)>,
    _stack: Mapping,
}

impl<T: Task> Thread<T> {
    pub fn start(task: T) -> Result<Self> {
        unsafe extern "C" fn enter<T: Task>(task: *const ()) {
            // The program's handlers may use thread-locals.
            block_signals(!0);
            // SAFETY: the `Thread` keeps its task until this thread has ended.
            unsafe { &*task.cast::<T>() }.run();
        }
        let (mut stack, shared) = (Mapping::private(STACK_BYTES)?, Box::new((0.into(), task)));
        let top = stack.as_mut().as_mut_ptr_range().end;
        let thread = Self { shared, _stack: stack };
        let (id, task) = (thread.shared.0.as_ptr(), ptr::from_ref(&thread.shared.1).cast());
        // SAFETY: `drop` waits before the stack and the ID go, and a task uses no thread-local.
        check(unsafe { start_thread(top, id, enter::<T>, task) }).map(|_| thread)
    }
}

impl<T: Task> Drop for Thread<T> {
    fn drop(&mut self) {
        while let id @ 1.. = self.shared.0.load(Acquire) {
            futex(&self.shared.0, libc::FUTEX_WAIT, id);
        }
    }
}
