//! `pocketblit package`

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::opk::Contents;
use super::project::{Program, Purpose, list_assets};
use super::{build, files};

const ICON: &[u8] = include_bytes!("../../../../packaging/icon.png");
const ICON_SIDE: u32 = 32;

/// Build the crate in this folder, and pack it as dist/DEVICE/NAME.opk
#[derive(clap::Args)]
#[group(id = "package")]
pub struct Args {
    #[command(flatten)]
    pub build: build::Args,
    /// The folder to pack as assets/, instead of the one that Cargo.toml names
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    /// The arguments that the launcher gives the program, instead of those in Cargo.toml
    #[arg(last = true)]
    arguments: Vec<String>,
}

pub fn run(args: Args) -> Result<()> {
    args.package().map(drop)
}

impl Args {
    /// Returns the package's path.
    pub fn package(&self) -> Result<PathBuf> {
        let program = self.build.program(Purpose::Package)?;
        // A mistake in the settings shows before the wait for the compiler.
        self.contents(&program, Vec::new())?.desktop_entry(self.build.device)?;
        let built = self.build.build(program)?;
        // The assets are listed afterwards, because a build script may write some.
        let assets = self.assets.clone().or(built.program.assets_folder());
        let assets = list_assets(assets.as_deref())?;
        let contents = self.contents(&built.program, assets)?;
        let path = self.build.dist(&built.program).join(format!("{}.opk", built.program.name));
        let package = contents.pack(self.build.device, &built.stripped);
        files::update(&path, &package.with_context(|| format!("cannot pack {}", path.display()))?)?;
        build::announce(&path)?;
        Ok(path)
    }

    fn contents(&self, program: &Program, assets: Vec<(PathBuf, PathBuf)>) -> Result<Contents> {
        let Program { name, settings, package, root, .. } = program;
        let title =
            settings.title.as_ref().filter(|title| !title.trim().is_empty()).unwrap_or(name);
        let comment = settings.comment.as_ref().or(package.description.as_ref());
        let comment = comment.cloned().unwrap_or_default();
        let category = settings.category.clone().unwrap_or("games".into());
        ensure!(
            !category.trim().is_empty() && !category.contains(['/', ';']),
            "the category {category:?} cannot name a section of the menu, as \"games\" does"
        );
        let icon = read(root, settings.icon.as_deref(), check_icon)?;
        let manual = read(root, settings.manual.as_deref(), clean_text)?;
        let log =
            "If the program stops, the reason is in log.txt, in its folder in ~/.local/share.";
        let arguments =
            if self.arguments.is_empty() { &settings.arguments } else { &self.arguments };
        Ok(Contents {
            program: name.clone(),
            arguments: arguments.clone(),
            icon: icon.unwrap_or_else(|| ICON.into()),
            manual: manual
                .unwrap_or(format!("{title} {}\n\n{comment}\n\n{log}\n", package.version)),
            title: title.clone(),
            comment,
            category,
            assets,
        })
    }
}

fn read<T>(root: &Path, name: Option<&Path>, parse: fn(Vec<u8>) -> Result<T>) -> Result<Option<T>> {
    let load = |path: PathBuf| {
        let bytes = fs::read(&path).map_err(anyhow::Error::from);
        bytes.and_then(parse).with_context(|| path.display().to_string())
    };
    name.map(|name| load(root.join(name))).transpose()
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
    let text = String::from_utf8(bytes).context("a manual must be UTF-8 text")?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
