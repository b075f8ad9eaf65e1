//! A device's whole frame with no display: recorded, drawn in bands, and written to memory that is
//! mapped as a display's is.

use std::io::Write;
use std::ptr;

use pocketblit::device::Panel;
use pocketblit::scene::Scene;
use pocketblit::{Bands, game};

use crate::arguments::{Arguments, Mode};

pub fn play(arguments: &Arguments, out: &mut impl Write) -> crate::Result<()> {
    let scene = Scene::load(&arguments.file, arguments.form)?;
    let (mut bands, mut panel) = (Bands::new(scene.size()), Panel::new(scene.size())?);
    let (frames_stand_alone, mut shown) = (scene.frames_stand_alone(), None);
    for _ in 0..arguments.passes {
        for frame in 0..scene.frame_count() {
            let palette = scene.palette(frame);
            if !shown.replace(palette).is_some_and(|shown| ptr::eq(shown, palette)) {
                panel.set_palette(palette);
            }
            if frames_stand_alone {
                let mut list = bands.list();
                scene.record_frame(frame, &mut list);
                panel.draw(list);
            } else {
                scene.draw_frame(frame, &mut bands.frame().canvas());
                panel.write(bands.frame().view());
            }
            if arguments.mode == Mode::Checksums {
                crate::print_checksum(out, panel.view().checksum())?;
            }
            game::mark_frame();
        }
    }
    if arguments.mode == Mode::Headless {
        crate::print_checksum(out, panel.view().checksum())?;
    }
    Ok(())
}
