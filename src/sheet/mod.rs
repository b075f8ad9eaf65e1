//! Packs many pictures into a few large ones, which can become textures.
//!
//! A [`SheetBuilder`] fills as many [`Sheet`]s as it needs, and says in which [`Region`] each
//! picture went. With the `sdl` feature, a `SheetTexture` keeps a sheet in an SDL2 texture.

mod builder;
mod draw;
mod error;
mod pixels;
mod shelves;

cfg_select! {
    all(feature = "sdl", not(windows)) => {
        mod texture;
        pub use texture::SheetTexture;
    }
    _ => {}
}

pub use builder::SheetBuilder;
pub use error::SheetError;
pub use pixels::{Channel, Region, Sheet, SheetFormat};
