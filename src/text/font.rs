use core::fmt;

use super::builtin;
use super::file::{Metrics, Pair, kerning};
use super::wrap::Unwrapped;
use crate::sprite::SpriteList;
use crate::{Clx, Point, Size, Sprite};

/// Finds the pages of a font that are kept in files of their own, as DevilutionX's are.
///
/// Any array or `Vec` of `(number, Clx)` or `(number, ClxBuf)` will do.
pub trait Pages {
    /// The glyphs of the 256 code points from `number * 256` on.
    fn page(&self, number: u16) -> Option<SpriteList<'_>>;
}

/// Implements [`Pages`] for a collection of numbers and files.
macro_rules! pages_in_pairs {
    ([$($generics:tt)*] $pairs:ty, $file:ident => $view:expr) => {
        impl<$($generics)*> Pages for $pairs {
            fn page(&self, number: u16) -> Option<SpriteList<'_>> {
                let (_, $file) = self.iter().find(|page| page.0 == number)?;
                $view.list(0)
            }
        }
    };
}

pages_in_pairs!([const N: usize] [(u16, Clx<'_>); N], file => file);

/// Borrowed glyphs: a `.font` file, or CLX pages of 256 code points, each as wide as its frame.
///
/// A character that the font lacks shows as `?`, unless it is an invisible one.
#[derive(Clone, Copy)]
pub struct Font<'a> {
    pub(super) file: Clx<'a>,
    pub(super) metrics: Metrics<'a>,
    /// Set with `metrics` or `fallback`, so that a program with neither links none of their code.
    pub(super) place_by_metrics: Option<Place>,
    pages: Option<&'a dyn Pages>,
    fallback: Option<&'a Font<'a>>,
    pub(super) spacing: i8,
    line_height: u16,
    glyph_height: u16,
    pub(super) baseline: u16,
}

/// How far a line has got.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub x: i32,
    /// The kerning of the glyph before.
    pairs: &'a [Pair],
}

type Place = for<'a> fn(&Font<'a>, char, &mut Pen<'a>) -> Option<(Sprite<'a>, Point)>;

impl Pen<'_> {
    #[inline(always)]
    pub(super) const fn at(x: i32) -> Self {
        Self { x, pairs: &[] }
    }
}

impl Font<'static> {
    /// A proportional font with lines of 11 pixels, for ASCII and Latin-1. Its ink is index 255.
    pub const fn builtin() -> Self {
        Self {
            baseline: builtin::BASELINE,
            ..Self::with_height(builtin::page(), builtin::HEIGHT as u16)
        }
    }
}

impl<'a> Font<'a> {
    /// The font whose page 0 is `file`, or whose page N is list N if `file` is a sheet.
    ///
    /// Glyphs are 1 pixel apart, and lines are as tall as the glyph of `?`.
    pub fn new(file: Clx<'a>) -> Self {
        let sample = file.get(u16::from(b'?')).or_else(|| file.get(0)).unwrap_or_default();
        Self::with_height(file, sample.size().height)
    }

    pub(super) const fn with_height(file: Clx<'a>, height: u16) -> Self {
        let (line_height, glyph_height, baseline) = (height, height, height);
        Self {
            file,
            metrics: Metrics::NONE,
            place_by_metrics: None,
            pages: None,
            fallback: None,
            spacing: 1,
            line_height,
            glyph_height,
            baseline,
        }
    }

    /// Looks in `pages` for every page but 0, and then in the font's own file. A `.font` has no pages.
    pub const fn with_pages(self, pages: &'a dyn Pages) -> Self {
        Self { pages: Some(pages), ..self }
    }

    /// Takes the characters that this font lacks from `other`, which may have a fallback of its own.
    /// They stand on this font's baseline, and lines keep this font's height.
    pub const fn with_fallback(self, other: &'a Font<'a>) -> Self {
        let place: Place = |font, character, pen| font.place_with_fallback(character, pen);
        Self { fallback: Some(other), place_by_metrics: Some(place), ..self }
    }

    /// Puts `pixels` between one glyph and the next. A negative number overlaps them.
    pub const fn with_spacing(self, pixels: i8) -> Self {
        Self { spacing: pixels, ..self }
    }

    /// Puts the top of each line `pixels` below that of the one before.
    pub const fn with_line_height(self, pixels: u16) -> Self {
        Self { line_height: pixels, ..self }
    }

    /// The distance from the top of one line to the top of the next.
    pub const fn line_height(&self) -> u16 {
        self.line_height
    }

    /// The distance from the top of a line to its baseline. For CLX pages, that is their bottom.
    pub const fn baseline(&self) -> u16 {
        self.baseline
    }

    /// Whether `character` has a glyph of its own, here or in a fallback.
    pub fn has(&self, character: char) -> bool {
        self.font_with(character).is_some()
    }

    /// The first of this font and its fallbacks that has `character`.
    fn font_with(&self, character: char) -> Option<&Self> {
        let mut fonts = core::iter::successors(Some(self), |font| font.fallback);
        fonts.find(|font| font.has_itself(character))
    }

    fn has_itself(&self, character: char) -> bool {
        match self.metrics.is_empty() {
            true => self.own_glyph(character).is_some(),
            false => self.metrics.find(character).is_some(),
        }
    }

