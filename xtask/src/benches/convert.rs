//! What the converters save and cost.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::cmd;

use super::valgrind;
use crate::art;
use crate::emulator::Run;
use crate::job::{Job, all_output, files_in, size};

/// A row, and what `examples/load_formats.rs` loads for it: a real file, and its frames' width.
const LOADS: [(&str, &str, &str); 5] = [
    ("mips_reencode", "clx/hv-battleship.clx", ""),
    ("mips_load_cel", "cel/groups-w75.cel", "75"),
    ("mips_load_cl2", "cel/groups-w75.cl2", "75"),
    ("mips_load_shp_dawn", "shp/afld.shp", ""),
    ("mips_load_shp_sun", "shp/infdie.shp", ""),
];

pub fn measure(job: &Job) -> Result<()> {
    job.need("valgrind")?;
    let (sh, table, cargo) = (&job.sh, job.table("convert"), job.cargo()?);
    let tool = &cargo.host("pocketblit")?;
    let loader = Run::new(cargo.mips("--features std --example load_formats")?);
    drop(cargo);

    let ours = crate::root().join(art::OURS);
    table.cost("mips_reencode_ours", loader.arg(ours.join("things-fast.clx")).count()?);
    multiply(job, tool, "ours", &ours.join("things-fast.clx"), &ours.join("game.pal"))?;
    tenfold(job, tool, "tenfold_ours_to_png", "ours-N.clx --out OUT.png")?;

    let Some(corpus) = job.corpus("converting real files") else { return Ok(()) };
    let (given, shortest) = (corpus.join("clx"), job.scratch.join("shortest"));
    all_output(cmd!(sh, "{tool} convert {given} --out {shortest}"))?;
    for (row, folder) in [("clx_bytes_given", &given), ("clx_bytes_shortest", &shortest)] {
        table.count(row, files_in(folder, "clx")?.iter().map(size).sum::<Result<_>>()?);
    }
    for (row, file, width) in LOADS {
        table.cost(row, loader.arg(corpus.join(file)).flags(width).count()?);
    }

    multiply(job, tool, "real", &given.join("hv-battleship.clx"), &given.join("hv.pal"))?;
    for times in [1, 10] {
        // CLX is CL2 with a shorter header.
        let sprites = job.scratch.join(format!("real-{times}.clx"));
        sh.copy_file(&sprites, job.scratch.join(format!("old-{times}.cl2")))?;
        let folder = sh.create_dir(job.scratch.join(format!("folder-{times}")))?;
        for copy in 0..times {
            sh.copy_file(corpus.join("pcx/hinticons.pcx"), folder.join(format!("{copy}.pcx")))?;
            sh.copy_file(corpus.join("shp/truk.shp"), folder.join(format!("{copy}.shp")))?;
        }
    }
    tenfold(job, tool, "tenfold_cl2", "old-N.cl2 --width 75 --out OUT.clx")?;
    tenfold(job, tool, "tenfold_from_png", "real-N.png --remap --colors 16 --out OUT.clx")?;
    tenfold(job, tool, "tenfold_to_png", "real-N.clx --out OUT.png")?;
    tenfold(job, tool, "tenfold_folder", "folder-N --out OUT")
}

/// Writes `NAME-1` and `NAME-10`, as CLX and as PNG, of so many copies of the sprites.
fn multiply(job: &Job, tool: &Path, name: &str, sprites: &Path, palette: &Path) -> Result<()> {
    for (times, kind) in [(1, "clx"), (1, "png"), (10, "clx"), (10, "png")] {
        let out: PathBuf = job.scratch.join(format!("{name}-{times}.{kind}"));
        let copies = vec![sprites; times];
        all_output(cmd!(job.sh, "{tool} convert {copies...} --palette {palette} --out {out}"))?;
    }
    Ok(())
}

/// Reports the instructions for ten times the input, as a multiple of those for one. In
/// `arguments`, `N` stands for the times, and `OUT` for a new name.
fn tenfold(job: &Job, tool: &Path, row: &str, arguments: &str) -> Result<()> {
    let [one, ten] = ["1", "10"].map(|times| {
        let arguments = arguments.replace('N', times).replace("OUT", &format!("{row}-{times}"));
        let words = ["convert"].into_iter().chain(arguments.split(' ')).map(OsStr::new);
        valgrind::instructions(
            job,
            &[tool.as_os_str()].into_iter().chain(words).collect::<Vec<_>>(),
        )
    });
    job.table("convert").count(row, valgrind::growth(one?, ten?));
    Ok(())
}
