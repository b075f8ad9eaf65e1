//! Reading a handheld's description, which `docs/handhelds.md` specifies.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use pocketblit::Size;
use toml_edit::{Document, Item, TableLike, Value};

use super::{Cpu, Device, Firmware, Hardware, Menu, Package, Sound, TARGETS};

const VERSION: i64 = 1;
const MOST_BYTES: u64 = 64 << 10;
const FUNKEY_KEYS: &str = include_str!("../../../../../packaging/funkey-s.key");
/// In the order of the library's `Button::ALL`.
const BUTTONS: [&str; 14] =
    ["up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "start", "select", "l2", "r2"];

pub fn load(path: &Path) -> Result<Device> {
    let attempt = || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MOST_BYTES, "a description has at most 64 KiB");
        let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_damaged, "it must be UTF-8 text");
        Ok(Device {
            argument: std::path::absolute(path)?.into(),
            ..parse(text.into_owned().leak())?
        })
    };
    attempt().with_context(|| path.display().to_string())
}

pub fn parse(text: &'static str) -> Result<Device> {
    let document = Document::parse(text)?;
    let top = Table { text, name: "the description", entries: document.as_table() };
    let version = top.number("version", 1..=u16::MAX)?;
    if i64::from(version) > VERSION {
        return Err(
            top.mistake("version", &format!("is {version}, and this tool reads up to {VERSION}"))
        );
    }
    top.allow(&[
        "version",
        "name",
        "models",
        "cpu",
        "target",
        "sound",
        "stick",
        "tested",
        "only-read",
        "screen",
        "keys",
        "launcher",
    ])?;
    let name = top.word("name", top.get("name")?.as_str())?;
    let cpu = top.choice("target", &TARGETS.map(|cpu| (cpu.target, cpu)))?;
    let screen = top.table("screen", "[screen]")?;
    screen.allow(&["width", "height", "rotation"])?;
    let sounds = [("alsa", Sound::Alsa), ("alsa-right", Sound::AlsaRight), ("oss", Sound::Oss)];
    let hardware = Hardware {
        screen: Size::new(screen.number("width", 1..=8192)?, screen.number("height", 1..=8192)?),
        quarter_turns: match screen.entries.get("rotation").map_or(Some(0), Item::as_integer) {
            Some(degrees @ (0 | 90 | 180 | 270)) => degrees as u16 / 90,
            _ => return Err(screen.mistake("rotation", "must be 0, 90, 180 or 270")),
        },
        sound: top.choice("sound", &sounds)?,
        has_stick: top.flag("stick")?,
        keys: keys(&top.table("keys", "[keys]")?)?,
    };
    Ok(Device {
        name,
        models: top.text("models")?.unwrap_or(name),
        cpu: Cpu { name: top.text("cpu")?.unwrap_or(cpu.name), ..cpu },
        hardware,
        firmware: firmware(&top.table("launcher", "[launcher]")?)?,
        tested: top.text("tested")?.unwrap_or("nothing"),
        only_read: top.text("only-read")?.unwrap_or("nothing"),
        description: text,
        argument: name.into(),
    })
}

fn keys(table: &Table<'_>) -> Result<Vec<[u16; 2]>> {
    table.allow(&BUTTONS)?;
    let mut keys: Vec<[u16; 2]> = Vec::new();
    for (number, button) in (0..).zip(BUTTONS) {
        for code in table.list(button) {
            let code = code.as_integer().filter(|code| (1..768).contains(code));
            let refusal = "must be a Linux key code from 1 to 767, or a list of them";
            let code = code.ok_or_else(|| table.mistake(button, refusal))? as u16;
            if let Some(&[_, other]) = keys.iter().find(|[known, _]| *known == code) {
                let other = BUTTONS[usize::from(other)];
                return Err(
                    table.mistake(button, &format!("has the key {code}, as `{other}` does"))
                );
            }
            keys.push([code, number]);
        }
    }
    ensure!(!keys.is_empty(), "[keys] gives no button a key");
    Ok(keys)
}

fn firmware(table: &Table<'_>) -> Result<Firmware> {
    let kinds = [("opk", None), ("gmenu2x", Some(Menu::Gmenu2x)), ("pak", Some(Menu::Pak))];
    let package = match table.choice("package", &kinds)? {
        Some(menu) => {
            table.allow(&["package", "card", "folder", "home"])?;
            let home = table.entries.get("home").map(|_| table.path("home", true));
            Package::Folder { menu, home: home.transpose()? }
        }
        None => {
            table.allow(&["package", "card", "folder", "families", "key-file"])?;
            let families = table.list("families").map(|it| table.word("families", it.as_str()));
            let families = families.collect::<Result<Vec<_>>>()?;
            ensure!(!families.is_empty(), "[launcher] needs `families`, such as [\"rs90\"]");
            Package::Opk { families }
        }
    };
    Ok(Firmware {
        package,
        card: table.path("card", true)?,
        apps: table.path("folder", false)?,
        keymap: table.flag("key-file")?.then_some(FUNKEY_KEYS),
    })
}

