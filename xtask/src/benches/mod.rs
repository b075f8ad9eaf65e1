//! The checks that measure. Each has the table of its name in `benches/recorded`.

pub mod c_ports;
pub mod convert;
pub mod demo;
pub mod dungeon;
pub mod flat;
pub mod kit;
pub mod maps;
pub mod model;
pub mod peers;
pub mod platform;
pub mod sound;
pub mod sprites;
pub mod top_down;
mod valgrind;
