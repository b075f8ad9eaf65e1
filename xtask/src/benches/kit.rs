//! What turned sprites, floors, shapes and light cost.

use anyhow::Result;

use crate::art;
use crate::cargo::PLAYER;
use crate::emulator::{Counts, Run};
use crate::job::Job;

const PLACES: i64 = 40;

pub fn measure(job: &Job) -> Result<()> {
    let (table, player) = (job.table("kit"), Run::new(job.cargo()?.mips(PLAYER)?));
    job.link("ours", art::OURS)?;
    job.write("square.clx", square())?;
    let playing = |commands: &str| -> Result<Run> {
        let scene =
            format!("palette ours/game.pal\nsprites square square.clx\nframe\n{commands}\n");
        Ok(player.arg(job.write("frame.scene", scene)?).flags("--headless"))
    };
    let frame = |commands: &str, flags| playing(commands)?.flags(flags).per_frame(1);
    // What a command adds, as a mean over places on the screen, each with its angle.
    let each = |command: fn(i64, i64, i64) -> String, flags| -> Result<Counts> {
        let place = |n| command(8 + n * 97 % 272, 8 + n * 61 % 192, n * 9 + 4) + "\n";
        let many = format!("clear 0\n{}", (0..PLACES).map(place).collect::<String>());
        Ok((frame(&many, flags)? - frame("clear 0", flags)?) / PLACES)
    };

    let floor = "clear 0\nfloor square 0 0 0 320 240 angle=20";
    table.cost("floor-whole-frame", frame(floor, "--panel")?);
    let turned = |x, y, angle| format!("draw square 0 {x} {y} angle={angle}");
    table.cost("turned-32x32-canvas", each(turned, "")?);
    table.cost("turned-32x32-list", each(turned, "--panel")?);
    table.cost("circle-radius-16-list", each(|x, y, _| format!("circle {x} {y} 16 7"), "--panel")?);

    job.write("shade.trn", (0..=255_u8).map(|index| index / 2).collect::<Vec<_>>())?;
    job.write("panel.clx", panel())?;
    // The background has 200 colours, so that most of each table is in use.
    let tiles = (0..80).map(|n| format!("draw square 0 {} {}\n", n % 10 * 32, n / 10 * 32));
    let ground = "trn shade shade.trn\nsprites panel panel.clx\nclear 0\n".to_owned()
        + &tiles.collect::<String>();
    let plain = frame(&ground, "--panel")?;
    let lamps = (0..6).map(|n| format!(" light={},{},40,20", 40 + n * 48, 50 + n * 67 % 150));
    for (name, command) in [
        ("remap-320x240", "remap 0 0 320 240 trn=shade"),
        ("remap-under-32x32", "remap-under square 0 101 57 trn=shade"),
        ("darkness-torch", "darken 0 0 320 240 3 light=160,120,72,36"),
        ("darkness-torch-black", "darken 0 0 320 240 4 light=160,120,72,36"),
        ("darkness-six-lamps", &format!("darken 0 0 320 240 3{}", lamps.collect::<String>())),
        ("darkness-all-graded", "darken 0 0 320 240 3 light=160,120,220,0"),
        ("panel-304x64", "panel panel 0 8 168 304 64 middle=4,4,4,4"),
        ("panel-160x120", "panel panel 0 81 61 160 120 middle=4,4,4,4"),
        ("panel-304x224", "panel panel 0 8 8 304 224 middle=4,4,4,4"),
        ("panel-304x64-blended", "panel panel 0 8 168 304 64 middle=4,4,4,4 blend"),
    ] {
        table.cost(name, frame(&format!("{ground}{command}"), "--panel")? - plain);
    }

    let Some(corpus) = job.corpus("turning a large sprite") else { return Ok(()) };
    job.link("clx", corpus.join("clx"))?;
    let stash = |place: &str| format!("sprites stash clx/stash.clx\ndraw stash 0 {place}");
    let turned = stash("0 -56 angle=30 scale=200");
    table.cost("stash-turned-canvas", frame(&turned, "")?);
    table.cost("stash-turned-whole-frame", frame(&format!("clear 0\n{turned}"), "--panel")?);
    // Neither draws anything.
    let loading = |place| playing(&stash(place))?.count();
    table.cost("unpack-stash", loading("999 0 angle=0")? - loading("999 0")?);
    Ok(())
}

/// A CLX file of one 32x32 sprite: the dearest kind to turn, solid but for one corner pixel.
fn square() -> Vec<u8> {
    let mut file = [1u32, 12, 18 + 32 * 33].map(u32::to_le_bytes).concat();
    file.extend([6u16, 32, 32].map(u16::to_le_bytes).concat());
    file.push(1);
    let mut colors = (1..=200).cycle();
    for pixels in [31u8].into_iter().chain([32; 31]) {
        file.push(pixels.wrapping_neg());
        file.extend(colors.by_ref().take(pixels.into()));
    }
    file
}

/// A CLX file of one 12x12 sprite, whose corner pixels are transparent and whose neighbours all differ.
fn panel() -> Vec<u8> {
    let mut runs = [6u16, 12, 12].map(u16::to_le_bytes).concat();
    let mut colors = (1..=200).cycle();
    for y in 0..12 {
        let (margin, pixels) = if y % 11 == 0 { (Some(1), 10u8) } else { (None, 12) };
        runs.extend(margin.into_iter().chain([pixels.wrapping_neg()]));
        runs.extend(colors.by_ref().take(pixels.into()).chain(margin));
    }
    [[1, 12, 12 + runs.len() as u32].map(u32::to_le_bytes).concat(), runs].concat()
}
