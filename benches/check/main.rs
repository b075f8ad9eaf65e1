//! `pocketblit-check`, which an owner runs from a handheld's menu. `pocketblit bench --check` packs it.
#![cfg_attr(target_arch = "mips", feature(asm_experimental_arch))]

#[cfg_attr(not(target_arch = "mips"), path = "no_constants.rs")]
mod constants;
mod picture;
mod report;
mod scroll;

use std::process::ExitCode;

use pocketblit::game::{self, Buttons, Config, Game, Tick};
use pocketblit::text::{Font, TextStyle};
use pocketblit::{DrawList, Palette, Rect, Rgb};

use report::Report;
use scroll::Scroll;

const WHITE: u8 = 63;
const GREY: u8 = 28;

/// 64 shades each of grey, red, green and blue.
fn ramps() -> Palette {
    Palette::new(std::array::from_fn(|index| {
        let level = (index % 64 * 255 / 63) as u8;
        let on = |ramp| if index / 64 == 0 || index / 64 == ramp { level } else { 0 };
        Rgb::new(on(1), on(2), on(3))
    }))
}

fn config() -> Config {
    Config::new("pocketblit-check").quit_on(Buttons::NONE)
}

/// Runs one part. Whatever goes wrong goes in the report, and the next part still runs.
fn play(
    report: &Report,
    config: Config,
    game: game::Result<impl Game + 'static>,
) -> game::Result<()> {
    if let Err(error) = game::try_run(config, |_| game) {
        log::error!("{error}");
    }
    report.save()
}

fn check() -> game::Result<()> {
    let report = Report::start()?;
    play(&report, config().follow_refresh().with_sound(), picture::TestPicture::new())?;
    play(&report, config().follow_refresh(), Scroll::new("Paced"))?;
    play(&report, config().unpaced(), Scroll::new("Unpaced"))?;
    match constants::measure() {
        Ok(lines) => report.add_constants(&lines),
        Err(error) => log::info!("{error}"),
    }
    log::info!("End");
    report.save()?;
    let text = format!(
        "{}\nPlease send us\n{}\n\nPress a button.",
        report.results(),
        report.path.display()
    );
    // With no display, the report already says why.
    let _ = game::try_run(config().frames(900), |_| Ok(Farewell(text, ramps())));
    Ok(())
}

struct Farewell(String, Palette);

impl Game for Farewell {
    fn update(&mut self, tick: &mut Tick<'_>) {
        if !tick.buttons().is_empty() {
            tick.quit();
        }
    }

    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        list.text_box(
            &self.0,
            Rect::new(8, 8, 304, 224),
            &TextStyle::new(Font::builtin()).color(WHITE),
        );
    }

    fn palette(&self) -> &Palette {
        &self.1
    }
}

fn main() -> ExitCode {
    if std::env::args_os().len() > 1 {
        print!("{}", include_str!("manual.txt"));
    } else if let Err(error) = check() {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
