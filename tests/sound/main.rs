//! The mixer, its files, their converters and its outputs.

#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "alloc")]
#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "convert")]
mod converting;
mod effects;
mod files;
#[cfg(feature = "alloc")]
mod fuzzed;
#[cfg(feature = "cli")]
mod kernel;
mod music;
#[cfg(feature = "cli")]
#[path = "../platform/programs.rs"]
#[allow(dead_code, reason = "the platform's tests use the rest")]
mod programs;
