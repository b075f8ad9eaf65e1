//! Running a job in the cycle model of `benches/counter.c`.

use std::fs;
use std::process::Command;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::Args;
use super::counts::Counts;
use super::job::Job;
use crate::frame_range::FrameRange;
use crate::handheld::carried;
use crate::handheld::tools::{self, Tool};

/// What `--range` asks for.
#[derive(Clone, Copy)]
pub enum Profiled {
    Range(FrameRange),
    Worst,
}

impl Profiled {
    pub fn range(self) -> Option<FrameRange> {
        if let Self::Range(range) = self { Some(range) } else { None }
    }
}

impl FromStr for Profiled {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("worst") {
            Ok(Self::Worst)
        } else {
            text.parse().map(Self::Range)
        }
    }
}

pub fn count(job: &Job, args: &Args) -> Result<Counts> {
    let (first, choice) = match args.range {
        Some(Profiled::Range(range)) => (range.first as usize, format!(",last={}", range.last)),
        Some(Profiled::Worst) => (job.warm_up, ",worst=1".into()),
        None => (job.warm_up, String::new()),
    };
    let profile = if args.profile { ",profile=profile.tsv" } else { "" };
    let options = format!("frames=frames.tsv,warm_up={first}{choice}{profile}");
    let printed = tools::output(&mut command(job, args, &options)?)?;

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
    if let Some(profiled) = args.range {
        let range = profiled.range().or_else(|| counts.worst_frame());
        let range = range.context("the program marks no frames, so none is the worst")?;
        range.check(counts.frame_count())?;
        counts.profiled = Some(range);
    }
    counts.work = backend_in(&printed).map_or(job.work.clone(), |name| format!("through {name}"));
    counts.calibrated = args.model.is_some();
    Ok(counts)
}

/// The back end that the program's statistics name. One that has another loop prints none.
fn backend_in(printed: &str) -> Option<String> {
    let mut lines = printed.lines().rev().flat_map(serde_json::from_str::<serde_json::Value>);
    lines.find_map(|line| Some(line.get("backend")?.as_str()?.into()))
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
    qemu.envs(&job.environment).current_dir(&job.folder);
    Ok(qemu)
}
