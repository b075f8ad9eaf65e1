//! Emberdeep: four floors of an isometric dungeon, written on Pocketblit's public API alone.

pub mod actor;
mod art;
pub mod builder;
pub mod catalog;
mod dice;
mod effects;
pub mod flow;
pub mod hero;
mod hud;
pub mod level;
mod light;
mod monsters;
mod panel;
mod portrait;
mod ramp;
mod scenery;
mod screens;
#[path = "../sound/mod.rs"]
mod sound;
pub mod space;
mod view;
pub mod world;

use pocketblit::game::Config;

pub use flow::Dungeon;

pub fn config() -> Config {
    Config::new("pocketblit-demo").title("Emberdeep").with_sound().follow_refresh()
}
