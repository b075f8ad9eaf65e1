//! Surfaces, sprites and scenes, through the library. CI also runs this program on MIPS.
#![cfg(feature = "std")]

#[path = "../common/mod.rs"]
mod common;

mod bad_files;
mod bands;
mod capture;
mod embedded_graphics;
mod fuzzed;
mod large_frames;
mod model;
mod pictures;
mod properties;
mod real_files;
mod resources;
mod row_tables;
mod scenes;
