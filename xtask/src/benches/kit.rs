//! What turned sprites, floors and shapes cost.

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
