//! The model timedemo.

use std::hint::black_box;
use std::io::Write;

use pocketblit::device::Panel;
use pocketblit::model::{Figure, Fixed, Model, Portrait, Pose, Stage};
use pocketblit::scene::{Files, Folder};
use pocketblit::{Bands, BandsBuf, Size, game};

use crate::arguments::{Arguments, Mode};

const SCREEN: Size = Size::new(320, 240);
const HEIGHT: u16 = 200;

/// Frames 0.5, 6.5 and so on to 90.5, for each pass.
fn positions(passes: u32) -> impl Iterator<Item = Fixed> {
    (0..passes).flat_map(|_| (0..16).map(|step| Fixed::ratio(12 * step + 1, 2)))
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> crate::Result<()> {
    if arguments.stats || (arguments.mode == Mode::Screen && !arguments.skin_only) {
        return Err(
            "a model takes --headless or --crc; to show or time one, put it in a scene".into()
        );
    } else if arguments.skin_only && arguments.panel {
        return Err("--skin-only draws nothing, so it takes no --panel".into());
    } else if arguments.skin_only {
        return skin(arguments, out);
    }
    let mut figure = Figure::load(&arguments.file)?;
    let (mut bands, mut stage) = (Bands::new(SCREEN), Stage::new(SCREEN));
    let mut panel = if arguments.panel { Some(Panel::new(SCREEN)?) } else { None };
    let checksum = |bands: &mut BandsBuf, panel: &Option<Panel>| match panel {
        Some(panel) => panel.view().checksum(),
        None => bands.frame().view().checksum(),
    };
    for position in positions(arguments.passes) {
        let portrait = Portrait::new(figure.model().frame(position), HEIGHT);
        if let Some(panel) = &mut panel {
            panel.set_palette(&figure.palette);
            let mut list = bands.list();
            list.draw_portrait(&mut stage, &mut figure, SCREEN.into(), portrait);
            panel.draw(list);
        } else {
            let mut screen = bands.frame();
            let mut canvas = screen.canvas();
            canvas.clear(0);
            canvas.draw_portrait(&mut stage, &mut figure, SCREEN.into(), portrait);
        }
        if arguments.mode == Mode::Checksums {
            crate::print_checksum(out, checksum(&mut bands, &panel))?;
        }
        game::mark_frame();
    }
    if arguments.mode != Mode::Checksums {
        crate::print_checksum(out, checksum(&mut bands, &panel))?;
    }
    Ok(())
}

/// Needs no textures, so it also takes a model that has not been converted.
fn skin(arguments: &Arguments, out: &mut impl Write) -> crate::Result<()> {
    let name = arguments.file.to_string_lossy();
    let named = |error: &dyn std::fmt::Display| format!("{name}: {error}");
    let bytes = Folder::beside("".as_ref()).read(&name).map_err(|error| named(&error))?;
    let mut pose = Pose::new(Model::parse(&bytes).map_err(|error| named(&error))?);
    for position in positions(arguments.passes) {
        pose.set(pose.model().frame(position));
        pose.skin();
        black_box(&pose);
        if arguments.mode == Mode::Checksums {
            crate::print_checksum(out, checksum(&mut pose))?;
        }
        game::mark_frame();
    }
    if arguments.mode != Mode::Checksums {
        crate::print_checksum(out, checksum(&mut pose))?;
    }
    Ok(())
}

/// Mixes every position and normal, to compare machines by.
fn checksum(pose: &mut Pose) -> u32 {
    pose.vertices().fold(0, |sum, vertex| {
        let vectors = [vertex.position, vertex.normal.unwrap_or_default()];
        let values = vectors.iter().flat_map(|vector| [vector.x, vector.y, vector.z]);
        values.fold(sum, |sum, value| {
            sum.wrapping_mul(31).wrapping_add((value * 1024).floor() as u32)
        })
    })
}
