//! Dungeons, against a plain model of them.
#![cfg(feature = "dungeon")]

mod art;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod frames;
mod light;
mod model;
mod pictures;
#[cfg(feature = "convert")]
mod tiled;
