//! Fetches memory while other work goes on.

/// Starts to fetch the cache line in which `value` starts. Elsewhere than on MIPS it
/// does nothing.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: a reference points at mapped memory, unless what it refers to has no size.
    #[allow(unsafe_code)]
    unsafe {
        if size_of::<T>() > 0 {
            prefetch_at(core::ptr::from_ref(value).cast());
        }
    }
}

/// # Safety
/// `address` must be mapped. No CPU minds, but an emulator that makes a load of this does.
#[allow(unsafe_code)]
#[inline(always)]
pub(crate) unsafe fn prefetch_at(address: *const u8) {
    #[cfg(target_arch = "mips")]
    // SAFETY: it changes no register and no memory.
    unsafe {
        core::arch::asm!(".set push", ".set noat", "pref 0, 0({})", ".set pop", in(reg) address.addr(), options(nomem, nostack, preserves_flags));
    }
    let _ = address;
}
