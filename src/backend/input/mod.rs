//! From a back end's keys to a game's buttons.

mod buttons;
mod key_map;
mod keys;

pub use buttons::{Button, Buttons};
pub use key_map::KeyMap;
#[allow(unused_imports, reason = "a build may have no keyboard")]
pub use keys::{KeyBits, Keys};
