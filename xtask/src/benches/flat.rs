//! What tile layers, text, the automap and the palette tables cost.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::art::{self, FRAMES};
use crate::cargo::PLAIN_PLAYER;
use crate::emulator::{Counts, Run, symbols};
use crate::job::{Job, regex, same_lines};

pub fn measure(job: &Job) -> Result<()> {
    let (table, cargo) = (job.table("flat"), job.cargo()?);
    let program = cargo.mips(PLAIN_PLAYER)?;
    let sprites_only = cargo.mips("--features device --example sprites_only")?;
    drop(cargo);
    let player = Run::new(&program);
    job.link("ours", art::OURS)?;

    let on_both = |name: &str, scene: &str, frames| -> Result<()> {
        let run = player.arg(job.write("frame.scene", scene)?).flags("--headless");
        table.cost(name, run.per_frame(frames)?);
        table.cost(&format!("{name}-frame"), run.flags("--panel").per_frame(frames)?);
        Ok(())
    };
    on_both("automap", &automap(), 1)?;
    let words = "The quick brown fox jumps over the lazy dog. ".repeat(10);
    let text = format!("frame\ntext 0 0 \"{words}\" box=320,240 color=200\n");
    on_both("text-450-characters", &text, 1)?;

    let blend_table = |name: &str, palette: &str| -> Result<()> {
        let counts = at_load(job, &player, palette, "draw art 0 999 0 blend")?;
        table.cost(&format!("blend-table-{name}"), counts);
        Ok(())
    };
    for (name, bytes) in palettes() {
        job.write("made.pal", bytes)?;
        blend_table(name, "made.pal")?;
    }
    table.cost("palette-fade", at_load(job, &player, "ours/game.pal", "fade 0 0 0 100")?);

    // The player links all of it, which shows that the pattern matches.
    let parts = regex("pocketblit::(text|map|palette)::");
    let linked = |program: &Path| -> Result<i64> {
        Ok(symbols(program)?.lines().filter(|line| parts.is_match(line)).count() as i64)
    };
    ensure!(linked(&program)? > 0, "the player's symbols are not recognised");
    table.count("symbols-in-sprites-only", linked(&sprites_only)?);

    let Some(corpus) = job.corpus("the battle's ground, and two games' palettes") else {
        return Ok(());
    };
    job.link("clx", corpus.join("clx"))?;
    blend_table("hv", "clx/hv.pal")?;
    blend_table("diablo", "clx/diablo.pal")?;
    let ramp = at_load(job, &player, "clx/hv.pal", "tiles none art 0 0 darkest=15")?;
    table.cost("light-ramp-15", ramp);

    let battle = job.sh.read_file(corpus.join("../scenes/battle.scene"))?;
    let is_ground = |line: &&str| line.starts_with("frame") || line.starts_with("draw hv-grass ");
    let ground: Vec<_> = battle.lines().filter(is_ground).collect();
    let (sprites, layer) = (format!("{GRASS}{}", ground.join("\n")), as_layer(&ground, "", "")?);
    let checksums = |scene| player.arg(job.write("frame.scene", scene)?).flags("--crc").output();
    same_lines("the battle's ground as a layer", &checksums(&layer)?, &checksums(&sprites)?)?;
    on_both("battle-ground", &layer, FRAMES)?;
    let lit = job.write("lit.scene", as_layer(&ground, ":3", "darkest=8")?)?;
    table.cost("battle-ground-lit", player.arg(lit).flags("--headless").per_frame(FRAMES)?);
    Ok(())
}

const GRASS: &str = "sprites hv-grass clx/hv-grass.clx\n";

/// What `line` adds to a scene that is otherwise empty.
fn at_load(job: &Job, player: &Run, palette: &str, line: &str) -> Result<Counts> {
    let head = "layer none 1 1 .\nsprites art ours/hero.clx\nframe";
    let cost = |line| {
        let scene = job.write("load.scene", format!("palette {palette}\n{head}\n{line}\n"))?;
        player.arg(scene).flags("--headless").count()
    };
    Ok(cost(line)? - cost("")?)
}

/// The ground's sprites as one layer, over which the camera moves 3 right and 2 down each frame.
fn as_layer(ground: &[&str], light: &str, options: &str) -> Result<String> {
    let (mut cells, mut frame) = (BTreeMap::new(), -1);
    for line in ground {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["draw", _, tile, x, y] => {
                let (x, y) = (x.parse::<i32>()? + 3 * frame, y.parse::<i32>()? + 2 * frame);
                cells.insert((x / 20, y / 20), format!("{tile}{light}"));
            }
            _ => frame += 1,
        }
    }
    let rows = grid(32, |x, y| cells.get(&(x, y)).map_or(".".into(), String::clone));
    let mut scene = format!("palette clx/hv.pal\n{GRASS}layer ground 20 20 {rows}\n");
    for frame in 0..=frame {
        writeln!(scene, "frame\ntiles ground hv-grass {} {} {options}", -3 * frame, -2 * frame)?;
    }
    Ok(scene)
}

/// A level of 40x40 tiles, all explored, in rooms of 5x5.
fn automap() -> String {
    let rows = grid(40, |x, y| {
        let top = match (x % 5, y % 5) {
            (2, 0) => "T",
            (_, 0) => "t",
            _ => "",
        };
        format!("f{top}{}", if x % 5 == 0 { "l" } else { "" })
    });
    let view = "automap level 0 0 320 240 100 200 focus=5120,5120 player=5120,5120";
    format!("marks level {rows}\nframe\n{view}\n")
}

/// The rows of a square, as a scene has them.
fn grid(side: i32, cell: impl Fn(i32, i32) -> String) -> String {
    let row = |y| (0..side).map(|x| cell(x, y)).collect::<Vec<_>>().join(",");
    (0..side).map(row).collect::<Vec<_>>().join(" ")
}

fn palettes() -> [(&'static str, Vec<u8>); 3] {
    let seeds = std::iter::successors(Some(1), |seed| Some((seed * 75 + 74) % 65537));
    [
        ("random", seeds.take(768).map(|seed: u32| (seed >> 4) as u8).collect()),
        ("grey", (0..768).map(|at| (at / 3) as u8).collect()),
        ("rgb332", (0..768).map(|at| ((at / 3) << (at % 3 * 3)) as u8 & 224).collect()),
    ]
}
