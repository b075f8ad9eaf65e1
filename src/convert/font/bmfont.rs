//! The description of an AngelCode BMFont: as text, XML or binary.
//!
//! Many programs write it, and each adds settings or leaves some out, so only those we need count.

use std::borrow::ToOwned;
use std::collections::BTreeMap;
use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use encoding_rs::UTF_8;

use super::charset::Charset;
use super::{Face, lines};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Point, Rect};

/// The ID of the glyph that stands in for missing characters.
const FALLBACK_ID: i32 = -1;
/// What `alphaChnl` and its like say that a channel holds.
const GLYPH: i32 = 0;
const GLYPH_AND_OUTLINE: i32 = 2;

#[derive(Default)]
pub(super) struct Description {
    /// With no glyphs yet.
    pub face: Face,
    /// Whether each glyph lies in one channel of its page.
    pub is_packed: bool,
    /// Whether it says that red, green and blue hold how much of a pixel is covered.
    pub has_levels: bool,
    /// Whether the lower half of a channel's levels is the outline, and the upper half the glyph.
    pub has_encoded_outline: bool,
    /// The width and height that it expects of a page.
    pub page_size: [i32; 2],
    pub pages: BTreeMap<i32, String>,
    pub places: BTreeMap<char, Place>,
}

pub(super) struct Place {
    pub page: i32,
    pub area: Rect,
    /// 1 is blue, 2 green, 4 red and 8 alpha.
    pub channels: i32,
    pub bearing: Point,
    pub advance: i32,
}

/// A line, an element or a record. Its names are in lower case.
struct Entry {
    place: String,
    tag: String,
    settings: Vec<(String, String)>,
}

impl Entry {
    fn new<'a>(
        place: String,
        tag: &str,
        settings: impl IntoIterator<Item = (&'a str, String)>,
    ) -> Self {
        let settings = settings.into_iter().map(|(key, value)| (key.to_lowercase(), value));
        Self { place, tag: tag.to_lowercase(), settings: settings.collect() }
    }

    fn get(&self, key: &str) -> Option<&String> {
        self.settings.iter().rfind(|(name, _)| name == key).map(|(_, value)| value)
    }

    fn number(&self, key: &str) -> Result<i32, FormatError> {
        let Some(text) = self.get(key) else {
            refuse!("{}: `{}` needs `{key}`", self.place, self.tag);
        };
        match text.trim().parse::<f64>() {
            Ok(number) if number.abs() < f64::from(1 << 24) => Ok(number.round() as i32),
            _ => refuse!("{}: `{key}` must be a number, not `{text:.40}`", self.place),
        }
    }

    fn number_or(&self, key: &str, usual: i32) -> Result<i32, FormatError> {
        if self.get(key).is_some() { self.number(key) } else { Ok(usual) }
    }

    fn side(&self, key: &str) -> Result<u16, FormatError> {
        let fault = |_| FormatError::new(format_args!("{}: `{key}` is out of range", self.place));
        self.number(key)?.try_into().map_err(fault)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<Description, FormatError> {
    let entries = match (bytes.strip_prefix(b"BMF"), UTF_8.decode(bytes).0.trim_start()) {
        (Some(rest), _) => binary(rest)?,
        (None, text) if text.starts_with('<') => xml(text)?,
        (None, _) => lines(&UTF_8.decode(bytes).0).map(line).collect(),
    };
    let tagged = |tag: &'static str| entries.iter().filter(move |entry| entry.tag == tag);
    let Some(common) = tagged("common").next() else {
        refuse!("this is not an AngelCode BMFont: it has no `common`");
    };
    if tagged("distancefield").next().is_some() {
        refuse!("its pages are distance fields; export it as a plain bitmap font");
    }
    let mut font = Description { is_packed: common.number_or("packed", 0)? != 0, ..<_>::default() };
    let [alpha, red] = [common.number_or("alphachnl", -1)?, common.number_or("redchnl", -1)?];
    font.has_levels = (GLYPH..=GLYPH_AND_OUTLINE).contains(&red);
    font.page_size = [common.number_or("scalew", 0)?, common.number_or("scaleh", 0)?];
    let face = &mut font.face;
    face.line_height = common.number("lineheight")?;
    face.ascent = common.number_or("base", face.line_height)?;
    face.descent = face.line_height - face.ascent;
    let mut charset = Charset::Unicode;
    if let Some(info) = tagged("info").next() {
        face.size = info.number_or("size", 0)?.abs().try_into().unwrap_or(0);
        let name = info.get("charset").filter(|_| info.number_or("unicode", 0) == Ok(0));
        // A code page has only 256 codes, so a font that has more is in Unicode, whatever it says.
        let is_narrow = tagged("char").all(|glyph| glyph.number("id").is_ok_and(|id| id < 256));
        charset = name.filter(|_| is_narrow).map_or(charset, |name| Charset::of_windows(name));
        font.has_encoded_outline = alpha == GLYPH_AND_OUTLINE && info.number_or("outline", 0)? > 0;
    }
    for page in tagged("page") {
        let file = page.get("file").cloned().unwrap_or_default();
        font.pages.insert(page.number_or("id", 0)?, file);
    }
    for glyph in tagged("char") {
        let (width, height) = (glyph.side("width")?, glyph.side("height")?);
        let place = Place {
            page: glyph.number_or("page", 0)?,
            area: Rect::new(glyph.number("x")?, glyph.number("y")?, width, height),
            channels: glyph.number_or("chnl", 15)?,
            bearing: Point::new(glyph.number_or("xoffset", 0)?, glyph.number_or("yoffset", 0)?),
            advance: glyph.number("xadvance")?,
        };
        let id = glyph.number("id")?;
        match charset.character(id) {
            _ if charset.is_unsure_of(id) => refuse!(
                "{}: its `charset` does not say what {id} is; export the font in Unicode",
                glyph.place
            ),
            Some(character) => _ = font.places.insert(character, place),
            None if id == FALLBACK_ID => _ = font.places.entry('?').or_insert(place),
            None => face.unreachable += 1,
        }
    }
    for pair in tagged("kerning") {
        let [first, second] = [pair.number("first")?, pair.number("second")?];
        let both = charset.character(first).zip(charset.character(second));
        face.kerning.extend(both.zip(Some(pair.number("amount")?)));
    }
    // Some programs count one too many.
    if let Some(count) = tagged("chars").next().map(|it| it.number_or("count", 0)).transpose()?
        && count > tagged("char").count() as i32 + 1
    {
        let found = tagged("char").count();
        refuse!(
            "it is cut short, or its `chars count` is wrong: that says {count} glyphs, and it has {found}"
        );
    }
    Ok(font)
}

/// `TAG KEY=VALUE KEY="VALUE"`. A value may hold a quote, as in `letter="""`.
fn line((number, line): (usize, &str)) -> Entry {
    let (tag, mut rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let settings = core::iter::from_fn(|| {
        let (key, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let value;
        (value, rest) = match after.strip_prefix('"') {
            Some(quoted) => {
                let is_last =
                    |at: usize| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
                let end = quoted.match_indices('"').map(|(at, _)| at).find(|&at| is_last(at));
                end.map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]))
            }
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        Some((key.split_whitespace().next_back().unwrap_or_default(), value.to_owned()))
    });
    Entry::new(format!("line {number}"), tag, settings)
}

fn xml(text: &str) -> Result<Vec<Entry>, FormatError> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..<_>::default() };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|error| FormatError::new(format_args!("the XML is malformed: {error}")))?;
    let entry = |node: roxmltree::Node<'_, '_>| {
        let settings = node.attributes().map(|it| (it.name(), it.value().to_owned()));
        Entry::new(format!("byte {}", node.range().start), node.tag_name().name(), settings)
    };
    Ok(document.descendants().filter(roxmltree::Node::is_element).map(entry).collect())
}

