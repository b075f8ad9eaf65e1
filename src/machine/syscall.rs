//! Entering Linux on MIPS. Its twin is the C library, whose wrappers take 9 KB of a program, differ
//! between firmwares, and keep `errno` in a thread-local that traps on the RG99.
#![allow(unsafe_code)]

use core::arch::asm;

/// Returns the call's value, or minus its error number.
///
/// # Safety
/// The arguments must be what the kernel expects for `number`.
#[inline(always)]
pub unsafe fn syscall<const N: usize>(number: usize, arguments: [usize; N]) -> isize {
    let argument = |index: usize| if index < N { arguments[index] } else { 0 };
    let [a, b, c, d, e, f] =
        [argument(0), argument(1), argument(2), argument(3), argument(4), argument(5)];
    // SAFETY: the caller's promise.
    unsafe { if N <= 3 { short(number, a, b, c) } else { long(number, a, b, c, d, e, f) } }
}

#[inline(never)]
unsafe fn short(number: usize, a: usize, b: usize, c: usize) -> isize {
    // SAFETY: as for `syscall`.
    unsafe { long(number, a, b, c, 0, 0, 0) }
}

#[inline(never)]
unsafe fn long(number: usize, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> isize {
    let (value, has_failed): (isize, usize);
    // SAFETY: as for `syscall`. The last two arguments go on the stack, as the o32 kernel wants, and
    // it keeps every register that a function keeps. Older kernels restart a call from the `move`.
    unsafe {
        asm!(
            "addiu $sp, $sp, -32",
            "sw $8, 16($sp)",
            "sw $9, 20($sp)",
            "move $2, $16",
            "syscall",
            "addiu $sp, $sp, 32",
            in("$16") number, inout("$4") a => _, inout("$5") b => _, inout("$6") c => _,
            inout("$7") d => has_failed, inout("$8") e => _, inout("$9") f => _, out("$2") value,
            out("$3") _, out("$10") _, out("$11") _, out("$12") _, out("$13") _, out("$14") _,
            out("$15") _, out("$24") _, out("$25") _,
        );
    }
    if has_failed == 0 { value } else { -value }
}

/// Starts a thread that runs `entry(argument)` on `stack`, and ends. The kernel keeps its ID at
/// `id` until then. Returns that ID, or minus an error number.
///
/// # Safety
/// `stack` must be the aligned top of memory that, like `id`, outlives the thread. The thread shares
/// its caller's thread-locals, so it may not use any.
#[cfg(all(feature = "alloc", feature = "linux"))]
pub unsafe fn start_thread(
    stack: *mut u8,
    id: *mut u32,
    entry: unsafe extern "C" fn(*const ()),
    argument: *const (),
) -> isize {
    use libc::{CLONE_CHILD_CLEARTID, CLONE_FILES, CLONE_FS, CLONE_PARENT_SETTID, CLONE_SIGHAND};
    const SHARED: i32 = libc::CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND;
    const FLAGS: i32 = SHARED | libc::CLONE_THREAD | libc::CLONE_SYSVSEM;
    let (value, has_failed): (isize, usize);
    // SAFETY: the caller's promise. The new thread never leaves this block.
    unsafe {
        asm!(
            "addiu $sp, $sp, -32",
            "sw $6, 16($sp)",
            "li $2, {clone}",
            "syscall",
            "or $8, $2, $7",
            "bnez $8, 2f",
            "addiu $sp, $sp, -16",
            "move $25, $16",
            "move $4, $17",
            "jalr $25",
            "li $4, 0",
            "li $2, {exit}",
            "syscall",
            "2: addiu $sp, $sp, 32",
            clone = const libc::SYS_clone, exit = const libc::SYS_exit,
            inout("$4") FLAGS | CLONE_PARENT_SETTID | CLONE_CHILD_CLEARTID => _,
            inout("$5") stack => _, inout("$6") id => _, inout("$7") 0 => has_failed,
            in("$16") entry, in("$17") argument, out("$2") value, out("$3") _, out("$8") _,
            out("$9") _, out("$10") _, out("$11") _, out("$12") _, out("$13") _, out("$14") _,
            out("$15") _, out("$24") _, out("$25") _,
        );
    }
    if has_failed == 0 { value } else { -value }
}
