//! Running a job in the cycle model of `benches/counter.c`.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::Args;
use super::counts::Counts;
use super::job::Job;
use crate::handheld::carried;
use crate::handheld::tools::{self, Tool};

pub fn count(job: &Job, args: &Args) -> Result<Counts> {
    let profile = if args.profile { ",profile=profile.tsv" } else { "" };
    let options = format!("frames=frames.tsv,warm_up={}{profile}", job.warm_up);
    tools::output(&mut command(job, args, &options)?)?;

    let table = |name| fs::read_to_string(job.folder.path().join(name));
    let profile = if args.profile { table("profile.tsv")? } else { String::new() };
    let mut counts = Counts::parse(&table("frames.tsv")?, &profile, job.warm_up)?;
    ensure!(
        counts.has_frames() || args.scene.is_none() && args.replay.is_none(),
        "the program ended too few frames with `game::mark_frame`: the first {} only warm up",
        job.warm_up
    );
    if profile.contains("\n(unnamed)\t") {
        log::warn!("the program is stripped, so the profile cannot name its functions");
    }
    counts.work = job.work.clone();
    counts.calibrated = args.model.is_some();
    Ok(counts)
}

/// The command that runs `job`, with these options for the model.
pub fn command(job: &Job, args: &Args, options: &str) -> Result<Command> {
    let cpu = args.device.cpu;
    let mut qemu =
        Tool { program: cpu.emulator, install: "sudo apt install qemu-user" }.require()?;
    let source = carried::unpack(job.folder.path())?.join("benches/counter.c");
    let mut cc = tools::CC.require()?;
    cc.args(["-O2", "-shared", "-fPIC", "-pthread", "-o", "counter.so"]).arg(source);
    tools::run(cc.current_dir(&job.folder))?;

    let mut plugin = format!("./counter.so,{options}");
    if let Some(model) = &args.model {
        let path = model.canonicalize().with_context(|| model.display().to_string())?;
        // QEMU reads a doubled comma as a comma.
        plugin += &format!(",model={}", path.to_string_lossy().replace(',', ",,"));
    }
    qemu.args(["-cpu", cpu.emulated_as, "-plugin", &plugin]).args(&job.command);
    // The game is not to read or replace the saves and the log of its desktop build.
    qemu.env_remove("HOME").env_remove("XDG_DATA_HOME");
    qemu.envs(&job.environment).current_dir(&job.folder);
    Ok(qemu)
}
