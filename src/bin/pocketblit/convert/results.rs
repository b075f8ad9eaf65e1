//! Writes converted art, and the files that go beside it.

use std::fmt;
use std::ops::AddAssign;
use std::path::Path;

use anyhow::{Context, Result, bail};
use pocketblit::Palette;
use pocketblit::convert::{self, Art, Found, Inputs, Outputs};
use pocketblit::format::parse_palette;

use super::{Args, extension};

/// The palette that the files of a folder share.
pub const SHARED_PALETTE: &str = "palette.pal";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    Clx,
    Png,
}

pub struct Results {
    pub form: Form,
    has_given_palette: bool,
    inputs: Inputs,
}

#[derive(Default)]
pub struct Summary {
    frames: usize,
    bytes: usize,
    changed_pixels: u64,
    rounded_alphas: u64,
    /// What else was written, or should be known.
    pub notes: Vec<String>,
}

impl Results {
    pub fn new(args: &Args, form: Form, inputs: &Inputs) -> Self {
        Self { form, has_given_palette: args.reading.palette.is_some(), inputs: inputs.clone() }
    }

    /// Writes `art`, which came from `sources`. Its palette goes beside it, unless that is `shared`.
    pub fn write(
        &self,
        mut art: Art,
        sources: &[Found],
        out: &Path,
        shared: Option<&Palette>,
        outputs: &mut Outputs,
    ) -> Result<Summary> {
        let (input, mut notes) = (&sources[0].path, Vec::new());
        art.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        let bytes = match self.form {
            Form::Clx => art.clx.as_bytes(),
            Form::Png => {
                if art.palette.is_none() {
                    art.palette = palette_beside(input, &self.inputs, &mut notes)?;
                }
                &art.to_png().with_context(|| input.display().to_string())?
            }
        };
        // Only CLX can be rewritten in place with nothing lost.
        let place = out.canonicalize().ok();
        let is_own_source = sources.iter().any(|Found { path, .. }| {
            extension(path) == "clx" && path.canonicalize().ok() == place
        });
        match is_own_source && self.form == Form::Clx {
            true => outputs.rewrite(out, bytes)?,
            false => outputs.write(out, bytes)?,
        }
        if let Some(palette) =
            art.palette.as_ref().filter(|&own| self.wants_palettes() && Some(own) != shared)
        {
            notes.push(write_palette(&out.with_extension("pal"), palette, outputs)?);
        }
        let timings = out.with_extension("frames.json");
        if !art.animation.is_blank() {
            outputs.write(&timings, art.animation.to_json().as_bytes())?;
            notes.push(format!("wrote {}", timings.display()));
        } else if !is_own_source && self.form == Form::Clx {
            // The one beside a CLX that is rewritten still describes it.
            outputs.remove(timings);
        }
        let Art { changed_pixels, rounded_alphas, .. } = art;
        Ok(Summary {
            frames: art.animation.frames.len(),
            bytes: bytes.len(),
            changed_pixels,
            rounded_alphas,
            notes,
        })
    }

    /// Whether the results would have no known colours without a palette file.
    pub fn wants_palettes(&self) -> bool {
        self.form == Form::Clx && !self.has_given_palette
    }
}

/// The palette that an earlier conversion left beside `input`.
fn palette_beside(
    input: &Path,
    inputs: &Inputs,
    notes: &mut Vec<String>,
) -> Result<Option<Palette>> {
    let shared = input.ancestors().skip(1).take(2).map(|folder| folder.join(SHARED_PALETTE));
    let found = [input.with_extension("pal")].into_iter().chain(shared).find(|path| path.is_file());
    notes.push(match &found {
        Some(path) => format!("colours from {}", path.display()),
        None => "in greys, for want of --palette".into(),
    });
    found.iter().for_each(|path| inputs.add(path));
    Ok(found.map(convert::load_palette).transpose()?)
}

/// Nobody asked for this file, so it must not replace one that we could not have made.
pub fn write_palette(path: &Path, palette: &Palette, outputs: &mut Outputs) -> Result<String> {
    let is_ours =
        |bytes: Vec<u8>| parse_palette(&bytes).is_ok_and(|read| read.to_bytes() == *bytes);
    if !std::fs::read(path).map_or(true, is_ours) {
        bail!("{}: this would be overwritten; move it, or use it with --palette", path.display());
    }
    outputs.write(path, &palette.to_bytes())?;
    Ok(format!("wrote {}", path.display()))
}

/// Adds the numbers, and drops the notes.
impl AddAssign for Summary {
    fn add_assign(&mut self, other: Self) {
        self.frames += other.frames;
        self.bytes += other.bytes;
        self.changed_pixels += other.changed_pixels;
        self.rounded_alphas += other.rounded_alphas;
    }
}

impl Summary {
    /// Whether there is more to say than that all went as asked.
    pub fn is_notable(&self) -> bool {
        self.changed_pixels > 0 || self.rounded_alphas > 0 || !self.notes.is_empty()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frames, bytes, changed_pixels, rounded_alphas, notes } = self;
        let plural = if *frames == 1 { "" } else { "s" };
        write!(f, "{frames} frame{plural}, {bytes} bytes, {changed_pixels} pixels changed")?;
        if *rounded_alphas > 0 {
            write!(f, ", {rounded_alphas} partly transparent pixels rounded")?;
        }
        notes.iter().try_for_each(|note| write!(f, "; {note}"))
    }
}
