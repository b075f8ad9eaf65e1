use core::ffi::{c_int, c_void};
use core::sync::atomic::AtomicI32;
use core::sync::atomic::Ordering::SeqCst;
use core::{mem, ptr};

use super::abi::{self, SignalAction as Raw};
use super::{Mapping, Result, call};

/// What the kernel tells a handler.
#[repr(transparent)]
pub struct Fault(libc::siginfo_t);

impl Fault {
    /// The address at fault, unless a process sent the signal.
    pub fn address(&self) -> Option<usize> {
        // SAFETY: the kernel fills the whole structure.
        (self.0.si_code > 0).then(|| unsafe { self.0.si_addr() }.addr())
    }
}

/// It may only use atomics and make system calls.
type Handler = extern "C" fn(c_int, &Fault, *mut c_void);

/// A signal's handler. The one before it comes back when this is dropped.
pub struct Action {
    signal: c_int,
    previous: Raw,
}

impl Action {
    #[inline(never)]
    pub fn install(signal: c_int, handler: Handler) -> Self {
        let flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        Self { signal, previous: swap(signal, &raw(handler as usize, flags)) }
    }

    pub fn was_ignored(&self) -> bool {
        self.previous.sa_sigaction == libc::SIG_IGN
    }
}

impl Drop for Action {
    #[inline(never)]
    fn drop(&mut self) {
        swap(self.signal, &self.previous);
    }
}

fn raw(handler: usize, flags: c_int) -> Raw {
    // SAFETY: zeros are a valid action.
    let mut action: Raw = unsafe { mem::zeroed() };
    (action.sa_sigaction, action.sa_flags) = (handler, flags as _);
    action
}

#[inline(never)]
fn swap(signal: c_int, new: &Raw) -> Raw {
    let mut old = raw(libc::SIG_DFL, 0);
    // SAFETY: both actions are valid, and `new` is the default, a `Handler` or an earlier action.
    unsafe { abi::swap_action(signal, new, &mut old) };
    old
}

/// Sends SIGALRM after `seconds`. 0 cancels that.
pub fn alarm(seconds: u32) {
    // SAFETY: it has no precondition.
    let _ = unsafe { call!(alarm | SYS_alarm, seconds) };
}

/// The log's descriptor, or -1. A handler can reach only statics.
static LOG: AtomicI32 = AtomicI32::new(-1);

pub fn send_last_words_to(log: Option<c_int>) {
    LOG.store(log.unwrap_or(-1), SeqCst);
}

/// In the handler of `signal`: writes `last_words` to standard error and the log, and lets the
/// signal end the process once the handler returns.
pub fn die_of(signal: c_int, last_words: &[u8]) {
    for descriptor in [LOG.load(SeqCst), libc::STDERR_FILENO] {
        let _ = super::file::write_all(descriptor, last_words);
    }
    swap(signal, &raw(libc::SIG_DFL, 0));
    // SAFETY: they have no precondition.
    let _ = unsafe {
        call!(getpid | SYS_getpid).and_then(|us| call!(kill | SYS_kill, us as libc::pid_t, signal))
    };
}

/// Where this thread's handlers run, since its own stack may be what ran out.
pub struct HandlerStack {
    _memory: Mapping,
    previous: libc::stack_t,
}

impl HandlerStack {
    pub fn install() -> Result<Self> {
        const LENGTH: usize = 64 << 10;
        let mut memory = Mapping::private(LENGTH)?;
        // SAFETY: zeros are a valid `stack_t`, and `drop` withdraws the memory before it is freed.
        unsafe {
            let [mut new, mut previous]: [libc::stack_t; 2] = mem::zeroed();
            (new.ss_sp, new.ss_size) = (memory.as_mut().as_mut_ptr().cast(), LENGTH);
            libc::sigaltstack(&new, &mut previous);
            Ok(Self { _memory: memory, previous })
        }
    }
}

impl Drop for HandlerStack {
    fn drop(&mut self) {
        // SAFETY: this is the stack that the thread had before; the raw pointer in it keeps the
        // value on that thread.
        unsafe { libc::sigaltstack(&self.previous, ptr::null_mut()) };
    }
}
