//! The commands that take a crate to a device. `cargo xtask check handheld` runs the ignored tests.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod bench;
mod card;
mod crates;
mod cross;
mod descriptions;
mod mips;
mod new;
mod prebuilt;
mod settings;
mod ssh;
mod tool;
