//! The kinds of file that we read, and what converts each.

use std::path::{Path, PathBuf};
use std::string::{String, ToString};
use std::vec::Vec;

use super::build::Details;
use super::error::ConvertError;
use super::files::{Found, extension};
use super::layout::aseprite;
use super::{Batch, Inputs, json, tiled};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Pictures and sprites, which become CLX.
    Art,
    /// A map of Tiled's.
    Map,
    /// A palette.
    Palette,
    /// A TrueType, OpenType, BMFont or BDF font.
    Font,
    /// An IQM model.
    Model,
    /// A tracker's song or a recording, which becomes `.music` or `.sound`.
    Sound,
}

/// What came of one input, or of several that share a result.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Converted {
    /// Each result's path within the folder of results, and its bytes.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// A few words on the result, such as `95 glyphs`.
    pub summary: String,
    /// What could not be kept. Each names its file.
    pub warnings: Vec<String>,
    pub(super) details: Details,
}

impl Kind {
    /// By its name, or for JSON by what it holds. Malformed JSON is art, and is refused as such.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        if extension(path) != "json" {
            return Self::named(path);
        }
        let bytes = Inputs::new().read(path).ok()?;
        let Ok(tree) = json::parse(&bytes) else { return Some(Self::Art) };
        let is_timings = tree["version"].is_number() && tree["meta"].is_null();
        let is_export = || !is_timings && aseprite::is_export(tree.to_string().as_bytes());
        tiled::is_map(&bytes).then_some(Self::Map).or_else(|| is_export().then_some(Self::Art))
    }

    pub(super) fn named(path: &Path) -> Option<Self> {
        Some(match &*extension(path) {
            "png" | "pcx" | "cel" | "cl2" | "shp" | "clx" => Self::Art,
            "aseprite" | "ase" | "gif" | "bmp" | "jpg" | "jpeg" | "tga" | "apng" => Self::Art,
            "pal" | "gpl" | "psppalette" | "hex" | "act" => Self::Palette,
            "ttf" | "otf" | "ttc" | "otc" | "fnt" | "bdf" => Self::Font,
            "tmx" | "tmj" => Self::Map,
            "iqm" => Self::Model,
            "mod" | "xm" | "s3m" | "it" | "wav" | "ogg" | "oga" | "flac" | "mp3" => Self::Sound,
            _ => return None,
        })
    }
}

impl Found {
    /// The pictures whose colours the palette of a [`Batch`] must hold, for this file's sake.
    pub fn pictures(&self) -> Vec<PathBuf> {
        match self.kind {
            Kind::Art | Kind::Font | Kind::Map => std::vec![self.path.clone()],
            _ => Vec::new(),
        }
    }
}

impl Batch {
    /// Converts files that are all of one kind, for a folder of results. One fault stops no other.
    pub fn convert(&mut self, files: &[Found]) -> Vec<Result<Converted, ConvertError>> {
        let Some(first) = files.first() else { return Vec::new() };
        let each = files.iter();
        match first.kind {
            Kind::Art => each.map(|file| super::build::art(file, self)).collect(),
            Kind::Font => each.map(|file| super::font::convert(file, self)).collect(),
            Kind::Sound => {
                each.map(|file| super::sound::convert(file, &self.options.inputs)).collect()
            }
            Kind::Map => tiled::convert(files, self),
            Kind::Palette | Kind::Model => {
                let cause = "only `pocketblit convert` converts this kind of file";
                each.map(|file| Err(ConvertError::new(&file.path, cause))).collect()
            }
        }
    }
}
