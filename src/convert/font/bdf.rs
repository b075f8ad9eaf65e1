//! Adobe's Glyph Bitmap Distribution Format.

use std::collections::HashMap;
use std::string::String;
use std::vec::Vec;

use encoding_rs::UTF_8;

use super::charset::Charset;
use super::{Face, Glyph, WHITE, lines, spend};
use crate::Point;
use crate::convert::picture::checked_size;
use crate::format::error::refuse;
use crate::format::{FormatError, Image};

/// The lines of the header or of a glyph, by their first words in upper case.
#[derive(Default)]
struct Settings<'a>(HashMap<String, (usize, &'a str)>);

impl Settings<'_> {
    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>, FormatError> {
        let Some(&(line, text)) = self.0.get(key) else { return Ok(None) };
        let number = |word: &str| word.parse().ok().filter(|n: &i32| n.unsigned_abs() < 1 << 24);
        let numbers: Option<Vec<_>> = text.split_whitespace().take(N).map(number).collect();
        match numbers.and_then(|numbers| numbers.try_into().ok()) {
            None => refuse!("line {line}: {key} needs {N} whole numbers, not `{text:.40}`"),
            numbers => Ok(numbers),
        }
    }

    fn text(&self, key: &str) -> &str {
        self.0.get(key).map_or("", |(_, text)| text.trim_matches('"'))
    }
}

/// Reads lines up to the first that starts with one of `ends`, and gives that word too.
fn settings<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    ends: &[&str],
) -> Result<(Settings<'a>, String), FormatError> {
    let mut settings = Settings::default();
    for (number, line) in lines {
        let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let key = key.to_ascii_uppercase();
        if ends.contains(&&*key) {
            return Ok((settings, key));
        }
        settings.0.insert(key, (number, value.trim()));
    }
    refuse!("the BDF file is cut short: it has no more {}", ends.join(" or "))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Face, FormatError> {
    const NEXT: [&str; 2] = ["STARTCHAR", "ENDFONT"];
    let text = UTF_8.decode(bytes).0;
    let starts = |line: &str| line.get(..9).is_some_and(|it| it.eq_ignore_ascii_case("STARTFONT"));
    let mut lines = lines(&text).skip_while(|(_, line)| !starts(line)).peekable();
    if lines.peek().is_none() {
        refuse!("this is not a BDF font: it has no STARTFONT");
    }
    let (header, mut next) = settings(&mut lines, &NEXT)?;
    let bounds = header.numbers("FONTBOUNDINGBOX")?;
    let [_, height, _, bottom] = bounds.unwrap_or_default();
    let [ascent] = header.numbers("FONT_ASCENT")?.unwrap_or([height + bottom]);
    let [descent] = header.numbers("FONT_DESCENT")?.unwrap_or([-bottom]);
    let [size] = header.numbers("PIXEL_SIZE")?.unwrap_or([height]);
    let size = size.try_into().unwrap_or(0);
    let mut face = Face { size, line_height: ascent + descent, ascent, descent, ..Face::default() };
    let (registry, encoding) = charset_name(&header);
    let charset = Charset::of_x11(registry, encoding);
    // Grey fonts give their bits for each pixel as a fourth number.
    let depth = header.text("SIZE").split_whitespace().nth(3).unwrap_or("1");
    let Ok(depth @ (1 | 2 | 4 | 8)) = depth.parse() else {
        refuse!("a BDF font has 1, 2, 4 or 8 bits for each pixel, not {depth:.40}");
    };

    let mut total = 0;
    while next == "STARTCHAR" {
        let start = lines.peek().map_or(0, |(number, _)| number - 1);
        let (own, end) = settings(&mut lines, &["BITMAP", "ENDCHAR"])?;
        let (Some([code]), Some([width, height, left, bottom])) =
            (own.numbers("ENCODING")?, own.numbers("BBX")?.or(bounds))
        else {
            refuse!("line {start}: a glyph needs an ENCODING and a BBX");
        };
        let size = checked_size(width.max(0) as u64, height.max(0) as u64)?;
        spend(&mut total, size.area())?;
        let mut image = Image::new(size);
        if end == "BITMAP" {
            read_rows(&mut lines, &mut image, depth)?;
        }
        let [advance] = own.numbers("DWIDTH")?.or(header.numbers("DWIDTH")?).unwrap_or([width]);
        let glyph = Glyph { image, bearing: Point::new(left, ascent - bottom - height), advance };
        if charset.is_unsure_of(code) {
            refuse!(
                "line {start}: we do not know what {code} is in the character set {registry}-{encoding}; \
                 save the font in Unicode, as ISO10646-1"
            );
        }
        match charset.character(code) {
            Some(character) => _ = face.glyphs.insert(character, glyph),
            None => face.unreachable += 1,
        }
        next = settings(&mut lines, &NEXT)?.1;
    }
    Ok(face)
}

fn read_rows<'a>(
    lines: &mut impl Iterator<Item = (usize, &'a str)>,
    image: &mut Image<crate::Rgb>,
    depth: usize,
) -> Result<(), FormatError> {
    let size = image.size();
    let rows = lines.filter(|(_, line)| !line.starts_with("COMMENT"));
    for (y, (number, line)) in (0..).zip(rows) {
        if line.eq_ignore_ascii_case("ENDCHAR") {
            if y < size.height.into() && size.width > 0 {
                refuse!("line {number}: the glyph has {y} of its {} rows", size.height);
            }
            return Ok(());
        }
        let Some(digits) = line.chars().map(|c| c.to_digit(16)).collect::<Option<Vec<_>>>() else {
            refuse!("line {number}: a row of a glyph is hexadecimal, not `{line:.40}`");
        };
        // A pixel's first bit says whether it is at least half covered.
        let first_bits = (0..4 * digits.len()).step_by(depth).take(size.width.into());
        for (x, bit) in (0..).zip(first_bits) {
            image.set(Point::new(x, y), (digits[bit / 4] << (bit % 4) & 8 != 0).then_some(WHITE));
        }
    }
    refuse!("the BDF file is cut short within a glyph")
}

/// From the properties, or else from the end of the font's X11 name, which has 14 fields.
fn charset_name<'a>(header: &'a Settings<'_>) -> (&'a str, &'a str) {
    let fields: Vec<_> = header.text("FONT").split('-').collect();
    match (header.text("CHARSET_REGISTRY"), fields.get(13..)) {
        ("", Some(&[registry, encoding])) => (registry, encoding),
        (registry, _) => (registry, header.text("CHARSET_ENCODING")),
    }
}
