//! Drawing and mixing have no way to panic or to allocate.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::cargo::{MODEL_PLAYER, PLAYER};
use crate::job::{Job, regex};
use crate::reach::follow;

const PROBE: &str = "--features std,model --example probe";

/// A program, and the functions in it that a frame runs. What is called through a pointer or a
/// table must be named too: the list's jobs, the assembly, and the sound's thread.
const FRAMES: &[(&str, &[&str])] = &[
    (
        PLAYER,
        &["Scene>::(draw|record)_frame|Drawing>::record|DrawList>::hand_over|Painter>::paint"],
    ),
    (PLAYER, &["^pocketblit_[a-z_]+$", "queue::run_job|Pages>::page|Font>::of_parts::"]),
    (PLAYER, &["map::tiles::one_by_one$", "map::lit::lit_cells$"]),
    (PLAYER, &["turned::Sampled as", "shapes::(Shape|Panel) as"]),
    (PLAYER, &["light::(Remap|RemapUnder|Darken) as", "Canvas>::darken"]),
    (
        PLAYER,
        &["Mixer>::mix$", "Deck>::(play$|change::)", "add_cubic$", "start::enter::.*card::Feeder"],
    ),
    (MODEL_PLAYER, &["DrawList>::draw_pass", "Projected>::placer", "layer::copy"]),
    (PROBE, &["^probe::(text|maps|palettes|sheets|models)$", "queue::run_job", "TextBuf"]),
    (PROBE, &["^probe::large_frames$", "draw::even::", "show_in_parts", "add_uncut_even"]),
    (PROBE, &["^pocketblit_even_[a-z_]+$", "list::show_rows"]),
];

/// The drawing core in the probe, whose size has a budget. Even columns are linked only on request.
const CORE: [&str; 4] = [
    "^probe::(core|list)$",
    "^pocketblit_([a-z_]+_rows|((plain|remapped|blended|mirrored)_)+runs|fills)$",
    "^pocketblit_([a-z]+_jobs?|(whole|cut|cached|uncached)_spans)$",
    "run_job.*DrawList>::(add_uncut|add_marked|add_outline|fill|copy)|list::show_rows",
];
const CORE_TABLES: &str = r"(?m)^(\d+) \w pocketblit_(((plain|remapped|blended|mirrored|stencil)_)+ink|copy_loops|job_inks)$";

pub fn check(job: &Job) -> Result<()> {
    let cargo = job.cargo()?;
    let programs: Vec<_> = FRAMES.iter().map(|(program, _)| cargo.mips(program)).collect();
    let probe = cargo.mips(PROBE)?;
    drop(cargo);
    for (program, (_, roots)) in programs.into_iter().zip(FRAMES) {
        job.go_on(program.and_then(|program| follow(&program, roots)));
    }

    let complaint = follow(&probe, &["^probe::planted$"]).err().map(|error| error.to_string());
    let is_found = complaint.is_some_and(|text| text.contains("panic_bounds_check"));
    ensure!(is_found, "the check for panics missed the planted index");

    let sizes = cmd!(job.sh, "mipsel-linux-gnu-nm --size-sort --radix=d {probe}").read()?;
    let tables = regex(CORE_TABLES);
    let tables = tables.captures_iter(&sizes).map(|found| found[1].parse::<i64>());
    let bytes = follow(&probe, &CORE)? + tables.sum::<Result<i64, _>>()?;
    job.table("sprites").count("core-bytes", bytes);
    Ok(())
}
