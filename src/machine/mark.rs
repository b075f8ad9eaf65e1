/// Marks the end of a frame for `pocketblit bench --emulated`. The loop calls it; so should a
/// timedemo with a loop of its own. It is one idle instruction on MIPS, and nothing elsewhere.
#[inline(always)]
pub fn mark_frame() {
    #[cfg(target_arch = "mips")]
    #[allow(unsafe_code)]
    // SAFETY: a write to the zero register has no effect.
    unsafe {
        core::arch::asm!("addiu $0, $0, 0x5042", options(nostack, preserves_flags));
    }
}
