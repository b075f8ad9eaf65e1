//! `pocketblit info`

mod colors;
mod font;
mod sprites;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketblit::Clx;
use pocketblit::convert::Kind;
use pocketblit::scene::{Scene, SpriteForm};

use crate::convert::Reading;
use crate::names::{extension, is_palette};

/// Describe a file
#[derive(clap::Args)]
pub struct Args {
    /// Art of any kind that `convert` reads, a palette, a TRN, a map, a model or a scene
    file: PathBuf,
    /// Print a line for each sprite: list, frame, width, height, checksum
    #[arg(long)]
    crc: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    model: crate::model::InfoArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (path, out) = (&args.file, &mut std::io::stdout().lock());
    if crate::sound::is_sound(path) && !args.crc {
        return crate::sound::info(path, out);
    }
    if crate::model::is_model(path) {
        return crate::model::info(path, args.model);
    }
    if crate::map::is_map(path) && !args.crc {
        return crate::map::info(path, &args.reading.converter(), out);
    }
    let name = || path.display().to_string();
    let read = || std::fs::read(path).with_context(name);
    match &*extension(path) {
        "scene" => describe_scene(path, args.crc, out),
        other if args.crc && (other == "trn" || is_palette(path)) => {
            bail!("{}: only sprites and scenes have checksums", name())
        }
        other if !args.crc && (other == "font" || Kind::of(path) == Some(Kind::Font)) => {
            font::describe(path, &args.reading.converter(), out)
        }
        "trn" => colors::describe_trn(path, &read()?, out),
        _ if is_palette(path) => colors::describe_palette(path, &read()?, out),
        other
            if matches!(other, "json" | "ldtk")
                || (other != "clx" && Kind::of(path) == Some(Kind::Art)) =>
        {
            let art = args.reading.converter().load(&[path])?;
            match args.crc {
                true => sprites::print_checksums(art.clx.view(), out),
                false => sprites::describe_art(&art, out),
            }
        }
        _ => {
            let bytes = read()?;
            let clx = Clx::new(&bytes).with_context(name)?;
            if args.crc {
                sprites::print_checksums(clx, out)
            } else {
                sprites::describe_clx(clx, out)
            }
        }
    }
}

fn describe_scene(path: &Path, crc: bool, out: &mut dyn Write) -> Result<()> {
    let scene = Scene::load(path, SpriteForm::Fast)?;
    if crc {
        return crate::render::print_checksums(&scene);
    }
    Ok(writeln!(out, "scene\nscreen     {}\nframes     {}", scene.size(), scene.frame_count())?)
}
