//! `pocketblit sdk`

mod compile;
mod order;
mod seal;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser};
use pocketblit::convert::{Inputs, Outputs};

use super::carried;
use super::catalog::{DEVICES, Device};
use super::report::print_line;

/// Where each file of `packaging/sdk` goes.
const FILES: [(&str, &str); 7] = [
    ("include", "pocketblit.h"),
    ("lib/pkgconfig", "pocketblit.pc"),
    ("lib/pkgconfig", "pocketblit-draw.pc"),
    ("lib/cmake/pocketblit", "pocketblit-config.cmake"),
    ("lib/cmake/pocketblit", "pocketblit-config-version.cmake"),
    ("examples", "hello.c"),
    ("examples", "Makefile"),
];

/// Write the header, the library and an example for programs in C and C++
#[derive(clap::Args)]
pub struct Args {
    /// The handheld, or this computer
    #[arg(long, default_value = "rg99", ignore_case = true, value_parser = machines())]
    device: String,
    /// The folder to write [default: dist/DEVICE/sdk]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

fn machines() -> PossibleValuesParser {
    let devices = DEVICES.iter().map(|device| PossibleValue::new(device.name).help(device.models));
    PossibleValuesParser::new(devices.chain([PossibleValue::new("host").help("With SDL2")]))
}

pub fn run(args: Args) -> Result<()> {
    let name = args.device.to_ascii_lowercase();
    let device = DEVICES.iter().find(|device| device.name == name);
    let out = args.out.unwrap_or_else(|| ["dist", &name, "sdk"].iter().collect());
    let mut outputs = Outputs::new(&Inputs::new());
    for (folder, file) in FILES {
        let (path, text) = (out.join(folder).join(file), fill_in(file, &name, device));
        // An example is there to be changed.
        if folder == "examples" && std::fs::read(&path).is_ok_and(|old| is_edited(&old, file)) {
            log::warn!("{} is kept, because it differs from the example", path.display());
        } else {
            outputs.update(path, text.as_bytes())?;
        }
    }
    outputs.update(out.join("lib/libpocketblit.a"), &compile::library(device)?)?;
    outputs.commit()?;
    print_line(&format!(
        "{}: the C library for {name}; `make` in examples/ builds a game",
        out.display()
    ))
}

/// Whether `old` is not what any machine's SDK has as `file`.
fn is_edited(old: &[u8], file: &str) -> bool {
    let machines = DEVICES.iter().map(|device| (device.name, Some(device)));
    !machines.chain([("host", None)]).any(|(name, it)| fill_in(file, name, it).as_bytes() == old)
}

fn fill_in(file: &str, name: &str, device: Option<&Device>) -> String {
    let (compiler, link, window) = match device {
        // The code has fixed addresses, which saves a load or two on every call.
        Some(device) => (format!("$(ZIG) cc {}", device.cpu.zig_flags()), "-no-pie", ""),
        None => ("cc".into(), "-lpthread -ldl -lm", "-lSDL2 "),
    };
    let pointer = if device.is_some() { 4 } else { size_of::<usize>() };
    carried::text(&format!("packaging/sdk/{file}"))
        .replace("@DEVICE@", name)
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@POINTER_BYTES@", &pointer.to_string())
        .replace("@CC@", &compiler)
        .replace("@SDL2@ ", window)
        .replace("@LINK@", &format!("-Wl,--gc-sections {link}"))
}
