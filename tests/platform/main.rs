//! The game loop, its back ends, and the programs that run on it.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;
#[path = "../fuzzed/replay.rs"]
mod fuzzed_replay;

mod endings;
mod film;
mod kernel;
mod lists;
mod music;
mod outputs;
mod pacing;
mod player;
mod programs;
mod replay;
mod rig;
mod scripts;
mod sizes;
mod wide;
mod window;
