//! `bench --calibrate` and `bench --check`: the two programs that measure a handheld.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::job::{self, Job};
use super::{Args, emulated, timed};
use crate::handheld::project::{Choice, Program, Purpose};
use crate::handheld::report::print_line;
use crate::handheld::{build, files, source, tools};

const CALIBRATE: &str = "pocketblit-calibrate";
const CHECK: &str = "pocketblit-check";

/// The rest of each manifest, after the package's name and version.
const CALIBRATE_MANIFEST: &str = r#"
[[bin]]
name = "pocketblit-calibrate"
path = "benches/calibrate.rs"
"#;
const CHECK_MANIFEST: &str = r#"description = "Tests this handheld's screen, buttons, sound and speed"

[package.metadata.pocketblit]
title = "Pocketblit check"
category = "applications"
manual = "benches/check/manual.txt"

[[bin]]
name = "pocketblit-check"
path = "benches/check/main.rs"

[features]
sdl = ["pocketblit/sdl"]
device = ["pocketblit/device"]

[dependencies]
log = "0.4"
pocketblit = { path = "vendor/pocketblit", default-features = false, features = ["std"] }
"#;

macro_rules! carried {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../../../../", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = carried! {
    "benches/calibrate.rs" "benches/check/constants.rs" "benches/check/main.rs"
    "benches/check/manual.txt" "benches/check/no_constants.rs" "benches/check/picture.rs"
    "benches/check/report.rs" "benches/check/scroll.rs" "src/machine/calibration.s"
};

/// Writes a crate in the cache, and returns its folder.
fn unpack(name: &str, rest_of_manifest: &str) -> Result<PathBuf> {
    let (folder, version) = (job::cache_folder()?.join(name), env!("CARGO_PKG_VERSION"));
    let manifest = format!(
        "[workspace]\nexclude = [\"vendor\"]\n\n[package]\nname = \"{name}\"\nversion = \"{version}\"\n\
         edition = \"2024\"\nautobenches = false\n{rest_of_manifest}"
    );
    for (name, text) in SOURCES.iter().chain(&[("Cargo.toml", &*manifest)]) {
        files::update(&folder.join(name), text.as_bytes())?;
    }
    Ok(folder)
}

pub fn run(args: &Args) -> Result<()> {
    let folder = unpack(CALIBRATE, CALIBRATE_MANIFEST)?;
    let program = Program::find(&folder, &Choice::default(), Purpose::Build)?;
    let built = build::Args::plain(args.device, Choice::default()).build(program)?;
    let mut job = Job::of_program(CALIBRATE, &built.stripped)?;
    job.command.extend_from_slice(&args.arguments);
    print_line(&match args.is_emulated() {
        true => {
            job.command.push("--no-display".into());
            tools::output(&mut emulated::command(&job, args, "clock=360000000")?)?
        }
        false => timed::run(&job, args, 1)?,
    })
}

/// Packs `pocketblit-check` as any crate is packed, and puts the package in `dist/` here.
pub fn package_check(args: &Args) -> Result<()> {
    ensure!(
        args.arguments.is_empty() && args.runner.is_none(),
        "a package takes no --runner or arguments"
    );
    let folder = unpack(CHECK, CHECK_MANIFEST)?;
    source::unpack(&folder.join("vendor/pocketblit"))?;
    files::update(&folder.join("Cargo.lock"), source::LOCK_FILE.as_bytes())?;
    let mut tool = Command::new(env::current_exe()?);
    tools::output(
        tool.args(["package", "--device"]).arg(&args.device.argument).current_dir(&folder),
    )?;
    let dist = Path::new("dist").join(args.device.name);
    for entry in WalkDir::new(folder.join(&dist)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let copy = entry.path().strip_prefix(&folder)?;
            files::update(copy, &fs::read(entry.path())?)?;
            fs::set_permissions(copy, fs::metadata(entry.path())?.permissions())?;
            build::announce(copy)?;
        }
    }
    Ok(())
}
