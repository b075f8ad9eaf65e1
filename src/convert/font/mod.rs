//! TrueType, OpenType, BMFont and BDF fonts to `.font` files.

mod background;
mod bdf;
mod bmfont;
mod charset;
mod kerning;
mod outline;
mod pages;
mod style;
mod truetype;
mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::colors::Colors;
use super::error::{ConvertError, InFile};
use super::file_options::{FileOptions, Rule};
use super::files::extension;
use super::guard::guarded;
use super::picture::Pixels;
use super::sorted;
use super::{Batch, Converted, Converter};
use crate::format::error::refuse;
use crate::format::{FormatError, Image};
use crate::{Palette, Point, Rgb};

/// The index of a font of one colour, as in the built-in font.
const INK: u8 = 255;
const WHITE: Rgb = Rgb::new(255, 255, 255);
/// In all of a font's glyphs, which may share the pixels of a page.
const MAX_PIXELS: usize = 1 << 26;

/// What [`Converter::load_font`] returns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportedFont {
    /// The file that [`Font::parse`](crate::text::Font::parse) reads.
    pub bytes: Vec<u8>,
    /// The palette of a font that has several colours. Any other is drawn in index 255.
    pub palette: Option<Palette>,
    /// A few words on it, such as `95 glyphs`.
    pub summary: String,
    /// What could not be kept. Each names its file.
    pub warnings: Vec<String>,
}

/// A font of any format, at one size.
#[derive(Default)]
struct Face {
    /// Pixels to the em, or 0 if the file does not say.
    size: u16,
    line_height: i32,
    /// From the top of a line to its baseline, and from there to its bottom.
    ascent: i32,
    descent: i32,
    glyphs: BTreeMap<char, Glyph>,
    kerning: BTreeMap<(char, char), i32>,
    /// How many glyphs have no character, so that no text can show them.
    unreachable: usize,
    warnings: Vec<String>,
}

struct Glyph {
    image: Image<Rgb>,
    /// From the pen, at the top of the line, to the image's top left.
    bearing: Point,
    advance: i32,
}

impl Converter {
    /// Draws TrueType and OpenType fonts at this many pixels to the em.
    ///
    /// Without it, a pixel font has its own size, and any other has 12. A bitmap font of
    /// another size is refused.
    pub fn font_size(mut self, pixels: u16) -> Self {
        self.usual.font_size = Some(pixels);
        self
    }

    /// As [`Converter::font_size`], for the font whose path ends in `file`.
    pub fn font_size_of(mut self, file: impl Into<PathBuf>, pixels: u16) -> Self {
        let options = FileOptions::new().font_size(pixels);
        self.rules.push(Rule { path: file.into(), options, must_match: false });
        self
    }

    /// Chooses a style of variable fonts and collections: a name such as `Bold`, or axes such as
    /// `wght=650,wdth=80`. Without it, they are Regular.
    pub fn font_style(mut self, style: impl Into<String>) -> Self {
        self.usual.font_style = Some(style.into());
        self
    }

    /// As [`Converter::font_style`], for the font whose path ends in `file`.
    pub fn font_style_of(mut self, file: impl Into<PathBuf>, style: impl Into<String>) -> Self {
        let options = FileOptions::new().font_style(style);
        self.rules.push(Rule { path: file.into(), options, must_match: false });
        self
    }

    /// Keeps only these characters of a font, with those of earlier calls, the space and `?`.
    ///
    /// Without it, a bitmap font keeps them all, and any other keeps Latin-1 and some punctuation.
    pub fn characters(mut self, characters: impl IntoIterator<Item = char>) -> Self {
        self.usual.characters.get_or_insert_default().extend(characters);
        self
    }

    /// Converts a TrueType, OpenType, BMFont or BDF font.
    pub fn load_font(&self, path: impl AsRef<Path>) -> Result<ImportedFont, ConvertError> {
        self.batch([&path])?.load_font(path.as_ref())
    }
}

impl Batch {
    /// Converts one of the files, which is a font.
    pub fn load_font(&mut self, path: &Path) -> Result<ImportedFont, ConvertError> {
        let mut face = Face::read(path, &self.options)?;
        let (has_colors, mut palette, mut changed) = (face.has_colors(), None, 0);
        let mut index = |glyph: &Glyph, colors: &mut Colors| {
            if !has_colors {
                return glyph.image.map(|_| Some(INK));
            }
            let (image, shared, count) = colors.index(Pixels::True(glyph.image.clone()));
            (palette, changed) = (shared, changed + count);
            image
        };
        let images: Vec<_> = self.colors.for_file(path, &self.options, |colors| {
            face.glyphs.values().map(|glyph| index(glyph, colors)).collect()
        });
        face.warnings.extend((changed > 0).then(|| format!("{changed} pixels changed colour")));
        let (glyphs, pairs) = (face.glyphs.len(), face.kerning.len());
        let size = if face.size > 0 { format!(" of size {}", face.size) } else { String::new() };
        let unreachable = match face.unreachable {
            0 => String::new(),
            count => format!("; {count} more glyphs stand for no character"),
        };
        Ok(ImportedFont {
            bytes: write::file(&face, &images).in_file(path)?,
            palette,
            summary: format!("{glyphs} glyphs{size}, {pairs} kerning pairs{unreachable}"),
            warnings: face.warnings.iter().map(|it| format!("{}: {it}", path.display())).collect(),
        })
    }
}

