//! The sound's POSIX thread. The C interface has no `std::thread`, which would also link 25 KB more.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::ffi::{c_int, c_void};
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::{Acquire, Release};
use core::time::Duration;
use core::{mem, ptr};

use crate::system::{self, Errno, Result};

const STACK_BYTES: usize = 128 << 10;
const GUARD_BYTES: usize = 8 << 10;

/// Whether this is for a handheld's static musl, where `pthread_attr_init` and `pthread_join` each
/// link its timed waits, 3 KB. The first only writes zeros and the two sizes, as a test confirms.
/// The second is needed only by code that may be unloaded while its thread is on the way out.
const IS_LEAN: bool = cfg!(all(target_env = "musl", not(c_library = "pic")));

cfg_select! {
    c_library => {
        // A C program may have another libc. A dynamic one always has this.
        unsafe extern "C" {
            #[linkage = "extern_weak"]
            #[link_name = "pthread_attr_init"]
            safe static INIT_IF_LINKED: Option<Init>;
        }
    }
    _ => {
        const INIT_IF_LINKED: Option<Init> = None;
    }
}
type Init = unsafe extern "C" fn(*mut libc::pthread_attr_t) -> c_int;

/// What a thread does.
pub trait Job: Send + Sync + 'static {
    /// A panic here aborts the process.
    fn run(&self);
    /// Makes `run` return soon.
    fn stop(&self);
}

/// Dropping it stops its job, and waits for that to end.
pub struct Thread<J: Job> {
    id: libc::pthread_t,
    /// From a box, which only `drop` frees.
    shared: *mut Shared<J>,
}

struct Shared<J> {
    job: J,
    /// Setting it is the thread's last use of the box.
    is_done: AtomicBool,
}

impl<J: Job> Thread<J> {
    pub fn start(job: J) -> Result<Self> {
        extern "C" fn enter<J: Job>(shared: *mut c_void) -> *mut c_void {
            let shared = shared.cast::<Shared<J>>();
            // SAFETY: the `Thread` keeps the box until `is_done` is set.
            unsafe {
                (*shared).job.run();
                (*shared).is_done.store(true, Release);
            }
            ptr::null_mut()
        }
        let shared = Box::into_raw(Box::new(Shared { job, is_done: false.into() }));
        // SAFETY: zeros are valid for both C types, the attributes are used between `prepare` and
        // `destroy`, and `enter` is given the pointer that it expects.
        unsafe {
            let (mut id, mut attributes) = (mem::zeroed(), mem::zeroed());
            prepare(
                &mut attributes,
                if IS_LEAN { INIT_IF_LINKED } else { Some(libc::pthread_attr_init) },
            );
            let status = libc::pthread_create(&mut id, &attributes, enter::<J>, shared.cast());
            libc::pthread_attr_destroy(&mut attributes);
            if status != 0 {
                drop(Box::from_raw(shared));
                return Err(Errno(status));
            }
            Ok(Self { id, shared })
        }
    }

    pub fn job(&self) -> &J {
        &self.shared().job
    }

    fn shared(&self) -> &Shared<J> {
        // SAFETY: the box lives as long as `self`, and is only ever shared.
        unsafe { &*self.shared }
    }
}

/// # Safety
/// `attributes` must be zeros, and `init` must be `pthread_attr_init` if that writes anything but
/// zeros and what is set here.
unsafe fn prepare(attributes: &mut libc::pthread_attr_t, init: Option<Init>) {
    // SAFETY: the caller's promise.
    unsafe {
        if let Some(init) = init {
            init(attributes);
        }
        libc::pthread_attr_setstacksize(attributes, STACK_BYTES);
        libc::pthread_attr_setguardsize(attributes, GUARD_BYTES);
        if IS_LEAN {
            libc::pthread_attr_setdetachstate(attributes, libc::PTHREAD_CREATE_DETACHED);
        }
    }
}

impl<J: Job> Drop for Thread<J> {
    fn drop(&mut self) {
        self.job().stop();
        if IS_LEAN {
            while !self.shared().is_done.load(Acquire) {
                system::sleep(Duration::from_millis(2));
            }
        } else {
            // SAFETY: this is the thread's only join.
            unsafe { libc::pthread_join(self.id, ptr::null_mut()) };
        }
        // SAFETY: the thread has done with the box.
        drop(unsafe { Box::from_raw(self.shared) });
    }
}

#[test]
fn attributes_from_zeros_are_those_from_init() {
    // SAFETY: they start as zeros, are never used, and are plain bytes.
    let bytes = |init| unsafe {
        let mut attributes = mem::zeroed();
        prepare(&mut attributes, init);
        mem::transmute::<libc::pthread_attr_t, [u8; size_of::<libc::pthread_attr_t>()]>(attributes)
    };
    assert_eq!(bytes(None), bytes(Some(libc::pthread_attr_init)));
}

#[test]
fn dropping_a_thread_waits_for_its_job() {
    struct Counter(std::sync::Arc<AtomicBool>, AtomicBool);
    impl Job for Counter {
        fn run(&self) {
            while !self.1.load(Acquire) {
                std::thread::yield_now();
            }
            self.0.store(true, Release);
        }

        fn stop(&self) {
            self.1.store(true, Release);
        }
    }
    let has_ended = std::sync::Arc::new(AtomicBool::new(false));
    drop(Thread::start(Counter(has_ended.clone(), false.into())).unwrap());
    assert!(has_ended.load(Acquire));
}
