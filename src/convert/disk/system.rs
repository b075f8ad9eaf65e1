//! Stands in for `unix.rs` on other systems.

use std::fs::OpenOptions;
use std::path::{Path, PathBuf};

/// The same for every spelling of a file's path.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Identity(PathBuf);

impl Identity {
    pub(super) fn of(path: &Path) -> Option<Self> {
        path.canonicalize().ok().map(Self)
    }
}

/// A file's name says whether it can be run.
pub(super) fn make_runnable(_: &mut OpenOptions) {}

/// There is no signal to hold. The next run finishes an interrupted one.
pub(super) struct HeldSignals;

impl HeldSignals {
    pub(super) fn new() -> Self {
        Self
    }
}
