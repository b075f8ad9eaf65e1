//! Breaks text into lines.

use super::Font;
use super::font::Pen;

const SOFT_HYPHEN: char = '\u{AD}';

#[derive(Clone, Copy)]
pub(super) struct Line<'t> {
    pub text: &'t str,
    pub width: i32,
}

/// A width to wrap to, or none. As a type, so that a program that never wraps links none of it.
pub(crate) trait Wrap: Copy {
    fn width(self) -> Option<u16>;
}

#[derive(Clone, Copy)]
pub(crate) struct Unwrapped;

impl Wrap for Unwrapped {
    fn width(self) -> Option<u16> {
        None
    }
}

impl Wrap for u16 {
    fn width(self) -> Option<u16> {
        Some(self)
    }
}

impl<'a> Font<'a> {
    /// The lines of `text`, as `str::lines` counts them, each cut as `wrap` says.
    pub(super) fn lines<'t>(
        &self,
        mut text: &'t str,
        wrap: impl Wrap,
    ) -> impl Iterator<Item = Line<'t>> {
        core::iter::from_fn(move || {
            (!text.is_empty()).then(|| match wrap.width() {
                Some(limit) => self.take_line(&mut text, limit.into()),
                None => self.take_whole_line(&mut text),
            })
        })
    }

    #[inline(never)]
    fn take_whole_line<'t>(&self, text: &mut &'t str) -> Line<'t> {
        let (whole, mut characters, mut pen) = (*text, text.chars(), Pen::at(0));
        let mut end = whole.len();
        while let Some(character) = characters.next() {
            if character == '\n' {
                end -= characters.as_str().len() + 1;
                end -= usize::from(whole.as_bytes().get(end.wrapping_sub(1)) == Some(&b'\r'));
                break;
            }
            self.place(character, &mut pen);
        }
        *text = characters.as_str();
        let line = whole.get(..end).unwrap_or_default();
        let end = if hyphen_after(line).is_empty() { pen.x } else { self.after_hyphen(pen) };
        Line { text: line, width: self.width_to(end) }
    }

    /// Where a hyphen would leave the pen.
    #[inline(never)]
    fn after_hyphen(&self, mut pen: Pen<'a>) -> i32 {
        self.place('-', &mut pen);
        pen.x
    }

    /// The width of a line that left the pen at `pen`.
    fn width_to(&self, pen: i32) -> i32 {
        if pen == 0 { 0 } else { pen.saturating_sub(self.spacing.into()) }
    }

    /// Takes at least one character off `text`, so that wrapping ends at any `limit`.
    fn take_line<'t>(&self, text: &mut &'t str, limit: i32) -> Line<'t> {
        let whole = *text;
        let line_to = |(end, pen): (usize, i32)| Line {
            text: whole.get(..end).unwrap_or_default(),
            width: self.width_to(pen),
        };
        // Spaces at the end of a paragraph count, as long as they fit.
        let last_line = |end, after_ink| match line_to(end) {
            line if line.width <= limit && hyphen_after(line.text).is_empty() => line,
            _ => line_to(after_ink),
        };
        // Each of these places is a byte offset, and the pen's position there.
        let mut after_ink = (0, 0);
        let mut last_break = None;
        let (mut pen, mut previous) = (Pen::at(0), ' ');
        for (offset, character) in whole.char_indices() {
            if character == '\n' {
                *text = whole.get(offset + 1..).unwrap_or_default();
                return last_line((offset - usize::from(previous == '\r'), pen.x), after_ink);
            }
            if character == SOFT_HYPHEN {
                let (next, end) = (offset + SOFT_HYPHEN.len_utf8(), self.after_hyphen(pen));
                if after_ink.0 == offset && pen.x > 0 && self.width_to(end) <= limit {
                    last_break = Some(((next, end), next));
                }
                continue;
            }
            let before = pen.x;
            self.place(character, &mut pen);
            if !is_space(character) {
                if after_ink.1 > 0 && may_break_between(previous, character) {
                    last_break = Some((after_ink, offset));
                }
                let overflows = pen.x > before && pen.x.saturating_sub(self.spacing.into()) > limit;
                // An indent that leaves no room for a glyph becomes an empty line.
                if overflows && before > 0 {
                    let (end, next) = last_break.unwrap_or((after_ink, offset));
                    *text = whole.get(next..).unwrap_or_default();
                    return line_to(end);
                }
                after_ink = (offset + character.len_utf8(), pen.x);
            }
            previous = character;
        }
        *text = "";
        last_line((whole.len(), pen.x), after_ink)
    }
}

/// What is drawn after `line`. A soft hyphen shows only at the end of one.
#[inline(always)]
pub(super) fn hyphen_after(line: &str) -> &'static str {
    if matches!(line.as_bytes(), [.., 0xC2, 0xAD]) { "-" } else { "" }
}

/// Not the spaces that forbid a break, such as U+2007.
#[inline(always)]
fn is_space(character: char) -> bool {
    match character {
        ..='\u{1FFF}' => matches!(character, ' ' | '\t' | '\r'),
        '\u{2007}' => false,
        _ => matches!(character, '\u{2000}'..='\u{200B}' | '\u{2028}' | '\u{2029}' | '\u{3000}'),
    }
}

fn may_break_between(before: char, after: char) -> bool {
    let is_hyphen = |c| matches!(c, '-' | '\u{2010}' | '\u{2013}' | '\u{2014}');
    let is_wide = |c| matches!(c, '\u{2E80}'..='\u{9FFF}' | '\u{FF00}'..='\u{FF60}');
    let opens = matches!(before, '「' | '『' | '（' | '《' | '【');
    let closes = matches!(after, '、' | '。' | '，' | '！' | '？' | '：' | '；' | 'ー')
        || matches!(after, '」' | '』' | '）' | '》' | '】' | ',' | '.' | '!' | '?');
    is_space(before)
        || (is_hyphen(before) && !after.is_ascii_digit() && !is_hyphen(after))
        || ((is_wide(before) || is_wide(after)) && !opens && !closes)
}
