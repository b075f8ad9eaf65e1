//! What `convert`, `info`, `render` and `play` do with maps.

mod info;
mod picture;
mod play;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pocketblit::convert::{Converter, Kind};
use pocketblit::map::TileMap;

pub use self::info::info;
pub use self::picture::render;
pub use self::play::play;
use crate::names::extension;
use crate::output::Force;

/// Whether this is a map file, or one of Tiled's.
pub fn is_map(path: &Path) -> bool {
    extension(path) == "map" || Kind::of(path) == Some(Kind::Map)
}

/// Writes a map file that stands alone.
pub fn convert(inputs: &[PathBuf], out: &Path, converter: &Converter, force: Force) -> Result<()> {
    let [path] = inputs else {
        bail!("{}: a map file holds one map; name a folder for several", out.display())
    };
    if matches!(&*extension(out), "json" | "tsx" | "tsj" | "tx" | "tj") || Kind::of(out).is_some() {
        bail!(
            "{}: a map converts to NAME.map or a folder; `pocketblit render` draws one",
            out.display()
        );
    }
    let map = converter.load_map(path)?;
    force.write(out, &map.bytes, path, converter.inputs())?;
    warn(path, &map.warnings);
    let rounded = match map.rounded_alphas {
        0 => String::new(),
        count => format!(", {count} partly transparent pixels rounded"),
    };
    let (length, changed) = (map.bytes.len(), map.changed_pixels);
    eprintln!("{}: {length} bytes, {changed} pixels changed{rounded}", out.display());
    Ok(())
}

fn warn(path: &Path, warnings: &[String]) {
    warnings.iter().for_each(|warning| log::warn!("{}: {warning}", path.display()));
}

/// A map file and its tileset file. One of Tiled's maps is converted first.
struct Files<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    tileset: Vec<u8>,
}

impl<'a> Files<'a> {
    fn read(path: &'a Path, converter: &Converter) -> Result<Self> {
        let bytes = if extension(path) == "map" {
            converter.inputs().read(path)?
        } else {
            let map = converter.load_map(path)?;
            warn(path, &map.warnings);
            map.bytes
        };
        let tileset = TileMap::tileset_path(&bytes).map(|name| {
            let read = converter.inputs().read(path.parent().unwrap_or(path).join(name));
            read.with_context(|| format!("{} needs the tileset that it shares", path.display()))
        });
        Ok(Self { path, tileset: tileset.transpose()?.unwrap_or_default(), bytes })
    }

    fn map(&self) -> Result<TileMap<'_>> {
        TileMap::parse_with(&self.bytes, &self.tileset)
            .with_context(|| self.path.display().to_string())
    }
}
