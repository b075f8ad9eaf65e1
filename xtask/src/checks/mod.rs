//! The checks that pass or fail. A few also weigh what they build.

pub mod c;
pub mod c_header;
pub mod cycles;
pub mod demo;
pub mod desktops;
pub mod every_device;
pub mod handheld;
pub mod install;
pub mod kernel;
pub mod layers;
pub mod limits;
pub mod lint;
pub mod reach;
pub mod tests;
pub mod web;
