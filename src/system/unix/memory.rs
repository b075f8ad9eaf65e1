use core::ffi::{c_int, c_void};
use core::slice;

use super::{File, Result, abi, call};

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
        let length = length.max(1);
        let start =
            abi::map(length, libc::PROT_READ | libc::PROT_WRITE, flags, descriptor, offset)?;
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
