//! Sound effects and music, mixed in fixed point.
//!
//! Converted bytes are checked once into a [`Sound`] or a [`Music`], and play in place. The
//! [`Mixer`] makes 16-bit stereo at [`RATE`]. It never allocates and never panics.
//! `docs/internals/sound-format.md` has the files' layouts.

mod deck;
mod effect;
pub(crate) mod file;
mod mixer;
mod music;
pub(crate) mod pitch;
pub(crate) mod song;
mod song_player;
pub(crate) mod stream;
pub(crate) mod voice;

pub use effect::{Effect, Sound};
pub use file::{RATE, SoundError};
pub use mixer::{Handle, Mixer};
pub use music::Music;
pub use voice::Interpolation;

/// One instant of output: left, then right.
pub type Frame = [i16; 2];

/// Embeds a `.sound` file as a constant [`Sound`]. A damaged file is a compile error.
#[macro_export]
macro_rules! include_sound {
    ($path:expr) => {
        $crate::include_checked_sound!(Sound, $path)
    };
}

/// Embeds a `.music` file as a constant [`Music`]. A damaged file is a compile error.
#[macro_export]
macro_rules! include_music {
    ($path:expr) => {
        $crate::include_checked_sound!(Music, $path)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! include_checked_sound {
    ($kind:ident, $path:expr) => {
        const {
            match $crate::sound::$kind::new(include_bytes!($path)) {
                Ok(checked) => checked,
                Err(error) => panic!("{}", error.as_str()),
            }
        }
    };
}
