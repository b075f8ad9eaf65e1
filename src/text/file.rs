//! The `.font` file: a header, a record for each glyph, kerning pairs, and a CLX list.

use core::fmt;

use super::Font;
use super::header::{SIGNATURE, VERSION};
use crate::{Clx, ClxError, Point};

const HEADER_BYTES: usize = 20;

/// Why bytes are not a font.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontError {
    /// It does not start as a `.font` file does.
    Signature,
    /// It is of a version that this library does not read.
    Version(u16),
    /// Its tables are cut short, out of order, or do not match its glyphs.
    Tables,
    /// Its glyphs are damaged.
    Glyphs(ClxError),
}

/// A glyph's code point (4 bytes), left, top, advance, number of pairs, and first pair (4 bytes).
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(&'a [u8; 16]);

/// The number of the glyph that follows, and what to add to the pen before it.
pub(super) type Pair = [u8; 4];

/// Empty for a font that is only CLX pages.
#[derive(Clone, Copy)]
pub(super) struct Metrics<'a> {
    /// In the order of their code points. Record N is for frame N.
    records: &'a [[u8; 16]],
    /// Each glyph's are together, in the order of their second glyphs.
    pairs: &'a [Pair],
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u16::from_le_bytes(bytes))
}

fn long(bytes: &[u8], at: usize) -> u32 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

impl Record<'_> {
    fn code(self) -> u32 {
        long(self.0, 0)
    }

    /// From the pen, at the top of the line, to the glyph's top left.
    pub(super) fn bearing(self) -> Point {
        Point::new((word(self.0, 4) as i16).into(), (word(self.0, 6) as i16).into())
    }

    pub(super) fn advance(self) -> u16 {
        word(self.0, 8)
    }
}

impl<'a> Metrics<'a> {
    pub(super) const NONE: Self = Self { records: &[], pairs: &[] };

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The glyph's number and record.
    pub(super) fn find(&self, character: char) -> Option<(u16, Record<'a>)> {
        let (code, records) = (u32::from(character), self.records);
        // Most fonts start with all of ASCII.
        let guess = code.wrapping_sub(' '.into()) as usize;
        let index = match records.get(guess) {
            Some(record) if Record(record).code() == code => guess,
            _ => records.binary_search_by_key(&code, |record| Record(record).code()).ok()?,
        };
        Some((index as u16, Record(records.get(index)?)))
    }

    pub(super) fn pairs(&self, first: Record<'_>) -> Option<&'a [Pair]> {
        self.pairs.get(long(first.0, 12) as usize..)?.get(..word(first.0, 10).into())
    }
}

pub(super) fn kerning(pairs: &[Pair], second: u16) -> i16 {
    let index = pairs.binary_search_by_key(&second, |pair| word(pair, 0));
    index.ok().and_then(|index| pairs.get(index)).map_or(0, |pair| word(pair, 2) as i16)
}

/// The tables, and the bytes after them.
pub(super) fn split(bytes: &[u8]) -> Option<(Metrics<'_>, &[u8])> {
    let length = |at, each| (long(bytes, at) as usize).checked_mul(each);
    let (records, rest) = bytes.get(HEADER_BYTES..)?.split_at_checked(length(12, 16)?)?;
    let (pairs, rest) = rest.split_at_checked(length(16, 4)?)?;
    Some((Metrics { records: records.as_chunks().0, pairs: pairs.as_chunks().0 }, rest))
}

impl<'a> Font<'a> {
    /// Checks a `.font` file that `pocketblit convert` wrote, and uses it in place.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, FontError> {
        if bytes.first_chunk() != Some(&SIGNATURE) {
            return Err(FontError::Signature);
        }
        match word(bytes, 4) {
            VERSION => {}
            other => return Err(FontError::Version(other)),
        }
        let (metrics, glyphs) = split(bytes).ok_or(FontError::Tables)?;
        let glyphs = Clx::new(glyphs).map_err(FontError::Glyphs)?;
        let mut records = metrics.records.iter().map(Record);
        let is_sound = !metrics.is_empty()
            && glyphs.list(0).is_some_and(|list| usize::from(list.len()) == records.len())
            && records.clone().is_sorted_by(|a, b| a.code() < b.code())
            && records.all(|record| metrics.pairs(record).is_some());
        is_sound.then(|| Self::of_parts(bytes, metrics, glyphs)).ok_or(FontError::Tables)
    }

    pub(super) fn of_parts(header: &[u8], metrics: Metrics<'a>, glyphs: Clx<'a>) -> Self {
        let mut font = Self::with_height(glyphs, word(header, 8)).with_line_height(word(header, 6));
        (font.metrics, font.baseline) = (metrics, word(header, 10));
        if !metrics.is_empty() {
            font.place_by_metrics =
                Some(|font, character, pen| font.place_by_metrics(character, pen));
        }
        font.with_spacing(0)
    }
}

impl fmt::Display for FontError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Signature => f.write_str("not a .font file; `pocketblit convert` makes one"),
            Self::Version(found) => {
                write!(f, "the font has version {found}, and we read {VERSION}")
            }
            Self::Tables => f.write_str("the font's tables are damaged or cut short"),
            Self::Glyphs(error) => write!(f, "the font's glyphs: {error}"),
        }
    }
}

impl core::error::Error for FontError {}
