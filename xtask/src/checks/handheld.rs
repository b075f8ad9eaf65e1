//! Builds for every device, packs, and deploys over a real dropbear on loopback.

use anyhow::Result;
use xshell::cmd;

use crate::art::{self, FRAMES};
use crate::cargo::{Cargo, PLAYER};
use crate::emulator::Run;
use crate::job::{Job, same_lines};
use crate::runner::Note;

const OUTSIDE: &str = r#"[package]
name = "outside"
edition = "2024"

[dependencies]
pocketblit = { path = "library", default-features = false, features = ["device"] }
"#;

pub fn check(job: &Job) -> Result<()> {
    job.need("busybox dropbear-bin openssh-client squashfs-tools util-linux")?;
    let (sh, cross) = (&job.sh, crate::root().join("target/cross-tool"));
    cmd!(sh, "cargo install --quiet --debug cross --version 0.2.5 --root {cross}")
        .arg("--target-dir")
        .arg(cross.join("build"))
        .run()?;
    sh.set_var("PATH", format!("{}/bin:{}", cross.display(), sh.var("PATH")?));

    // One at a time, because they share `dist`.
    let mut options = String::from("--test-threads=1");
    if cmd!(sh, "id -u").read()? != "0" {
        Note::LeftOut
            .print("the tests over ssh, whose stand-in handheld needs root to mount cards");
        options += " --skip=ssh::";
    }
    let cargo = job.cargo()?;
    job.go_on(cargo.ignored_tests("handheld", &options));
    outside_crate(job, cargo)
}

/// A crate outside the checkout, which the tool builds, draws a scene at the player's cost.
fn outside_crate(job: &Job, cargo: Cargo) -> Result<()> {
    let sh = &job.sh;
    let (tool, player) = (cargo.host("pocketblit")?, cargo.mips(PLAYER)?);
    let folder = sh.create_temp_dir()?;
    let folder = folder.path();
    sh.write_file(folder.join("Cargo.toml"), OUTSIDE)?;
    let source = sh.read_file("tests/handheld/programs/scene_player.rs")?;
    sh.write_file(folder.join("src/main.rs"), source)?;
    sh.copy_file("Cargo.lock", folder)?;
    std::os::unix::fs::symlink(crate::root(), folder.join("library"))?;
    {
        let _outside = sh.push_dir(folder);
        let target = crate::root().join("target");
        cmd!(sh, "{tool} build --device rg99").env("CARGO_TARGET_DIR", target).run()?;
    }
    drop(cargo);

    let scene = match job.corpus("the battle from an outside crate, which drew our own scene") {
        Some(corpus) => corpus.join("../scenes/battle.scene"),
        None => art::our_scene(job)?,
    };
    let player = Run::new(player).arg(&scene).flags("--headless");
    let outside = Run::new(folder.join("dist/rg99/outside")).arg(&scene);
    let last_checksum = |run: &Run| run.flags("--passes 1").output();
    same_lines("the outside crate", &last_checksum(&outside)?, &last_checksum(&player)?)?;
    let (ours, theirs) = (player.per_frame(FRAMES)?, outside.per_frame(FRAMES)?);
    let table = job.table("handheld");
    table.ratio("outside_cycles_per_1000_of_player", theirs.cycles * 1000 / ours.cycles);
    let instructions = theirs.instructions * 1000 / ours.instructions;
    table.count("outside_instructions_per_1000_of_player", instructions);
    Ok(())
}
