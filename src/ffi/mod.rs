//! The C interface: wrappers that check their arguments. `pocketblit sdk` builds it, with
//! `--cfg c_library`, and cbindgen turns it into `packaging/sdk/pocketblit.h`.
//!
//! Every `unsafe` block here rests on the rules that open that header: a pointer is null or valid,
//! and borrowed memory outlives its use. That is what each `'static` here stands for.
#![allow(unsafe_code, non_camel_case_types)]
#![allow(clippy::result_large_err, reason = "the loop's errors hold their own text")]
#![allow(dead_code, reason = "some constants are for the header alone")]

// The header has them in this order.
mod status;

mod arguments;

mod memory;

mod canvas;

mod sprite;

mod palette;

mod light;

mod text;

mod list;

mod screen;

mod saves;

mod sound;

mod tiles;

mod map;

mod map_objects;

mod dungeon_pieces;

mod dungeon;

mod dungeon_spot;

mod model;

mod stage;

#[cfg(all(not(feature = "std"), panic = "abort"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    crate::device::Error::from("pocketblit has met a fault of its own").exit()
}
