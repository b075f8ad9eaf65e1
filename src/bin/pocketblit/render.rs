//! `pocketblit render`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use pocketblit::Bitmap;
use pocketblit::convert::Inputs;
use pocketblit::scene::{Scene, SpriteForm};

use crate::output::{self, Force};

/// Draw a scene or a whole map with no display, or mix a sound
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("result").required(true).multiple(true)))]
pub struct Args {
    /// The scene or map file, or a song or an effect
    scene: PathBuf,
    /// Print each frame's checksum
    #[arg(long, group = "result")]
    crc: bool,
    /// A folder for numbered PNG frames, or NAME.gif or NAME.png for an animated picture; NAME.wav for a sound
    #[arg(long, group = "result", value_name = "PATH")]
    out: Option<PathBuf>,
    /// Frames a second in an animated picture
    #[arg(long, default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=100))]
    fps: u16,
    /// Draw the CLX files untouched, not in their fast form
    #[arg(long)]
    in_place: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    sound: crate::sound::Args,
}

pub fn run(args: Args) -> Result<()> {
    if crate::sound::is_sound(&args.scene) {
        return crate::sound::render(&args.scene, args.out.as_deref(), &args.sound, args.force);
    }
    if crate::map::is_map(&args.scene) {
        return crate::map::render(
            &args.scene,
            args.out.as_deref().filter(|_| !args.crc),
            args.force,
        );
    }
    let form = if args.in_place { SpriteForm::InPlace } else { SpriteForm::Fast };
    let inputs = Inputs::new();
    let text = inputs.read(&args.scene)?;
    let scene = Scene::parse(&text, &mut inputs.beside(&args.scene), form)
        .map_err(|error| error.in_file(&args.scene))?;
    if args.crc {
        print_checksums(&scene)?;
    }
    let Some(path) = args.out else { return Ok(()) };
    let mut outputs = args.force.outputs(&inputs);
    output::add_frames(&mut outputs, &path, args.fps, None, |show| each_frame(&scene, show))?;
    Ok(outputs.commit()?)
}

pub fn print_checksums(scene: &Scene) -> Result<()> {
    let mut out = std::io::stdout().lock();
    each_frame(scene, &mut |screen, _| Ok(writeln!(out, "{:08x}", screen.checksum())?))
}

fn each_frame(scene: &Scene, show: output::Show<'_>) -> Result<()> {
    let mut screen = Bitmap::new(scene.size());
    (0..scene.frame_count()).try_for_each(|frame| {
        scene.draw_frame(frame, &mut screen.canvas());
        show(screen.view(), scene.palette(frame))
    })
}
