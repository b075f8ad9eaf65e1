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
