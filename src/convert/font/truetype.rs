//! TrueType and OpenType.

use std::collections::BTreeSet;
use std::format;
use std::vec::Vec;

use ttf_parser::{GlyphId, PlatformId};

use super::outline::Outline;
use super::{Face, Glyph, kerning, style};
use crate::Point;
use crate::format::FormatError;
use crate::format::error::refuse;

const USUAL_SIZE: u16 = 12;
const MAX_SIZE: u16 = 1024;
/// What word processors put into Western text, beyond Latin-1.
const PUNCTUATION: &str = "ŒœŠšŸŽž–—‘’‚“”„•…‹›€™";

pub(super) fn parse(
    bytes: &[u8],
    size: Option<u16>,
    style: Option<&str>,
    characters: Option<&BTreeSet<char>>,
) -> Result<Face, FormatError> {
    if bytes.starts_with(b"wOF") {
        refuse!("this is a web font; convert the .ttf or .otf that it was made from");
    }
    let font = style::open(bytes, style)?;
    let ends = font
        .raw_face()
        .table_records
        .into_iter()
        .map(|it| u64::from(it.offset) + u64::from(it.length));
    if ends.max() > Some(bytes.len() as u64) {
        refuse!("the font is cut short");
    }
    let own_size = own_size(&font);
    let size = size.or(own_size).unwrap_or(USUAL_SIZE);
    if !(1..=MAX_SIZE).contains(&size) {
        refuse!("a font's size is from 1 to {MAX_SIZE} pixels, not {size}");
    }
    let em = f32::from(font.units_per_em());
    let pixels = |units: i32| units as f32 * f32::from(size) / em;
    // A pixel font's measures may miss a whole pixel by the rounding of its units.
    let outwards = |units: i32| (pixels(units) - 0.05).ceil() as i32;
    let (above, below) = (i32::from(font.ascender()), -i32::from(font.descender()));
    let mut face = Face {
        size,
        line_height: pixels(above + below + i32::from(font.line_gap())).round() as i32,
        ascent: outwards(above),
        descent: outwards(below),
        ..Face::default()
    };
    if let Some(own) = own_size.filter(|&own| !size.is_multiple_of(own)) {
        face.warnings.push(format!("it is a pixel font of size {own}, and is uneven at {size}"));
    }

    let usual = || (' '..='~').chain('\u{A0}'..='ÿ').chain(PUNCTUATION.chars()).collect();
    let characters: Vec<_> = characters.map_or_else(usual, |it| it.iter().copied().collect());
    let ids: Vec<_> =
        characters.into_iter().filter_map(|c| Some((c, glyph_id(&font, c)?))).collect();
    let mut total = 0;
    for &(character, id) in &ids {
        let outline = Outline::of(&font, id, pixels(1));
        if outline.points().next().is_none() && !character.is_whitespace() {
            check_blank(&font, character, id)?;
        }
        let (image, corner) = outline.draw(&mut total)?;
        let advance = pixels(font.glyph_hor_advance(id).unwrap_or(0).into()).round() as i32;
        let bearing = corner + Point::new(0, face.ascent);
        face.glyphs.insert(character, Glyph { image, bearing, advance });
    }
    face.kerning = kerning::pairs(&font, &ids, |units| pixels(units).round() as i32);
    Ok(face)
}

/// Refuses a glyph that has no outline, unless the font means it to be blank.
fn check_blank(
    font: &ttf_parser::Face<'_>,
    character: char,
    id: GlyphId,
) -> Result<(), FormatError> {
    let (tables, code) = (font.tables(), u32::from(character));
    let bitmap =
        font.glyph_raster_image(id, u16::MAX).filter(|it| it.data.iter().any(|&byte| byte != 0));
    if bitmap.is_some() || font.is_color_glyph(id) || font.glyph_svg_image(id).is_some() {
        refuse!(
            "its glyph of U+{code:04X} is a picture, and only outlines are read; \
             leave it out with --chars, or export the font as BDF or BMFont"
        );
    }
    let stated = tables.glyf.and_then(|table| table.bbox(id));
    let fault = tables.cff.and_then(|table| table.outline(id, &mut Outline::default()).err());
    if stated.is_some_and(|it| it.x_min < it.x_max && it.y_min < it.y_max)
        || fault.is_some_and(|fault| fault != ttf_parser::CFFError::ZeroBBox)
    {
        refuse!("the outline of U+{code:04X} cannot be read; leave it out with --chars");
    }
    Ok(())
}

/// Old fonts have only a table for the Macintosh, or keep their characters among the symbols.
fn glyph_id(font: &ttf_parser::Face<'_>, character: char) -> Option<GlyphId> {
    let old = |table: ttf_parser::cmap::Subtable<'_>| match (table.platform_id, table.encoding_id) {
        (PlatformId::Windows, 0) if character <= 'ÿ' => {
            table.glyph_index(0xF000 + character as u32)
        }
        (PlatformId::Macintosh, 0) => {
            match *encoding_rs::MACINTOSH.encode(character.encode_utf8(&mut [0; 4])).0 {
                [code] => table.glyph_index(code.into()),
                _ => None,
            }
        }
        _ => None,
    };
    let id = font
        .glyph_index(character)
        .or_else(|| font.tables().cmap?.subtables.into_iter().find_map(old));
    id.filter(|id| id.0 != 0)
}

/// The smallest size at which nearly all corners of the letters and digits lie on whole pixels.
fn own_size(font: &ttf_parser::Face<'_>) -> Option<u16> {
    let ids = ('0'..='z').filter(char::is_ascii_alphanumeric).filter_map(|c| glyph_id(font, c));
    let outlines: Vec<_> = ids.map(|id| Outline::of(font, id, 1.0)).collect();
    let units: Vec<_> =
        outlines.iter().flat_map(Outline::points).flat_map(|at| [at.x, at.y]).collect();
    (4..=64).find(|&size| {
        let pixels =
            units.iter().map(|units| units * f32::from(size) / f32::from(font.units_per_em()));
        100 * pixels.filter(|value| (value - value.round()).abs() > 0.05).count() < units.len()
    })
}
