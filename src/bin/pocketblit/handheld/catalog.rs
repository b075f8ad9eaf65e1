//! What is known of each handheld.

use std::fmt;

use clap::builder::PossibleValue;
use serde_json::Value;

use super::carried;

pub struct Device {
    pub name: &'static str,
    pub models: &'static str,
    pub cpu: Cpu,
    /// In pixels, for people to read.
    pub screen: &'static str,
    pub firmware: Firmware,
    /// The back end that a game picks on the firmware described here.
    pub backend: &'static str,
    pub tested: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cpu {
    pub name: &'static str,
    pub instructions: Instructions,
    /// The spec in `targets/`.
    pub target: &'static str,
    pub emulator: &'static str,
    /// The nearest CPU that the emulator has.
    pub emulated_as: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Instructions {
    Mips { release: u8, has_fpu: bool },
    Armv7,
}

#[derive(Clone, Copy)]
pub struct Firmware {
    /// The menu shows a package only if it holds `default.LAUNCHER.desktop`.
    pub launcher: &'static str,
    /// Where the internal card is mounted.
    pub card: &'static str,
    /// The folder of a card in which the menu looks for packages.
    pub apps: &'static str,
    /// A file that makes the firmware send the keys that games expect.
    pub keymap: Option<&'static str>,
}

pub const JZ4725B: Cpu = Cpu::mips("JZ4725B", "mips32-soft-musl", 1, false);

const CHECKSUMS_ONLY: &str = "checksums on an emulated CPU";

pub static DEVICES: [Device; 5] = [
    Device {
        name: "rg99",
        models: "RG99",
        cpu: JZ4725B,
        screen: "320x480",
        firmware: Firmware::opendingux("rs90"),
        backend: "drm",
        tested: "checksums on an emulated CPU; screen, keys and saves on an emulated machine",
    },
    Device {
        name: "rs90",
        models: "RS-90",
        cpu: JZ4725B,
        screen: "240x160",
        firmware: Firmware::opendingux("rs90"),
        backend: "drm",
        tested: "the same program as rg99",
    },
    Device {
        name: "lepus",
        models: "RS-97, RG300, LDK",
        cpu: Cpu::mips("JZ4760", "mips32-hard-musl", 1, true),
        screen: "320x480 (RS-97), 320x240",
        firmware: Firmware::opendingux("lepus"),
        backend: "drm",
        tested: CHECKSUMS_ONLY,
    },
    Device {
        name: "gcw0",
        models: "RG350, RG280, GCW Zero",
        cpu: Cpu::mips("JZ4770", "mips32r2-hard-musl", 2, true),
        screen: "320x240",
        firmware: Firmware::opendingux("gcw0"),
        backend: "drm",
        tested: CHECKSUMS_ONLY,
    },
    Device {
        name: "funkey-s",
        models: "FunKey S",
        cpu: Cpu {
            name: "Cortex-A7",
            instructions: Instructions::Armv7,
            target: "armv7-hard-musl",
            emulator: "qemu-arm",
            emulated_as: "cortex-a7",
        },
        screen: "240x240",
        firmware: Firmware {
            launcher: "funkey-s",
            card: "/mnt",
            apps: "Native games",
            keymap: Some(include_str!("../../../../packaging/funkey-s.key")),
        },
        backend: "fbdev",
        tested: CHECKSUMS_ONLY,
    },
];

impl Cpu {
    const fn mips(name: &'static str, target: &'static str, release: u8, has_fpu: bool) -> Self {
        let instructions = Instructions::Mips { release, has_fpu };
        let emulated_as = if has_fpu { "24Kf" } else { "4Kc" };
        Self { name, instructions, target, emulator: "qemu-mipsel", emulated_as }
    }

    /// What `zig cc` needs to compile for it: the flags with which its spec links.
    pub fn zig_flags(&self) -> String {
        let spec = carried::text(&format!("targets/{}.json", self.target));
        let spec: Value = serde_json::from_str(spec).unwrap_or_default();
        let flags = spec["pre-link-args"]["gnu-cc"].as_array().into_iter().flatten();
        flags.filter_map(Value::as_str).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mips { release, .. } => write!(out, "MIPS32r{release}"),
            Self::Armv7 => write!(out, "ARMv7"),
        }
    }
}

impl Firmware {
    const fn opendingux(launcher: &'static str) -> Self {
        Self { launcher, card: "/media/data", apps: "apps", keymap: None }
    }
}

impl Device {
    /// The `--device` option's parser.
    pub fn parser() -> impl clap::builder::TypedValueParser<Value = &'static Self> {
        use clap::builder::{PossibleValuesParser, TypedValueParser};

        let names =
            DEVICES.iter().map(|device| PossibleValue::new(device.name).help(device.models));
        PossibleValuesParser::new(names).try_map(|name| {
            let found = DEVICES.iter().find(|device| device.name.eq_ignore_ascii_case(&name));
            found.ok_or("no such device")
        })
    }
}
