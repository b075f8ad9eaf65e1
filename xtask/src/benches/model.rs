//! Models on the RG99's CPU: their cost and size, their pixels, and their lack of floats.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::art::{self, FRAMES};
use crate::cargo::{MODEL_PLAYER, PLAIN_PLAYER};
use crate::emulator::{Run, stripped_size, succeed, symbols};
use crate::job::{Job, all_output, refuse, regex, same_lines};

pub fn measure(job: &Job) -> Result<()> {
    let (table, cargo) = (job.table("model"), job.cargo()?);
    let (plain, program) = (cargo.mips(PLAIN_PLAYER)?, cargo.mips(MODEL_PLAYER)?);
    let (tool, host_player) = (cargo.host("pocketblit")?, cargo.host("pocketblit-player")?);
    drop(cargo);
    table.count("added-bytes", stripped_size(&program)? - stripped_size(&plain)?);
    let (linked, of_models) = (symbols(&plain)?, regex("pocketblit::(machine::)?model"));
    let strays = linked.lines().filter(|line| of_models.is_match(line));
    job.go_on(refuse("a player built without models holds some of their code", strays));

    let report = |row: &str, model: &Path, flags: &str| -> Result<()> {
        let run = Run::new(&program).arg(model).flags("--headless").flags(flags);
        table.cost(row, run.per_frame(FRAMES)?);
        Ok(())
    };
    let portrait = Path::new(art::OURS).join("model/portrait.iqm");
    job.go_on(has_the_hosts_pixels(job, &program, &host_player, &portrait));
    job.go_on(has_no_floats(job, &program, &portrait));
    report("portrait-frame", &portrait, "")?;
    report("portrait-panel", &portrait, "--panel")?;

    let Some(corpus) = job.corpus("three real models") else { return Ok(()) };
    let converted = |name: &str| -> Result<PathBuf> {
        let (source, out) = (corpus.join("iqm").join(name), &job.scratch);
        all_output(cmd!(job.sh, "{tool} convert {source} --out {out}"))?;
        job.go_on(has_the_hosts_pixels(job, &program, &host_player, &out.join(name)));
        Ok(out.join(name))
    };
    converted("guy-static.iqm")?;
    let (guy, mrfixit) = (converted("guy.iqm")?, converted("mrfixit.iqm")?);
    job.go_on(has_no_floats(job, &program, &guy));
    job.go_on(has_no_floats(job, &program, &mrfixit));
    report("skin", &mrfixit, "--skin-only")?;
    report("frame", &mrfixit, "")?;
    report("panel", &mrfixit, "--panel")?;
    report("guy-frame", &guy, "")?;
    report("guy-panel", &guy, "--panel")
}

fn has_the_hosts_pixels(job: &Job, player: &Path, host_player: &Path, model: &Path) -> Result<()> {
    let checksums = |work: &str| -> Result<String> {
        let on_host = cmd!(job.sh, "{host_player} {model} --crc {work}").read()?;
        let on_mips = Run::new(player).arg(model).args(["--crc", work]).output()?;
        same_lines(&format!("{} {work} on MIPS", model.display()), &on_mips, &on_host)?;
        Ok(on_host)
    };
    checksums("--skin-only")?;
    let subject = format!("{} in bands and on a canvas", model.display());
    same_lines(&subject, &checksums("--panel")?, &checksums("--headless")?)
}

/// The emulator logs each entry to a soft-float routine. Loading makes many; frames must add none.
fn has_no_floats(job: &Job, player: &Path, model: &Path) -> Result<()> {
    let routine = regex(r"(?m)^(\w+) \w (__[a-z]+[sd]f[a-z]*[23]?$|compiler_builtins::float)");
    let symbols = symbols(player)?;
    let entries: Vec<_> =
        routine.captures_iter(&symbols).map(|it| format!("0x{}+4", &it[1])).collect();
    let (entries, log) = (entries.join(","), job.scratch.join("floats.log"));
    let calls = |passes: &str| -> Result<usize> {
        let options = ["-d", "exec,nochain", "-dfilter", &entries, "-D", &log.to_string_lossy()];
        let run = Run::new(player).arg(model).args(["--headless", "--passes", passes]);
        succeed(&mut run.qemu(&options))?;
        Ok(job.sh.read_file(&log)?.lines().count())
    };
    let (loading, name) = (calls("0")?, model.display());
    ensure!(loading > 0, "the check for floats missed those that load {name}");
    ensure!(calls("1")? == loading, "a frame of {name} calls a soft-float routine");
    Ok(())
}
