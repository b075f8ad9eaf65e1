use core::ffi::CStr;

/// Lends the value of an environment variable to `read`. An empty one is as good as none.
pub fn variable<T>(name: &CStr, read: impl FnOnce(&CStr) -> T) -> Option<T> {
    // SAFETY: a value is terminated, and stays until the environment changes. Whoever changes it
    // promises that nothing reads it meanwhile.
    let value = unsafe { libc::getenv(name.as_ptr()).as_ref().map(|start| CStr::from_ptr(start)) };
    value.filter(|value| !value.is_empty()).map(read)
}

pub fn exit(code: u8) -> ! {
    // SAFETY: it has no precondition.
    unsafe { libc::_exit(code.into()) }
}

/// Runs `program` with one argument, and waits for it.
#[cfg(feature = "linux")]
pub fn run(program: &CStr, argument: &CStr) {
    let arguments = [program.as_ptr(), argument.as_ptr(), core::ptr::null()];
    // SAFETY: the strings and their list are terminated, and the copy never returns.
    unsafe {
        match libc::fork() {
            0 => {
                let none: libc::sigset_t = core::mem::zeroed();
                libc::sigprocmask(libc::SIG_SETMASK, &none, core::ptr::null_mut());
                libc::execv(program.as_ptr(), arguments.as_ptr());
                libc::_exit(127);
            }
            child @ 1.. => _ = libc::waitpid(child, core::ptr::null_mut(), 0),
            _ => {}
        }
    }
}

/// Runs `job` in a copy of this process that is not its child, is not in its group, and is deaf to
/// every signal but SIGKILL. `ours` is closed there. Other threads are not copied, so `job` may
/// only make system calls.
#[cfg(feature = "linux")]
pub fn detach(name: &CStr, ours: &super::File, job: &dyn Fn()) -> super::Result<()> {
    // SAFETY: the copies make only system calls, with valid arguments, and never return. Every bit
    // pattern is a valid set of signals.
    unsafe {
        let child = super::check(libc::fork() as isize)? as libc::pid_t;
        if child == 0 {
            let all: libc::sigset_t = core::mem::transmute([0xFFu8; size_of::<libc::sigset_t>()]);
            libc::sigprocmask(libc::SIG_BLOCK, &all, core::ptr::null_mut());
            libc::setpgid(0, 0);
            libc::prctl(libc::PR_SET_NAME, name.as_ptr());
            libc::close(ours.0);
            // Before Linux 5.1, the out-of-memory killer takes a program's child first.
            if libc::fork() == 0 {
                job();
            }
            libc::_exit(0);
        }
        libc::waitpid(child, core::ptr::null_mut(), 0);
    }
    Ok(())
}
