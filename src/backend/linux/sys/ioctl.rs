//! Requests to a driver. Declaring one is `unsafe`, and making it is then safe.

use core::ffi::{c_int, c_void};
use core::marker::PhantomData;
use core::ptr;

use super::{File, Result, call};

/// Declares requests that follow no pointer, each with the argument that the kernel's header has.
macro_rules! requests {
    ($($name:ident: $kind:ty = $number:expr;)*) => {$(
        // SAFETY: the table pairs each number with its argument.
        pub const $name: $kind = unsafe { <$kind>::new($number as u32) };
    )*};
}
pub(super) use requests;

/// An ioctl whose argument points to one `T`.
pub struct Call<T>(u32, PhantomData<T>);

impl<T> Call<T> {
    /// `number` is such as `libc::_IOR::<T>(b'E' as u32, 0x18) as u32`.
    ///
    /// # Safety
    /// For `number`, the kernel must touch only one `T`, of which every bit pattern is valid, and
    /// follow no pointer in it.
    pub const unsafe fn new(number: u32) -> Self {
        Self(number, PhantomData)
    }

    pub fn on(self, file: &File, argument: &mut T) -> Result<()> {
        // SAFETY: the promise made to `new`.
        unsafe { file.ioctl(self.0, ptr::from_mut(argument).cast()) }
    }
}

/// An ioctl whose argument is a number, or is unused.
pub struct Setting(u32);

impl Setting {
    /// # Safety
    /// For `number`, the kernel must not take the argument as a pointer.
    pub const unsafe fn new(number: u32) -> Self {
        Self(number)
    }

    pub fn set(self, file: &File, value: c_int) -> Result<()> {
        // SAFETY: the promise made to `new`.
        unsafe { file.ioctl(self.0, ptr::without_provenance_mut(value as usize)) }
    }
}

impl File {
    /// # Safety
    /// `argument`, and all that it points to, must be what the kernel expects for `number`.
    #[inline(never)]
    pub unsafe fn ioctl(&self, number: u32, argument: *mut c_void) -> Result<()> {
        // SAFETY: the caller's promise.
        unsafe {
            call!(ioctl | SYS_ioctl, self.descriptor(), number as libc::Ioctl, argument).map(drop)
        }
    }
}
