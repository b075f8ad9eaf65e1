//! The options that may differ from file to file.

use core::ops::Range;
use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::sorted;
use super::{ConvertError, Converter};
use crate::{Point, Rgb, Size};

/// How to read some pictures or fonts, for [`Converter::options_of`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FileOptions {
    pub(super) frame_size: Option<Size>,
    pub(super) margin: Option<u16>,
    pub(super) spacing: Option<u16>,
    pub(super) key: Option<Rgb>,
    pub(super) pivot: Option<Point>,
    pub(super) animations: Vec<Animations>,
    pub(super) font_size: Option<u16>,
    pub(super) font_style: Option<String>,
    pub(super) characters: Option<BTreeSet<char>>,
}

impl FileOptions {
    /// Changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts pictures into frames of this size, whatever their own metadata says.
    pub fn frame_size(self, size: Size) -> Self {
        Self { frame_size: Some(size), ..self }
    }

    /// Leaves out so many pixels at each edge of a picture.
    pub fn margin(self, pixels: u16) -> Self {
        Self { margin: Some(pixels), ..self }
    }

    /// Leaves out so many pixels between frames.
    pub fn spacing(self, pixels: u16) -> Self {
        Self { spacing: Some(pixels), ..self }
    }

    /// Makes this colour transparent in pictures.
    pub fn key(self, color: Rgb) -> Self {
        Self { key: Some(color), ..self }
    }

    /// Gives each frame of a picture this pivot, in the frame's own pixels, whatever its slices say.
    pub fn pivot(self, pivot: Point) -> Self {
        Self { pivot: Some(pivot), ..self }
    }

    /// Adds animations to a grid of frames. It needs a [`FileOptions::frame_size`].
    ///
    /// A file's are added to its folder's, and replace only those of the same name.
    pub fn animations(mut self, animations: Animations) -> Self {
        self.animations.push(animations);
        self
    }

    /// As [`Converter::font_size`].
    pub fn font_size(self, pixels: u16) -> Self {
        Self { font_size: Some(pixels), ..self }
    }

    /// As [`Converter::font_style`].
    pub fn font_style(self, style: impl Into<String>) -> Self {
        Self { font_style: Some(style.into()), ..self }
    }

    /// As [`Converter::characters`].
    pub fn characters(mut self, characters: impl IntoIterator<Item = char>) -> Self {
        self.characters.get_or_insert_default().extend(characters);
        self
    }

    /// These, and for what they do not say, `others`.
    fn over(self, others: Self) -> Self {
        let mut animations = others.animations;
        animations.retain(|wider| !self.animations.iter().any(|own| own.replaces(wider)));
        animations.extend(self.animations);
        Self {
            frame_size: self.frame_size.or(others.frame_size),
            margin: self.margin.or(others.margin),
            spacing: self.spacing.or(others.spacing),
            key: self.key.or(others.key),
            pivot: self.pivot.or(others.pivot),
            animations,
            font_size: self.font_size.or(others.font_size),
            font_style: self.font_style.or(others.font_style),
            characters: self.characters.or(others.characters),
        }
    }
}

/// An animation for each row of a grid, or for each column.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Animations {
    pub(super) by_column: bool,
    pub(super) names: Vec<String>,
    pub(super) name: String,
    pub(super) frames: Option<Range<u16>>,
    pub(super) frame_ms: u32,
    pub(super) once: bool,
    pub(super) ping_pong: bool,
}

impl Animations {
    /// Names the rows from the top. Each plays from left to right. An empty name skips a row.
    pub fn by_row(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Names the columns from the left. Each plays downwards. An empty name skips a column.
    pub fn by_column(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { by_column: true, ..Self::by_row(names) }
    }

    /// Puts `name` before each one's own, as in `WALK_LEFT`, and names the array of them all.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Takes only these cells of each row or column, counted from 0. Without it, each goes up to its
    /// last cell that is not empty.
    pub fn frames(self, frames: Range<u16>) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Shows each frame for so many milliseconds, instead of 100.
    pub fn frame_ms(self, frame_ms: u32) -> Self {
        Self { frame_ms, ..self }
    }

    /// Plays once, or with [`Animations::ping_pong`] once each way, instead of for ever.
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }

    /// Turns round at each end.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Those with no name of their own go by the names of their rows or columns.
    fn replaces(&self, other: &Self) -> bool {
        self.name == other.name && (!self.name.is_empty() || self.names == other.names)
    }
}

/// Options, and the file or folder that they are for.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub path: PathBuf,
    pub options: FileOptions,
    /// `font_size_of` and `font_style_of` may name a font that is not there.
    pub must_match: bool,
}

impl Rule {
    /// 0 if it names `file`, 1 if it names its folder, and so on.
    fn distance(&self, file: &Path) -> Option<usize> {
        if file.ends_with(&self.path) {
            return Some(0);
        }
        let (folder, file) = (path::absolute(&self.path).ok()?, path::absolute(file).ok()?);
        file.ancestors().position(|above| above == folder)
    }
}

impl Converter {
    /// Sets options for every file.
    pub fn options(self, options: FileOptions) -> Self {
        Self { usual: options.over(self.usual), ..self }
    }

    /// Sets options for the files whose paths end in `path`, such as `hero.png`, or for all in and
    /// below the folder `path`, such as `art/actors`. For each option, a file's own comes before its
    /// folder's, and a later call before an earlier one. Animations add up.
    pub fn options_of(mut self, path: impl Into<PathBuf>, options: FileOptions) -> Self {
        self.rules.push(Rule { path: path.into(), options, must_match: true });
        self
    }

    /// Refuses options for a file or folder that is none of `files` and holds none. That is a slip.
    #[doc(hidden)]
    pub fn check_options(&self, files: &[super::Found]) -> Result<(), ConvertError> {
        // An export of Aseprite's stands for its picture, which is what options name.
        let paths = files.iter().flat_map(|file| {
            let is_export = super::files::extension(&file.path) == "json";
            is_export.then(|| super::files::exported_picture(&file.path)).flatten()
        });
        let paths: Vec<_> = paths.chain(files.iter().map(|file| file.path.clone())).collect();
        let is_slip =
            |rule: &&Rule| rule.must_match && paths.iter().all(|it| rule.distance(it).is_none());
        let cause = "it is given options, but is not an input; name a file by the end of its path, \
                     and a folder by its whole path";
        self.rules.iter().find(is_slip).map_or(Ok(()), |it| Err(ConvertError::new(&it.path, cause)))
    }

    /// The options for a file that goes by any of these paths.
    pub(super) fn options_for(&self, paths: &[&Path]) -> FileOptions {
        let distance = |rule: &Rule| paths.iter().filter_map(|path| rule.distance(path)).min();
        let mut rules: Vec<_> =
            self.rules.iter().filter_map(|rule| Some((distance(rule)?, &rule.options))).collect();
        sorted::sort_by_key(&mut rules, |rule| core::cmp::Reverse(rule.0));
        rules.into_iter().fold(self.usual.clone(), |wider, (_, own)| own.clone().over(wider))
    }
}
