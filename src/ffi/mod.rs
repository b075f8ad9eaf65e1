//! The C interface: wrappers that check their arguments. `pocketblit sdk` builds it, with
//! `--cfg c_library`, and cbindgen turns it into `packaging/sdk/pocketblit.h`.
//!
//! Every `unsafe` block here rests on the rules that open that header: a pointer is null or valid,
//! and borrowed memory outlives its use. That is what each `'static` here stands for.
#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::missing_safety_doc, reason = "the header states the rules once")]

mod arguments;
mod memory;
mod status;

mod canvas;
mod list;
mod map;
mod map_objects;
mod model;
mod palette;
mod screen;
mod sound;
mod sprite;
mod stage;
mod text;
mod tiles;

#[cfg(all(not(feature = "std"), panic = "abort"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    crate::device::Error::from("pocketblit has met a fault of its own").exit()
}
