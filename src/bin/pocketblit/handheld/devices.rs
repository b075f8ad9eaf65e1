//! `pocketblit devices`

use anyhow::Result;

use super::catalog::{DEVICES, Device, Menu, Package, Sound};
use super::report::{print_line, print_table};

/// List the handhelds, and how far each was tested
#[derive(clap::Args)]
pub struct Args {
    /// Print this one's description, from which to write your own
    #[arg(value_name = "NAME|FILE", value_parser = Device::parser(), hide_possible_values = true)]
    device: Option<&'static Device>,
}

pub fn run(args: Args) -> Result<()> {
    if let Some(device) = args.device {
        return print_line(device.description.trim_end());
    }
    let header = ["Device", "Models", "CPU", "Target", "Screen", "Sound", "Package"];
    print_table(header, DEVICES.iter().map(row))?;
    print_line("\n`--device` also takes a file that describes another, and for `package`, `web`.")?;
    print_line("None has been tested on hardware.")?;
    DEVICES.iter().try_for_each(|Device { name, tested, only_read, .. }| {
        print_line(&format!("\n{name}\n  Tested: {tested}\n  Only read: {only_read}"))
    })
}

fn row(Device { name, models, cpu, hardware, firmware, .. }: &Device) -> [String; 7] {
    let turned = if hardware.quarter_turns == 0 { "" } else { ", turned" };
    let screen = format!("{}{turned}", hardware.screen);
    let sound = if hardware.sound == Sound::Oss { "OSS" } else { "ALSA" };
    let package = match &firmware.package {
        Package::Opk { families } => &format!("OPK for {}", families[0]),
        Package::Folder { menu: Menu::Gmenu2x, .. } => "folder and gmenu2x link",
        Package::Folder { menu: Menu::Pak, .. } => "folder NAME.pak",
    };
    [name, models, cpu.name, cpu.target, &screen, sound, package].map(String::from)
}
