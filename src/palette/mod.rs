//! What can be done with a [`Palette`]: effects, light levels, and several palettes in one frame.

pub(crate) mod blend;
pub(crate) mod colors;
mod light;
mod modifier;
mod player;
pub(crate) mod trn;

cfg_select! {
    feature = "alloc" => {
        mod bank;
        mod finder;
        mod owned;
        pub(crate) mod ramps;
        pub use bank::{PaletteBank, PaletteId};
        use owned as storage;
    }
    _ => {
        mod borrowed;
        use borrowed as storage;
    }
}

pub use light::LightRamp;
pub use modifier::{Modifier, PaletteMut};

use crate::{Palette, Rgb, Trn};
