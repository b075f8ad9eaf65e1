//! Packages on a real MIPS kernel, with its DRM, fbdev, evdev and ALSA drivers.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::benches::demo::{PACKAGE, REPLAY};
use crate::cargo::{Cargo, passing_tests};
use crate::emulator::Run;
use crate::guest;
use crate::job::{Job, regex, size};

const INIT: &str = "tests/kernel/init";

pub fn packages(job: &Job) -> Result<()> {
    let (guest, cargo) = (guest::prepare(job, INIT)?, job.cargo()?);
    let tiny = job.table("tiny");
    let bytes = cargo.ship("build --example tiny", "tiny").and_then(size);
    job.go_on(bytes.map(|bytes| tiny.count("bytes", bytes)));
    job.sh.set_var("POCKETBLIT_GUEST", &guest);
    job.go_on(cargo.ignored_tests("sound", "kernel::"));
    job.go_on(cargo.ignored_tests("platform", "kernel:: --skip ingenic::"));
    job.go_on(tiny.memory("rss-kib", guest.join("tiny-rss-kib")));
    if job.corpus("the memory that the battle takes").is_some() {
        job.table("platform").memory("battle-rss-kib", guest.join("battle-rss-kib"))?;
    }
    Ok(())
}

/// The demo is played by keys, and its memory is measured over the recorded run.
pub fn demo(job: &Job) -> Result<()> {
    let (sh, guest, cargo) = (&job.sh, guest::prepare(job, INIT)?, job.cargo()?);
    let package = cargo.ship(PACKAGE[0], PACKAGE[1])?;
    let tests = cargo.test_programs(cmd!(sh, "cargo test --test demo"))?;
    drop(cargo);
    sh.copy_file(package, sh.create_dir(guest.join("root/packages"))?)?;
    sh.copy_file(REPLAY, guest.join("root"))?;
    guest::pack(job, &guest)?;
    for tests in tests {
        passing_tests(cmd!(sh, "{tests} --ignored kernel::").env("POCKETBLIT_GUEST", &guest))?;
    }
    job.table("demo").memory("rss-kib", guest.join("rss-kib"))
}

/// Linux's own driver for the RG99's display, on a stand-in for its controller.
pub fn ingenic(job: &Job) -> Result<()> {
    let (guest, cargo) = (guest::ingenic::prepare(job)?, job.cargo()?);
    let packages = job.sh.create_dir(guest.join("root/packages"))?;
    job.sh.copy_file(check_package(job, &cargo)?, packages)?;
    job.sh.set_var("POCKETBLIT_GUEST", &guest);
    cargo.ignored_tests("platform", "ingenic:: --nocapture")
}

/// Makes `pocketblit-check` as an owner does.
fn check_package(job: &Job, cargo: &Cargo) -> Result<PathBuf> {
    let (tool, target) = (cargo.host("pocketblit")?, crate::root().join("target"));
    let _in_scratch = job.sh.push_dir(&job.scratch);
    let places = [("CARGO_TARGET_DIR", &target), ("XDG_CACHE_HOME", &target.join("cycles/cache"))];
    cmd!(job.sh, "{tool} bench --check").envs(places).run()?;
    Ok(job.scratch.join("dist/rg99/pocketblit-check.opk"))
}

/// `pocketblit-check` runs with no button pressed, and the model takes the reports that it saves.
/// That machine's times mean nothing: the handheld tests check the values, in the model.
pub fn calibration(job: &Job) -> Result<()> {
    let (sh, guest) = (&job.sh, guest::prepare(job, "tests/checks/calibrate-init")?);
    let cargo = job.cargo()?;
    sh.copy_file(check_package(job, &cargo)?, guest.join("root"))?;
    let built = crate::root().join("target/mips32-soft-musl/handheld/pocketblit-check");
    let program = cargo.keep(built)?;
    drop(cargo);
    sh.change_dir(&guest);
    guest::pack(job, &guest)?;
    cmd!(sh, "timeout 300 qemu-system-mipsel -M malta -cpu 24Kc -m 128 -nodefaults -no-reboot")
        .args(["-display", "none", "-serial", "file:serial"])
        .args(["-device", "bochs-display,romfile=,xres=320,yres=240"])
        .args([
            "-kernel",
            "vmlinuz",
            "-initrd",
            "initrd",
            "-append",
            "console=ttyS0 quiet panic=-1 video=320x240",
        ])
        .run()?;
    let serial = sh.read_file("serial")?;
    println!("{serial}");

    let measured = regex(r"^\w+ +[0-9]+ +[0-9]+\.[0-9]\s*$");
    let without = "not measured; /dev/dri/card0: No such file";
    for (suffix, display, count) in [("", "DRM", 11), ("-2", "fbdev", 11), ("-3", without, 8)] {
        let name = format!("pocketblit-check{suffix}.txt");
        let file = regex(&format!(r"(?s)==> /home/{name} <==\s*(.*?\n# End)"));
        let file = &file.captures(&serial).with_context(|| format!("{name} was not saved"))?[1];
        ensure!(file.contains(&format!("\n# Display: {display}")), "{name} is not of {display}");
        let found = file.lines().filter(|line| measured.is_match(line)).count();
        ensure!(found == count, "{name} has {found} measurements, not {count}");
        let has_runs = ["\n# Paced: ", "\n# Unpaced: "].iter().all(|run| file.contains(run));
        ensure!(has_runs || !suffix.is_empty(), "{name} lacks its runs");
        ensure!(
            file.contains("\n# no display") == (count == 8),
            "{name} is wrong about the display"
        );
        let model = job.write(&name, file)?;
        Run::new(&program).option("model", model.display()).flags("--help").count()?;
    }
    Ok(())
}