/// Names, and sizes in bytes, which are negative for signed numbers.
type Fields = &'static [(&'static str, i8)];

const INFO: Fields = &[("size", -2), ("flags", 1), ("charset", 1)];
const OUTLINE_OFFSET: usize = 13;
#[rustfmt::skip]
const COMMON: Fields = &[
    ("lineheight", 2), ("base", 2), ("scalew", 2), ("scaleh", 2), ("pages", 2), ("packed", 1),
    ("alphachnl", 1), ("redchnl", 1), ("greenchnl", 1), ("bluechnl", 1),
];
#[rustfmt::skip]
const CHAR: Fields = &[
    ("id", -4), ("x", 2), ("y", 2), ("width", 2), ("height", 2),
    ("xoffset", -2), ("yoffset", -2), ("xadvance", -2), ("page", 1), ("chnl", 1),
];
const KERNING: Fields = &[("first", -4), ("second", -4), ("amount", -2)];

fn binary(bytes: &[u8]) -> Result<Vec<Entry>, FormatError> {
    let Some((3, mut rest)) = bytes.split_first().map(|(&version, rest)| (version, rest)) else {
        refuse!("only version 3 of binary BMFont is read");
    };
    let mut entries = Vec::new();
    while !rest.is_empty() {
        let head = rest.split_first_chunk().and_then(|(&[kind, a, b, c, d], rest)| {
            Some((kind, rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?))
        });
        let Some((kind, (block, after))) = head else { refuse!("the BMFont file is cut short") };
        rest = after;
        match kind {
            1 => entries.extend(records("info", INFO, block).next().map(|mut info| {
                // The specification counts bits from the top, and some programs do not.
                let is_unicode = info.number("flags").is_ok_and(|flags| flags & 0x42 != 0);
                info.settings.push(("unicode".into(), u8::from(is_unicode).to_string()));
                info.settings
                    .extend(block.get(OUTLINE_OFFSET).map(|it| ("outline".into(), it.to_string())));
                info
            })),
            2 => entries.extend(records("common", COMMON, block)),
            3 => entries.extend(block.split(|&byte| byte == 0).enumerate().map(|(id, name)| {
                let file = String::from_utf8_lossy(name).into();
                Entry::new(format!("page {id}"), "page", [("id", id.to_string()), ("file", file)])
            })),
            4 => entries.extend(records("char", CHAR, block)),
            5 => entries.extend(records("kerning", KERNING, block)),
            _ => {}
        }
    }
    Ok(entries)
}

fn records(tag: &'static str, fields: Fields, block: &[u8]) -> impl Iterator<Item = Entry> {
    let length = fields.iter().map(|&(_, size)| usize::from(size.unsigned_abs())).sum();
    block.chunks_exact(length).enumerate().map(move |(number, mut record)| {
        let field = |&(name, size): &(&'static str, i8)| {
            let bytes = record.split_off(..size.unsigned_abs().into()).unwrap_or_default();
            let sign = -i64::from(size < 0 && bytes.last() >= Some(&128));
            (name, bytes.iter().rev().fold(sign, |n, &byte| n << 8 | i64::from(byte)).to_string())
        };
        Entry::new(format!("{tag} {number}"), tag, fields.iter().map(field))
    })
}
