//! The demo: its files are their generators', hours of play leave it as it was, and it draws the
//! same on MIPS.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::benches::demo::REPLAY;
use crate::cargo::{Cargo, DEMO, passing_tests};
use crate::emulator::Run;
use crate::job::{Job, distinct_lines, same_lines};

pub fn generated(job: &Job) -> Result<()> {
    let (sh, scratch, _cargo) = (&job.sh, &job.scratch, job.cargo()?);
    cmd!(sh, "cargo run --quiet --example demo-art -- {scratch}/art").run()?;
    job.go_on(cmd!(sh, "diff --recursive {scratch}/art src/bin/pocketblit-demo/art").run());
    cmd!(sh, "cargo run --quiet --example demo-sound -- {scratch}/sources {scratch}/files")
        .run()?;
    Ok(cmd!(sh, "diff --recursive {scratch}/files src/bin/pocketblit-demo/sound/files").run()?)
}

/// The demo's tests, fast enough for hours of play, with every check of a debug build. This builds the
/// demo too.
fn fast_tests(job: &Job, cargo: &Cargo) -> Result<Vec<PathBuf>> {
    let build = cmd!(job.sh, "cargo test --no-default-features --features demo --test demo")
        .args(["--profile=soak", "--config=profile.soak.inherits='dev'"])
        .arg("--config=profile.soak.opt-level=2")
        .arg("--config=profile.soak.package.'*'.opt-level=0");
    cargo.test_programs(build)
}

fn run_ignored(job: &Job, programs: &[PathBuf], filter: &str) {
    for tests in programs {
        let options = "--ignored --test-threads 1 --nocapture".split(' ').chain(filter.split(' '));
        job.go_on(passing_tests(cmd!(job.sh, "{tests} {options...}")));
    }
}

pub fn soak(job: &Job) -> Result<()> {
    let tests = fast_tests(job, &job.cargo()?)?;
    run_ignored(job, &tests, "long::");
    Ok(())
}

pub fn play(job: &Job) -> Result<()> {
    let (sh, cargo) = (&job.sh, job.cargo()?);
    let tests = fast_tests(job, &cargo)?;
    let (on_host, on_mips) = (cargo.keep("target/soak/pocketblit-demo")?, cargo.mips(DEMO)?);
    drop(cargo);
    run_ignored(job, &tests, "--skip record_anew --skip long::");

    let variables = [
        ("HOME", &*job.scratch.to_string_lossy()),
        ("POCKETBLIT_BACKEND", "headless"),
        ("POCKETBLIT_REPLAY", REPLAY),
        ("POCKETBLIT_CRC", "1"),
    ];
    let expected = cmd!(sh, "{on_host}").envs(variables).read()?;
    let on_mips = variables.iter().fold(Run::new(on_mips), |run, (name, it)| run.env(name, it));
    same_lines("the demo's run on MIPS", &on_mips.output()?, &expected)?;
    ensure!(distinct_lines(&expected) > 1000, "the run shows too few different frames");
    Ok(())
}
