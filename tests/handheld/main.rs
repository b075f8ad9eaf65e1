//! The commands that take a crate to a device. `cargo xtask check handheld` runs the ignored tests.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod card;
mod crates;
mod cross;
mod descriptions;
mod kernel;
mod mips;
mod new;
mod prebuilt;
#[path = "../platform/programs.rs"]
#[allow(dead_code, reason = "the platform's tests use the rest")]
mod programs;
mod settings;
mod ssh;
mod tool;
