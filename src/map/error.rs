use core::fmt;

use super::header::VERSION;
use crate::ClxError;

/// Why bytes are not a [`TileMap`](super::TileMap).
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapError {
    /// They do not start as a map file does.
    NotAMap,
    /// The file has this version, which a later release wrote.
    Version(i32),
    /// This part is cut short or malformed.
    Damaged(&'static str),
    /// The tiles' pictures are malformed.
    Art(ClxError),
    /// The map shares a tileset file, which [`TileMap::parse_with`](super::TileMap::parse_with) takes.
    NeedsTileset,
    /// The tileset file is not the one that was written with the map.
    WrongTileset,
}

/// A derived one would add 4 KB to every game that passes this error up in a box.
impl fmt::Debug for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMap => f.write_str(
                "this is not a map file; `pocketblit convert` makes one from a .tmx file",
            ),
            Self::Version(version) => {
                write!(f, "this map has version {version}, and only 1 to {VERSION} are known")
            }
            Self::Damaged(part) => write!(f, "the map is cut short or damaged in its {part}"),
            Self::Art(error) => write!(f, "the map's art: {error}"),
            Self::NeedsTileset => {
                f.write_str("this map shares a .tiles file; give both to `TileMap::parse_with`")
            }
            Self::WrongTileset => f.write_str(
                "the .tiles file was not written with this map; convert the levels together again",
            ),
        }
    }
}

impl core::error::Error for MapError {}
