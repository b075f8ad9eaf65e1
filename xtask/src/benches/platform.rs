//! What a frame of the game loop costs, presenting included, and the player without its extras.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::art::{self, FRAMES};
use crate::cargo::PLAIN_PLAYER;
use crate::emulator::{Run, stripped_size};
use crate::job::Job;

/// The word that a plain player refuses, and a line that has it.
const EXTRA_COMMANDS: [(&str, &str); 8] = [
    ("angle", "draw art 0 0 0 angle=30"),
    ("scale", "draw art 0 0 0 scale=200"),
    ("transparent", "copy dot 0 0 transparent=0"),
    ("circle", "circle 9 9 4 1"),
    ("floor", "floor art 0 0 0 8 8"),
    ("panel", "panel art 0 0 0 8 8"),
    ("draw-map", "draw-map level 0 0"),
    ("file", "font small file=small.font"),
];

pub fn measure(job: &Job) -> Result<()> {
    let (table, program) = (job.table("platform"), job.cargo()?.mips(PLAIN_PLAYER)?);
    table.count("plain-player-bytes", stripped_size(&program)?);

    // A change in the last colour is the slowest to find.
    job.write("a.pal", [0; 768])?;
    job.write("b.pal", [&[0; 767][..], b"x"].concat())?;
    // Frames that draw one pixel over the frame before need a canvas. Empty ones go in bands.
    let (first, second) = ("frame\nfill 0 0 1 1 1\n", "frame\nfill 1 0 1 1 1\n");
    let fading = format!("palette a.pal\n{first}palette b.pal\n{second}");
    for (name, scene) in [
        ("steady", format!("palette a.pal\n{}", [first, second].concat().repeat(FRAMES / 2))),
        ("fading", fading.repeat(FRAMES / 2)),
        ("bands", format!("palette a.pal\n{}", "frame\n".repeat(FRAMES))),
    ] {
        let run = Run::new(&program).arg(job.write("loop.scene", scene)?).env("HOME", &job.scratch);
        for format in ["c8", "rgb565"] {
            let run = run.env("POCKETBLIT_BACKEND", format!("headless-{format}"));
            table.cost(&format!("present-{format}-{name}"), run.per_frame(FRAMES)?);
        }
    }

    job.link("ours", art::OURS)?;
    job.write("dot.raw", [0])?;
    for (word, line) in EXTRA_COMMANDS {
        let scene = format!("sprites art ours/hero.clx\nbitmap dot dot.raw 1 1\n{line}\n");
        job.write("part.scene", scene)?;
        let subject = format!("part.scene:3: `{word}`");
        job.go_on(refuses(job, &program, "part.scene", &subject, "all-commands"));
    }
    refuses(job, &program, "theme.music", "music", "full-player")
}

/// The player refuses `file`, and names the feature that it lacks.
fn refuses(job: &Job, player: &Path, file: &str, subject: &str, feature: &str) -> Result<()> {
    let _in_scratch = job.sh.push_dir(&job.scratch);
    let run = xshell::cmd!(job.sh, "qemu-mipsel -cpu 4Kc {player} {file} --crc");
    let output = run.ignore_status().output()?;
    let said = String::from_utf8([output.stdout, output.stderr].concat())?;
    let expected = format!("error: {subject} needs a build with the feature `{feature}`\n");
    ensure!(!output.status.success() && said == expected, "{said:?} is not {expected:?}");
    Ok(())
}
