//! A frame of Diablo's dungeon: its pixels, its cost, and what loading it takes.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use super::valgrind;
use crate::art::FRAMES;
use crate::cargo::PLAYER;
use crate::emulator::{Run, symbols};
use crate::job::{Job, same_lines};
use crate::reach;

/// What a frame runs. The list and the assembly call the last three through pointers.
const FRAME: [&str; 5] = [
    "Batch>::ask|Plan>::add_others|order::record$|Spot>::catch_up",
    "^pocketblit_strip_[a-z_]+$",
    "queue::run_job",
    "DrawList>::paint_stored",
    "strip::mips::help",
];

/// The row of the table, the reference's checksums, and the options.
const WORK: [(&str, &str, &str); 4] = [
    ("by-cell-half", "cell-half", "--half"),
    ("by-pixel-half", "pixel-half", "--half --per-pixel"),
    ("by-cell", "cell", ""),
    ("by-pixel", "pixel", "--per-pixel"),
];

pub fn measure(job: &Job) -> Result<()> {
    let cargo = job.cargo()?;
    let (program, player) =
        (cargo.mips("--features device,dungeon --example dungeon")?, cargo.mips(PLAYER)?);
    cmd!(job.sh, "cargo build --quiet --example dungeon").run()?;
    let on_host = cargo.keep("target/debug/examples/dungeon")?;
    drop(cargo);
    job.go_on(reach::follow(&program, &FRAME));
    let has_dungeon =
        |program| Ok::<_, anyhow::Error>(symbols(program)?.contains("pocketblit_strip_"));
    ensure!(
        has_dungeon(&program)? && !has_dungeon(&player)?,
        "only a game with a dungeon may link it"
    );

    let Some(corpus) = job.corpus("the dungeon's level") else { return Ok(()) };
    job.link("level", corpus.join("../dungeon/level"))?;
    job.link("art", corpus.join("clx"))?;
    let (table, level, art) =
        (job.table("dungeon"), job.scratch.join("level"), job.scratch.join("art"));
    let run = |level: &Path| Run::new(&program).arg(level).arg(&art);
    for (name, checksums, options) in WORK {
        let expected = job.sh.read_file(corpus.join(format!("../dungeon/{checksums}.crc")))?;
        let run = run(&level).flags(options);
        job.go_on(same_lines(name, &run.flags("--crc").output()?, &expected));
        let options = options.split_whitespace();
        job.go_on(same_lines(
            name,
            &cmd!(job.sh, "{on_host} {level} {art} --crc {options...}").read()?,
            &expected,
        ));
        table.cost(name, run.per_frame(FRAMES)?);
    }

    // Another seed, with tables that follow no ramp.
    job.need("python3-numpy")?;
    let (tools, other) = (corpus.join("../tools"), job.scratch.join("other"));
    cmd!(job.sh, "/usr/bin/python3 -B {tools}/make_level.py 2 {other}").run()?;
    table.cost("other-seed", run(&other).flags("--half").per_frame(FRAMES)?);
    let without_ramps = job.scratch.join("without-ramps");
    cmd!(job.sh, "cp -rL --no-preserve=mode {level} {without_ramps}").run()?;
    let tables = job.sh.read_binary_file(level.join("light.trn"))?.into_iter();
    job.write(
        "without-ramps/light.trn",
        tables.map(|it| if it < 2 { it } else { it ^ 1 }).collect::<Vec<_>>(),
    )?;
    table.cost("without-ramps", run(&without_ramps).flags("--half").per_frame(FRAMES)?);
    for level in [&other, &without_ramps] {
        let reference =
            cmd!(job.sh, "/usr/bin/python3 -B {tools}/dungeon_reference.py {level} {art} --half");
        job.go_on(same_lines(
            "another level",
            &run(level).flags("--half --crc").output()?,
            &reference.read()?,
        ));
    }

    table.cost("load", run(&level).flags("--half --passes 0").count()?);
    job.need("valgrind")?;
    let load = [
        on_host.as_os_str(),
        level.as_ref(),
        art.as_ref(),
        "--half".as_ref(),
        "--passes".as_ref(),
        "0".as_ref(),
    ];
    table.count("peak-heap-bytes", valgrind::peak_heap(job, &load)?);
    Ok(())
}
