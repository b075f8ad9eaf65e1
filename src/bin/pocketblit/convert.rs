//! `pocketblit convert`

mod folder;
mod font;
mod options;
mod results;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use pocketblit::convert::{self, Converter, Kind, Outputs};

pub use self::options::Reading;
use self::results::{Form, Results};

/// Convert art to CLX, and CLX to PNG
#[derive(clap::Args)]
pub struct Args {
    /// Pictures, Aseprite files, sprites, palettes, fonts, maps, sounds or models, or folders of them
    #[arg(required = true, value_name = "IN")]
    inputs: Vec<PathBuf>,
    /// NAME.clx or NAME.png for all the frames, NAME.pal for only their palette, NAME.font, or a
    /// folder for a result for each file
    #[arg(long, short)]
    out: PathBuf,
    /// What to write into a folder [default: clx]
    #[arg(long, value_name = "KIND")]
    to: Option<Form>,
    #[command(flatten)]
    reading: Reading,
    /// Give true colour only the first N indices
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    colors: Option<u16>,
    /// Map indexed pictures by colour, instead of keeping their indices
    #[arg(long)]
    remap: bool,
    /// Leave Aseprite's trimmed frames trimmed, and report their origins
    #[arg(long)]
    keep_trimmed: bool,
    /// Write a sheet with a list for each input
    #[arg(long)]
    sheet: bool,
    /// Write a sheet by dividing the frames into N lists
    #[arg(long, value_name = "N", conflicts_with = "sheet", value_parser = clap::value_parser!(u16).range(1..))]
    lists: Option<u16>,
    /// Write the CLX that draws fastest in place, instead of the shortest
    #[arg(long)]
    fast: bool,
    #[command(flatten)]
    fonts: font::Options,
}

pub fn run(args: Args) -> Result<()> {
    let Args { inputs, out, reading, .. } = &args;
    if crate::sound::is_conversion(inputs, out) {
        return crate::sound::convert(inputs, out);
    }
    if inputs.iter().all(|path| crate::model::is_model(path)) {
        return crate::model::convert(inputs, out, reading.palette.as_deref());
    }
    let converter = args.fonts.apply(args.converter())?;
    let names_folder = out.is_dir() || out.as_os_str().as_encoded_bytes().ends_with(b"/");
    let form = match &*extension(out) {
        name if names_folder || name.is_empty() => return folder::convert(&args, &converter),
        name if name == "font" || inputs.iter().any(|path| Kind::of(path) == Some(Kind::Font)) => {
            return font::convert(&args, &converter);
        }
        _ if inputs.iter().any(|path| Kind::of(path) == Some(Kind::Map)) => {
            return crate::map::convert(inputs, out, &converter);
        }
        "pal" => return write_palette(&args, &converter),
        "clx" => Form::Clx,
        "png" => Form::Png,
        other => bail!(
            "{}: cannot write .{other}; name a .clx, a .png, a .pal, or a folder with a / at its end",
            out.display()
        ),
    };
    if args.to.is_some_and(|to| to != form) {
        bail!("{}: this is not the kind of file that --to names", out.display());
    }
    let files = convert::find_art(inputs, None)?;
    let art = converter.load(inputs)?;
    let mut outputs = Outputs::new(converter.inputs());
    let results = Results::new(&args, form, converter.inputs());
    let summary = results.write(art, &files, out, None, &mut outputs)?;
    outputs.commit()?;
    eprintln!("{}: {summary}", out.display());
    Ok(())
}

impl Args {
    fn converter(&self) -> Converter {
        let mut converter = self.reading.converter().remap(self.remap).fast(self.fast);
        converter = converter.keep_trimmed(self.keep_trimmed).sheet(self.sheet);
        if let Some(count) = self.colors {
            converter = converter.colors(count.into());
        }
        if let Some(count) = self.lists {
            converter = converter.lists(count);
        }
        converter
    }
}

fn write_palette(args: &Args, converter: &Converter) -> Result<()> {
    let palette = match &args.inputs[..] {
        [path] if is_palette(path) => {
            converter.inputs().add(path);
            convert::load_palette(path)?
        }
        inputs => {
            let art = converter.load(inputs)?;
            let Some(palette) = art.palette else {
                bail!("{}: {} has no palette", inputs[0].display(), art.source_format)
            };
            eprintln!("{}: {} pixels would change", args.out.display(), art.changed_pixels);
            palette
        }
    };
    crate::output::write(&args.out, &palette.to_bytes(), converter.inputs())
}

pub fn is_palette(path: &Path) -> bool {
    Kind::of(path) == Some(Kind::Palette)
}

/// In lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
