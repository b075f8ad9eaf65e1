//! `pocketblit film` and `pocketblit script`

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::iter::repeat_n;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result, bail, ensure};
use pocketblit::convert::{Inputs, Outputs};
use pocketblit::game::Replay;
use pocketblit::{Palette, Size, Surface};

use crate::frame_range::FrameRange;
use crate::handheld::project::{Choice, Program, Purpose};
use crate::output::{self, Force};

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
    /// Only these frames, counted from 0: 920 or 900-940. Pictures in a folder are numbered from the first
    #[arg(long, value_name = "FRAMES")]
    range: Option<FrameRange>,
    /// Enlarge each pixel this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=16))]
    scale: u16,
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
    game.args(&args.arguments).env("POCKETBLIT_REPLAY", std::path::absolute(&args.replay)?);
    game.env("POCKETBLIT_BACKEND", "headless").env_remove("POCKETBLIT_RECORD");
    if let Some(range) = args.range {
        game.env("POCKETBLIT_FRAMES", range.end().to_string());
    }
    let mut outputs = args.force.outputs(&inputs);
    let (filmed, status) = play(game, |film| add_film(&mut outputs, &args, film))?;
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

/// Runs `game`, and lends `read` the film that it writes.
fn play<T>(mut game: Command, read: impl FnOnce(&mut dyn Read) -> T) -> Result<(T, ExitStatus)> {
    let cannot_start = format!("cannot start {}", game.get_program().display());
    // Windows has no name for a pipe that is inherited, so the whole film waits on the disk.
    if cfg!(windows) {
        let path = tempfile::NamedTempFile::new()?.into_temp_path();
        let status = game.env("POCKETBLIT_FILM", &path).status().context(cannot_start)?;
        return Ok((read(&mut File::open(&path)?), status));
    }
    // The game's own output stays its own: frames come through the descriptor that it never reads.
    let (mut film, writer) = io::pipe()?;
    game.stdin(writer).env("POCKETBLIT_FILM", "/dev/fd/0");
    let mut child = game.spawn().context(cannot_start)?;
    drop(game);
    let filmed = read(&mut film);
    // A game that is still writing ends with that.
    drop(film);
    Ok((filmed, child.wait()?))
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
    let fps = args.fps.unwrap_or(usual).min(rate).max(1);
    let size = Size::new(width, height);
    let enlarged = width.checked_mul(args.scale).zip(height.checked_mul(args.scale));
    let enlarged = enlarged.map(|(width, height)| Size::new(width, height));
    let enlarged = enlarged.context("at that --scale, a side is past 65535 pixels")?;

    let first = args.range.map_or(0, |range| range.first as usize);
    let (mut colors, mut pixels) = ([0; 768], vec![0; size.area()]);
    let (mut seen, mut kept) = (0, 0);
    output::add_frames(outputs, &args.out, fps, args.range, |show| {
        while film.read_exact(&mut colors).and_then(|()| film.read_exact(&mut pixels)).is_ok() {
            // This keeps `fps` of every `rate` frames, evenly.
            if seen >= first && (seen - first) * usize::from(fps) >= kept * usize::from(rate) {
                let pixels = enlarge(&pixels, width.into(), args.scale.into());
                let picture = Surface::wrap(&pixels[..], enlarged, enlarged.width.into())?;
                show(picture, &Palette::from_bytes(&colors))?;
                kept += 1;
            }
            seen += 1;
        }
        args.range.map_or(Ok(()), |range| range.check(seen))
    })?;
    Ok(Some(format!("{kept} frames, {fps} of the game's {rate} a second")))
}

fn enlarge(pixels: &[u8], width: usize, scale: usize) -> Vec<u8> {
    let widen = |row: &[u8]| Vec::from_iter(row.iter().flat_map(|&index| repeat_n(index, scale)));
    Vec::from_iter(pixels.chunks(width).map(|row| widen(row).repeat(scale))).concat()
}
