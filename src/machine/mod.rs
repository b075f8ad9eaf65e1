//! All assembly, each routine beside its portable twin. Nothing here names another layer.

pub(crate) mod affine;
#[cfg(any(feature = "linux", feature = "std"))]
mod mark;
pub(crate) mod mix;
pub(crate) mod prefetch;
#[cfg(any(feature = "linux", feature = "std"))]
pub(crate) mod present;
pub(crate) mod rows;
pub(crate) mod run;
pub(crate) mod sprite;

#[cfg(any(feature = "linux", feature = "std"))]
pub use mark::mark_frame;

#[cfg(feature = "model")]
pub mod model;
#[cfg(all(target_arch = "mips", any(feature = "linux", feature = "std")))]
mod syscall;
#[cfg(all(target_arch = "mips", feature = "alloc", feature = "linux"))]
pub(crate) use syscall::start_thread;
#[cfg(all(target_arch = "mips", any(feature = "linux", feature = "std")))]
pub(crate) use syscall::syscall;

/// Puts a function that runs for most bands beside the sprite loops: see `sprite/order.s`. Those
/// are linked all together or not at all, so it must be one that any drawing program has.
macro_rules! in_band {
    ($function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "mips", unsafe(link_section = ".text.pocketblit_band"))]
        #[inline(never)]
        $function
    };
}
pub(crate) use in_band;

/// Puts a function that runs for each turned sprite beside the others that do. Left where they
/// fall, they can overfill a set of the instruction cache, which adds a sixth to a small sprite.
macro_rules! in_turn {
    ($function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(target_arch = "mips", unsafe(link_section = ".text.pocketblit_turn"))]
        #[inline(never)]
        $function
    };
}
pub(crate) use in_turn;
