//! `pocketblit sdk`

mod compile;
mod seal;

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::TypedValueParser;
use pocketblit::convert::{Inputs, Outputs};

use super::carried;
use super::catalog::{DEVICES, Device};
use super::report::print_line;

/// Where each file of `packaging/sdk` goes.
const FILES: [(&str, &str); 8] = [
    ("include", "pocketblit.h"),
    ("lib", "strip.ld"),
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
    /// The handheld, a file that describes one, or this computer
    #[arg(long, default_value = "rg99", value_parser = machines())]
    device: Target,
    /// The folder to write [default: dist/DEVICE/sdk]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Build larger and slower code that can also go into a PIE or a shared library
    #[arg(long)]
    pic: bool,
    #[command(flatten)]
    force: crate::output::Force,
}

/// `None` for this computer. Under its own name, clap does not take it for an optional argument.
type Target = Option<&'static Device>;

fn machines() -> impl TypedValueParser<Value = Target> {
    Device::parser_or(&[("host", "With SDL2")]).map(Result::ok)
}

/// What an SDK is for.
#[derive(Clone, Copy)]
struct Machine {
    /// `None` for this computer, whose code is always position-independent.
    device: Option<&'static Device>,
    is_pic: bool,
}

impl Machine {
    fn name(self) -> &'static str {
        self.device.map_or("host", |device| device.name)
    }

    fn all() -> impl Iterator<Item = Self> {
        let devices = DEVICES.iter().map(Some).chain([None]);
        devices.flat_map(|device| [false, true].map(|is_pic| Self { device, is_pic }))
    }

    fn fill_in(self, file: &str) -> String {
        let (compiler, window, link) = match self.device {
            Some(device) => {
                let fixed = if self.is_pic { "" } else { " -no-pie" };
                (format!("$(ZIG) cc {}", device.cpu.zig_flags()), "", fixed)
            }
            None => ("cc".into(), "-lSDL2 ", " -lpthread -ldl -lm"),
        };
        let pointer = if self.device.is_some() { 4 } else { size_of::<usize>() };
        carried::text(&format!("packaging/sdk/{file}"))
            .replace("@DEVICE@", self.name())
            .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
            .replace("@POINTER_BYTES@", &pointer.to_string())
            .replace("@CC@", &compiler)
            .replace("@SDL2@ ", window)
            .replace("@LINK@", &format!("-Wl,--gc-sections{link}"))
    }
}

pub fn run(args: Args) -> Result<()> {
    let machine = Machine { device: args.device, is_pic: args.pic };
    let (out, mut outputs) = match args.out {
        Some(out) => (out, args.force.outputs(&Inputs::new())),
        None => (
            ["dist", machine.name(), "sdk"].iter().collect(),
            Outputs::in_own_folder(&Inputs::new()),
        ),
    };
    for (folder, file) in FILES {
        let path = out.join(folder).join(file);
        let is_edited = |old: Vec<u8>| {
            Machine::all().chain([machine]).all(|any| any.fill_in(file).as_bytes() != old)
        };
        // An example is there to be changed.
        if folder == "examples" && std::fs::read(&path).is_ok_and(is_edited) {
            log::warn!("{} is kept, because it differs from the example", path.display());
        } else {
            outputs.update(path, machine.fill_in(file).as_bytes())?;
        }
    }
    outputs.update(out.join("lib/libpocketblit.a"), &compile::library(machine)?)?;
    outputs.commit()?;
    let (out, name) = (out.display(), machine.name());
    print_line(&format!("{out}: the C library for {name}; `make` in examples/ builds a game"))
}
