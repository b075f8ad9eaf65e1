//! `bench --calibrate`: building `benches/calibrate.rs`, and running or packing it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use super::job::{self, Job};
use super::{Args, emulated, timed};
use crate::handheld::project::{Choice, Program, Purpose};
use crate::handheld::report::print_line;
use crate::handheld::{build, files, tools};

const NAME: &str = "pocketblit-calibrate";

const MANIFEST: &str = concat!(
    r#"[package]
name = "pocketblit-calibrate"
description = "Measures this handheld's CPU and memory"
edition = "2024"
autobenches = false
version = ""#,
    env!("CARGO_PKG_VERSION"),
    r#""

[package.metadata.pocketblit]
title = "Calibrate"
category = "applications"
manual = "manual.txt"
arguments = ["--save"]

[[bin]]
name = "pocketblit-calibrate"
path = "benches/calibrate.rs"

[workspace]
"#
);

const MANUAL: &str = "This times some short loops, shows nothing, and ends within seconds.

It leaves pocketblit-calibration.txt in the home folder, for `pocketblit bench --model`.
";

const CRATE: [(&str, &str); 4] = [
    ("Cargo.toml", MANIFEST),
    ("manual.txt", MANUAL),
    ("benches/calibrate.rs", include_str!("../../../../../benches/calibrate.rs")),
    ("src/machine/calibration.s", include_str!("../../../../machine/calibration.s")),
];

pub fn run(args: &Args) -> Result<()> {
    let folder = job::cache_folder()?.join("calibrate");
    for (name, text) in CRATE {
        files::update(&folder.join(name), text.as_bytes())?;
    }
    if !args.is_for_device() {
        ensure!(
            args.arguments.is_empty() && args.runner.is_none(),
            "a package takes no --runner or arguments"
        );
        return package(&folder, args);
    }
    let program = Program::find(&folder, &Choice::default(), Purpose::Build)?;
    let built = build::Args::plain(args.device, Choice::default()).build(program)?;
    let mut job = Job::of_program(NAME, &built.stripped)?;
    job.command.extend_from_slice(&args.arguments);
    print_line(&match args.is_emulated() {
        true => {
            job.command.push("--no-display".into());
            tools::output(&mut emulated::command(&job, args, "clock=360000000")?)?
        }
        false => timed::run(&job, args, 1)?,
    })
}

/// Packs it as any crate is packed, and puts the package in `dist/` here.
fn package(folder: &Path, args: &Args) -> Result<()> {
    let mut tool = Command::new(env::current_exe()?);
    tools::output(tool.args(["package", "--device", args.device.name]).current_dir(folder))?;
    let path = PathBuf::from(format!("dist/{}/{NAME}.opk", args.device.name));
    files::update(&path, &fs::read(folder.join(&path))?)?;
    build::announce(&path)
}
