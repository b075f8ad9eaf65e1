//! The small program that plays scenes on a device.

mod arguments;
#[cfg(feature = "model")]
mod model;
mod panel;
mod screen;
mod sound;

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Mode};
use pocketblit::Bitmap;
use pocketblit::scene::Scene;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    let mut out = std::io::stdout().lock();
    let Some(arguments) = Arguments::parse()? else {
        out.write_all(arguments::USAGE.as_bytes())?;
        return Ok(ExitCode::SUCCESS);
    };
    if sound::is_wanted(&arguments) {
        return sound::run(&arguments, &mut out).map(|()| ExitCode::SUCCESS);
    }
    #[cfg(feature = "model")]
    if arguments.file.extension().is_some_and(|text| text.eq_ignore_ascii_case("iqm")) {
        return model::run(&arguments, &mut out).map(|()| ExitCode::SUCCESS);
    }
    if arguments.mode == Mode::Screen || arguments.stats {
        return Ok(screen::play(&arguments));
    }
    let play = if arguments.panel { panel::play } else { draw_only };
    play(&arguments, &mut out).map(|()| ExitCode::SUCCESS)
}

fn draw_only(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let scene = Scene::load(&arguments.file, arguments.form)?;
    let mut screen = Bitmap::new(scene.size());
    for _ in 0..arguments.passes {
        for frame in 0..scene.frame_count() {
            scene.draw_frame(frame, &mut screen.canvas());
            if arguments.mode == Mode::Checksums {
                writeln!(out, "{:08x}", screen.checksum())?;
            }
            pocketblit::game::mark_frame();
        }
    }
    if arguments.mode == Mode::Headless {
        writeln!(out, "{:08x}", screen.checksum())?;
    }
    Ok(())
}
