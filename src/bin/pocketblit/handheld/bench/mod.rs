//! `pocketblit bench`

mod calibrate;
mod counts;
mod emulated;
mod job;
mod timed;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::catalog::{Device, JZ4725B};
use super::project::Choice;
use super::report::{self, Report, print_line};
use super::shell::Shell;
use crate::systems;
use job::Job;

const BACKENDS: [&str; 6] = ["sdl", "drm", "fbdev", "headless", "headless-c8", "headless-rgb565"];

/// Time a scene or a game's replay, here or on a handheld, or model its cycles
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("subject").required(true).multiple(true).args(["scene", "replay", "frames", "program", "compare", "calibrate", "check"])))]
#[command(group(clap::ArgGroup::new("modelled").multiple(true).args(["emulated", "profile"]).conflicts_with_all(["host", "runs", "runner"])))]
pub struct Args {
    /// The scene file
    #[arg(conflicts_with_all = ["replay", "frames", "bin", "example", "features"])]
    scene: Option<PathBuf>,
    /// A recorded run of the game in this folder, instead
    #[arg(long, value_name = "FILE", conflicts_with = "passes")]
    replay: Option<PathBuf>,
    /// Run the game for this many frames [default: 300, or the whole replay]
    #[arg(long, value_name = "N", conflicts_with = "passes", value_parser = clap::value_parser!(u32).range(2..))]
    frames: Option<u32>,
    /// Measure nothing, and show the change from one saved report to another
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"], exclusive = true, action = clap::ArgAction::Set)]
    compare: Vec<PathBuf>,
    /// Count cycles in a model of the RG99's CPU
    #[arg(long)]
    emulated: bool,
    /// The same, and say where the cycles go, by function
    #[arg(long)]
    profile: bool,
    /// The frames to profile, counted from 0: 920, 900-940 or worst [default: a mean frame]
    #[arg(long, value_name = "FRAMES", requires = "profile")]
    range: Option<emulated::Profiled>,
    /// In the model, only draw the scene, on a canvas, and do not present it
    #[arg(long, requires = "modelled", requires = "scene", conflicts_with = "backend")]
    canvas: bool,
    /// Measure the model's constants on the RG99 that --host names; with no --host, as --check
    #[arg(long, conflicts_with_all = [
        "scene", "replay", "frames", "program", "profile", "passes", "runs", "backend", "bin", "example", "features",
        "env", "json", "against",
    ])]
    calibrate: bool,
    /// Make the package pocketblit-check, which tests a handheld with no ssh and leaves a report
    #[arg(long, conflicts_with_all = [
        "scene", "replay", "frames", "program", "modelled", "host", "passes", "runs", "backend", "bin", "example",
        "features", "env", "json", "against", "calibrate", "data",
    ])]
    check: bool,
    /// Give the model the constants that --calibrate measured
    #[arg(long, value_name = "FILE", requires = "modelled")]
    model: Option<PathBuf>,
    #[command(flatten)]
    shell: Shell,
    /// The handheld that --host names
    #[arg(long, default_value = "rg99", ignore_case = true, value_parser = Device::parser())]
    device: &'static Device,
    /// How often to draw the scene's frames in a run [default: 10, or 3 with --emulated]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    passes: Option<u32>,
    /// How often to start the program
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Where frames go [default: the handheld's screen, and elsewhere headless-c8; an emulated scene goes to a panel in memory]
    #[arg(long, value_parser = BACKENDS)]
    backend: Option<String>,
    #[command(flatten)]
    choice: Choice,
    /// Measure this player or game, instead of building one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bin", "example", "features"])]
    program: Option<PathBuf>,
    /// A file or folder to put beside the game, instead of those in Cargo.toml
    #[arg(long, value_name = "PATH", conflicts_with_all = ["scene", "calibrate"])]
    data: Vec<PathBuf>,
    /// Start the program through this command, such as "nice -n -5"
    #[arg(long, value_name = "COMMAND")]
    runner: Option<String>,
    /// An environment variable for the program, which a handheld would not get otherwise
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_variable)]
    env: Vec<(String, String)>,
    /// Print a report, to save for --against or --compare
    #[arg(long)]
    json: bool,
    /// Show the change since a saved report
    #[arg(long, value_name = "REPORT", conflicts_with = "json")]
    against: Option<PathBuf>,
    /// More arguments for the player, or the game's, instead of those in Cargo.toml
    #[arg(last = true)]
    arguments: Vec<String>,
}

