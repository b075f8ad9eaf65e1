//! All assembly, each routine beside its portable twin. Nothing here names another layer.

pub(crate) mod mix;
