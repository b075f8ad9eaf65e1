//! What goes into a package beside the program: the menu's text and icon, and the data.

mod built;

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use self::built::built_files;
use super::catalog::Device;
use super::files::list_folder;
use super::opk::Contents;
use super::project::{Settings, list_assets};

const ICON: &[u8] = include_bytes!("../../../../packaging/icon.png");
const ICON_SIDE: u32 = 32;

/// Each takes the place of the same key in `Cargo.toml`.
#[derive(clap::Args)]
#[group(id = "contents")]
#[command(next_help_heading = "The package")]
pub struct Options {
    /// Its name in the menu
    #[arg(long)]
    title: Option<String>,
    /// A line about it, for the menu
    #[arg(long)]
    comment: Option<String>,
    /// Its section of the menu [default: games]
    #[arg(long)]
    category: Option<String>,
    /// A 32x32 PNG
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
    /// A text that the menu can show
    #[arg(long, value_name = "FILE")]
    manual: Option<PathBuf>,
    /// For the FunKey S: a key file, instead of the one that sends the RG99's keys
    #[arg(long, value_name = "FILE")]
    keymap: Option<PathBuf>,
    /// The folder to pack as assets/
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// A file or folder to pack beside the program, under its own name; may be repeated
    #[arg(long, value_name = "PATH")]
    data: Vec<PathBuf>,
    /// The arguments that the launcher gives the program
    #[arg(last = true)]
    arguments: Vec<String>,
}

/// The program that a package is for.
pub struct Subject<'a> {
    pub name: &'a str,
    pub settings: &'a Settings,
    /// Where the paths in `settings` start.
    pub root: &'a Path,
    /// The end of the manual, if none is given.
    pub footnote: String,
}

impl Options {
    /// All but the data, which a build script may not have written yet.
    pub fn describe(&self, subject: &Subject<'_>, device: &Device) -> Result<Contents> {
        let Subject { name, settings, root, footnote } = subject;
        let text = |given: &Option<String>, set: &Option<_>| given.clone().or(set.clone());
        let path = |given: &Option<PathBuf>, set: &Option<PathBuf>| {
            given.clone().or(set.as_ref().map(|path| root.join(path)))
        };
        let title = text(&self.title, &settings.title).filter(|title| !title.trim().is_empty());
        let title = title.unwrap_or(name.to_string());
        let comment = text(&self.comment, &settings.comment).unwrap_or_default();
        let category = text(&self.category, &settings.category).unwrap_or("games".into());
        ensure!(
            !category.trim().is_empty() && !category.contains(['/', ';']),
            "the category {category:?} cannot name a section of the menu, as \"games\" does"
        );
        let manual = read(path(&self.manual, &settings.manual), clean_text)?;
        let paragraphs = [&title, &comment, footnote].into_iter().filter(|it| !it.is_empty());
        let usual_manual = paragraphs.map(|it| format!("{it}\n")).collect::<Vec<_>>().join("\n");
        let keymap = read(path(&self.keymap, &settings.keymap), clean_text)?;
        let arguments =
            if self.arguments.is_empty() { &settings.arguments } else { &self.arguments };
        let contents = Contents {
            program: name.to_string(),
            arguments: arguments.clone(),
            icon: read(path(&self.icon, &settings.icon), check_icon)?.unwrap_or(ICON.into()),
            manual: manual.unwrap_or(usual_manual),
            keymap: device.firmware.keymap.map(|usual| keymap.unwrap_or(usual.into())),
            title,
            comment,
            category,
        };
        contents.desktop_entry()?;
        Ok(contents)
    }

    /// Each data file, with its place in the package.
    pub fn files(&self, subject: &Subject<'_>) -> Result<Vec<(PathBuf, PathBuf)>> {
        let Subject { settings, root, .. } = subject;
        let assets = self.assets.clone().or(settings.assets.as_ref().map(|it| root.join(it)));
        let set: Vec<_> = settings.data.iter().map(|path| root.join(path)).collect();
        let data = list_data(if self.data.is_empty() { &set } else { &self.data })?;
        Ok([list_assets(assets.as_deref())?, data].concat())
    }
}

/// The files that `paths` name or hold, each with its place beside the program.
pub fn list_data(paths: &[PathBuf]) -> Result<Vec<(PathBuf, PathBuf)>> {
    let mut files = Vec::new();
    for path in paths {
        let real = path.canonicalize().with_context(|| path.display().to_string())?;
        let name = Path::new(path.file_name().or(real.file_name()).unwrap_or_default());
        if real.is_dir() {
            files.extend(list_folder(path, name)?);
        } else {
            ensure!(real.is_file(), "{} is neither a file nor a folder", path.display());
            files.push((path.clone(), name.into()));
        }
    }
    Ok(files)
}

fn read<T>(path: Option<PathBuf>, parse: fn(Vec<u8>) -> Result<T>) -> Result<Option<T>> {
    let load = |path: PathBuf| {
        let bytes = fs::read(&path).map_err(anyhow::Error::from);
        bytes.and_then(parse).with_context(|| path.display().to_string())
    };
    path.map(load).transpose()
}

fn check_icon(bytes: Vec<u8>) -> Result<Vec<u8>> {
    let png = png::Decoder::new(Cursor::new(&bytes)).read_info();
    let (width, height) = png.context("an icon must be a PNG")?.info().size();
    ensure!(
        (width, height) == (ICON_SIDE, ICON_SIDE),
        "the icon is {width}x{height}, and the menu needs {ICON_SIDE}x{ICON_SIDE}"
    );
    Ok(bytes)
}

/// The menu would draw a byte-order mark or a carriage return as a box.
fn clean_text(bytes: Vec<u8>) -> Result<String> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    anyhow::ensure!(!is_damaged, "it must be UTF-8 text");
    Ok(text.replace("\r\n", "\n"))
}
