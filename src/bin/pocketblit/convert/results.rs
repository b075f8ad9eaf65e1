//! Writes converted art, and the files that go beside it.

use std::fmt;
use std::ops::AddAssign;
use std::path::Path;

use anyhow::{Context, Result};
use pocketblit::Palette;
use pocketblit::convert::{self, Art, Inputs, Outputs, SHARED_PALETTE};

use super::Args;
use crate::names::extension;
use crate::output;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    Clx,
    Png,
}

pub struct Results {
    pub form: Form,
    has_given_palette: bool,
    pub inputs: Inputs,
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

    /// Writes `art`, and its palette beside it unless the file `shared` holds that.
    pub fn write(
        &self,
        mut art: Art,
        source: &Path,
        out: &Path,
        shared: Option<&Path>,
        outputs: &mut Outputs,
    ) -> Result<Summary> {
        let (mut notes, timings) = (Vec::new(), out.with_extension("frames.json"));
        let json = (!art.animation.is_blank()).then(|| art.animation.to_json());
        // Only CLX can be rewritten in place with nothing lost.
        let is_in_place = self.form == Form::Clx
            && self.inputs.contains(out)
            && out.canonicalize().is_ok_and(|place| extension(&place) == "clx");
        let bytes = if self.form == Form::Png {
            if !self.has_given_palette {
                art.palette = self.palette_of(source, art.palette, &mut notes)?;
            }
            let png = art.to_png().with_context(|| source.display().to_string())?;
            outputs.write(out, &png)?;
            png.len()
        } else {
            let bytes = art.clx.as_bytes();
            if is_in_place { outputs.rewrite(out, bytes) } else { outputs.write(out, bytes) }?;
            match &json {
                Some(json) => outputs.needs_file(&timings, json.as_bytes())?,
                None => outputs.remove(&timings),
            }
            if let Some(palette) = &art.palette {
                notes.extend(add_palette(
                    out,
                    shared,
                    palette,
                    output::indices(art.clx.view()),
                    outputs,
                )?);
            }
            bytes.len()
        };
        if let Some(json) = json.as_ref().map(String::as_bytes) {
            if is_in_place {
                outputs.rewrite(&timings, json)
            } else {
                outputs.update(&timings, json)
            }?;
            notes.push(format!("wrote {}", timings.display()));
        }
        let Art { changed_pixels, rounded_alphas, animation, .. } = art;
        let frames = animation.frames.len();
        Ok(Summary { frames, bytes, changed_pixels, rounded_alphas, notes })
    }

    /// The palette that `source` came with, or else one that lies beside it.
    fn palette_of(
        &self,
        source: &Path,
        own: Option<Palette>,
        notes: &mut Vec<String>,
    ) -> Result<Option<Palette>> {
        if own.is_some() {
            let file = self.inputs.origin(source).and_then(|origin| origin.palette);
            let here = std::env::current_dir().unwrap_or_default();
            let file = file.as_ref().map(|file| file.strip_prefix(here).unwrap_or(file));
            notes.extend(file.map(|file| format!("colours from {}", file.display())));
            return Ok(own);
        }
        let shared = source.ancestors().skip(1).take(2).map(|folder| folder.join(SHARED_PALETTE));
        let found =
            [source.with_extension("pal")].into_iter().chain(shared).find(|it| it.is_file());
        notes.push(match &found {
            Some(path) => format!("colours from {}", path.display()),
            None => "in greys, for want of --palette".into(),
        });
        found.iter().for_each(|path| self.inputs.add(path));
        Ok(found.map(convert::load_palette).transpose()?)
    }
}

/// Gives `out`, which was added last, its palette: in the file `shared`, or else in a new one.
pub fn add_palette(
    out: &Path,
    shared: Option<&Path>,
    palette: &Palette,
    indices: impl IntoIterator<Item = u8>,
    outputs: &mut Outputs,
) -> Result<Option<String>> {
    let own = out.with_extension("pal");
    outputs.needs_palette(shared.unwrap_or(&own), palette, indices)?;
    if shared.is_some() {
        return Ok(None);
    }
    outputs.update(&own, &palette.to_bytes())?;
    Ok(Some(format!("wrote {}", own.display())))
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
            write!(f, ", {rounded_alphas} partly transparent pixels rounded or stippled")?;
        }
        notes.iter().try_for_each(|note| write!(f, "; {note}"))
    }
}
