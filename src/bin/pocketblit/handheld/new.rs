//! `pocketblit new`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use super::report::print_line;
use super::{files, source};

/// A template's manifest has another name, because `cargo package` drops any folder that holds one.
const MANIFEST: &str = "Cargo.toml.in";
const MANUAL: &str = "manual.txt";

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Template {
    /// A sprite that walks, in one short file
    #[default]
    Minimal,
    /// A whole game, with Tiled levels, Aseprite sprites, music and a test
    Platformer,
    /// A whole top-down game, with a village, a dark cave, talks, fights and a save
    Adventure,
}

impl Template {
    fn files(self) -> &'static Dir<'static> {
        static MINIMAL: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packaging/template");
        static PLATFORMER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packaging/platformer");
        static ADVENTURE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/packaging/adventure");
        match self {
            Self::Minimal => &MINIMAL,
            Self::Platformer => &PLATFORMER,
            Self::Adventure => &ADVENTURE,
        }
    }
}

/// Cargo keeps these for its own folders, and a package has its assets beside the program.
const RESERVED: [&str; 6] = ["assets", "build", "deps", "examples", "incremental", "pocketblit"];

/// Make a small working game in a new folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder, which also names the game
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The game to start from
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    template: Template,
}

pub fn run(Args { folder, template }: Args) -> Result<()> {
    create(&folder, template)
        .with_context(|| format!("cannot make a game in {}", folder.display()))?;
    let folder = folder.to_string_lossy();
    print_line(&format!(
        "Made {folder}. Next:\n\n    cd {}\n    cargo run\n    pocketblit deploy --host od@10.1.1.3",
        shlex::try_quote(&folder)?
    ))
}

fn create(folder: &Path, template: Template) -> Result<()> {
    let folder = std::path::absolute(folder)?;
    let (parent, title) = folder.parent().zip(folder.file_name()).context("it needs a name")?;
    let title = title.to_str().context("the name is not UTF-8")?;
    let name = crate_name(title)?;
    let is_empty = fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_empty || folder.symlink_metadata().is_err(), "something is there already");

    fs::create_dir_all(parent)?;
    let draft = tempfile::tempdir_in(parent)?;
    template.files().extract(&draft)?;
    let manifest = draft.path().join("Cargo.toml");
    fs::rename(draft.path().join(MANIFEST), &manifest)?;
    let title = toml_edit::Value::from(title).to_string();
    for path in [manifest, draft.path().join(MANUAL)] {
        let text = fs::read_to_string(&path)?.replace("@NAME@", &name).replace("@TITLE@", &title);
        fs::write(path, text)?;
    }
    fs::write(draft.path().join(".gitignore"), "/target\n/dist\n")?;
    // Cargo keeps the versions that it finds here, which are the ones that were tested.
    files::update(&draft.path().join("Cargo.lock"), source::LOCK_FILE.as_bytes())?;
    source::unpack(&draft.path().join("vendor/pocketblit"))?;

    if !is_empty {
        return Ok(fs::rename(draft.path(), &folder)?);
    }
    // The folder itself must stay: a shell may be in it.
    for entry in fs::read_dir(draft.path())? {
        let entry = entry?;
        fs::rename(entry.path(), folder.join(entry.file_name()))?;
    }
    Ok(())
}

/// "Bob's Quest" gives `bobs-quest`. A game's saves go by this name.
fn crate_name(title: &str) -> Result<String> {
    let plain = title.to_lowercase().replace(['\'', '’'], "");
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut words: Vec<_> = words.filter(|word| !word.is_empty()).map(String::from).collect();
    // What a crate's name cannot hold still tells one game from another.
    if !plain.is_ascii() {
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(plain.as_bytes());
        words.push(format!("{crc:08x}"));
    }
    ensure!(!words.is_empty(), "the name needs a letter or a digit");
    let name = words.join("-");
    let is_usable = plain.contains(|c: char| c.is_ascii_alphabetic() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && !RESERVED.contains(&&*name);
    Ok(if is_usable { name } else { format!("game-{name}") })
}
