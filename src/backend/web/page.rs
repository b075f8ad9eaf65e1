//! Calls to and from the page, whose side is `packaging/web/host.js`.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::time::Duration;

use crate::Size;
use crate::backend::Buttons;
use crate::sound::Frame;

/// What the page calls back. It gets the address of one, and hands that to [`pocketblit_call`].
type Callback<'a> = &'a mut dyn FnMut(u32);

mod imports {
    use core::ffi::c_void;

    use super::Frame;

    #[link(wasm_import_module = "pocketblit")]
    unsafe extern "C" {
        pub safe fn open_screen(width: u32, height: u32, rate: u32);
        pub safe fn bind_key(code: u32, buttons: u32);
        pub safe fn next_buttons() -> i32;
        pub safe fn frame_time() -> u64;
        pub fn show(pixels: *const u32, count: usize);
        pub fn start_sound(rate: u32, mix: *mut c_void);
        pub fn queue_sound(frames: *const Frame, count: usize);
        pub fn animate(step: *mut c_void) -> !;
    }
}

pub use imports::bind_key;

pub fn open_screen(size: Size, rate: u16) {
    imports::open_screen(size.width.into(), size.height.into(), rate.into());
}

/// The buttons that were down after the oldest change that has not been read.
pub fn next_buttons() -> Option<Buttons> {
    imports::next_buttons().try_into().ok().map(Buttons)
}

/// When this animation frame began. On a display of the game's rate it is whole ticks apart.
pub fn frame_time() -> Duration {
    Duration::from_nanos(imports::frame_time())
}

/// Shows RGBA pixels, of the screen's size.
pub fn show(pixels: &[u32]) {
    // SAFETY: the page reads only these pixels, and only during the call.
    unsafe { imports::show(pixels.as_ptr(), pixels.len()) }
}

/// Has the page call `mix` whenever it needs that many more frames from [`queue_sound`].
pub fn start_sound(rate: u32, mix: impl FnMut(u32) + 'static) {
    let mix: Callback<'static> = Box::leak(Box::new(mix));
    // SAFETY: the callback is never freed, and only the page has its address.
    unsafe { imports::start_sound(rate, Box::into_raw(Box::new(mix)).cast()) }
}

pub fn queue_sound(frames: &[Frame]) {
    // SAFETY: the page reads only these frames, and only during the call.
    unsafe { imports::queue_sound(frames.as_ptr(), frames.len()) }
}

/// Why the page calls a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    AnimationFrame,
    /// The player is closing or reloading the page.
    Leaving,
}

/// Gives the browser its thread back, and has the page call `step` from then on.
pub fn animate(mut step: impl FnMut(Occasion)) -> ! {
    let mut step: Callback<'_> = &mut |is_leaving| {
        step(if is_leaving == 0 { Occasion::AnimationFrame } else { Occasion::Leaving });
    };
    // SAFETY: the page leaves this call by a JavaScript exception. That drops nothing, and does not
    // restore the stack pointer, so all that `step` borrows stays in place, above later calls.
    unsafe { imports::animate((&raw mut step).cast()) }
}

/// # Safety
///
/// `callback` came from [`animate`] or [`start_sound`], and no call of it is in progress.
#[unsafe(no_mangle)]
unsafe extern "C" fn pocketblit_call(callback: *mut Callback<'_>, argument: u32) {
    // SAFETY: both functions keep their callback for ever.
    unsafe { (*callback)(argument) }
}
