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
