//! All assembly, each routine beside its portable twin. Nothing here names another layer.

pub(crate) mod affine;
pub(crate) mod freeze;
pub(crate) mod mix;
#[cfg(feature = "model")]
pub mod model;
pub(crate) mod prefetch;
pub(crate) mod recolor;
pub(crate) mod rows;
pub(crate) mod run;
pub(crate) mod sprite;
#[cfg(feature = "dungeon")]
pub(crate) mod strip;
pub(crate) mod tile;

cfg_select! {
    any(feature = "linux", feature = "std") => {
        mod mark;
        pub(crate) mod present;
        pub use mark::mark_frame;

        cfg_select! {
            target_arch = "mips" => {
                mod syscall;
                pub(crate) use syscall::syscall;
            }
            _ => {}
        }
    }
    _ => {}
}
