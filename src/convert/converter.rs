//! The options of a conversion, and the calls that run one.

use std::path::{Path, PathBuf};
use std::vec::Vec;

use super::art::{Art, indices};
use super::colors::{ColorOptions, Colors, OnDisagreement, Survey};
use super::disk::NeededColors;
use super::error::{ConvertError, InFile};
use super::file_options::{FileOptions, Rule};
use super::files::{find_art, sort_if_numbered};
use super::input::{Content, Input};
use super::picture::load_colors;
use super::{Inputs, Kind, Outputs, tiled};
use crate::{Palette, Rgb, Size};

/// How to convert art. Most options are flags of `pocketblit convert` too, with the same name.
///
/// ```no_run
/// use pocketblit::{Size, convert::Converter};
///
/// let art = Converter::new().frame_size(Size::new(16, 24)).load(&["art/hero.png"])?;
/// println!("{} pixels changed", art.changed_pixels);
/// # Ok::<(), pocketblit::convert::ConvertError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Converter {
    pub(super) palette: Option<PathBuf>,
    pub(super) colors: Option<usize>,
    pub(super) color_options: ColorOptions,
    pub(super) remap: bool,
    pub(super) keep_indices: bool,
    pub(super) transparent: Option<u8>,
    pub(super) widths: Vec<u16>,
    /// For the files of which no rule says otherwise.
    pub(super) usual: FileOptions,
    pub(super) rules: Vec<Rule>,
    pub(super) keep_trimmed: bool,
    pub(super) sheet: bool,
    pub(super) lists: Option<u16>,
    pub(super) fast: bool,
    pub(super) inputs: Inputs,
    /// What a palette that is made must hold, for the sake of earlier results.
    pub(super) needed: NeededColors,
}

impl Converter {
    /// Keeps indices, makes a palette for true colour, and writes the shortest CLX.
    pub fn new() -> Self {
        Self::default()
    }

    /// Maps colours to the palette in this file, of any kind that [`super::load_palette`] reads.
    pub fn palette(self, path: impl Into<PathBuf>) -> Self {
        Self { palette: Some(path.into()), ..self }
    }

    /// Gives true colour only the first `count` indices, and leaves the rest for the game.
    pub fn colors(self, count: usize) -> Self {
        Self { colors: Some(count.max(1)), ..self }
    }

    /// Treats indexed pictures as true colour, even where their indices could be kept.
    pub fn remap(self, remap: bool) -> Self {
        Self { remap, ..self }
    }

    /// Keeps the indices of indexed pictures, even where a given palette has other colours there.
    pub fn keep_indices(self, keep_indices: bool) -> Self {
        Self { keep_indices, ..self }
    }

    /// Makes this index transparent, in place of any that a PNG names. No colour is mapped to it,
    /// and with a given palette its colour is transparent in true-colour pictures.
    pub fn transparent(self, index: u8) -> Self {
        Self { transparent: Some(index), ..self }
    }

    /// The width of CEL and CL2 frames: one for all, or one for each.
    pub fn widths(self, widths: &[u16]) -> Self {
        Self { widths: widths.into(), ..self }
    }

    /// Cuts pictures into frames of this size, row by row, whatever their own metadata says.
    pub fn frame_size(self, size: Size) -> Self {
        self.options(FileOptions::new().frame_size(size))
    }

    /// As [`Converter::frame_size`], for the picture whose path ends in `file`, such as `hero.png`.
    pub fn frame_size_of(self, file: impl Into<PathBuf>, size: Size) -> Self {
        self.options_of(file, FileOptions::new().frame_size(size))
    }

    /// Leaves Aseprite's trimmed frames trimmed, with origins, instead of restoring their margins.
    pub fn keep_trimmed(self, keep_trimmed: bool) -> Self {
        Self { keep_trimmed, ..self }
    }

    /// Makes a sheet with a list for each input, instead of one list of all their frames.
    pub fn sheet(self, sheet: bool) -> Self {
        Self { sheet, ..self }
    }

    /// Makes a sheet by dividing the frames into this many lists of the same length.
    pub fn lists(self, count: u16) -> Self {
        Self { lists: Some(count), ..self }
    }

    /// Writes the CLX that draws fastest in place, instead of the shortest.
    pub fn fast(self, fast: bool) -> Self {
        Self { fast, ..self }
    }

    /// The record of every file that this converter and its clones read.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Converts files and folders into one result, with one palette.
    ///
    /// Numbered files that come in a shell's order (1, 10, 2) are taken in the numbers' order.
    pub fn load(&self, inputs: &[impl AsRef<Path>]) -> Result<Art, ConvertError> {
        let mut paths: Vec<_> = find_art(inputs)?.into_iter().map(|file| file.path).collect();
        sort_if_numbered(&mut paths);
        let Some((first, others)) = paths.split_first() else {
            return Err(ConvertError::new(Path::new("."), "no input was named"));
        };
        // The first is kept, so that a lone file is decoded once. Others are decoded again, so that
        // memory does not grow with their number.
        let input = Input::read(first, self)?;
        let mut colors = self.settle(Some((first, &input)), others, &[], OnDisagreement::Remap)?;
        let art = colors.for_file(first, self, |it| Art::new(input, it, self)).in_file(first)?;
        let others = others.iter().map(|path| self.one(path, &mut colors));
        art.join(others.collect::<Result<_, _>>()?, self).in_file(first)
    }

