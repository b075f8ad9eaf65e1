//! Tiled's maps to map files.
//!
//! Maps are read first, into [`Level`]s and what they share. Then the palette is settled, along
//! with any other art, and last the files are written.

mod blend;
mod cells;
mod document;
mod doors;
mod frames;
mod layers;
mod level;
mod looks;
mod objects;
mod pictures;
mod project;
mod projection;
mod properties;
mod shared;
mod tileset;
mod world;
mod write;
mod xml;

use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::build::Details;
use super::colors::{Colors, OnDisagreement, Survey};
use super::disk::StoredPath;
use super::error::{ConvertError, InFile};
use super::picture::{Pixels, load_colors};
use super::{Batch, Converted, Converter, Found};
use crate::format::Image;
use crate::map::area::between;
use crate::{Palette, Rect, Size};
use document::Node;
pub(super) use doors::Door;
use level::Level;
use looks::Tables;
use project::Classes;
use shared::Shared;
pub(super) use world::read_world;

/// The file that levels share, at the top of the folder of results.
pub(super) const SHARED_TILESET: &str = "maps.tiles";

/// What [`import_tiled`] and [`Converter::load_map`] return.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedMap {
    /// The file that [`TileMap::parse`](crate::map::TileMap::parse) reads.
    pub bytes: Vec<u8>,
    /// How many pixels of the tilesets are not exactly the colour that they were.
    pub changed_pixels: u64,
    /// How many pixels of the tilesets were partly transparent, and are now solid or transparent.
    pub rounded_alphas: u64,
    /// What the map uses that the file leaves out, to show to the user.
    pub warnings: Vec<String>,
}

/// Reads a map of Tiled's, in TMX or JSON, into a file that stands alone.
///
/// The art is mapped to `palette`. Without one, it keeps the tilesets' own palette if they share
/// one, and is otherwise given one that suits it. [`Converter::load_map`] has more options,
/// and knows where a palette of under 256 colours ends.
pub fn import_tiled(
    path: impl AsRef<Path>,
    palette: Option<&Palette>,
) -> Result<ImportedMap, ConvertError> {
    let colors = palette.map(|palette| &palette.colors()[..]);
    import(path.as_ref(), colors, &Converter::new())
}

impl Converter {
    /// Reads a map of Tiled's, in TMX or JSON, into a file that stands alone.
    pub fn load_map(&self, path: impl AsRef<Path>) -> Result<ImportedMap, ConvertError> {
        let colors =
            self.palette.as_ref().map(|path| load_colors(path, &self.inputs)).transpose()?;
        import(path.as_ref(), colors.as_deref(), self)
    }
}

fn import(
    path: &Path,
    palette: Option<&[crate::Rgb]>,
    options: &Converter,
) -> Result<ImportedMap, ConvertError> {
    let mut levels = Levels::default();
    levels.add(path, options)?;
    let mut colors = palette.map(|colors| Colors::given(colors, options)).unwrap_or_else(|| {
        let mut survey = Survey::default();
        levels.survey(&mut survey);
        survey.settle(options, OnDisagreement::Remap)
    });
    let (mut maps, _) = levels.write(&mut colors, |_| None).in_file(path)?;
    Ok(maps.remove(0))
}

/// Whether a JSON file holds a map.
pub(super) fn is_map(json: &[u8]) -> bool {
    document::parse(json).is_ok_and(|tree| document::kind_of(&tree) == "map")
}

/// Adds the colours of these maps. One that cannot be read is passed over here, and fails later.
pub(super) fn survey(paths: &[PathBuf], options: &Converter, survey: &mut Survey) {
    let mut levels = Levels::default();
    paths.iter().for_each(|path| _ = levels.add(path, options));
    levels.survey(survey);
}

