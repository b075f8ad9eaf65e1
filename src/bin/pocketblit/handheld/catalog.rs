//! What is known of each handheld.

use clap::builder::PossibleValue;
use pocketblit::Size;

pub struct Device {
    pub name: &'static str,
    pub models: &'static str,
    pub cpu: Cpu,
    pub screen: Size,
    pub firmware: Firmware,
    /// The back end that a game picks on the firmware described here.
    pub backend: &'static str,
    pub tested: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Cpu {
    pub name: &'static str,
    /// The spec in `targets/`.
    pub target: &'static str,
    pub emulator: &'static str,
    /// The nearest CPU that the emulator has.
    pub emulated_as: &'static str,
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

pub const JZ4725B: Cpu = Cpu::mips("JZ4725B", "mips32-soft-musl", "4Kc");

const CHECKSUMS_ONLY: &str = "checksums on an emulated CPU";

pub static DEVICES: [Device; 5] = [
    Device {
        name: "rg99",
        models: "RG99",
        cpu: JZ4725B,
        screen: Size::new(320, 480),
        firmware: Firmware::opendingux("rs90"),
        backend: "drm",
        tested: "checksums on an emulated CPU; screen, keys and saves on an emulated machine",
    },
    Device {
        name: "rs90",
        models: "RS-90",
        cpu: JZ4725B,
        screen: Size::new(240, 160),
        firmware: Firmware::opendingux("rs90"),
        backend: "drm",
        tested: "the same program as rg99",
    },
    Device {
        name: "lepus",
        models: "RS-97, RG300, LDK",
        cpu: Cpu::mips("JZ4760", "mips32-hard-musl", "24Kf"),
        screen: Size::new(320, 240),
        firmware: Firmware::opendingux("lepus"),
        backend: "drm",
        tested: CHECKSUMS_ONLY,
    },
    Device {
        name: "gcw0",
        models: "RG350, RG280, GCW Zero",
        cpu: Cpu::mips("JZ4770", "mips32r2-hard-musl", "24Kf"),
        screen: Size::new(320, 240),
        firmware: Firmware::opendingux("gcw0"),
        backend: "drm",
        tested: CHECKSUMS_ONLY,
    },
    Device {
        name: "funkey-s",
        models: "FunKey S",
        cpu: Cpu {
            name: "Cortex-A7",
            target: "armv7-hard-musl",
            emulator: "qemu-arm",
            emulated_as: "cortex-a7",
        },
        screen: Size::new(240, 240),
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
    const fn mips(name: &'static str, target: &'static str, emulated_as: &'static str) -> Self {
        Self { name, target, emulator: "qemu-mipsel", emulated_as }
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
