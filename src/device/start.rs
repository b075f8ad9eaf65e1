//! Starting a program that has no `std`.
#![allow(unsafe_code)]

use core::ffi::c_char;

/// Makes `$play`, a `fn()`, the whole of a `#![no_std]`, `#![no_main]` program, and makes a panic
/// end it with a line on standard error.
///
/// On MIPS it also replaces the C library's start-up, so such a program must not call C code that
/// needs `errno`, threads or constructors.
#[macro_export]
macro_rules! bare_main {
    ($play:path) => {
        #[allow(unsafe_code)]
        const _: () = {
            use core::ffi::{c_char, c_int};

            #[unsafe(no_mangle)]
            extern "C" fn main() -> c_int {
                $play();
                0
            }

            #[cfg(target_arch = "mips")]
            #[unsafe(no_mangle)]
            unsafe extern "C" fn __libc_start_main(
                main: extern "C" fn() -> c_int,
                count: usize,
                arguments: *const *const c_char,
            ) -> ! {
                // SAFETY: `_start` passes on what the kernel gave it.
                unsafe { $crate::device::start(main, count, arguments) }
            }

            #[panic_handler]
            fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
                // Saying where and why would link `core::fmt`.
                $crate::device::Error::from("the game panicked").exit()
            }
        };
    };
}

/// # Safety
/// The arguments must be the kernel's, which the environment follows, and nothing has run yet.
#[doc(hidden)]
pub unsafe fn start(
    main: extern "C" fn() -> i32,
    count: usize,
    arguments: *const *const c_char,
) -> ! {
    // SAFETY: the caller's promise.
    unsafe { crate::backend::linux::environ = arguments.add(count + 1) };
    crate::system::exit(main() as u8)
}
