//! All assembly, each routine beside its portable twin. Nothing here names another layer.

pub(crate) mod affine;
pub(crate) mod freeze;
#[cfg(any(feature = "linux", feature = "std"))]
mod mark;
pub(crate) mod mix;
pub(crate) mod prefetch;
#[cfg(any(feature = "linux", feature = "std"))]
pub(crate) mod present;
pub(crate) mod rows;
pub(crate) mod run;
pub(crate) mod sprite;
#[cfg(feature = "alloc")]
pub(crate) mod strip;

#[cfg(any(feature = "linux", feature = "std"))]
pub use mark::mark_frame;

#[cfg(feature = "model")]
pub mod model;
#[cfg(all(target_arch = "mips", any(feature = "linux", feature = "std")))]
mod syscall;
#[cfg(all(target_arch = "mips", any(feature = "linux", feature = "std")))]
pub(crate) use syscall::syscall;

/// Lays a function end to end with the others of its group. Left where they fall, they can overfill
/// a set of the instruction cache. A group is linked whole or not at all.
///
/// - `band` runs for most bands, and lies beside the sprite loops: see `sprite/order.s`. It takes
///   only functions that any drawing program has.
/// - `turn` runs for each turned sprite.
#[rustfmt::skip] // It would indent the long attribute further on each run.
macro_rules! grouped {
    ($group:ident, $function:item) => {
        #[allow(unsafe_code)]
        #[cfg_attr(
            target_arch = "mips",
            unsafe(link_section = concat!(".text.pocketblit_", stringify!($group)))
        )]
        #[inline(never)]
        $function
    };
}
pub(crate) use grouped;
