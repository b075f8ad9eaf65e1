//! What the generated module needs to know of a file. The ledger keeps it between builds.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::vec::Vec;

use crate::convert::Kind;
use crate::convert::disk::StoredPath;
use crate::convert::files::extension;
use crate::convert::json::stored_as_array;
use crate::convert::tiled::Door;

/// A file that gets a name in the module.
#[derive(Clone)]
pub(super) struct Item {
    pub source: StoredPath,
    /// Its path within the art, as [`Found::name`](crate::convert::Found::name) is.
    pub name: StoredPath,
    /// Its main result, within `OUT_DIR`. A file that [is read in place](Item::unconverted) has none.
    pub result: Option<StoredPath>,
    pub details: Details,
}

stored_as_array!(Item { source, name, result, details });

/// What a conversion learnt. Each kind of file fills in its own fields.
#[derive(Clone, Debug, Default)]
pub(in crate::convert) struct Details {
    /// The number of lists, if the sprites are a sheet.
    pub lists: Option<u16>,
    /// Whether the sprites are more than one plain frame.
    pub is_animated: bool,
    /// Whether the music is a recording, and not a tracker's song.
    pub is_recording: bool,
    /// The map's X, Y, width and height.
    pub bounds: (i32, i32, u16, u16),
    pub doors: Vec<Door>,
    /// Each tileset that has a file, with its first frame and the end of its frames.
    pub tilesets: Vec<(StoredPath, u16, u16)>,
    /// The first and the last entry of the palette that a folder has to itself.
    pub own_colors: Option<(u8, u8)>,
}

stored_as_array!(Details { lists, is_animated, is_recording, bounds, doors, tilesets, own_colors });

impl Item {
    /// Whether it is a world, a tileset, a palette or a table, which the module names though they
    /// have no result.
    pub fn is_unconverted(path: &Path) -> bool {
        matches!(&*extension(path), "world" | "tsx" | "tsj" | "trn")
            || Kind::named(path) == Some(Kind::Palette)
    }

    /// Such a file, which is one of `inputs` or lies in one.
    pub fn unconverted(path: PathBuf, inputs: &[&Path]) -> Self {
        let mut folders = inputs.iter().filter(|input| input.is_dir());
        let within = folders.find_map(|folder| path.strip_prefix(folder).ok());
        let name = within.or(path.file_name().map(Path::new)).unwrap_or(&path).with_extension("");
        let (source, name) = (StoredPath(path), StoredPath(name));
        Self { source, name, result: None, details: Details::default() }
    }

    /// `COLORS`, in the module of a folder or picture that has `entries` to itself, if that is one of
    /// `inputs` or lies in one.
    pub fn own_colors(path: &Path, entries: RangeInclusive<u8>, inputs: &[&Path]) -> Option<Self> {
        let real = path.canonicalize().ok()?;
        let within = |input: &&Path| {
            let input = input.canonicalize().ok()?;
            let top = if input == real && real.is_file() { input.parent()? } else { &input };
            real.strip_prefix(top).ok()
        };
        let name = inputs.iter().find_map(within)?;
        let module = if real.is_file() { name.with_extension("") } else { name.into() };
        Some(Self {
            source: StoredPath(path.into()),
            name: StoredPath(module.join("colors")),
            result: None,
            details: Details { own_colors: Some(entries.into_inner()), ..Details::default() },
        })
    }
}
