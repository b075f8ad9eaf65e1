//! `pocketblit devices`

use anyhow::Result;

use super::catalog::DEVICES;
use super::report::{print_line, print_table};

/// List the handhelds, and how far each was tested
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<()> {
    let header = ["Device", "Models", "CPU", "Target", "Screen", "Launcher", "Back end", "Tested"];
    let rows = DEVICES.iter().map(|device| {
        [
            device.name,
            device.models,
            device.cpu.name,
            device.cpu.target,
            device.screen,
            device.firmware.launcher,
            device.backend,
            device.tested,
        ]
        .map(String::from)
    });
    print_table(header, rows)?;
    print_line("\nNone has been tested on hardware.")
}
