//! Writing results.

mod pictures;

use std::io;
use std::path::Path;

use anyhow::Result;
use pocketblit::convert::{Inputs, Outputs};
use pocketblit::{Clx, Palette, Surface};

pub use self::pictures::{Pixels, Show, add_frames, png};

/// The flag of every command that writes where the user says.
#[derive(Clone, Copy, clap::Args)]
pub struct Force {
    /// Also replace files that Pocketblit did not write, and remove results that would be spoilt
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn outputs(self, inputs: &Inputs) -> Outputs {
        Outputs::new(inputs).force(self.force)
    }

    /// Writes a command's only result.
    pub fn write(self, path: &Path, bytes: &[u8], source: &Path, inputs: &Inputs) -> Result<()> {
        inputs.add(source);
        let mut outputs = self.outputs(inputs);
        outputs.group(path, Some(source), |outputs| outputs.write(path, bytes))?;
        Ok(outputs.commit()?)
    }
}

/// Writes a file in a place that is the tool's own, such as `dist/` or its cache.
pub fn write_own(path: &Path, bytes: &[u8], inputs: &Inputs) -> Result<()> {
    let mut outputs = Outputs::in_own_folder(inputs);
    outputs.write(path, bytes)?;
    Ok(outputs.commit()?)
}

/// `path` must be a name that is not taken.
pub fn write_screenshot(path: &Path, picture: Surface<&[u8]>, palette: &Palette) -> Result<()> {
    let indices = picture.rows().collect::<Vec<_>>().concat();
    write_own(path, &png(picture.size(), Pixels::Indexed(&indices, palette))?, &Inputs::new())
}

/// The index of each solid pixel, for [`Outputs::needs_palette`].
pub fn indices(clx: Clx<'_>) -> impl Iterator<Item = u8> {
    let sprites = clx.lists().flat_map(|list| list.iter());
    sprites.flat_map(|sprite| sprite.pixels()).map(|(_, index)| index)
}

/// Whether `error` only means that the program reading our output, such as `head`, has had enough.
pub fn reader_has_left(error: &anyhow::Error) -> bool {
    error.chain().len() == 1
        && error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
}
