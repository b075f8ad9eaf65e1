//! The words of one line of a scene.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Point, Rect, Size};

/// The words that no part of a command has taken yet.
///
/// A word that is missing or malformed reads as empty or 0, and the line keeps the first such fault
/// for [`Line::finish`]. Checking once takes far less code than checking after each word.
pub(super) struct Line {
    /// Last first, so that taking the next one moves no others.
    words: Vec<String>,
    fault: Option<String>,
}

impl Line {
    pub(super) fn split(text: &[u8]) -> Result<Self, String> {
        let mut parts = shlex::bytes::split(text).ok_or("a quote is not closed")?;
        let mut words = Vec::with_capacity(parts.len());
        while let Some(part) = parts.pop() {
            words.push(String::from_utf8(part).map_err(|_| "this is not UTF-8 text")?);
        }
        Ok(Self { words, fault: None })
    }

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    #[inline(never)]
    pub(super) fn refuse(&mut self, cause: core::fmt::Arguments<'_>) {
        if self.fault.is_none() {
            self.fault = Some(format!("{cause}"));
        }
    }

    /// Takes the next word. `what` is its name in the manual.
    #[inline(never)]
    pub(super) fn word(&mut self, what: &str) -> String {
        if self.is_empty() {
            self.refuse(format_args!("{what} is missing"));
        }
        self.words.pop().unwrap_or_default()
    }

    pub(super) fn number<N: Number>(&mut self, what: &str) -> N {
        N::narrow(self.next_in_range(what, N::RANGE))
    }

    /// Reads a piece of a word that has been taken.
    pub(super) fn parse<N: Number>(&mut self, text: &str, what: &str) -> N {
        N::narrow(self.in_range(text, what, N::RANGE))
    }

    #[inline(never)]
    pub(super) fn point(&mut self) -> Point {
        Point::new(self.number("X"), self.number("Y"))
    }

    #[inline(never)]
    pub(super) fn size(&mut self) -> Size {
        Size::new(self.number("W"), self.number("H"))
    }

    #[inline(never)]
    pub(super) fn rect(&mut self) -> Rect {
        Rect { at: self.point(), size: self.size() }
    }

    /// Takes the word `name`, wherever it stands.
    #[inline(never)]
    pub(super) fn flag(&mut self, name: &str) -> bool {
        let found = self.words.iter().rposition(|word| word.eq_ignore_ascii_case(name));
        found.map(|index| self.words.remove(index)).is_some()
    }

    /// Finds the word `name=VALUE`, wherever it stands, and makes VALUE the next word.
    #[inline(never)]
    pub(super) fn option(&mut self, name: &str) -> bool {
        let is_option = |word: &String| {
            word.as_bytes().get(name.len()) == Some(&b'=')
                && word.get(..name.len()).is_some_and(|key| key.eq_ignore_ascii_case(name))
        };
        let Some(index) = self.words.iter().rposition(is_option) else { return false };
        let value = self.words.remove(index).split_off(name.len() + 1);
        self.words.push(value);
        true
    }

    #[inline(never)]
    pub(super) fn number_option<N: Number>(&mut self, name: &str) -> Option<N> {
        self.option(name).then(|| self.number(name))
    }

    /// As [`Line::option`], for a value of `count` parts with commas between, each of which becomes
    /// a word.
    #[inline(never)]
    pub(super) fn group(&mut self, name: &str, count: usize) -> bool {
        if !self.option(name) {
            return false;
        }
        let (value, start) = (self.word(name), self.words.len());
        parts(&value, b',').for_each(|part| self.words.push(part.into()));
        self.words[start..].reverse();
        if self.words.len() - start != count {
            self.refuse(format_args!("{name} takes {count} values with commas between"));
        }
        true
    }

    /// Takes the word `name=VALUE`, and gives the place of VALUE among `choices`, or else 0.
    #[inline(never)]
    pub(super) fn choice(&mut self, name: &str, choices: &str) -> usize {
        if !self.option(name) {
            return 0;
        }
        let value = self.word(name);
        parts(choices, b' ').position(|choice| choice.eq_ignore_ascii_case(&value)).unwrap_or_else(
            || {
                self.refuse(format_args!("{name} must be one of `{choices}`, not `{value}`"));
                0
            },
        )
    }

    /// The first fault: a bad word, then the command's own `outcome`, then a word that nothing took,
    /// because a misspelt option would otherwise be ignored.
    pub(super) fn finish(self, outcome: Result<(), String>) -> Result<(), String> {
        self.fault.map_or(outcome, Err)?;
        self.words.last().map_or(Ok(()), |word| Err(format!("`{word}` is not expected here")))
    }

    #[inline(never)]
    fn next_in_range(&mut self, what: &str, range: &(i32, i32)) -> i32 {
        let word = self.word(what);
        self.in_range(&word, what, range)
    }

    #[inline(never)]
    fn in_range(&mut self, text: &str, what: &str, &(least, most): &(i32, i32)) -> i32 {
        text.parse().ok().filter(|number| (least..=most).contains(number)).unwrap_or_else(|| {
            self.refuse(format_args!(
                "{what} must be a whole number from {least} to {most}, not `{text}`"
            ));
            0
        })
    }
}

/// The pieces of `text` between each ASCII `separator`.
pub(super) fn parts(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let parts = text.as_bytes().split(move |&byte| byte == separator);
    parts.map(|part| str::from_utf8(part).unwrap_or_default())
}

pub(super) trait Number {
    const RANGE: &(i32, i32);

    fn narrow(in_range: i32) -> Self;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            const RANGE: &(i32, i32) = &(Self::MIN as i32, Self::MAX as i32);

            fn narrow(in_range: i32) -> Self {
                in_range as Self
            }
        }
    )*};
}

numbers!(u8, i8, u16, i32);
