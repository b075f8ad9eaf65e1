//! Formats, converters, and the `convert` and `info` commands.
#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

mod aseprite;
mod cel;
mod colors;
mod command;
mod corpus;
mod embedding;
mod encoder;
mod fonts;
mod frames;
mod fuzzed;
mod grids;
mod layouts;
mod make;
mod nothing_lost;
mod other_pictures;
mod palettes;
mod pictures;
mod results;
mod round_trip;
mod sequences;
mod shades;
mod shp;
mod tables;
