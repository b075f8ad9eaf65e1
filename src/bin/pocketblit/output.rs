//! Writing results.

mod pictures;

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use pocketblit::convert::{Inputs, Outputs};
use pocketblit::{Palette, Surface};

pub use self::pictures::{Pixels, Show, add_frames, png};

/// Writes a command's only result.
pub fn write(path: &Path, bytes: &[u8], inputs: &Inputs) -> Result<()> {
    let mut outputs = Outputs::new(inputs);
    outputs.write(path, bytes)?;
    Ok(outputs.commit()?)
}

/// Writes a file that was made from no other.
pub fn write_file(path: &Path, make: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    make(&mut bytes).with_context(|| format!("cannot write {}", path.display()))?;
    write(path, &bytes, &Inputs::new())
}

/// Writes a screenshot under a name that is not taken.
pub fn write_png(path: &Path, picture: Surface<&[u8]>, palette: &Palette) -> Result<()> {
    let indices = picture.rows().collect::<Vec<_>>().concat();
    write(path, &png(picture.size(), Pixels::Indexed(&indices, palette))?, &Inputs::new())
}

/// Whether `error` only means that the program reading our output, such as `head`, has had enough.
pub fn reader_has_left(error: &anyhow::Error) -> bool {
    error.chain().len() == 1
        && error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
