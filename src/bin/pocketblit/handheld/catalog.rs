//! What is known of each handheld.

mod description;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, TypedValueParser};
use pocketblit::Size;
use serde_json::Value;

use super::carried;

/// What `package --device` calls a browser.
pub const WEB: &str = "web";
pub const NO_HANDHELD: &str =
    "a browser has only `pocketblit package --device web` and `pocketblit serve`";

macro_rules! descriptions {
    ($($name:literal),*) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/targets/devices/", $name, ".toml"))),*]
    };
}

/// The first is the one that the library assumes.
pub static DEVICES: LazyLock<Vec<Device>> = LazyLock::new(|| {
    let texts = descriptions![
        "rg99",
        "rs90",
        "lepus",
        "gcw0",
        "retrofw",
        "funkey-s",
        "rg-nano",
        "miyoo",
        "trimui-smart"
    ];
    texts.map(|text| description::parse(text).expect("a test reads each description")).into()
});

/// A description, checked. A run needs its device to the end, so the text is never freed.
pub struct Device {
    pub name: &'static str,
    pub models: &'static str,
    pub cpu: Cpu,
    pub hardware: Hardware,
    pub firmware: Firmware,
    pub tested: &'static str,
    /// What is known only from the firmware's sources.
    pub only_read: &'static str,
    /// The file itself.
    pub description: &'static str,
    /// What `--device` takes for it, in any folder.
    pub argument: OsString,
}

/// The part of a description that is compiled into a program.
#[derive(PartialEq)]
pub struct Hardware {
    /// As the player sees it.
    pub screen: Size,
    /// How far clockwise a picture is turned in the display's memory.
    pub quarter_turns: u16,
    pub sound: Sound,
    pub has_stick: bool,
    /// Each Linux key code, with the number of its button.
    pub keys: Vec<[u16; 2]>,
}

/// The library knows these by their numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Sound {
    Alsa = 0,
    AlsaRight = 1,
    Oss = 2,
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
    Arm { version: u8, has_fpu: bool },
}

pub struct Firmware {
    pub package: Package,
    /// Where the internal card is mounted.
    pub card: &'static str,
    /// The folder of a card in which games go.
    pub apps: &'static str,
    /// A file that makes the firmware send the keys that games expect.
    pub keymap: Option<&'static str>,
}

/// What the menu starts.
pub enum Package {
    /// The menu shows it only if it holds `NAME.FAMILY.desktop`. Ours are of the first family.
    Opk {
        families: Vec<&'static str>,
    },
    Folder {
        menu: Menu,
        home: Option<&'static str>,
    },
}

/// How a menu finds a game that is a folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Menu {
    /// By a link file in `gmenu2x/sections/`.
    Gmenu2x,
    /// By the folder's name, `NAME.pak`.
    Pak,
}

pub const JZ4725B: Cpu = Cpu { name: "JZ4725B", ..Cpu::mips("mips32-soft-musl", 1, false) };

/// The specs in `targets/`. A description gives the CPU its name.
const TARGETS: [Cpu; 5] = [
    JZ4725B,
    Cpu::mips("mips32-hard-musl", 1, true),
    Cpu::mips("mips32r2-hard-musl", 2, true),
    Cpu::arm("armv5te-soft-musl", 5, false),
    Cpu::arm("armv7-hard-musl", 7, true),
];

impl Cpu {
    const fn mips(target: &'static str, release: u8, has_fpu: bool) -> Self {
        let instructions = Instructions::Mips { release, has_fpu };
        let emulated_as = if has_fpu { "24Kf" } else { "4Kc" };
        Self { name: target, instructions, target, emulator: "qemu-mipsel", emulated_as }
    }

    const fn arm(target: &'static str, version: u8, has_fpu: bool) -> Self {
        let instructions = Instructions::Arm { version, has_fpu };
        let emulated_as = if has_fpu { "cortex-a7" } else { "arm926" };
        Self { name: target, instructions, target, emulator: "qemu-arm", emulated_as }
    }

    pub fn is_arm(&self) -> bool {
        matches!(self.instructions, Instructions::Arm { .. })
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
            Self::Arm { version, .. } => write!(out, "ARMv{version}"),
        }
    }
}

impl Device {
    /// The device of that name, or the one that the file at that path describes.
    pub fn find(name: &OsStr) -> Result<&'static Self> {
        if let Some(device) = DEVICES.iter().find(|device| name.eq_ignore_ascii_case(device.name)) {
            return Ok(device);
        }
        ensure!(!name.eq_ignore_ascii_case(WEB), "{NO_HANDHELD}");
        let path = Path::new(name);
        if path.is_file() || path.extension().is_some() {
            return Ok(Box::leak(Box::new(description::load(path)?)));
        }
        let names: Vec<_> = DEVICES.iter().map(|device| device.name).collect();
        bail!("it is not a description's file, nor one of {}", names.join(", "))
    }

    /// The `--device` option's parser.
    pub fn parser() -> impl TypedValueParser<Value = &'static Self> {
        Self::parser_or(&[]).map(|choice| choice.expect("only a device is offered"))
    }

    /// The same, for a command that also takes `others`, each a name with its help. For one of
    /// those it gives `Err` with the name.
    pub fn parser_or(
        others: &'static [(&'static str, &'static str)],
    ) -> impl TypedValueParser<Value = Result<&'static Self, &'static str>> {
        Parser { others }
    }

    /// Tells the library, as `cargo` compiles it, which handheld it is for. See its `built_for`.
    pub fn describe_to(&self, cargo: &mut std::process::Command) {
        const VARIABLE: &str = "POCKETBLIT_BUILT_FOR";
        // With no variable, a plain `cargo build` for that target compiles the same library.
        if self.hardware == DEVICES[0].hardware {
            cargo.env_remove(VARIABLE);
            return;
        }
        let Hardware { screen, quarter_turns, sound, has_stick, ref keys } = self.hardware;
        let numbers = [
            &[screen.width, screen.height, quarter_turns, sound as u16, has_stick.into()],
            keys.as_flattened(),
        ];
        cargo.env(VARIABLE, numbers.concat().iter().map(|it| format!("{it},")).collect::<String>());
    }
}

#[derive(Clone)]
struct Parser {
    others: &'static [(&'static str, &'static str)],
}

impl TypedValueParser for Parser {
    type Value = Result<&'static Device, &'static str>;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        if let Some((other, _)) = self.others.iter().find(|it| value.eq_ignore_ascii_case(it.0)) {
            return Ok(Err(other));
        }
        let find = |name: OsString| Device::find(&name).map_err(|why| format!("{why:#}"));
        clap::builder::OsStringValueParser::new()
            .try_map(find)
            .parse_ref(command, option, value)
            .map(Ok)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let devices = DEVICES.iter().map(|device| (device.name, device.models));
        let all = devices.chain(self.others.iter().copied());
        Some(Box::new(all.map(|(name, help)| PossibleValue::new(name).help(help))))
    }
}
