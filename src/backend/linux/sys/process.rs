//! Other processes.

use core::ffi::{CStr, c_char, c_int};

use super::{File, Result, call};
use crate::system::{block_signals, exit};

unsafe extern "C" {
    pub static mut environ: *const *const c_char;
}

/// The end to read, and the end to write.
pub fn pipe() -> Result<[File; 2]> {
    let mut ends: [c_int; 2] = [0; 2];
    // SAFETY: `ends` has room for the two descriptors, which nothing else then owns.
    unsafe {
        call!(pipe2 | SYS_pipe2, ends.as_mut_ptr(), libc::O_CLOEXEC)?;
        Ok(ends.map(|end| File::own(end)))
    }
}

/// Runs `program` with one argument and this environment, and waits for it.
pub fn run(program: &CStr, argument: &CStr) {
    let arguments = [program.as_ptr(), argument.as_ptr(), core::ptr::null()];
    // SAFETY: the strings and their lists are terminated.
    let _ = in_child(&|| unsafe {
        block_signals(false);
        let _ = call!(execve | SYS_execve, program.as_ptr(), arguments.as_ptr(), environ);
    });
}

/// Runs `job` in a copy of this process that is not its child, is not in its group, and is deaf to
/// every signal but SIGKILL. `ours` is closed there. Other threads are not copied, so a `job` that
/// allocates or takes a lock may hang.
pub fn detach(name: &CStr, ours: &File, job: &dyn Fn()) -> Result<()> {
    // SAFETY: `name` is terminated, and the copy never drops `ours`.
    in_child(&|| unsafe {
        block_signals(true);
        let _ = call!(setpgid | SYS_setpgid, 0, 0);
        let _ = call!(prctl | SYS_prctl, libc::PR_SET_NAME, name.as_ptr());
        let _ = call!(close | SYS_close, ours.descriptor());
        // Before Linux 5.1, the out-of-memory killer takes a program's child first.
        if call!(fork | SYS_fork) == Ok(0) {
            job();
        }
    })
}

/// Runs `job` in a copy of this process, and waits for that.
fn in_child(job: &dyn Fn()) -> Result<()> {
    // SAFETY: the copy only makes system calls, and never returns.
    unsafe {
        let child = call!(fork | SYS_fork)? as libc::pid_t;
        if child == 0 {
            job();
            exit(0);
        }
        let _ = call!(waitpid | SYS_waitpid, child, core::ptr::null_mut::<c_int>(), 0);
    }
    Ok(())
}