    /// Looks through files that will each become a result of their own, to settle on their palette.
    ///
    /// A file that cannot be read is passed over here, and fails in [`Batch::load`].
    pub fn batch(
        &self,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Batch, ConvertError> {
        self.batch_with_textures(files, &[])
    }

    /// As [`Converter::batch`]. The entries that the files leave free go to the colours of `textures`.
    pub fn batch_with_textures(
        &self,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
        textures: &[(Rgb, u64)],
    ) -> Result<Batch, ConvertError> {
        let colors = self.settle(None, files, textures, OnDisagreement::KeepOwnPalettes)?;
        Ok(Batch { colors, options: self.clone(), lone_map_shares: false })
    }

    /// Commits the outputs that `job` makes with the converter that it is given.
    ///
    /// If they would replace a palette that earlier results still need, `job` runs again with a
    /// converter that keeps those results' colours where they are. Unless they are forced, it
    /// refuses to drop the [`Converter::shades`] or [`Converter::own_colors`] of a folder's palette.
    pub fn commit<T, E: From<ConvertError>>(
        &self,
        mut job: impl FnMut(&Self) -> Result<(Outputs, T), E>,
    ) -> Result<T, E> {
        let (mut converter, mut tried) = (self.clone(), Vec::new());
        loop {
            let (mut outputs, report) = job(&converter)?;
            outputs.sharing = Some(self.sharing());
            // Another program may add results meanwhile, so a second try need not be the last.
            match outputs.commit_unless(|needed| !tried.contains(needed))? {
                Some(needed) => converter.needed = needed,
                None => return Ok(report),
            }
            tried.push(converter.needed.clone());
        }
    }

    fn settle(
        &self,
        first: Option<(&Path, &Input)>,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
        wishes: &[(Rgb, u64)],
        on_disagreement: OnDisagreement,
    ) -> Result<Colors, ConvertError> {
        self.check_own_colors()?;
        if let Some(path) = &self.palette {
            return Ok(Colors::given(&load_colors(path, &self.inputs)?, self));
        }
        let mut has_map = false;
        let files = files.into_iter().inspect(|path| has_map |= Kind::of(path) == Some(Kind::Map));
        let mut survey = self.survey(first, files);
        wishes.iter().for_each(|&(color, weight)| survey.wish(color, weight));
        if !self.keep_indices && survey.is_crowded_out(self) {
            let NeededColors { palette, user, .. } = &self.needed;
            let cause = std::format!(
                "it has no room for the new colours beside those of {} and other earlier results; \
                 convert all the art in one command, delete the results that are not wanted, \
                 or take the nearest colours with --palette {}",
                user.display(),
                palette.display()
            );
            return Err(ConvertError::new(palette, cause));
        }
        // A map has one palette for all its tilesets.
        Ok(survey.settle(self, if has_map { OnDisagreement::Remap } else { on_disagreement }))
    }

    /// Takes the files as they come, so that a progress bar over them keeps pace.
    pub(super) fn survey(
        &self,
        first: Option<(&Path, &Input)>,
        files: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Survey {
        let (mut survey, mut maps) = (Survey::default(), Vec::<PathBuf>::new());
        let add = |input: &Input, survey: &mut Survey| match &input.content {
            Content::Picture(picture, _) => survey.add(&picture.pixels),
            Content::Coded { clx, palette: Some(own), .. } => {
                survey.add_indexed(indices(clx.view()), own);
            }
            Content::Coded { palette: None, .. } => {}
        };
        first.into_iter().for_each(|(path, input)| add(input, survey.of_file(path, self)));
        for file in files {
            let path = file.as_ref();
            let survey = survey.of_file(path, self);
            match Kind::of(path) {
                Some(Kind::Map) => maps.push(path.into()),
                Some(Kind::Font) => super::font::colored_glyphs(path, self)
                    .into_iter()
                    .for_each(|glyph| survey.add(&glyph)),
                _ => Input::read(path, self).iter().for_each(|input| add(input, survey)),
            }
        }
        tiled::survey(&maps, self, &mut survey);
        survey
    }

    fn one(&self, path: &Path, colors: &mut Colors) -> Result<Art, ConvertError> {
        let input = Input::read(path, self)?;
        colors.for_file(path, self, |colors| Art::new(input, colors, self)).in_file(path)
    }
}

/// Converts files one at a time, with the palette that [`Converter::batch`] settled on.
pub struct Batch {
    pub(super) options: Converter,
    pub(super) colors: Colors,
    /// Whether even one map gets a tileset file, so that a second changes nothing in the game's code.
    pub(super) lone_map_shares: bool,
}

impl Batch {
    /// The palette that the files share, if any needs one.
    ///
    /// With [`Converter::keep_indices`], indexed pictures whose palettes disagree each keep their own,
    /// in [`Art::palette`].
    pub fn palette(&self) -> Option<&Palette> {
        self.colors.shared.as_ref()
    }

    /// The indices that have gone into results since the last call.
    pub fn take_indices(&mut self) -> Vec<u8> {
        self.colors.take_given_out()
    }

    /// Converts one of the files.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<Art, ConvertError> {
        let path = path.as_ref();
        self.options.one(path, &mut self.colors)?.join(Vec::new(), &self.options).in_file(path)
    }
}
