//! The small program that plays scenes on a device.
#![cfg_attr(all(unix, not(test)), no_main)]

mod arguments;
#[cfg(feature = "model")]
mod model;
mod panel;
mod screen;
mod sound;
#[cfg(unix)]
#[cfg_attr(test, allow(dead_code))]
mod start;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Mode};
use pocketblit::Bands;
use pocketblit::scene::Scene;

/// Only an error's text. In a box, each kind of error would link its `Debug` too.
struct Failure(String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(format!("error: {error}\n"))
    }
}

type Result<T> = std::result::Result<T, Failure>;

#[cfg(not(unix))]
fn main() -> ExitCode {
    let (out, errors) = (&mut std::io::stdout(), &mut std::io::stderr());
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    u8::from(!succeeds(&words, out, errors)).into()
}

fn succeeds(words: &[OsString], out: &mut impl Write, errors: &mut impl Write) -> bool {
    let outcome = run(words, out).map_err(|Failure(text)| errors.write_all(text.as_bytes()));
    outcome.is_ok_and(|code| code == ExitCode::SUCCESS)
}

fn print_checksum(out: &mut impl Write, checksum: u32) -> Result<()> {
    Ok(out.write_all(format!("{checksum:08x}\n").as_bytes())?)
}

fn run(words: &[OsString], out: &mut impl Write) -> Result<ExitCode> {
    let Some(arguments) = Arguments::parse(words)? else {
        out.write_all(arguments::USAGE.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    if sound::is_wanted(&arguments) {
        if !cfg!(feature = "full-player") {
            return Err("music needs a build with the feature `full-player`".into());
        }
        return sound::run(&arguments, out).map(|()| ExitCode::SUCCESS);
    }
    #[cfg(feature = "model")]
    if arguments.is_file_of(".iqm") {
        return model::run(&arguments, out).map(|()| ExitCode::SUCCESS);
    }
    if arguments.mode == Mode::Screen || arguments.stats {
        return Ok(screen::play(&arguments));
    }
    let play = if arguments.panel { panel::play } else { draw_only };
    play(&arguments, out).map(|()| ExitCode::SUCCESS)
}

fn draw_only(arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let scene = Scene::load(&arguments.file, arguments.form)?;
    // The canvas that the game loop lends, which starts on a cache line.
    let mut bands = Bands::new(scene.size());
    let mut screen = bands.frame();
    for _ in 0..arguments.passes {
        for frame in 0..scene.frame_count() {
            scene.draw_frame(frame, &mut screen.canvas());
            if arguments.mode == Mode::Checksums {
                print_checksum(out, screen.checksum())?;
            }
            pocketblit::game::mark_frame();
        }
    }
    if arguments.mode == Mode::Headless {
        print_checksum(out, screen.checksum())?;
    }
    Ok(())
}