fn parse_variable(text: &str) -> Result<(String, String), &'static str> {
    let is_name = |name: &str| !name.is_empty() && !name.starts_with('-');
    let pair = text.split_once('=').filter(|(name, _)| is_name(name));
    pair.map(|(name, value)| (name.into(), value.into())).ok_or("expected NAME=VALUE")
}

#[derive(Serialize, Deserialize)]
struct Measurement {
    /// The name of the scene, the replay or the program.
    subject: String,
    /// A device's name, or `host`.
    device: String,
    binary_bytes: u64,
    #[serde(flatten)]
    method: Method,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "lowercase")]
enum Method {
    Timed(timed::Times),
    Emulated(counts::Counts),
}

pub fn run(args: Args) -> Result<()> {
    if let [before, after] = &args.compare[..] {
        return compare(report::load(before)?, report::load(after)?);
    }
    if args.check || args.calibrate && !args.is_for_device() {
        return calibrate::package_check(&args);
    }
    ensure!(
        !(args.is_emulated() || args.calibrate) || args.device.cpu == JZ4725B,
        "--emulated models the {} of the rg99, and {} has a {}",
        JZ4725B.name,
        args.device.name,
        args.device.cpu.name
    );
    match args.is_emulated() {
        true => systems::need_linux("QEMU, which the cycle model runs in,")?,
        false => systems::need_unix("`bench`")?,
    }
    if args.calibrate {
        return calibrate::run(&args);
    }
    let before = args.against.as_deref().map(report::load).transpose()?;
    let measurement = measure(&args)?;
    match before {
        Some(before) => compare(before, measurement),
        None if args.json => report::print_json(&measurement),
        None => measurement.print(),
    }
}

impl Args {
    fn is_emulated(&self) -> bool {
        self.emulated || self.profile
    }

    fn is_for_device(&self) -> bool {
        self.is_emulated() || self.shell.host.is_some()
    }
}

fn measure(args: &Args) -> Result<Measurement> {
    let job = Job::prepare(args)?;
    let method = match args.is_emulated() {
        true => Method::Emulated(emulated::count(&job, args)?),
        false => Method::Timed(timed::time(&job, args)?),
    };
    let device = if args.is_for_device() { args.device.name } else { "host" };
    let binary_bytes = job.shipped_bytes(args)?;
    Ok(Measurement { subject: job.subject, device: device.into(), binary_bytes, method })
}

fn compare(mut before: Measurement, mut after: Measurement) -> Result<()> {
    ensure!(
        std::mem::discriminant(&before.method) == std::mem::discriminant(&after.method),
        "one report has times and the other emulated counts, so they cannot be compared"
    );
    print_line(&format!("Before: {}\nAfter:  {}\n", before.title(), after.title()))?;
    if let (Method::Emulated(old), Method::Emulated(new)) = (&mut before.method, &mut after.method)
        && old.has_cycles() != new.has_cycles()
    {
        print_line(
            "A report of version 1 has no cycles, and its scenes were only drawn, as with --canvas.\n",
        )?;
        old.forget_cycles();
        new.forget_cycles();
    }
    report::print_change(&before, &after)
}

impl Measurement {
    fn title(&self) -> String {
        let method = match &self.method {
            Method::Timed(times) => times.describe(),
            Method::Emulated(counts) => counts.describe(),
        };
        format!("{} on {}, {method}", self.subject, self.device)
    }

    fn print(&self) -> Result<()> {
        print_line(&format!("{}\n", self.title()))?;
        match &self.method {
            Method::Timed(times) => times.print()?,
            Method::Emulated(counts) => counts.print()?,
        }
        print_line(&format!("\nBinary size: {} bytes", self.binary_bytes))
    }
}

impl Report for Measurement {
    const COMMAND: &str = "bench";
    const VERSION: u32 = 2;

    fn figures(&self) -> Vec<(String, f64)> {
        let mut figures = match &self.method {
            Method::Timed(times) => times.figures(),
            Method::Emulated(counts) => counts.figures(),
        };
        figures.push(("binary size (bytes)".into(), self.binary_bytes as f64));
        figures
    }
}
