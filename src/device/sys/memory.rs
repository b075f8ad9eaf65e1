use core::ffi::{c_int, c_void};
use core::{ptr, slice};

use super::{Errno, File, Result};

const READ_WRITE: c_int = libc::PROT_READ | libc::PROT_WRITE;

/// On MIPS it asks the kernel, since the C library knows only if its own start-up has run.
pub fn page_size() -> usize {
    cfg_select! {
        target_arch = "mips" => {
            let mut size = 4096_usize;
            // SAFETY: it flushes no bytes, which is refused unless the address starts a page.
            while size < 1 << 16 && unsafe { call!(msync | SYS_msync, size, 0, 0) }.is_err() {
                size *= 2;
            }
            size
        }
        _ => {
            // SAFETY: it only reads a setting.
            unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
        }
    }
}

/// Whole pages of memory, unmapped when dropped.
#[derive(Debug)]
pub struct Mapping {
    start: *mut c_void,
    length: usize,
}

// SAFETY: it owns its memory, as a `Box` does.
unsafe impl Send for Mapping {}

impl Mapping {
    /// A display's memory.
    pub fn of(file: &File, offset: u64, length: usize) -> Result<Self> {
        Self::new(length, libc::MAP_SHARED, file.0, offset)
    }

    /// Zeros that are mapped as a display's memory is.
    pub fn shared(length: usize) -> Result<Self> {
        Self::new(length, libc::MAP_SHARED | libc::MAP_ANONYMOUS, -1, 0)
    }

    /// Zeros, which take memory only once they are written.
    pub fn private(length: usize) -> Result<Self> {
        Self::new(length, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0)
    }

    fn new(length: usize, flags: c_int, descriptor: c_int, offset: u64) -> Result<Self> {
        let (anywhere, length) = (ptr::null_mut::<c_void>(), length.max(1));
        // SAFETY: the kernel chooses the address, so no existing memory is replaced.
        let start = unsafe {
            cfg_select! {
                // A program's addresses are below 2 GiB there, so none looks like an error.
                target_arch = "mips" => {
                    call!(mmap | SYS_mmap2, anywhere, length, READ_WRITE, flags, descriptor, offset >> 12)? as *mut c_void
                }
                _ => {
                    match libc::mmap(anywhere, length, READ_WRITE, flags, descriptor, offset as _) {
                        libc::MAP_FAILED => super::check(-1)? as *mut c_void,
                        start => start,
                    }
                }
            }
        };
        Ok(Self { start, length })
    }
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: the mapping lives as long as `self`.
        unsafe { slice::from_raw_parts(self.start.cast(), self.length) }
    }
}

impl AsMut<[u8]> for Mapping {
    fn as_mut(&mut self) -> &mut [u8] {
        // SAFETY: as above, and nothing else writes to a display while the console is ours.
        unsafe { slice::from_raw_parts_mut(self.start.cast(), self.length) }
    }
}

impl Drop for Mapping {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: `new` mapped exactly this, and no borrow of it is left.
        let _ = unsafe { call!(munmap | SYS_munmap, self.start, self.length) };
    }
}
