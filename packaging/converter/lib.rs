//! Pocketblit, with its converter and no back end.

pub use library::*;
