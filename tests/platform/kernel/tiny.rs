//! The game without `std`.

use pocketblit::game::Buttons;
use pocketblit::{Bands, Bitmap, Point, Rgb, Size};

use super::handheld::Look;
use super::machine::Machine;
use crate::programs::eventually;

#[path = "../../../examples/tiny.rs"]
#[allow(dead_code, reason = "the test has no use for its loop")]
mod game;

pub const TINY: &str = "tiny";
const SIZE: Size = Size::new(320, 240);
const SLIME_BLUE: u8 = 3;

/// The checksums of the first frames, as this machine draws them.
fn first_checksums() -> String {
    let (mut game, mut bands) = (game::Game::new(7), Bands::new(SIZE));
    let checksum = |_| {
        game.update(Buttons::NONE);
        let mut list = bands.list();
        game.record(&mut list);
        list.canvas();
        format!("{:08x}\n", bands.frame().checksum())
    };
    (0..20).map(checksum).collect()
}

/// The screen as a frame of indices, unless it has a colour or a pixel that no frame gives.
fn frame_on(machine: &mut Machine, look: Look) -> Option<Bitmap> {
    let [r, g, b] = look.bits.map(|bits| 8 - bits);
    let reduce = |color: Rgb| [color.r >> r, color.g >> g, color.b >> b];
    let colors: Vec<_> = game::art::palette().colors()[..7].iter().copied().map(reduce).collect();
    let (screen, mut frame) = (machine.screen(), Bitmap::new(SIZE));
    (screen.len() as i32 == 240 * look.scale.y).then_some(())?;
    for (row, y) in screen.iter().zip(0..) {
        for (&color, x) in row.iter().zip(0..) {
            let index = colors.iter().position(|&known| known == reduce(color))? as u8;
            let pixel = frame.get_mut(Point::new(x / look.scale.x, y / look.scale.y))?;
            let is_first = x % look.scale.x == 0 && y % look.scale.y == 0;
            (is_first || *pixel == index).then_some(())?;
            *pixel = index;
        }
    }
    Some(frame)
}

/// Plays it by keys, and returns its peak memory in KiB.
pub fn play(machine: &mut Machine, settings: &str, look: Look) -> u32 {
    println!("tiny, with {settings}");
    let console = machine.console();
    machine.launch(&format!("{settings} POCKETBLIT_SEED=7 POCKETBLIT_CRC=1"), TINY, "");
    machine.expect_output(&first_checksums());
    ["left", "ctrl"].into_iter().for_each(|key| machine.set_key(key, true));
    eventually("the slime at the left edge", || {
        frame_on(machine, look)?.rows().any(|row| row[..3].contains(&SLIME_BLUE)).then_some(())
    });
    ["left", "ctrl"].into_iter().for_each(|key| machine.set_key(key, false));
    // Held, since a stall of the emulator drops a tap, as a suspend does.
    machine.set_key("ret", true);
    eventually("the paused frame, whole", || {
        let checksum = format!("{:08x}\n", frame_on(machine, look)?.checksum());
        (machine.run("tail -n 20 /tmp/out") == checksum.repeat(20)).then_some(())
    });
    machine.set_key("ret", false);
    let memory = machine.run("awk '/VmHWM/ { print $2 }' /proc/$game/status");
    machine.quit_by_keys();
    assert_eq!(machine.try_run("pidof console-guard").1, "");
    machine.expect_console(&console);
    memory.trim().parse().unwrap()
}
