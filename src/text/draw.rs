use super::Font;
use super::font::Pen;
use super::wrap::{Unwrapped, Wrap, hyphen_after};
use crate::draw::for_canvas_and_list;
use crate::palette::blend::Blends;
use crate::{Canvas, DrawList, Ink, Point, Rect, Size, Sprite, Trn};

/// Where text sits along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Left, or top.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Right, or bottom.
    End,
}

impl Align {
    /// How much of `spare` room goes before the text.
    pub(super) fn share(self, spare: i32) -> i32 {
        match self {
            Self::Start => 0,
            Self::Center => spare >> 1,
            Self::End => spare,
        }
    }
}

/// A font, and how to colour and place it.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle<'a> {
    pub(super) font: Font<'a>,
    ink: Ink<'a>,
    color: Option<u8>,
    shadow: Option<u8>,
    pub(super) across: Align,
    pub(super) down: Align,
}

impl<'a> TextStyle<'a> {
    /// The font's own colours, from the top left.
    pub const fn new(font: Font<'a>) -> Self {
        let (across, down) = (Align::Start, Align::Start);
        Self { font, ink: Ink::PLAIN, color: None, shadow: None, across, down }
    }

    /// Paints the glyphs in one colour, in place of the ink's TRN.
    pub const fn color(self, color: u8) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Draws the glyphs with `ink`. A TRN recolours a shaded font and keeps its shading.
    pub const fn ink(self, ink: Ink<'a>) -> Self {
        Self { ink, ..self }
    }

    /// Adds a shadow one pixel down and to the right, which measuring does not count.
    pub const fn shadow(self, color: u8) -> Self {
        Self { shadow: Some(color), ..self }
    }

    /// Places each line from left to right.
    pub const fn align(self, align: Align) -> Self {
        Self { across: align, ..self }
    }

    /// Places the lines, as a block, from top to bottom.
    pub const fn align_vertically(self, align: Align) -> Self {
        Self { down: align, ..self }
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws `text`, breaking lines only at `\n`. `at` is its top-left corner, or the middle or far
        /// edge on an axis that `style` aligns so. A list stores each glyph, and does not borrow `text`.
        pub fn text(&mut self, text: &str, at: Point, style: &TextStyle<'a>) {
            self.wrapped_text(text, Rect { at, ..Rect::default() }, style, Unwrapped);
        }

        /// Draws `text` wrapped to, aligned in and clipped to `area`.
        pub fn text_box(&mut self, text: &str, area: Rect, style: &TextStyle<'a>) {
            self.clip(area).wrapped_text(text, area, style, area.size.width);
        }

        /// Outlines in `color` each glyph that `text` draws for the same arguments. Call this first.
        pub fn outline_text(&mut self, text: &str, at: Point, style: &TextStyle<'a>, color: u8) {
            self.outline_wrapped(text, Rect { at, ..Rect::default() }, style, Unwrapped, color);
        }

        /// As `outline_text`, for `text_box`. The outline reaches one pixel past `area`.
        pub fn outline_text_box(
            &mut self,
            text: &str,
            area: Rect,
            style: &TextStyle<'a>,
            color: u8,
        ) {
            let Size { width, height } = area.size;
            let size = Size::new(width.saturating_add(2), height.saturating_add(2));
            let grown = Rect { at: area.at - Point::new(1, 1), size };
            self.clip(grown).outline_wrapped(text, area, style, width, color);
        }

        #[inline(always)]
        fn outline_wrapped(
            &mut self,
            text: &str,
            area: Rect,
            style: &TextStyle<'a>,
            wrap: impl Wrap,
            color: u8,
        ) {
            let mut target = EachGlyph(self.bounds(), |glyph, at| self.outline(glyph, at, color));
            TextStyle { shadow: None, ..*style }.write(&mut target, text, area, wrap);
        }

        #[inline(always)]
        fn wrapped_text(&mut self, text: &str, area: Rect, style: &TextStyle<'a>, wrap: impl Wrap) {
            style.write(self, text, area, wrap);
        }
    }
);

/// What glyphs go to.
pub(crate) trait GlyphTarget<'a> {
    fn bounds(&self) -> Rect;
    fn draw(&mut self, glyph: Sprite<'a>, at: Point, ink: Ink<'a>);
    fn stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8);
    fn blend_stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8, table: &'a Blends);
}

