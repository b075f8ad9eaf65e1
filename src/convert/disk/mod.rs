//! Reading and writing files so that nothing is lost.
//!
//! [`Outputs`] gathers a job's results. Under the folder's `lock`, the `plan` holds them against the
//! `record` of earlier results, and `commit` makes the changes.

mod commit;
mod inputs;
mod lock;
mod outputs;
mod place;
mod plan;
mod record;
mod sharing;
#[cfg_attr(any(not(unix), feature = "build-script"), path = "no_signals.rs")]
mod signals;
#[cfg_attr(unix, path = "unix.rs")]
mod system;
#[cfg_attr(feature = "build-script", path = "waiting_in_memory.rs")]
mod waiting;

pub use inputs::{Inputs, Origin};
pub use outputs::Outputs;
pub(super) use place::StoredPath;
pub(super) use plan::NeededColors;
pub(super) use record::Stamp;
pub(super) use sharing::Sharing;

/// The palette that the results in and below a folder share.
pub const SHARED_PALETTE: &str = "palette.pal";
