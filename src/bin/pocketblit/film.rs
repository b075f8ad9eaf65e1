//! `pocketblit film` and `pocketblit script`

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use pocketblit::convert::{Inputs, Outputs};
use pocketblit::game::Replay;
use pocketblit::{Palette, Size, Surface};

use crate::handheld::project::{Choice, Program, Purpose};
use crate::output::{self, Force, Show};

/// Play a replay or a script in this folder's game, with no display, and keep its frames
#[derive(clap::Args)]
pub struct Args {
    /// A recording, or a script with lines such as `20 right a`
    replay: PathBuf,
    /// A folder for numbered PNG frames, or NAME.gif or NAME.png for an animated picture
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Frames to keep of each second [default: all, but in a GIF as many as its timing allows]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=100))]
    fps: Option<u16>,
    /// A game that is already built for this computer, instead of the crate here
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bin", "example", "features"])]
    program: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    choice: Choice,
    /// Arguments for the game
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

/// Turn a recording into a script, which has its buttons as text
#[derive(clap::Args)]
pub struct ScriptArgs {
    /// The file that POCKETBLIT_RECORD named
    recording: PathBuf,
    /// The file to write, instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn script(args: ScriptArgs) -> Result<()> {
    let script = Replay::load(&args.recording)?.to_script();
    match args.out {
        Some(path) => args.force.write(&path, script.as_bytes(), &args.recording, &Inputs::new()),
        None => Ok(io::stdout().write_all(script.as_bytes())?),
    }
}

pub fn run(args: Args) -> Result<()> {
    // A mistake in it shows before the build, not after.
    Replay::load(&args.replay)?;
    let inputs = Inputs::new();
    inputs.add(&args.replay);
    let mut game = match &args.program {
        Some(path) => {
            inputs.add(path);
            Command::new(std::path::absolute(path)?)
        }
        None => {
            let program = Program::find(Path::new("."), &args.choice, Purpose::Package)?;
            let mut cargo = Command::new("cargo");
            program.select(cargo.arg("run"), "sdl");
            cargo.arg("--");
            cargo
        }
    };
    // The game's own output stays its own: frames come through the descriptor that it never reads.
    let (mut film, writer) = io::pipe()?;
    game.args(&args.arguments).stdin(writer).env("POCKETBLIT_FILM", "/dev/fd/0");
    game.env("POCKETBLIT_REPLAY", std::path::absolute(&args.replay)?);
    game.env("POCKETBLIT_BACKEND", "headless").env_remove("POCKETBLIT_RECORD");
    let name = game.get_program().display().to_string();
    let mut child = game.spawn().with_context(|| format!("cannot start {name}"))?;
    drop(game);

    let mut outputs = args.force.outputs(&inputs);
    let filmed = add_film(&mut outputs, &args, &mut film);
    // A game that is still writing ends with that.
    drop(film);
    let status = child.wait()?;
    match filmed? {
        Some(summary) if status.success() => {
            outputs.commit()?;
            log::info!("{}: {summary}", args.out.display());
            Ok(())
        }
        _ if status.success() => {
            bail!("the game gave no frames: it must use `game::run`, with the `sdl` feature")
        }
        _ => bail!("nothing was written, because building or playing the game failed ({status})"),
    }
}

/// Says what it added, or `None` if no film came.
fn add_film(outputs: &mut Outputs, args: &Args, film: &mut dyn Read) -> Result<Option<String>> {
    let mut header = [0; 11];
    if film.read_exact(&mut header).is_err() {
        return Ok(None);
    }
    ensure!(header.starts_with(b"PBFM\x01"), "the game is from another version of Pocketblit");
    let [width, height, rate] =
        [5, 7, 9].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
    // A GIF counts in hundredths of a second, and viewers slow down one that asks for just one.
    let is_gif = crate::names::extension(&args.out) == "gif";
    let exact = [50, 25, 20, 10, 5, 4, 2, 1].into_iter().find(|&fps| fps <= rate);
    let usual = exact.filter(|_| is_gif).unwrap_or(rate);
    let (fps, mut kept) = (args.fps.unwrap_or(usual).min(rate).max(1), 0);
    output::add_frames(outputs, &args.out, fps, |show| {
        kept = each_frame(film, Size::new(width, height), [fps, rate], show)?;
        Ok(())
    })?;
    Ok(Some(format!("{kept} frames, {fps} of the game's {rate} a second")))
}

/// Shows `fps` of every `rate` frames, evenly, and returns how many that was.
fn each_frame(
    film: &mut dyn Read,
    size: Size,
    [fps, rate]: [u16; 2],
    show: Show<'_>,
) -> Result<u64> {
    let (mut colors, mut pixels) = ([0; 768], vec![0; size.area()]);
    let (mut seen, mut kept) = (0, 0);
    while film.read_exact(&mut colors).and_then(|()| film.read_exact(&mut pixels)).is_ok() {
        if seen * u64::from(fps) >= kept * u64::from(rate) {
            show(
                Surface::wrap(&pixels[..], size, size.width.into())?,
                &Palette::from_bytes(&colors),
            )?;
            kept += 1;
        }
        seen += 1;
    }
    Ok(kept)
}
