//! Run-length sprites in DevilutionX's CLX format.
//!
//! A [`Clx`] borrows a checked file and a [`ClxBuf`] owns one. Both hand out [`Sprite`]s by
//! [`SpriteId`].

mod check;
mod clx;
mod error;
mod frame;
pub(crate) mod hint;
#[cfg(c_library)]
pub(crate) mod literal;
#[cfg(feature = "alloc")]
mod owned;
pub(crate) mod rows;
#[cfg(feature = "alloc")]
pub(crate) mod tune;
mod unchecked;
#[cfg(feature = "alloc")]
pub(crate) mod write;

pub(crate) use crate::machine::run;
pub use clx::{Clx, SpriteId, SpriteList};
pub use error::ClxError;
pub use frame::Sprite;
#[cfg(feature = "alloc")]
pub use owned::ClxBuf;
