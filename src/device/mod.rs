//! A handheld's screen, buttons and clock, with `core` alone.

#[cfg(unix)]
pub(crate) mod sys;
