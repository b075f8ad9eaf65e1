//! `cargo xtask`: the project's checks, benchmarks and recorded figures.

mod art;
mod benches;
mod cargo;
mod checks;
mod corpus;
mod emulator;
mod figures;
mod guest;
mod job;
mod profile;
mod reach;
mod runner;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};

use emulator::Run;
use job::Job;

type Check = fn(&Job) -> Result<()>;

/// Every check, in the order of a whole run. Those that mostly compile alternate with those that
/// mostly emulate, so that both kinds run at once. `handheld` has cargo for a long time, so
/// the two that never wait for it come next, and the short ones last.
const CHECKS: &[(&str, Check, &str)] = &[
    ("test", checks::tests::host, "The README's test command"),
    ("layers", checks::layers::check, "No module names a higher layer, or is in a circle"),
    ("limits", checks::limits::check, "How many `cfg`s and lines of shell there are"),
    ("faults", checks::tests::of_the_checks, "The checks fail when a fault is planted"),
    ("cycles", checks::cycles::check, "The cycle model gives what its rules say"),
    ("web", checks::web::check, "The demo, each template and the page, in Chromium"),
    ("sprites", benches::sprites::measure, "Sprites' pixels and cost, beside the peers'"),
    ("dungeon", benches::dungeon::measure, "The pixels and the cost of Diablo's dungeon"),
    ("calibrate", checks::kernel::calibration, "The package `pocketblit-check` on that kernel"),
    ("corpus", checks::tests::on_real_files, "The tests on real files"),
    ("reach", checks::reach::check, "Drawing and mixing have no way to panic or allocate"),
    ("demo", benches::demo::measure, "The cost of the demo's recorded run"),
    ("install", checks::install::check, "Installing the tool, and shipping each template"),
    ("handheld", checks::handheld::check, "Building for, packing for and deploying to devices"),
    ("sanitized", checks::tests::sanitized, "The core's tests under AddressSanitizer"),
    ("lint", checks::lint::check, "rustfmt, clippy in each feature set, rustdoc and shellcheck"),
    ("sound", benches::sound::measure, "The cost and accuracy of mixing"),
    ("convert", benches::convert::measure, "What the converters save and cost"),
    (
        "demo-play",
        checks::demo::play,
        "The demo's run allocates nothing, and has its pixels on MIPS",
    ),
    ("desktops", checks::desktops::check, "Compiling for Windows and macOS, and playing in Wine"),
    ("c-ports", benches::c_ports::measure, "C programs beside the Rust player"),
    ("c", checks::c::check, "The C header, its tests, and each way of linking"),
    ("kernel", checks::kernel::packages, "Packages on a MIPS kernel, and the size of `tiny`"),
    ("mips-tests", checks::tests::on_mips, "The core's tests on the emulated CPU"),
    ("demo-kernel", checks::kernel::demo, "The demo's package on that kernel"),
    ("model", benches::model::measure, "Models' cost, pixels and lack of floats"),
    ("flat", benches::flat::measure, "The cost of tiles, text, the automap and palettes"),
    ("maps", benches::maps::measure, "The cost of drawing and of converting a map"),
    ("kit", benches::kit::measure, "The cost of turned sprites, floors and shapes"),
    ("top-down", benches::top_down::measure, "The cost of sliding and of sorting by feet"),
    ("platform", benches::platform::measure, "The cost of presenting, and the plain player"),
    ("tools", checks::tests::with_other_tools, "The tests that need Pillow, encoders or Mesa"),
    ("generated", checks::demo::generated, "The demo's art and sound are their generators'"),
    ("released", checks::tests::of_releases, "Releases' files hold for the device's programs"),
];

/// The checks that take too long for a whole run, and run only by name.
const LONG_CHECKS: &[(&str, Check, &str)] = &[
    (
        "ingenic",
        checks::kernel::ingenic,
        "By name only: builds Linux, to run the RG99's own driver",
    ),
    ("soak", checks::demo::soak, "By name only: hours of random buttons in the demo"),
    ("rare-builds", checks::handheld::rare_builds, "By name only: rs90, lepus, SDL2 and --cross"),
    ("every-device", checks::every_device::check, "By name only: the platformer on each handheld"),
];

const USAGE: &str = "\
Usage: cargo xtask COMMAND
  check [--serial] [CHECK...]    Runs those checks, or all, and lists what failed or was left out
  record [--serial] [CHECK...]   The same, but records their figures anew. Budgets still hold
  count PROGRAM [ARG...]         The modelled cycles of a static MIPS program
  profile [--warm-up N] PROGRAM [ARG...]
                                 Those of a mean frame by function, without the first N frames (1)
  reach PROGRAM ROOT...          Fails if a function that a ROOT matches can panic or allocate
  header                         Writes the C header anew
POCKETBLIT_CORPUS names the folder of real files, and POCKETBLIT_MODEL a calibration.
Checks:";

/// The checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args().skip(1).collect();
    match run(&words.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(words: &[&str]) -> Result<()> {
    match *words {
        [mode @ ("check" | "record"), ref words @ ..] => {
            let mut names: Vec<_> = words.iter().copied().filter(|&it| it != "--serial").collect();
            names.iter().try_for_each(|name| find(name).map(drop))?;
            let is_serial = names.len() == 1 || words.contains(&"--serial");
            if names.is_empty() {
                names.extend(CHECKS.iter().map(|check| check.0));
            }
            runner::run(mode, &names, is_serial)?;
        }
        [runner::ONE_CHECK, mode, name] => Job::new(name, mode == "record")?.run(find(name)?)?,
        ["count", program, ref args @ ..] => println!("{}", Run::new(program).args(args).count()?),
        ["profile", "--warm-up", frames, program, ref args @ ..] => {
            profile::print(Run::new(program).args(args).option("warm_up", frames))?;
        }
        ["profile", program, ref args @ ..] => profile::print(Run::new(program).args(args))?,
        ["reach", program, ref roots @ ..] => {
            println!("{} bytes of code", reach::follow(Path::new(program), roots)?);
        }
        ["header"] => checks::c_header::write(&Job::new("header", true)?)?,
        _ => {
            println!("{USAGE}");
            for (name, _, summary) in CHECKS.iter().chain(LONG_CHECKS) {
                println!("  {name:<12} {summary}");
            }
            ensure!(matches!(words, [] | ["--help" | "-h"]), "`{}` is no command", words.join(" "));
        }
    }
    Ok(())
}

fn find(name: &str) -> Result<Check> {
    match CHECKS.iter().chain(LONG_CHECKS).find(|check| check.0 == name) {
        Some(check) => Ok(check.1),
        None => bail!("{name}: there is no such option or check; `cargo xtask` lists them"),
    }
}
