//! Stands in for `signals.rs`. The next commit to the folder finishes or undoes an interrupted one.

pub(super) struct HeldSignals;

impl HeldSignals {
    pub(super) fn new() -> Self {
        Self
    }
}
