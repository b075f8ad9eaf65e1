//! What the demo's recorded run costs, and the size of its package.

use anyhow::Result;

use crate::cargo::DEMO;
use crate::emulator::{Counts, Run};
use crate::job::{Job, regex, size};
use crate::profile::Profile;

pub const REPLAY: &str = "tests/demo/run.replay";
pub const PACKAGE: [&str; 2] = ["package --bin pocketblit-demo", "pocketblit-demo.opk"];

pub fn measure(job: &Job) -> Result<()> {
    let (table, cargo) = (job.table("demo"), job.cargo()?);
    table.count("opk-bytes", size(cargo.ship(PACKAGE[0], PACKAGE[1])?)?);
    let demo =
        Run::new(cargo.mips(DEMO)?).env("HOME", &job.scratch).env("POCKETBLIT_REPLAY", REPLAY);
    drop(cargo);

    let profile = job.scratch.join("profile");
    let c8 = demo.env("POCKETBLIT_BACKEND", "headless-c8").option("profile", profile.display());
    let c8 = c8.play()?;
    table.cost("c8-mean", c8.mean);
    table.cost("c8-worst", c8.worst);
    table.cost("background", c8.background);
    let Profile { frames, functions } = Profile::read(&profile)?;
    let of_sound = regex("::(sound|mix|audio)::");
    let mixing = functions.iter().filter(|(name, _)| of_sound.is_match(name));
    table.cost("c8-mean-sound", Counts::sum(mixing.map(|function| function.1)) / frames);

    let by_pixel = demo.env("POCKETBLIT_REPLAY", "tests/demo/by-pixel.replay");
    let by_pixel = by_pixel.env("POCKETBLIT_BACKEND", "headless-c8").play()?;
    table.cost("c8-by-pixel-mean", by_pixel.mean);
    table.cost("c8-by-pixel-worst", by_pixel.worst);

    let rgb565 = demo.env("POCKETBLIT_BACKEND", "headless-rgb565").play()?;
    table.cost("rgb565-mean", rgb565.mean);
    table.cost("rgb565-worst", rgb565.worst);
    Ok(())
}