/// Converts levels that share one tileset file, which comes with the last that can be read.
pub(super) fn convert(files: &[Found], batch: &mut Batch) -> Vec<Result<Converted, ConvertError>> {
    let (mut levels, mut read, mut results) = (Levels::default(), Vec::new(), Vec::new());
    for file in files {
        let added = levels.add(&file.path, &batch.options);
        read.extend(added.is_ok().then_some(file));
        results.push(added);
    }
    let shares = batch.lone_map_shares || files.len() > 1;
    let tileset_path = |level: usize| {
        let depth = read[level].name.components().count().saturating_sub(1);
        shares.then(|| "../".repeat(depth) + SHARED_TILESET)
    };
    let mut details = levels.details().into_iter();
    let mut written = levels
        .write(&mut batch.colors, tileset_path)
        .map(|(maps, tileset)| (maps.into_iter(), tileset));
    let converted = |(file, added): (&Found, Result<(), ConvertError>)| {
        added?;
        let (maps, tileset) = written.as_mut().in_file(&file.path)?;
        let map = maps.next().ok_or("it was not read").in_file(&file.path)?;
        let named = |warning| format!("{}: {warning}", file.path.display());
        let mut converted = Converted {
            summary: format!("{} bytes", map.bytes.len()),
            warnings: map.warnings.iter().map(named).collect(),
            files: vec![(file.name.with_added_extension("map"), map.bytes)],
            details: details.next().unwrap_or_default(),
        };
        if maps.len() == 0 {
            if map.changed_pixels > 0 {
                let art: &Path = if shares { SHARED_TILESET.as_ref() } else { &file.path };
                converted.warnings.push(format!(
                    "{}: {} pixels changed colour",
                    art.display(),
                    map.changed_pixels
                ));
            }
            converted
                .files
                .extend(shares.then(|| (SHARED_TILESET.into(), core::mem::take(tileset))));
        }
        Ok(converted)
    };
    files.iter().zip(results).map(converted).collect()
}

#[derive(Default)]
struct Levels {
    shared: Shared,
    levels: Vec<Level>,
}

impl Levels {
    fn add(&mut self, path: &Path, options: &Converter) -> Result<(), ConvertError> {
        let tree = document::read(path, "map", &options.inputs)?;
        self.shared.enter_project(Classes::for_map(path, &options.inputs)?);
        self.levels.push(Level::read(Node(&tree), path, &mut self.shared, options).in_file(path)?);
        Ok(())
    }

    /// For each level. The first has the tilesets of them all.
    fn details(&self) -> Vec<Details> {
        let tilesets = self.shared.tilesets.iter().filter_map(|tileset| {
            Some((StoredPath(tileset.file.clone()?), tileset.frames.start, tileset.frames.end))
        });
        let mut tilesets = tilesets.collect();
        let details = |level: &Level| {
            let Rect { at, size } = between(level.bounds.unwrap_or_default());
            Details {
                bounds: (at.x, at.y, size.width, size.height),
                doors: level.doors.clone(),
                tilesets: core::mem::take(&mut tilesets),
                ..Details::default()
            }
        };
        self.levels.iter().map(details).collect()
    }

    fn survey(&self, survey: &mut Survey) {
        self.shared.pictures.survey(survey);
        for level in &self.levels {
            if level.background.is_some() {
                survey.add(&Pixels::True(Image::from_fn(Size::new(64, 64), |_| level.background)));
            }
            looks::wish(level, &self.shared.frames, survey);
        }
    }

    /// Each level's file, and the tileset's. A level with no `tileset_path` has that inside.
    fn write(
        mut self,
        colors: &mut Colors,
        tileset_path: impl Fn(usize) -> Option<String>,
    ) -> Result<(Vec<ImportedMap>, Vec<u8>), String> {
        let tileset = self.shared.write(Tables::of(&self.levels), colors)?;
        let write = |(number, level): (usize, Level)| {
            let background =
                level.background.map(|color| looks::nearest(colors, Size::new(1, 1), |_| color)[0]);
            ImportedMap {
                bytes: level.write(
                    &self.shared,
                    &tileset,
                    tileset_path(number).as_deref(),
                    background,
                ),
                changed_pixels: tileset.changed_pixels,
                rounded_alphas: self.shared.pictures.rounded_alphas,
                warnings: level.warnings,
            }
        };
        Ok((self.levels.into_iter().enumerate().map(write).collect(), tileset.bytes))
    }
}
