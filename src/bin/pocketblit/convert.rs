//! `pocketblit convert`

mod colors;
mod folder;
mod font;
mod one_file;
mod options;
mod picture;
mod results;

use std::path::PathBuf;

use anyhow::{Result, bail};
use pocketblit::convert::{self, Converter, FileOptions, Found, Kind};

pub use self::options::Reading;
use self::results::{Form, Results};
use crate::names::{extension, is_folder, is_palette};
use crate::output::Force;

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
    #[command(flatten)]
    sharing: colors::Options,
    /// Map indexed pictures by colour, even where their indices could be kept
    #[arg(long)]
    remap: bool,
    /// Keep the indices of indexed pictures, even where the palette has other colours there
    #[arg(long, conflicts_with = "remap")]
    keep_indices: bool,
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
    /// Flags for one file, or one folder, as in --for hero.png '--frame-size 16x16 --key ff00ff' (may
    /// be repeated)
    #[arg(long = "for", num_args = 2, value_names = ["PATH", "FLAGS"], allow_hyphen_values = true)]
    for_files: Vec<String>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    fonts: font::Options,
}

pub fn run(args: Args) -> Result<()> {
    let Args { inputs, out, .. } = &args;
    if crate::sound::is_conversion(inputs, out) {
        return crate::sound::convert(inputs, out, args.force);
    }
    let converter = args.converter();
    let fonts = args.fonts.apply(FileOptions::new(), converter.inputs())?;
    let converter = one_file::apply(&args.for_files, inputs, converter.options(fonts))?;
    if is_folder(out) {
        return folder::convert(&args, converter);
    }
    let of_kind = |kind| inputs.iter().find(|path| Kind::of(path) == Some(kind));
    if let Some(model) = of_kind(Kind::Model) {
        bail!(
            "{}: a model converts to a folder, named with a / at its end; `pocketblit bake` makes a .clx of it",
            model.display()
        );
    }
    match &*extension(out) {
        name if name == "font" || of_kind(Kind::Font).is_some() => write_font(&args, &converter),
        _ if of_kind(Kind::Map).is_some() => {
            crate::map::convert(inputs, out, &converter, args.force)
        }
        "map" if inputs[0].is_file() => {
            // A file that cannot be read at all has the better reason.
            converter.load(&inputs[..1])?;
            bail!("{}: this is not a map of Tiled's", inputs[0].display())
        }
        "map" => crate::map::convert(inputs, out, &converter, args.force),
        "pal" => write_palette(&args, &converter),
        "clx" => write_art(&args, Form::Clx, converter),
        "png" => write_art(&args, Form::Png, converter),
        other => bail!(
            "{}: cannot write .{other}; name a .clx, a .png, a .pal, or a folder with a / at its end",
            out.display()
        ),
    }
}

impl Args {
    fn converter(&self) -> Converter {
        let mut converter = self.reading.converter().remap(self.remap).fast(self.fast);
        converter = converter
            .keep_trimmed(self.keep_trimmed)
            .sheet(self.sheet)
            .keep_indices(self.keep_indices);
        if let Some(count) = self.colors {
            converter = converter.colors(count.into());
        }
        if let Some(count) = self.lists {
            converter = converter.lists(count);
        }
        self.sharing.apply(converter)
    }

    /// A PNG has a palette of its own, so it needs to change no index. `--palette` colours sprites.
    fn for_form(&self, converter: Converter, form: Form, files: &[Found]) -> Converter {
        let mut art = files.iter().filter(|file| file.kind == Kind::Art);
        let only_shows =
            self.reading.palette.is_none() || art.all(|file| extension(&file.path) == "clx");
        converter.keep_indices(self.keep_indices || form == Form::Png && only_shows)
    }
}

fn write_art(args: &Args, form: Form, converter: Converter) -> Result<()> {
    let Args { inputs, out, .. } = args;
    if args.to.is_some_and(|to| to != form) {
        bail!("{}: this is not the kind of file that --to names", out.display());
    }
    let files = convert::find_all(inputs, None)?.found;
    let (converter, source) = (args.for_form(converter, form, &files), &files[0].path);
    let results = Results::new(args, form, converter.inputs());
    let summary = converter.commit(|converter| {
        let (art, mut outputs) = (converter.load(inputs)?, args.force.outputs(converter.inputs()));
        let given = args.reading.palette.as_deref();
        let summary =
            outputs.group(out, Some(source), |it| results.write(art, source, out, given, it))?;
        anyhow::Ok((outputs, summary))
    })?;
    eprintln!("{}: {summary}", out.display());
    Ok(())
}

fn write_font(args: &Args, converter: &Converter) -> Result<()> {
    let out = &args.out;
    let ([path], "font") = (&args.inputs[..], &*extension(out)) else {
        bail!("{}: one font becomes NAME.font, and several go into a folder", out.display());
    };
    let (bytes, summary, warnings) = converter.commit(|converter| {
        let mut batch = converter.batch([path])?;
        let font = batch.load_font(path)?;
        let (mut outputs, mut summary) = (args.force.outputs(converter.inputs()), font.summary);
        outputs.group(out, Some(path), |outputs| {
            outputs.write(out, &font.bytes)?;
            if let Some(palette) = &font.palette {
                let (given, indices) = (args.reading.palette.as_deref(), batch.take_indices());
                let note = results::add_palette(out, given, palette, indices, outputs)?;
                summary.extend(note.map(|note| format!("; {note}")));
            }
            anyhow::Ok(())
        })?;
        anyhow::Ok((outputs, (font.bytes.len(), summary, font.warnings)))
    })?;
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    eprintln!("{}: {bytes} bytes, {summary}", out.display());
    Ok(())
}

fn write_palette(args: &Args, converter: &Converter) -> Result<()> {
    let (out, source) = (&args.out, &args.inputs[0]);
    if args.inputs.len() == 1 && is_palette(source) {
        let bytes = convert::load_palette(source)?.to_bytes();
        return args.force.write(out, &bytes, source, converter.inputs());
    }
    let changed_pixels = converter.commit(|converter| {
        let art = converter.load(&args.inputs)?;
        let Some(palette) = art.palette else {
            bail!("{}: {} has no palette", source.display(), art.source_format)
        };
        let mut outputs = args.force.outputs(converter.inputs());
        outputs.group(out, Some(source), |outputs| outputs.write(out, &palette.to_bytes()))?;
        Ok((outputs, art.changed_pixels))
    })?;
    eprintln!("{}: {changed_pixels} pixels would change", out.display());
    Ok(())
}
