//! Builds for every device, packs, and deploys over a real dropbear on loopback.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use crate::art::{self, FRAMES};
use crate::cargo::{Cargo, PLAYER};
use crate::emulator::Run;
use crate::guest;
use crate::job::{Job, regex, same_lines};
use crate::runner::Note;

const OUTSIDE: &str = r#"[package]
name = "outside"
edition = "2024"

[dependencies]
pocketblit = { path = "library", default-features = false, features = ["device"] }
"#;

/// The handhelds whose screen, keys or sound are not the RG99's.
const PROBED: [&str; 4] = ["retrofw", "miyoo", "trimui-smart", "funkey-s"];

/// The tests that each compile everything once more, for a rarer way of building.
const RARE_BUILDS: [&str; 3] = ["the_rg99s_relatives", "an_sdl2_build", "cross::"];

pub fn rare_builds(job: &Job) -> Result<()> {
    let (sh, cross) = (&job.sh, crate::root().join("target/cross-tool"));
    cmd!(sh, "cargo install --quiet --debug cross --version 0.2.5 --root {cross}")
        .arg("--target-dir")
        .arg(cross.join("build"))
        .run()?;
    sh.set_var("PATH", format!("{}/bin:{}", cross.display(), sh.var("PATH")?));
    let cargo = job.cargo()?;
    RARE_BUILDS.iter().for_each(|test| job.go_on(cargo.ignored_tests("handheld", test)));
    Ok(())
}

pub fn check(job: &Job) -> Result<()> {
    job.need("busybox dropbear-bin openssh-client squashfs-tools util-linux")?;
    let sh = &job.sh;
    // One at a time, because they share `dist`.
    let mut options = format!("--test-threads=1 --skip={}", RARE_BUILDS.join(" --skip="));
    if cmd!(sh, "id -u").read()? != "0" {
        Note::LeftOut
            .print("the tests over ssh, whose stand-in handheld needs root to mount cards");
        options += " --skip=ssh::";
    }
    let cargo = job.cargo()?;
    job.go_on(prepare_probes(job, &cargo));
    job.go_on(cargo.ignored_tests("handheld", &options));
    outside_crate(job, cargo)
}

/// Writes a crate whose program is `source`, of `tests/handheld/programs`.
fn write_crate(job: &Job, folder: &Path, source: &str) -> Result<()> {
    let sh = &job.sh;
    sh.write_file(folder.join("Cargo.toml"), OUTSIDE)?;
    let source = sh.read_file(Path::new("tests/handheld/programs").join(source))?;
    sh.write_file(folder.join("src/main.rs"), source)?;
    sh.copy_file("Cargo.lock", folder)?;
    Ok(std::os::unix::fs::symlink(crate::root(), folder.join("library"))?)
}

/// `device` is a name, or a file of the same name as the device that it describes.
fn build(job: &Job, tool: &Path, folder: &Path, device: &str) -> Result<PathBuf> {
    let (sh, target) = (&job.sh, crate::root().join("target"));
    let _outside = sh.push_dir(folder);
    cmd!(sh, "{tool} build --device {device}").env("CARGO_TARGET_DIR", target).run()?;
    Ok(folder.join("dist").join(device.trim_end_matches(".toml")).join("outside"))
}

/// Makes the guest of `tests/handheld/kernel.rs`, and measures a frame for each screen.
fn prepare_probes(job: &Job, cargo: &Cargo) -> Result<()> {
    let (sh, tool, guest) =
        (&job.sh, cargo.host("pocketblit")?, guest::prepare(job, "tests/kernel/init")?);
    let (folder, table) = (sh.create_temp_dir()?, job.table("handheld"));
    write_crate(job, folder.path(), "probe.rs")?;
    sh.copy_file("src/bin/pocketblit-demo/sound/files/theme.music", folder.path().join("src"))?;
    for device in PROBED {
        let (text, file) = (cmd!(sh, "{tool} devices {device}").read()?, format!("{device}.toml"));
        let for_mips = regex("(?m)^target = .*").replace(&text, "target = 'mips32-soft-musl'");
        sh.write_file(folder.path().join(&file), &*for_mips)?;
        let probe = build(job, &tool, folder.path(), &file)?;
        sh.copy_file(&probe, guest.join("root/bin").join(device))?;
        let run = Run::new(probe).env("HOME", &job.scratch).env("POCKETBLIT_FRAMES", "16");
        let frame = run.env("POCKETBLIT_BACKEND", "headless-rgb565").play()?.mean;
        table.cost(&format!("{device}-probe-on-mips"), frame);
    }
    guest::pack(job, &guest)?;
    sh.set_var("POCKETBLIT_GUEST", guest);
    Ok(())
}

/// A crate outside the checkout, which the tool builds, draws a scene at the player's cost.
fn outside_crate(job: &Job, cargo: Cargo) -> Result<()> {
    let sh = &job.sh;
    let (tool, player) = (cargo.host("pocketblit")?, cargo.mips(PLAYER)?);
    let folder = sh.create_temp_dir()?;
    let folder = folder.path();
    write_crate(job, folder, "scene_player.rs")?;
    let outside = build(job, &tool, folder, "rg99")?;
    drop(cargo);

    let scene = match job.corpus("the battle from an outside crate, which drew our own scene") {
        Some(corpus) => corpus.join("../scenes/battle.scene"),
        None => art::our_scene(job)?,
    };
    let player = Run::new(player).arg(&scene).flags("--headless");
    let outside = Run::new(outside).arg(&scene);
    let last_checksum = |run: &Run| run.flags("--passes 1").output();
    same_lines("the outside crate", &last_checksum(&outside)?, &last_checksum(&player)?)?;
    let (ours, theirs) = (player.per_frame(FRAMES)?, outside.per_frame(FRAMES)?);
    let table = job.table("handheld");
    table.ratio("outside_cycles_per_1000_of_player", theirs.cycles * 1000 / ours.cycles);
    let instructions = theirs.instructions * 1000 / ours.instructions;
    table.count("outside_instructions_per_1000_of_player", instructions);
    Ok(())
}
