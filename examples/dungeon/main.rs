//! Draws views of a dungeon in Diablo's formats, onto memory that is mapped as a display's is.
//!
//! Usage: dungeon LEVEL ART [--half] [--per-pixel] [--crc] [--passes N]
//!
//! `LEVEL` is a folder that docs/internals/dungeon.md describes, and `ART` has its actors' CLX files.

mod level;
mod views;

use std::error::Error;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use level::{Built, CELL, CELLS, Level, SIDE, VIEW};
use pocketblit::device::Panel;
use pocketblit::dungeon::{Cell, Dungeon};
use pocketblit::{Bands, DrawList, Point, Size, game};
use views::{Frame, Views};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: dungeon LEVEL ART [--half] [--per-pixel] [--crc] [--passes N]";

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let (mut folders, mut passes) = (Vec::new(), 1);
    let (mut is_half, mut is_by_pixel, mut prints) = (false, false, false);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("--half") => is_half = true,
            Some("--per-pixel") => is_by_pixel = true,
            Some("--crc") => prints = true,
            Some("--passes") => {
                passes = arguments.next().and_then(|it| it.to_str()?.parse().ok()).ok_or(USAGE)?;
            }
            Some(option) if option.starts_with("--") => return Err(USAGE.into()),
            _ => folders.push(PathBuf::from(argument)),
        }
    }
    let [folder, art] = &folders[..] else { return Err(USAGE.into()) };
    let (level, mut dungeon) = Level::load(folder, is_half)?;
    let views = Views::load(folder, art)?;

    let mut bands = Bands::new(VIEW).with_band_height(CELL.height / 2);
    if is_half {
        bands = bands.with_even_columns();
    }
    let mut panel = Panel::new(Size::new(VIEW.width >> u8::from(is_half), VIEW.height))?;
    panel.set_palette(&level.palette);
    for _ in 0..passes {
        for frame in &views.frames {
            let mut list = bands.list();
            record(&mut list, &mut dungeon, &level, &views, frame, is_by_pixel);
            panel.draw(list);
            if prints {
                writeln!(std::io::stdout(), "{:08x}", panel.view().checksum())?;
            }
            game::mark_frame();
        }
    }
    Ok(())
}

fn record<'a>(
    list: &mut DrawList<'a>,
    dungeon: &'a mut Dungeon,
    level: &Level,
    views: &'a Views,
    frame: &Frame,
    is_by_pixel: bool,
) {
    let (cells, shades, in_sight) = (&*level.cells, &*frame.shades, &frame.rooms_in_sight);
    let view = dungeon.view(CELLS, frame.origin, move |cell| {
        let at = cell.y as usize * SIDE + cell.x as usize;
        let (Some(&Built { piece, arch, room }), Some(&shade)) = (cells.get(at), shades.get(at))
        else {
            return Cell::EMPTY;
        };
        Cell::new(piece).with_arch(arch).with_shade(shade).fading(in_sight[usize::from(room)])
    });
    let mut view = view.light_by_pixel(is_by_pixel).with_first_cell(frame.first_cell);
    frame.actors.iter().for_each(|actor| view.occupy(actor.cell));
    list.dungeon(view, |spot| {
        let (cell, bounds) = (spot.cell(), spot.bounds());
        for actor in frame.actors.iter().filter(|actor| actor.cell == cell) {
            let Some(art) = views.art.get(actor.file) else { continue };
            let sprite = art.sprite(actor.frame);
            let rise = i32::from(sprite.size().height) - i32::from(bounds.size.height);
            let ink = if actor.is_lit { spot.ink() } else { spot.shading().ink(0) };
            spot.draw(sprite, bounds.at + actor.offset - Point::new(0, rise), ink);
        }
    });
}
