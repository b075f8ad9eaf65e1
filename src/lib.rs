//! A renderer for games on the weakest Linux handhelds.
//!
//! Bytes are checked once into a [`Clx`]. A [`DrawList`] draws its [`Sprite`]s a band at a time on
//! their way to the display, or a [`Canvas`] draws them into a [`Surface`]. Pixels are indices, and
//! the display applies the [`Palette`] last. Drawing never allocates and never panics.

#![no_std]
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]
#![cfg_attr(c_library, feature(linkage, thread_local))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

/// Compiles the manual's code samples as tests.
#[cfg(all(doctest, feature = "cli"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => { $(#[doc = include_str!($path)] mod $name {})* };
    }
    pages! {
        readme: "../README.md",
        architecture: "../docs/architecture.md",
        c: "../docs/c.md",
        converting: "../docs/converting.md",
        demo: "../docs/demo.md",
        devices: "../docs/devices.md",
        handhelds: "../docs/handhelds.md",
        draw_list: "../docs/draw-list.md",
        drawing_2d: "../docs/drawing-2d.md",
        dungeon: "../docs/dungeon.md",
        embedding: "../docs/embedding.md",
        first_game: "../docs/first-game.md",
        fonts: "../docs/fonts.md",
        game_loop: "../docs/game-loop.md",
        kit: "../docs/kit.md",
        light: "../docs/light.md",
        maps: "../docs/maps.md",
        memory: "../docs/memory.md",
        models: "../docs/models.md",
        no_std: "../docs/no-std.md",
        performance: "../docs/performance.md",
        platformer: "../docs/platformer.md",
        recipes: "../docs/recipes.md",
        results: "../docs/internals/results.md",
        scenes: "../docs/scenes.md",
        sound: "../docs/sound.md",
        sprites: "../docs/sprites.md",
        top_down: "../docs/top-down.md",
    }
}

mod draw;
#[cfg(feature = "alloc")]
mod files;
mod fixed;
mod geometry;
mod machine;
pub mod palette;
mod sprite;
mod surface;

pub mod animation;
pub mod art;
mod light;
pub mod map;
pub mod math;
mod shape;
pub mod sound;
pub mod text;
pub mod turn;

cfg_select! {
    any(feature = "linux", feature = "std") => {
        mod backend;
        pub mod device;
        mod runtime;
        mod system;
    }
    _ => {}
}

#[cfg(feature = "dungeon")]
pub mod dungeon;
#[cfg(feature = "alloc")]
pub mod format;
#[cfg(feature = "model")]
pub mod model;
#[cfg(feature = "alloc")]
pub mod scene;
#[cfg(feature = "alloc")]
pub mod sheet;

#[cfg(feature = "std")]
pub mod game;
#[cfg(feature = "std")]
pub mod loader;
#[cfg(feature = "std")]
pub mod platform;

#[cfg(feature = "convert")]
pub mod convert;

#[cfg(c_library)]
mod ffi;

#[cfg(feature = "alloc")]
pub use draw::BandsBuf;
pub use draw::{Bands, Canvas, Clipped, DrawList, Ink, Outline};
pub use geometry::{Flip, Point, Rect, Size};
pub use light::Light;
pub use palette::blend::BlendTable;
pub use palette::colors::{Palette, Rgb};
pub use palette::trn::Trn;
#[cfg(feature = "alloc")]
pub use sprite::ClxBuf;
pub use sprite::{Clx, ClxError, Sprite, SpriteId, SpriteList};
#[cfg(feature = "alloc")]
pub use surface::Bitmap;
pub use surface::{Surface, SurfaceError};
