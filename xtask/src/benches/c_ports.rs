//! C programs beside the Rust player: the scenes' pixels and cycles, and drawing on an SDL 1.2 surface.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::peers;
use crate::art::{self, FRAMES};
use crate::cargo::PLAYER;
use crate::checks::c::{STRICT, ZIG_FOR_RG99};
use crate::emulator::{Counts, Run, SHIFTS};
use crate::job::{Job, files_in, same_lines};

/// A C program may take so many percent more cycles than the Rust player.
const LAG: i64 = 3;

pub fn measure(job: &Job) -> Result<()> {
    job.need("pkg-config libsdl1.2-dev")?;
    let (sh, scratch, cargo) = (&job.sh, &job.scratch, job.cargo()?);
    let (tool, rust) = (cargo.host("pocketblit")?, Run::new(cargo.mips(PLAYER)?));
    for device in ["rg99", "host"] {
        cmd!(sh, "{tool} sdk --device {device} --out {scratch}/{device}").run()?;
    }
    drop(cargo);
    job.go_on(parade(job, &rust));

    // The place of the library's tables moves a whole frame by nearly `LAG`.
    let players = SHIFTS.map(|shift| link_player(job, shift));
    let players = players.into_iter().collect::<Result<Vec<_>>>()?;
    let c = &players[0];
    let has_pixels = |scene: &Path, checksums: &str| {
        ["--crc", "--crc --screen"].into_iter().try_for_each(|flags| {
            let drawn = c.arg(scene).flags(flags).output()?;
            same_lines(&format!("{} {flags} from C", scene.display()), &drawn, checksums)
        })
    };
    // Returns the cycles of drawing on a canvas, and of a whole frame.
    let report = |name: &str, scene: &Path| -> Result<[i64; 2]> {
        let canvas = c.arg(scene).per_frame(FRAMES)?;
        let frames = players.iter().map(|it| it.arg(scene).flags("--screen").per_frame(FRAMES));
        let frame = Counts::mean(frames.collect::<Result<Vec<_>>>()?.into_iter());
        job.table("c-ports").cost(&format!("{name}-canvas"), canvas);
        job.table("c-ports").cost(&format!("{name}-frame"), frame);
        Ok([canvas.cycles, frame.cycles])
    };

    let ours = art::our_scene(job)?;
    job.go_on(has_pixels(&ours, &rust.arg(&ours).flags("--crc").output()?));
    report("ours", &ours)?;
    let Some(corpus) = job.corpus("the peers' six scenes from C") else { return Ok(()) };
    let scenes = corpus.join("../scenes");
    for scene in files_in(&scenes, "scene")? {
        job.go_on(has_pixels(&scene, &sh.read_file(scene.with_extension("crc"))?));
    }
    for peers::Scene { name, .. } in peers::scenes(job)? {
        let scene = scenes.join(format!("{name}.scene"));
        for (ours, flags) in report(&name, &scene)?.into_iter().zip(["", "--panel"]) {
            let theirs = rust.arg(&scene).flags("--headless").flags(flags).per_frame(FRAMES)?;
            job.go_on(keeps_up(&format!("{name} {flags}"), ours, theirs.cycles));
        }
    }
    Ok(())
}

/// The C player, with its code and tables moved on by `shift` bytes.
fn link_player(job: &Job, shift: usize) -> Result<Run> {
    let (sdk, program) = (job.scratch.join("rg99"), job.scratch.join(format!("player-{shift:04}")));
    let padding =
        format!("__attribute__((used, retain)) const char padding[1 + {shift}] = {{1}};\n");
    cmd!(job.sh, "scripts/zig-cc {ZIG_FOR_RG99...} -std=c99 {STRICT...} -O2 -I{sdk}/include")
        .args(["benches/c/player.c", "benches/c/scene.c", "-Wl,--gc-sections"])
        .arg(job.write("padding.c", padding)?)
        .arg(sdk.join("lib/libpocketblit.a"))
        .arg("-o")
        .arg(&program)
        .run()?;
    Ok(Run::new(program).env("POCKETBLIT_BACKEND", "headless-c8"))
}

fn keeps_up(work: &str, ours: i64, theirs: i64) -> Result<()> {
    println!("  {work}: {} cycles for each 1,000 of the Rust player's", ours * 1000 / theirs);
    let is_near = ours * 100 <= theirs * (100 + LAG);
    ensure!(is_near, "{work}: {ours} is over {LAG}% more than the Rust player's {theirs}");
    Ok(())
}

/// SDL's own picture of the example's tenth frame is what the Rust player draws from a scene.
fn parade(job: &Job, rust: &Run) -> Result<()> {
    let (sh, scratch) = (&job.sh, &job.scratch);
    let art = Path::new("src/bin/pocketblit-demo/art");
    let knight = sh.read_binary_file(art.join("knight.clx"))?;
    let sprites = job.write("knight.clx", &knight)?;
    let palette = job.write("first.pal", &sh.read_binary_file(art.join("depths.pal"))?[..768])?;
    let flags = cmd!(sh, "pkg-config --cflags --libs sdl pocketblit-draw");
    let flags = flags.env("PKG_CONFIG_PATH", scratch.join("host/lib/pkgconfig")).read()?;
    let flags = flags.split_whitespace();
    cmd!(sh, "cc -std=c99 {STRICT...} -O2 examples/sdl12/parade.c {flags...} -o {scratch}/parade")
        .run()?;
    cmd!(sh, "{scratch}/parade {sprites} {palette} 10 {scratch}/parade.bmp")
        .env("SDL_VIDEODRIVER", "dummy")
        .run()?;

    let frames = art::word(&knight, art::word(&knight, 0)? as usize)? as i32;
    let mut scene = String::from("palette first.pal\nsprites knight knight.clx\n");
    scene += "frame\nclip 10 10 300 220\nfill 0 0 320 240 40\n";
    for (walker, ink) in (0..12).zip(["", "blend", "flip-x"].into_iter().cycle()) {
        let (frame, x, y) = ((2 + walker) % frames, 9 + 35 * walker - 80, 20 * walker - 20);
        writeln!(scene, "draw knight {frame} {x} {y} {ink}")?;
        if walker == 6 {
            writeln!(scene, "outline knight {frame} {x} {y} color=255 skip-zero")?;
        }
    }
    // A BMP ends with its rows, the bottom one first.
    let bmp = sh.read_binary_file(scratch.join("parade.bmp"))?;
    let rows = bmp.last_chunk::<{ 320 * 240 }>().context("SDL's picture is too small")?;
    let pixels = rows.rchunks(320).collect::<Vec<_>>().concat();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&pixels);
    let expected = rust.arg(job.write("parade.scene", scene)?).flags("--crc").output()?;
    same_lines("the parade on SDL 1.2", &format!("{checksum:08x}"), &expected)
}
