//! Starting a game without Rust's runtime.

use std::process::ExitCode;

/// Starts the program at this function, a `fn() -> ExitCode`, without Rust's runtime. That takes
/// 20 KB off a game, since [`game::run`](crate::game::run) reports stack overflows itself.
///
/// On a handheld `std::env::args` is then empty. Nothing flushes a last `print!` that has no newline.
///
/// ```no_run
/// #![cfg_attr(not(test), no_main)]
/// # use std::process::ExitCode;
///
/// pocketblit::start!(main);
///
/// fn main() -> ExitCode {
///     ExitCode::SUCCESS
/// }
/// ```
#[macro_export]
macro_rules! start {
    ($main:path) => {
        #[cfg(not(test))]
        const _: () = {
            #[cfg_attr(not(target_os = "wasi"), unsafe(export_name = "main"))]
            #[cfg_attr(target_os = "wasi", unsafe(export_name = "__main_argc_argv"))]
            extern "C" fn pocketblit_start(
                _: ::core::ffi::c_int,
                _: *const *const u8,
            ) -> ::core::ffi::c_int {
                $crate::game::start_without_runtime($main).into()
            }
        };
    };
}

/// Does the part of the runtime's work that a game needs, and gives the exit code of `main`.
#[doc(hidden)]
#[inline(always)]
pub fn start_without_runtime(main: fn() -> ExitCode) -> u8 {
    crate::system::prepare_streams();
    let outcome = std::panic::catch_unwind(main).unwrap_or(ExitCode::from(101));
    (0..=u8::MAX).find(|&code| outcome == code.into()).unwrap_or(1)
}
