use core::ffi::CStr;

#[cfg(feature = "linux")]
unsafe extern "C" {
    pub static mut environ: *const *const core::ffi::c_char;
}

/// Lends the value of an environment variable to `read`. An empty one is as good as none.
pub fn variable<T>(name: &CStr, read: impl FnOnce(&CStr) -> T) -> Option<T> {
    // SAFETY: a value is terminated, and stays until the environment changes. Whoever changes it
    // promises that nothing reads it meanwhile.
    let value = unsafe { libc::getenv(name.as_ptr()).as_ref().map(|start| CStr::from_ptr(start)) };
    value.filter(|value| !value.is_empty()).map(read)
}

pub fn exit(code: u8) -> ! {
    // SAFETY: it has no precondition.
    unsafe {
        #[cfg(target_arch = "mips")]
        loop {
            let _ = call!(_exit | SYS_exit_group, code);
        }
        #[cfg(not(target_arch = "mips"))]
        libc::_exit(code.into())
    }
}

/// Runs `program` with one argument and this environment, and waits for it.
#[cfg(feature = "linux")]
pub fn run(program: &CStr, argument: &CStr) {
    let arguments = [program.as_ptr(), argument.as_ptr(), core::ptr::null()];
    // SAFETY: the strings and their lists are terminated.
    in_child(&|| unsafe {
        block_signals(0);
        let _ = call!(execve | SYS_execve, program.as_ptr(), arguments.as_ptr(), environ);
    })
    .unwrap_or_default();
}

/// Runs `job` in a copy of this process that is not its child, is not in its group, and is deaf to
/// every signal but SIGKILL. `ours` is closed there. Other threads are not copied, so `job` may
/// only make system calls.
#[cfg(feature = "linux")]
pub fn detach(name: &CStr, ours: &super::File, job: &dyn Fn()) -> super::Result<()> {
    // SAFETY: `name` is terminated, and the copy never drops `ours`.
    in_child(&|| unsafe {
        block_signals(!0);
        let _ = call!(setpgid | SYS_setpgid, 0, 0);
        let _ = call!(prctl | SYS_prctl, libc::PR_SET_NAME, name.as_ptr());
        let _ = call!(close | SYS_close, ours.0);
        // Before Linux 5.1, the out-of-memory killer takes a program's child first.
        if call!(fork | SYS_fork) == Ok(0) {
            job();
        }
    })
}

/// Runs `job` in a copy of this process, and waits for that.
#[cfg(feature = "linux")]
fn in_child(job: &dyn Fn()) -> super::Result<()> {
    // SAFETY: the copy only makes system calls, and never returns.
    unsafe {
        let child = call!(fork | SYS_fork)? as libc::pid_t;
        if child == 0 {
            job();
            exit(0);
        }
        let _ = call!(waitpid | SYS_waitpid, child, core::ptr::null_mut::<libc::c_int>(), 0);
    }
    Ok(())
}

/// Blocks every signal for all ones, and none for 0.
#[cfg(feature = "linux")]
pub(super) fn block_signals(bits: usize) {
    let set = [bits; if cfg!(target_arch = "mips") { 4 } else { 32 }];
    // SAFETY: `set` is as long as the callee's, and every bit pattern is valid.
    let _ = unsafe {
        cfg_select! {
            target_arch = "mips" => { call!(none | SYS_rt_sigprocmask, libc::SIG_SETMASK, &raw const set, 0, 16) }
            _ => { libc::sigprocmask(libc::SIG_SETMASK, set.as_ptr().cast(), core::ptr::null_mut()) }
        }
    };
}
