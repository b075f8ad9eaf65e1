//! Text that appears letter by letter, a page at a time.

use core::ops::Deref;

use super::TextStyle;
use super::wrap::Line;
use crate::draw::for_canvas_and_list;
use crate::{Point, Rect, Size};

/// A text that is laid out in pages, and shown a letter at a time. No letter moves once it shows.
///
/// A page ends when it is full, or at a blank line. `Text` is a `&str`, a `String` or a
/// [`TextBuf`](super::TextBuf).
#[derive(Clone, Copy, Debug)]
pub struct Typewriter<'a, Text = &'a str> {
    text: Text,
    style: TextStyle<'a>,
    size: Size,
    // These are offsets in `text`.
    page_start: usize,
    typed_end: usize,
    page_end: usize,
}

impl<'a, Text: Deref<Target = str>> Typewriter<'a, Text> {
    /// At the start of the first page, with nothing shown. A page has `size`, but at least one line.
    pub fn new(text: Text, style: TextStyle<'a>, size: Size) -> Self {
        let mut writer = Self { text, style, size, page_start: 0, typed_end: 0, page_end: 0 };
        writer.turn_page();
        writer
    }

    /// Shows the page's next letter, with any spaces before it, and returns it.
    pub fn type_letter(&mut self) -> Option<char> {
        let rest = self.text.get(self.typed_end..self.page_end)?;
        let is_letter = |letter: char| !letter.is_whitespace() && letter != '\u{AD}';
        let found = rest.char_indices().find(|&(_, letter)| is_letter(letter));
        self.typed_end += found.map_or(rest.len(), |(at, letter)| at + letter.len_utf8());
        found.map(|(_, letter)| letter)
    }

    /// Shows the whole page.
    pub fn finish_page(&mut self) {
        self.typed_end = self.page_end;
    }

    /// Whether the whole page shows.
    pub fn is_page_done(&self) -> bool {
        self.typed_end == self.page_end
    }

    /// Whether no page follows this one.
    pub fn is_last_page(&self) -> bool {
        self.text.get(self.page_end..).is_none_or(|rest| rest.trim_start().is_empty())
    }

    /// Goes to the start of the next page. On the last page, it stays and returns false.
    pub fn turn_page(&mut self) -> bool {
        if self.is_last_page() {
            return false;
        }
        let rest = self.text.get(self.page_end..).unwrap_or_default();
        let blank = rest.get(..rest.len() - rest.trim_start().len()).unwrap_or_default();
        // An indent stays, but not the spaces at which the last page broke.
        let skipped = match blank.bytes().rposition(|byte| byte == b'\n') {
            Some(last) => last + 1,
            None if self.page_end == 0 => 0,
            None => blank.len(),
        };
        self.page_start = self.page_end + skipped;
        let end = |(start, line): (usize, Line<'_>)| start + line.text.len();
        let page_end = self.lines().last().map_or(self.text.len(), end);
        let page = self.text.get(..page_end).unwrap_or_default();
        (self.typed_end, self.page_end) = (self.page_start, page.trim_end().len());
        true
    }

    /// The page's lines, each with its offset in the text.
    fn lines(&self) -> impl Iterator<Item = (usize, Line<'_>)> {
        let font = &self.style.font;
        let spare = self.size.height.saturating_sub(font.measure(" ").height);
        let count = 1 + usize::from(spare / font.line_height().max(1));
        let rest = self.text.get(self.page_start..).unwrap_or_default();
        let is_blank = |line: &Line<'_>| line.text.trim_start().is_empty();
        let lines = font.lines(rest, self.size.width).skip_while(is_blank);
        let offset = |line: &Line<'_>| line.text.as_ptr().addr() - self.text.as_ptr().addr();
        lines.take_while(move |it| !is_blank(it)).take(count).map(move |it| (offset(&it), it))
    }

    /// Calls `draw` with what shows of each line, and its top-left corner in the page.
    fn each_typed_line(&self, draw: &mut dyn FnMut(&str, Point)) {
        let TextStyle { font, across, down, .. } = &self.style;
        let height = match down {
            super::Align::Start => 0,
            _ => font.extent(self.lines().map(|(_, line)| line)).height,
        };
        let mut y = down.share(i32::from(self.size.height) - i32::from(height));
        for (start, line) in self.lines().take_while(|&(start, _)| start < self.typed_end) {
            let x = across.share(i32::from(self.size.width).saturating_sub(line.width));
            draw(line.text.get(..self.typed_end - start).unwrap_or(line.text), Point::new(x, y));
            y = y.saturating_add(font.line_height().into());
        }
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws what `writer` has typed of its page, whose top-left corner is `at`.
        pub fn typewriter(&mut self, writer: &Typewriter<'a, impl Deref<Target = str>>, at: Point) {
            let start = super::Align::Start;
            let style = writer.style.align(start).align_vertically(start);
            let mut page = self.clip(Rect { at, size: writer.size }.inset(-1));
            writer.each_typed_line(&mut |line, corner| page.text(line, at + corner, &style));
        }
    }
);
