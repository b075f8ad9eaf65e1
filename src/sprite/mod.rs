//! Run-length sprites in DevilutionX's CLX format.
//!
//! A [`Clx`] borrows a checked file and a [`ClxBuf`] owns one. Both hand out [`Sprite`]s by
//! [`SpriteId`].

mod check;
mod clx;
mod error;
#[cfg(c_library)]
pub(crate) mod for_c;
mod frame;
pub(crate) mod hint;
pub(crate) mod opaque;
mod row_table;
pub(crate) mod rows;
mod unchecked;

cfg_select! {
    feature = "alloc" => {
        mod owned;
        mod regular;
        pub(crate) mod tune;
        pub(crate) mod write;
        pub use owned::ClxBuf;
        pub(crate) use owned::HeldSprite;
    }
    _ => {}
}

pub(crate) use crate::machine::run;
pub use clx::{Clx, SpriteId, SpriteList};
pub use error::ClxError;
pub use frame::Sprite;
