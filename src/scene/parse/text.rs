//! The `font` and `text` lines.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Parser, is_linked};
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing, InkTables};
use crate::scene::line::Line;
use crate::text::{Align, Font, FontBuf, Pages, TextStyle};
use crate::{ClxBuf, DrawList, Rect, Size, SpriteList};

impl Parser<'_> {
    pub(super) fn font(&mut self, line: &mut Line) {
        self.fonts.define(line);
        let file = (line.option("file") && is_linked("file", line))
            .then(|| self.font_file(line))
            .flatten();
        let art = if file.is_some() { 0 } else { self.sprites.take(line) };
        let mut pages = Vec::new();
        while file.is_none() && line.group("page", 2) {
            let (number, art) = (line.number("page"), self.sprites.take(line));
            let art = self.scene.assets.sprites.get(usize::from(art));
            pages.extend(art.map(|art| (number, art.clone())));
        }
        let spacing = line.number_option("spacing").unwrap_or(file.is_none().into());
        let line_height = line.number_option("line-height");
        self.scene.assets.fonts.push(FontFiles { file, art, pages, spacing, line_height });
    }

    fn font_file(&mut self, line: &mut Line) -> Option<FontBuf> {
        let parse = |(name, bytes): (String, Vec<u8>)| {
            FontBuf::new(&bytes).map_err(|cause| alloc::format!("{name}: {cause}"))
        };
        self.file(line).and_then(parse).map_err(|cause| line.refuse(format_args!("{cause}"))).ok()
    }

    pub(super) fn text(&mut self, line: &mut Line) -> Command {
        const ALIGNS: [Align; 3] = [Align::Start, Align::Center, Align::End];
        let (at, text) = (line.point(), unescaped(&line.word("TEXT")));
        let size = line.group("box", 2).then(|| line.size());
        Command::other(Text {
            text: text.into(),
            area: Rect { at, size: size.unwrap_or(Size::new(0, 0)) },
            boxed: size.is_some(),
            font: self.fonts.take_option(line),
            ink: self.ink(line),
            color: line.number_option("color"),
            shadow: line.number_option("shadow"),
            across: ALIGNS[line.choice("align", "left center right")],
            down: ALIGNS[line.choice("valign", "top center bottom")],
        })
    }
}

#[derive(Debug)]
pub(in crate::scene) struct FontFiles {
    /// It stands in place of `art` and `pages`.
    file: Option<FontBuf>,
    art: u16,
    pages: Vec<(u16, Arc<ClxBuf>)>,
    spacing: i8,
    line_height: Option<u16>,
}

impl Pages for FontFiles {
    fn page(&self, number: u16) -> Option<SpriteList<'_>> {
        self.pages.iter().find(|page| page.0 == number)?.1.view().list(0)
    }
}

struct Text {
    text: Box<str>,
    area: Rect,
    boxed: bool,
    font: u16,
    ink: InkTables,
    color: Option<u8>,
    shadow: Option<u8>,
    across: Align,
    down: Align,
}

impl Drawing for Text {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let font = match assets.fonts.get(usize::from(self.font)) {
            None => Font::builtin(),
            Some(files) => {
                let font = match &files.file {
                    Some(file) => file.view(),
                    None => Font::new(assets.sprites.get(usize::from(files.art))?.view()),
                };
                let line_height = files.line_height.unwrap_or(font.line_height());
                font.with_pages(files).with_spacing(files.spacing).with_line_height(line_height)
            }
        };
        let style = TextStyle::new(font).ink(self.ink.of(assets));
        let style = self.color.map_or(style, |color| style.color(color));
        let style = self.shadow.map_or(style, |color| style.shadow(color));
        let style = style.align(self.across).align_vertically(self.down);
        match self.boxed {
            true => list.text_box(&self.text, self.area, &style),
            false => list.text(&self.text, self.area.at, &style),
        }
        Some(())
    }
}

/// A line of a scene cannot hold a line break, so `\n` stands for one.
fn unescaped(word: &str) -> String {
    let mut text = String::new();
    for character in word.chars() {
        let breaks = character == 'n' && text.ends_with('\\');
        if breaks {
            text.pop();
        }
        text.push(if breaks { '\n' } else { character });
    }
    text
}
