//! The checks that only run tests.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::cargo::passing_tests;
use crate::corpus;
use crate::emulator::{Run, succeed};
use crate::job::Job;

/// Chooses the tests of the portable core.
const CORE: &str = "--features=std,dungeon,model,all-commands --lib --test=sprites --test=flat --test=kit --test=model --test=dungeon";
/// A test cannot start itself again under the emulator, so they all run in one process.
const IN_PROCESS: &str = "-Zunstable-options --force-run-in-process --nocapture";

pub fn host(job: &Job) -> Result<()> {
    job.corpus("real files, as more inputs for tests that have their own");
    let _cargo = job.cargo()?;
    passing_tests(cmd!(job.sh, "scripts/test --no-fail-fast")).map(drop)
}

pub fn of_the_checks(job: &Job) -> Result<()> {
    let tests = cmd!(job.sh, "cargo test --quiet --manifest-path xtask/Cargo.toml");
    passing_tests(tests).map(drop)
}

pub fn on_real_files(job: &Job) -> Result<()> {
    let names = &corpus::tests(job)?;
    if job.corpus(&format!("{} tests on real files", names.len())).is_none() {
        return Ok(());
    }
    let _cargo = job.cargo()?;
    let tests = cmd!(job.sh, "cargo test --quiet --tests --no-fail-fast -- --ignored {names...}");
    let count = passing_tests(tests)?;
    ensure!(count >= names.len(), "only {count} of the {} tests on real files ran", names.len());
    Ok(())
}

pub fn with_other_tools(job: &Job) -> Result<()> {
    job.need("bsdutils flac lame vorbis-tools")?;
    job.need("xvfb xauth libgles2 libegl1 libgl1-mesa-dri libglx-mesa0")?;
    let cargo = job.cargo()?;
    job.go_on(cargo.ignored_tests("convert", ""));
    job.go_on(cargo.ignored_tests("sound", "--skip=kernel::"));
    let display = ["--auto-servernum", "--server-args=-screen 0 800x600x24"];
    let tests = cmd!(job.sh, "xvfb-run {display...} cargo test --test model -- --ignored gles::");
    passing_tests(tests.env("LIBGL_ALWAYS_SOFTWARE", "1").env("SDL_VIDEODRIVER", "x11")).map(drop)
}

pub fn of_releases(job: &Job) -> Result<()> {
    job.cargo()?.ignored_tests("released", "")
}

/// It builds in a folder of its own, so it need not wait for other checks.
pub fn sanitized(job: &Job) -> Result<()> {
    // With a target named, build scripts are not instrumented.
    let host = cmd!(job.sh, "rustc --print host-tuple").read()?;
    let tests = cmd!(job.sh, "cargo test --quiet --no-fail-fast --no-default-features")
        .args(["--target", &host, "--target-dir=target/sanitized"])
        .args(CORE.split(' '))
        .envs([("RUSTC_BOOTSTRAP", "1"), ("RUSTFLAGS", "-Zsanitizer=address")]);
    // Some tests leak on purpose, and one maps a page that the search for leaks cannot read.
    passing_tests(tests.env("ASAN_OPTIONS", "detect_leaks=0")).map(drop)
}

pub fn on_mips(job: &Job) -> Result<()> {
    let build = cmd!(job.sh, "scripts/mips-cargo test").args(CORE.split(' '));
    let programs = job.cargo()?.test_programs(build)?;
    // Those that also need a tool of the host cannot start it here.
    let real = job.corpus("the tests on real files, on MIPS").map(|_| corpus::self_contained(job));
    let real = real.transpose()?;
    for program in programs {
        let tests = Run::new(&program).env("RUSTC_BOOTSTRAP", "1").flags(IN_PROCESS);
        let in_qemu = |options: &[String]| {
            let command = cmd!(job.sh, "qemu-mipsel -cpu 4Kc {program} --quiet {options...}");
            command.args(IN_PROCESS.split(' ')).env("RUSTC_BOOTSTRAP", "1")
        };
        job.go_on(passing_tests(in_qemu(&[])));
        if let Some(names) = &real {
            job.go_on(in_qemu(names).arg("--ignored").quiet().run());
        }
        // The model makes a load of each prefetch, so there a stray one ends the test.
        if program.to_string_lossy().contains("/sprites-") {
            let said = succeed(&mut tests.flags("nothing_reads_past").modelled(0)?)?.stdout;
            let has_run = String::from_utf8_lossy(&said).contains(" 1 passed");
            ensure!(has_run, "the test for stray prefetches did not run");
        }
    }
    Ok(())
}
