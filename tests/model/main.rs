//! Loading, posing, drawing and baking models, and the commands that do so.
#![cfg(all(feature = "model", feature = "std"))]

#[path = "../common/mod.rs"]
mod common;
#[path = "../fuzzed/iqm.rs"]
mod fuzzed;

mod baking;
#[cfg(feature = "cli")]
mod commands;
mod drawing;
#[cfg(feature = "sdl")]
mod gles;
mod listing;
mod loading;
mod posing;
#[cfg(feature = "cli")]
mod reference;
mod skins;
mod writer;

use pocketblit::model::Vec3;

#[track_caller]
fn assert_near(actual: Vec3, expected: [f32; 3]) {
    let is_near = actual.to_f32().iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.002);
    assert!(is_near, "expected {expected:?} but got {actual:?}");
}
