//! What a frame of sprites costs the player that ships, beside DevilutionX, and its pixels on MIPS.

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use super::peers;
use crate::art::{self, FRAMES};
use crate::emulator::Run;
use crate::figures::mean_thousandths;
use crate::job::{Job, all_output, files_in, same_lines, size};

const CROWD: &str =
    "clx/hv-banshee clx/hv-bigbird clx/hv-dropship clx/hv-generator clx/hv-turtle clx/hv-mother";

/// Scenes of sprites that no tuning has looked at: a name, the files, and a frame's draws.
const OTHER_SCENES: [(&str, &str, (usize, &str)); 7] = [
    ("crowd", CROWD, (60, "")),
    ("crowd-flipped", CROWD, (60, "flip-x")),
    ("crowd-flipped-blended", CROWD, (30, "flip-x blend")),
    ("headlines", "clx/24-00", (200, "trn=team")),
    ("posters", "clx/cut3w clx/charbg", (1, "")),
    ("convoy", "shp/truk shp/apctur shp/infdie shp/wcrate shp/w_piffs", (120, "trn=team")),
    ("airfield", "shp/afld shp/fapwicon shp/truk shp/cloakcrate", (40, "")),
];

pub fn measure(job: &Job) -> Result<()> {
    let (sh, table, cargo) = (&job.sh, job.table("sprites"), job.cargo()?);
    let (tool, program) = (cargo.host("pocketblit")?, cargo.ship("build", "pocketblit-player")?);
    drop(cargo);
    table.count("player-bytes", size(&program)?);
    let player = Run::new(program);

    let ours = art::our_scene(job)?;
    job.go_on(has_pixels(&player, &ours, &cmd!(sh, "{tool} render {ours} --crc").read()?));
    measure_scene(job, &player, "ours", &ours)?;

    if let Some(corpus) = job.corpus("the peers' six scenes, and eight of other games' art") {
        let scenes = corpus.join("../scenes");
        for scene in files_in(&scenes, "scene")? {
            job.go_on(has_pixels(&player, &scene, &sh.read_file(scene.with_extension("crc"))?));
        }
        let (mut whole, mut drawing) = (Vec::new(), Vec::new());
        for peers::Scene { name, devilutionx_whole, devilutionx_drawing, .. } in peers::scenes(job)?
        {
            let scene = scenes.join(format!("{name}.scene"));
            let (frame, canvas) = measure_scene(job, &player, &name, &scene)?;
            whole.push((frame, devilutionx_whole));
            drawing.push((canvas, devilutionx_drawing));
        }
        table.ratio("frame-per-1000-of-devilutionx", mean_thousandths(&whole).ceil() as i64);
        table.ratio("canvas-per-1000-of-devilutionx", mean_thousandths(&drawing).ceil() as i64);

        let swarm = corpus.join("../swarm/swarm.scene");
        job.go_on(has_pixels(&player, &swarm, &sh.read_file(swarm.with_extension("crc"))?));
        measure_scene(job, &player, "swarm", &swarm)?;

        job.link("clx", corpus.join("clx"))?;
        let (shp, out) = (corpus.join("shp"), job.scratch.join("shp"));
        all_output(cmd!(sh, "{tool} convert {shp} --palette {shp}/temperat.pal --out {out}"))?;
        for (name, lists, draws) in OTHER_SCENES {
            let head = "palette clx/hv.pal\ntrn team clx/team.trn";
            let lists: Vec<_> = lists.split(' ').collect();
            measure_scene(job, &player, name, &art::scatter(job, name, head, &lists, draws)?)?;
        }
    }
    peers::check_chart(job)
}

fn has_pixels(player: &Run, scene: &Path, checksums: &str) -> Result<()> {
    ["--crc", "--crc --panel"].into_iter().try_for_each(|flags| {
        let drawn = player.arg(scene).flags(flags).output()?;
        same_lines(&format!("{} {flags}", scene.display()), &drawn, checksums)
    })
}

/// Returns the cycles of a whole frame, and of drawing on a canvas.
fn measure_scene(job: &Job, player: &Run, name: &str, scene: &Path) -> Result<(i64, i64)> {
    let table = job.table("sprites");
    let report = |row: &str, flags: &str| -> Result<i64> {
        let counts = player.arg(scene).flags("--headless").flags(flags).per_frame(FRAMES)?;
        table.cost(&format!("{name}-{row}"), counts);
        Ok(counts.cycles)
    };
    let frame = report("frame", "--panel")?;
    report("frame-in-place", "--panel --in-place")?;
    let canvas = report("canvas", "")?;
    report("canvas-in-place", "--in-place")?;
    table.count(&format!("{name}-load-per-byte"), loading(job, player, scene)?);
    Ok((frame, canvas))
}

/// Instructions for each byte of the scene's sprite files.
fn loading(job: &Job, player: &Run, scene: &Path) -> Result<i64> {
    let (mut loads, mut bytes) = (String::new(), 0);
    for line in job.sh.read_file(scene)?.lines() {
        if let ["sprites", _, file] = line.split_whitespace().collect::<Vec<_>>()[..] {
            let file = scene.with_file_name(file).canonicalize()?;
            loads += &format!("sprites any \"{}\"\nframe\n", file.display());
            bytes += size(file)?;
        }
    }
    let cost = |text: &str| player.arg(job.write("load.scene", text)?).flags("--headless").count();
    Ok((cost(&loads)? - cost("frame\n")?).instructions / bytes)
}
