//! Makes bytes that the compiler takes for uninitialised, such as a struct's padding, safe to read.

/// Gives each uninitialised byte of the allocation at `memory` the value that it happens to have.
/// The compiler must assume that the empty assembly wrote them. It costs no instruction.
#[inline(always)]
pub(crate) fn freeze(memory: *mut u8) {
    cfg_select! {
        // These have no assembly. They get the barrier that the standard library has for them.
        any(miri, target_family = "wasm") => {
            core::hint::black_box(memory);
        }
        _ => {
            // SAFETY: it does nothing.
            #[allow(unsafe_code)]
            unsafe {
                core::arch::asm!("/* {} */", in(reg) memory, options(nostack, preserves_flags));
            }
        }
    }
}
