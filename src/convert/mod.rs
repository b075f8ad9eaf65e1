//! Artists' files to CLX and back, on the host.
//!
//! [`build`] is the one line that a `build.rs` needs, and a [`Converter`] has every option of
//! `pocketblit convert`.

mod animation;
mod art;
mod build;
mod colors;
mod converter;
mod disk;
mod error;
mod file_options;
mod files;
mod font;
mod guard;
mod input;
mod json;
mod kind;
mod layout;
mod opacity;
mod picture;
mod png_out;
mod quantize;
#[cfg(not(feature = "build-script"))]
mod sheet;
mod sorted;
mod sound;
mod tags;
pub(crate) mod tiled;
mod wu;

pub use animation::{Animation, FrameInfo, Slice, SliceKey, Tag};
pub use art::Art;
pub use build::build;
pub use converter::{Batch, Converter};
pub use disk::{Inputs, Origin, Outputs, SHARED_PALETTE};
pub use error::ConvertError;
pub use file_options::{Animations, FileOptions};
pub use files::{Found, Listing, find_all};
pub use font::ImportedFont;
pub use kind::{Converted, Kind};
pub use picture::{load_palette, load_picture, load_texture};
pub use quantize::{Quantized, make_palette, quantize};
pub use sound::{SoundFile, SoundForm, load_sound};
