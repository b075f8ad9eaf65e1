//! The platformer on each handheld: its package, its frames, and the instructions that they take.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::job::{Job, all_output, distinct_lines, files_in, regex, same_lines, size};

/// Each device, with its nearest emulated CPU and the size that the game should get. Those that
/// compile to the same program are neighbours, so that cargo builds it once.
const DEVICES: [(&str, &str, &str); 9] = [
    ("miyoo", "qemu-arm -cpu arm926", "320x240"),
    ("trimui-smart", "qemu-arm -cpu cortex-a7", "320x240"),
    ("funkey-s", "qemu-arm -cpu cortex-a7", "240x240"),
    ("rg-nano", "qemu-arm -cpu cortex-a7", "240x240"),
    ("rg99", "qemu-mipsel -cpu 4Kc", "320x240"),
    ("rs90", "qemu-mipsel -cpu 4Kc", "240x160"),
    ("retrofw", "qemu-mipsel -cpu 24Kf", "320x240"),
    ("lepus", "qemu-mipsel -cpu 24Kf", "320x240"),
    ("gcw0", "qemu-mipsel -cpu 24Kf", "320x240"),
];

pub fn check(job: &Job) -> Result<()> {
    job.need("squashfs-tools")?;
    let (sh, tool, table) = (&job.sh, job.cargo()?.host("pocketblit")?, job.table("devices"));
    let described = files_in(crate::root().join("targets/devices"), "toml")?.len();
    ensure!(described == DEVICES.len(), "this check lacks a device of targets/devices");
    let plugin = job.scratch.join("instructions.so");
    cmd!(sh, "cc -O2 -shared -fPIC -o {plugin} benches/instructions.c").run()?;

    let (folder, target) = (&job.scratch, crate::root().join("target/every-device"));
    sh.change_dir(folder);
    cmd!(sh, "{tool} new foxtrot --template platformer").run()?;
    sh.change_dir("foxtrot");
    sh.set_var("CARGO_TARGET_DIR", &target);
    cmd!(sh, "cargo build --quiet").run()?;
    sh.set_var("POCKETBLIT_REPLAY", "win.txt");

    let check_one = |device: &str, emulator: &str, screen: &str| -> Result<()> {
        let card = sh.create_dir(folder.join(device))?;
        cmd!(sh, "{tool} deploy --device {device} --to {card}").run()?;
        let program = program_on(job, &card)?;
        let _at_home = sh.push_env("HOME", folder);
        let checksums = [("POCKETBLIT_BACKEND", "headless"), ("POCKETBLIT_CRC", "1")];
        let desktop = cmd!(sh, "{target}/debug/foxtrot").env("POCKETBLIT_SCREEN", screen);
        let expected = desktop.envs(checksums).read()?;
        ensure!(distinct_lines(&expected) > 100, "the script moves nothing");
        let (qemu, cpu) = emulator.split_once(" -cpu ").context("name a CPU")?;
        same_lines(
            device,
            &cmd!(sh, "{qemu} -cpu {cpu} {program}").envs(checksums).read()?,
            &expected,
        )?;

        let counting = cmd!(sh, "{qemu} -cpu {cpu} -plugin {plugin} {program}");
        let said = all_output(counting.env("POCKETBLIT_BACKEND", "headless-rgb565"))?;
        let total: i64 =
            regex(r"instructions (\d+)").captures(&said).context("no count")?[1].parse()?;
        table.count(&format!("{device}-instructions"), total / expected.lines().count() as i64);
        table.count(&format!("{device}-bytes"), size(&program)?);
        Ok(())
    };
    for (device, emulator, screen) in DEVICES {
        job.go_on(check_one(device, emulator, screen).context(device));
    }
    Ok(())
}

/// The game's program, out of whatever kind of package `card` holds.
fn program_on(job: &Job, card: &Path) -> Result<PathBuf> {
    let sh = &job.sh;
    for package in cmd!(sh, "find {card} -name foxtrot.opk").read()?.lines() {
        cmd!(sh, "unsquashfs -q -n -d {card}/mounted {package}").run()?;
    }
    let found = cmd!(sh, "find {card} -type f -name foxtrot -size +10k").read()?;
    ensure!(found.lines().count() == 1, "the card should hold one program: {found}");
    Ok(found.into())
}
