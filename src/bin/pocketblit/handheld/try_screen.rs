//! `pocketblit run`

use std::path::Path;

use anyhow::Result;

use super::catalog::Device;
use super::project::{Choice, Program, Purpose};
use super::tools;

/// Run the crate in this folder, in a window that stands in for a handheld's screen
#[derive(clap::Args)]
pub struct Args {
    /// The handheld, or a file that describes one
    #[arg(long, default_value = "rg99", value_parser = Device::parser())]
    device: &'static Device,
    #[command(flatten)]
    choice: Choice,
    /// The program's arguments
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    let program = Program::find(Path::new("."), &args.choice, Purpose::Package)?;
    let mut cargo = tools::CARGO.require()?;
    cargo.args(["run", if program.is_example { "--example" } else { "--bin" }, &program.name]);
    cargo.args(["--features", &args.choice.features.join(","), "--"]).args(&args.arguments);
    tools::run(cargo.env("POCKETBLIT_SCREEN", args.device.hardware.screen.to_string()))
}