/// Has these bounds, and gives each glyph to a closure, whatever its colours.
struct EachGlyph<Take>(Rect, Take);

impl<'a, Take: FnMut(Sprite<'a>, Point)> GlyphTarget<'a> for EachGlyph<Take> {
    fn bounds(&self) -> Rect {
        self.0
    }

    fn draw(&mut self, glyph: Sprite<'a>, at: Point, _: Ink<'a>) {
        self.1(glyph, at);
    }

    fn stencil(&mut self, glyph: Sprite<'a>, at: Point, _: u8) {
        self.1(glyph, at);
    }

    fn blend_stencil(&mut self, glyph: Sprite<'a>, at: Point, _: u8, _: &'a Blends) {
        self.1(glyph, at);
    }
}

impl<'a> GlyphTarget<'a> for Canvas<'_> {
    fn bounds(&self) -> Rect {
        self.bounds()
    }

    fn draw(&mut self, glyph: Sprite<'a>, at: Point, ink: Ink<'a>) {
        self.draw(glyph, at, ink);
    }

    fn stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8) {
        self.stencil(glyph, at, color);
    }

    #[inline(never)]
    fn blend_stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8, table: &'a Blends) {
        self.draw(
            glyph,
            at,
            Ink { trn: Some(&Trn::from_bytes(&[color; 256])), blend: Some(table) },
        );
    }
}

impl<'a> GlyphTarget<'a> for DrawList<'a> {
    fn bounds(&self) -> Rect {
        self.bounds()
    }

    fn draw(&mut self, glyph: Sprite<'a>, at: Point, ink: Ink<'a>) {
        self.draw(glyph, at, ink);
    }

    fn stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8) {
        self.stencil(glyph, at, color);
    }

    #[inline(never)]
    fn blend_stencil(&mut self, glyph: Sprite<'a>, at: Point, color: u8, table: &'a Blends) {
        let area = Rect { at, size: glyph.size() };
        self.paint(area, move |canvas| canvas.blend_stencil(glyph, at, color, table));
    }
}

impl<'a> TextStyle<'a> {
    pub(crate) fn write(
        &self,
        target: &mut impl GlyphTarget<'a>,
        text: &str,
        area: Rect,
        wrap: impl Wrap,
    ) {
        let font = &self.font;
        let height = match self.down {
            Align::Start => 0,
            _ => font.extent(font.lines(text, wrap)).height,
        };
        let spare = i32::from(area.size.height) - i32::from(height);
        let top = area.at + Point::new(0, self.down.share(spare));
        let bounds = target.bounds();
        let bottom = bounds.at.y.saturating_add(bounds.size.height.into());
        let is_label = wrap.width().is_none()
            && self.across == Align::Start
            && !text.bytes().any(|byte| byte == b'\n');
        // All shadows go first, so that none falls on a neighbouring glyph.
        let shadow = self.shadow.map(|color| (Some(color), Point::new(1, 1)));
        for (color, offset) in shadow.into_iter().chain([(self.color, Point::ZERO)]) {
            let mut at = top + offset;
            if is_label {
                // It needs no measuring.
                self.write_line(target, text, at, color);
                continue;
            }
            for line in font.lines(text, wrap) {
                if at.y >= bottom {
                    break;
                }
                let spare = i32::from(area.size.width).saturating_sub(line.width);
                let start = at + Point::new(self.across.share(spare), 0);
                self.write_line(target, line.text, start, color);
                at.y = at.y.saturating_add(font.line_height().into());
            }
        }
    }

    #[inline(never)]
    fn write_line(
        &self,
        target: &mut impl GlyphTarget<'a>,
        text: &str,
        start: Point,
        color: Option<u8>,
    ) {
        let mut pen = Pen::at(start.x);
        let (mut characters, mut hyphen) = (text.chars(), hyphen_after(text).chars());
        while let Some(character) = characters.next().or_else(|| hyphen.next()) {
            let (glyph, Point { x, y }) = self.font.place(character, &mut pen);
            let at = Point::new(x, start.y.wrapping_add(y));
            if character != ' ' && glyph.size().width > 0 {
                match (color, self.ink.blend) {
                    (None, _) => target.draw(glyph, at, self.ink),
                    (Some(color), None) => target.stencil(glyph, at, color),
                    (Some(color), Some(table)) => target.blend_stencil(glyph, at, color, table),
                }
            }
        }
    }
}