    /// The picture that stands for `character`. It is empty if the character takes no room.
    ///
    /// That of a `.font` is cut to its ink, so it is empty for a space too.
    pub fn glyph(&self, character: char) -> Sprite<'a> {
        self.place(character, &mut Pen::at(0)).0
    }

    /// The box that `text` takes when its lines break only at `\n`. Sides stop at 65,535.
    pub fn measure(&self, text: &str) -> Size {
        self.extent(self.lines(text, Unwrapped))
    }

    /// The box that `text` takes when it is wrapped to `width`.
    pub fn measure_wrapped(&self, text: &str, width: u16) -> Size {
        self.extent(self.lines(text, width))
    }

    /// The lines of `text` when it is wrapped to `width`, without the spaces at which they broke.
    ///
    /// Lines break at `\n`, at spaces, after hyphens and dashes, and between Chinese or Japanese
    /// characters. A word wider than `width` is cut. A line that broke at a soft hyphen (U+00AD) ends
    /// with it, and is drawn with a hyphen.
    pub fn wrap<'t>(&self, text: &'t str, width: u16) -> impl Iterator<Item = &'t str> {
        self.lines(text, width).map(|line| line.text)
    }

    /// Moves the pen past `character`. Gives its glyph, and its place: across, and down from the line's top.
    #[inline(always)]
    pub(super) fn place(&self, character: char, pen: &mut Pen<'a>) -> (Sprite<'a>, Point) {
        if let Some(place_by_metrics) = self.place_by_metrics {
            return place_by_metrics(self, character, pen).unwrap_or_default();
        }
        self.place_paged(character, pen)
    }

    #[inline(always)]
    fn place_paged(&self, character: char, pen: &mut Pen<'a>) -> (Sprite<'a>, Point) {
        let (glyph, at) = (self.paged_glyph(character), Point::new(pen.x, 0));
        pen.x = pen.x.saturating_add(self.advance(glyph.size().width));
        (glyph, at)
    }

    fn place_with_fallback(
        &self,
        character: char,
        pen: &mut Pen<'a>,
    ) -> Option<(Sprite<'a>, Point)> {
        let stand_in = stand_in(character)?;
        let font = self.font_with(character).or_else(|| self.font_with(stand_in))?;
        // Kerning pairs count one font's glyphs, so only those of the first font apply.
        let is_first = core::ptr::eq(font, self);
        let mut own_pen = if is_first { *pen } else { Pen::at(pen.x) };
        let (glyph, at) = match font.metrics.is_empty() {
            true => font.place_paged(character, &mut own_pen),
            false => font.place_by_metrics(character, &mut own_pen)?,
        };
        *pen = if is_first { own_pen } else { Pen::at(own_pen.x) };
        Some((glyph, at + Point::new(0, i32::from(self.baseline) - i32::from(font.baseline))))
    }

    pub(super) fn place_by_metrics(
        &self,
        character: char,
        pen: &mut Pen<'a>,
    ) -> Option<(Sprite<'a>, Point)> {
        let stand_in = stand_in(character)?;
        let (number, record) =
            self.metrics.find(character).or_else(|| self.metrics.find(stand_in))?;
        let (x, bearing) =
            (pen.x.saturating_add(kerning(pen.pairs, number).into()), record.bearing());
        pen.x = x.saturating_add(self.advance(record.advance()));
        pen.pairs = self.metrics.pairs(record)?;
        Some((self.file.get(number)?, Point::new(x.saturating_add(bearing.x), bearing.y)))
    }

    #[inline(never)]
    fn paged_glyph(&self, character: char) -> Sprite<'a> {
        match character {
            ' '..='~'
                if let Some(glyph) = self.file.get(character as u16)
                    && glyph.size().width > 0 =>
            {
                glyph
            }
            _ => self.rare_glyph(character),
        }
    }

    #[inline(never)]
    fn rare_glyph(&self, character: char) -> Sprite<'a> {
        let Some(stand_in) = stand_in(character) else { return Sprite::default() };
        self.own_glyph(character).or_else(|| self.own_glyph(stand_in)).unwrap_or_default()
    }

    /// How far the pen moves for a glyph of this width.
    #[inline(always)]
    fn advance(&self, width: u16) -> i32 {
        match width {
            0 => 0,
            width => (i32::from(width) + i32::from(self.spacing)).max(0),
        }
    }

    pub(super) fn extent<'t>(&self, lines: impl Iterator<Item = super::wrap::Line<'t>>) -> Size {
        lines.enumerate().fold(Size::default(), |size, (index, line)| {
            let added = if index == 0 { self.glyph_height } else { self.line_height };
            let width = line.width.clamp(0, u16::MAX.into()) as u16;
            Size::new(size.width.max(width), size.height.saturating_add(added))
        })
    }

    fn own_glyph(&self, character: char) -> Option<Sprite<'a>> {
        let (number, frame) = ((character as u32 >> 8) as u16, character as u16 & 0xFF);
        let separate = self.pages.filter(|_| number != 0).and_then(|pages| pages.page(number));
        let glyph = separate.or_else(|| self.file.list(number))?.get(frame)?;
        (glyph.size().width > 0).then_some(glyph)
    }
}

/// What shows if the font lacks `character`. `None` if it is an invisible one.
#[inline(always)]
fn stand_in(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' => '?',
        '\t' => ' ',
        '\0'..='\u{9F}' | '\u{AD}' | '\u{200B}'..='\u{200F}' => return None,
        '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' => return None,
        '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' => return None,
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{2028}'..='\u{202F}' | '\u{3000}' => ' ',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201C}' | '\u{201D}' => '"',
        _ => '?',
    })
}

impl fmt::Debug for Font<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut font = f.debug_struct("Font");
        font.field("spacing", &self.spacing).field("line_height", &self.line_height);
        font.finish_non_exhaustive()
    }
}