/// A table whose errors give the line.
struct Table<'a> {
    text: &'a str,
    name: &'a str,
    entries: &'a dyn TableLike,
}

impl<'a> Table<'a> {
    fn mistake(&self, key: &str, cause: &str) -> Error {
        let start = self.entries.key(key).and_then(|key| key.span()).unwrap_or_default().start;
        let line = 1 + self.text[..start].matches('\n').count();
        anyhow!("line {line}: `{key}` {cause}")
    }

    fn allow(&self, known: &[&str]) -> Result<()> {
        let Some((key, _)) = self.entries.iter().find(|(key, _)| !known.contains(key)) else {
            return Ok(());
        };
        Err(self.mistake(
            key,
            &format!("is not a key of {}, which has {}", self.name, known.join(", ")),
        ))
    }

    fn get(&self, key: &str) -> Result<&'a Item> {
        self.entries.get(key).with_context(|| format!("{} needs `{key}`", self.name))
    }

    fn table(&self, key: &str, name: &'a str) -> Result<Self> {
        let entries = self.get(key)?.as_table_like();
        let entries = entries.ok_or_else(|| self.mistake(key, "must be a table"))?;
        Ok(Self { text: self.text, name, entries })
    }

    /// A single value counts as a list of one.
    fn list(&self, key: &str) -> impl Iterator<Item = Value> {
        let value = self.entries.get(key).and_then(|item| item.clone().into_value().ok());
        value.into_iter().flat_map(|value| match value {
            Value::Array(list) => list.into_iter().collect(),
            single => vec![single],
        })
    }

    fn number(&self, key: &str, range: RangeInclusive<u16>) -> Result<u16> {
        let number = self.get(key)?.as_integer().and_then(|number| number.try_into().ok());
        let refusal = format!("must be a whole number from {} to {}", range.start(), range.end());
        number.filter(|number| range.contains(number)).ok_or_else(|| self.mistake(key, &refusal))
    }

    fn flag(&self, key: &str) -> Result<bool> {
        let flag = self.entries.get(key).map_or(Some(false), Item::as_bool);
        flag.ok_or_else(|| self.mistake(key, "must be true or false"))
    }

    fn text(&self, key: &str) -> Result<Option<&'static str>> {
        let Some(item) = self.entries.get(key) else { return Ok(None) };
        let line = item.as_str().filter(|text| !text.contains(char::is_control));
        let line = line.ok_or_else(|| self.mistake(key, "must be one line of text, in quotes"))?;
        Ok(Some(line.to_owned().leak()))
    }

    /// It becomes part of a file's name.
    fn word(&self, key: &str, word: Option<&str>) -> Result<&'static str> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
        let word = word.filter(|word| !word.is_empty() && word.chars().all(is_plain));
        let refusal = "must be a word of letters, digits, `-` and `_`, in quotes";
        Ok(word.ok_or_else(|| self.mistake(key, refusal))?.to_owned().leak())
    }

    /// A folder on the handheld: from its root, or else within a card.
    fn path(&self, key: &str, is_from_root: bool) -> Result<&'static str> {
        self.get(key)?;
        let path = self.text(key)?.unwrap_or_default().trim_end_matches('/');
        let is_odd = path.split('/').any(|part| part == "..") || path.contains(['\\', ':']);
        match is_from_root {
            _ if !is_odd && !path.is_empty() && path.starts_with('/') == is_from_root => Ok(path),
            true => Err(self.mistake(key, "must be a path on the handheld, such as \"/mnt\"")),
            false => Err(self.mistake(key, "must be a folder within the card, such as \"apps\"")),
        }
    }

    fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let given = self.get(key)?.as_str().unwrap_or_default();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(given));
        let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
        let refusal = || self.mistake(key, &format!("must be one of {}", names.join(", ")));
        found.map(|&(_, value)| value).ok_or_else(refusal)
    }
}

#[test]
fn buttons_have_the_library_s_numbers() {
    let names = pocketblit::game::Button::ALL.iter().map(|it| format!("{it:?}").to_lowercase());
    assert_eq!(names.collect::<Vec<_>>(), BUTTONS);
}