pub(super) fn convert(file: &super::Found, batch: &mut Batch) -> Result<Converted, ConvertError> {
    let ImportedFont { bytes, summary, warnings, .. } = batch.load_font(&file.path)?;
    Ok(Converted {
        files: vec![(file.name.with_added_extension("font"), bytes)],
        summary,
        warnings,
        ..Converted::default()
    })
}

/// The glyphs of a font that needs a palette, to choose one by.
pub(super) fn colored_glyphs(path: &Path, options: &Converter) -> Vec<Pixels> {
    let face = (extension(path) == "fnt").then(|| Face::read(path, options).ok()).flatten();
    let glyphs = face.filter(Face::has_colors).unwrap_or_default().glyphs;
    glyphs.into_values().map(|glyph| Pixels::True(glyph.image)).collect()
}

impl Face {
    fn read(path: &Path, converter: &Converter) -> Result<Self, ConvertError> {
        let (bytes, options) = (converter.inputs.read(path)?, converter.options_for(&[path]));
        let (size, style) = (options.font_size, options.font_style.as_deref());
        let chosen = options.characters.map(|mut chosen| {
            chosen.retain(|character| !character.is_control() && *character != '\u{FEFF}');
            chosen
        });
        let kept = chosen.as_ref().map(|chosen| sorted::tree(chosen.iter().chain(&[' ', '?'])));
        let mut face = match &*extension(path) {
            "bdf" | "fnt" if style.is_some() => {
                let cause = "a bitmap font has no styles; choose one for each font that has";
                return Err(ConvertError::new(path, cause));
            }
            "bdf" => bdf::parse(&bytes).in_file(path)?,
            "fnt" => pages::cut(bmfont::parse(&bytes).in_file(path)?, path, &converter.inputs)?,
            _ => {
                let parse = || truetype::parse(&bytes, size, style, kept.as_ref());
                guarded(parse).flatten().in_file(path)?
            }
        };
        if let Some(size) = size.filter(|&size| size != face.size) {
            let cause = format!(
                "a bitmap font has only its own size, so it cannot be made {size}; \
                 convert it without --size, or give other fonts theirs with `font_size_of`"
            );
            return Err(ConvertError::new(path, cause));
        }
        face.glyphs
            .retain(|character, _| kept.as_ref().is_none_or(|kept| kept.contains(character)));
        let has = |character: &char| face.glyphs.contains_key(character);
        face.kerning.retain(|(first, second), amount| *amount != 0 && has(first) && has(second));
        face.check(&chosen.unwrap_or_default()).in_file(path)?;
        Ok(face)
    }

    /// Refuses a font that would show nothing, and warns of `chosen` characters that it cannot show.
    fn check(&mut self, chosen: &BTreeSet<char>) -> Result<(), FormatError> {
        let (found, missing): (Vec<char>, Vec<char>) =
            chosen.iter().partition(|character| self.glyphs.contains_key(character));
        let sample = String::from_iter(missing.iter().take(20));
        let is_blank = |glyph: &Glyph| glyph.image.pixels().iter().all(Option::is_none);
        if found.iter().all(|it| it.is_whitespace()) && !missing.is_empty() {
            refuse!("it has none of the chosen characters, such as {sample}");
        } else if self.glyphs.is_empty() {
            refuse!("none of its glyphs stands for a character; choose some with --chars");
        } else if self.glyphs.values().all(is_blank) {
            refuse!("no glyph has a pixel that is at least half solid");
        } else if self.line_height <= 0 {
            refuse!("it gives its lines no height");
        }
        // Whoever asks for all of Unicode wants whatever there is.
        if missing.len() < 0x10000 {
            let count = missing.len();
            let lacks = format!("it lacks {count} of the chosen characters, such as {sample}");
            self.warnings.extend((count > 0).then_some(lacks));
            self.warnings.extend(found.into_iter().find(|&it| needs_shaping(it)).map(|it| {
                format!("the script of {it} needs shaping, but text is drawn a glyph at a time, from the left")
            }));
        }
        Ok(())
    }

    fn has_colors(&self) -> bool {
        let mut colors = self.glyphs.values().flat_map(|glyph| glyph.image.pixels()).flatten();
        colors.next().is_some_and(|first| colors.any(|color| color != first))
    }
}

/// Adds `pixels` to `total`, unless that is past the limit.
fn spend(total: &mut usize, pixels: usize) -> Result<(), FormatError> {
    *total += pixels;
    match *total {
        ..=MAX_PIXELS => Ok(()),
        _ => Err(FormatError::new(format_args!(
            "the glyphs are past the limit of {MAX_PIXELS} pixels"
        ))),
    }
}

/// Hebrew, Arabic, and the scripts of India, Tibet, Myanmar and Cambodia.
fn needs_shaping(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{DFF}' | '\u{F00}'..='\u{109F}' | '\u{1780}'..='\u{17FF}')
}

/// Numbered and trimmed, whatever ends them.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}
