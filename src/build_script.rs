//! Pocketblit's converter, for a game's build script.
//!
//! This is the root of `pocketblit-converter`: the library without what plays a game. The compiler
//! makes code only for what these exports reach, which spares each game's first build all drawing.

#![no_std]
#![allow(dead_code, unused_imports, reason = "converting needs a part of each module")]

extern crate alloc;
extern crate std;

mod geometry;
mod machine {
    pub mod mix;
    pub mod rows;
    pub mod run;
    pub mod sprite;
}
mod map {
    pub mod area;
    mod error;
    pub mod grid;
    pub mod header;
    mod layer;
    pub mod object;
    pub mod properties;
    mod reader;

    pub use grid::Grid;
    pub use layer::{LayerKind, Tile};
    use properties::Properties;
}
mod palette {
    pub mod colors;
    pub mod trn;

    use colors::Palette;
}
mod sound {
    mod effect;
    pub mod file;
    mod music;
    pub mod pitch;
    pub mod song;
    pub mod stream;
    pub mod voice;

    pub use effect::Sound;
    pub use file::{RATE, SoundError};
    pub use music::Music;
}
mod sprite;
mod surface;
mod text {
    pub mod header;
}

pub mod convert;
pub mod format;

pub use geometry::{Point, Rect, Size};
pub use palette::colors::{Palette, Rgb};
pub use sprite::{Clx, ClxBuf, ClxError, Sprite, SpriteId, SpriteList};

use geometry::Flip;
use palette::trn::Trn;
