//! What the commands do with IQM models.

mod bake;
mod convert;
mod info;
mod source;
mod textures;
mod view;

use std::path::Path;

pub use bake::{BakeArgs, bake};
pub use convert::{Dressed, lit_palette, shades};
pub use info::{InfoArgs, info};
pub use view::{ViewArgs, view};

pub fn is_model(path: &Path) -> bool {
    crate::names::extension(path) == "iqm"
}
