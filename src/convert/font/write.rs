//! Writes the file that `text::file` reads.

use std::vec::Vec;

use super::Face;
use crate::format::error::refuse;
use crate::format::{self, FormatError, Image};
use crate::text::header::{SIGNATURE, VERSION};
use crate::{ClxBuf, Point, Rect};

/// `images` are those of the glyphs, in indices.
pub(super) fn file(face: &Face, images: &[Image]) -> Result<Vec<u8>, FormatError> {
    if !(1..=u16::MAX.into()).contains(&images.len()) {
        refuse!("a font holds 1 to 65535 glyphs, and this would have {}", images.len());
    }
    let characters: Vec<_> = face.glyphs.keys().copied().collect();
    let (mut records, mut pairs, mut frames) = (Vec::new(), Vec::new(), Vec::new());
    for ((&character, glyph), image) in face.glyphs.iter().zip(images) {
        let (ink, first_pair) = (inked(image), pairs.len() / 4);
        let own = face.kerning.range((character, char::MIN)..=(character, char::MAX));
        for (&(_, second), &amount) in own {
            pairs.extend((characters.partition_point(|&it| it < second) as u16).to_le_bytes());
            pairs.extend(short(amount, "a kerning amount")?);
        }
        let Point { x, y } = if ink.size.is_empty() { Point::ZERO } else { glyph.bearing + ink.at };
        records.extend(u32::from(character).to_le_bytes());
        records.extend([short(x, "a bearing")?, short(y, "a bearing")?].concat());
        records.extend(short(glyph.advance.max(0), "an advance")?);
        records.extend(((pairs.len() / 4 - first_pair) as u16).to_le_bytes());
        records.extend((first_pair as u32).to_le_bytes());
        frames.push(image.crop(ink));
    }

    let mut file = [&SIGNATURE[..], &VERSION.to_le_bytes()].concat();
    for height in [face.line_height, face.ascent.saturating_add(face.descent), face.ascent] {
        file.extend(short(height.max(0), "a height")?);
    }
    file.extend([frames.len(), pairs.len() / 4].map(|count| (count as u32).to_le_bytes()).concat());
    let glyphs = ClxBuf::new(format::encode(&frames)?.as_bytes())?;
    Ok([&file, &records, &pairs, glyphs.as_bytes()].concat())
}

fn short(value: i32, what: &str) -> Result<[u8; 2], FormatError> {
    let Ok(value) = i16::try_from(value) else {
        refuse!("{what} of {value} is past the limit of 32767 pixels");
    };
    Ok(value.to_le_bytes())
}

/// The smallest area that holds every solid pixel.
fn inked(image: &Image) -> Rect {
    let mut corners = None;
    for (y, row) in (0..).zip(image.rows()) {
        for (x, _) in (0..).zip(row).filter(|(_, pixel)| pixel.is_some()) {
            let (left, top, right, _) = corners.unwrap_or((x, y, x, y));
            corners = Some((left.min(x), top, right.max(x), y));
        }
    }
    corners.map_or(Rect::default(), |(left, top, right, bottom): (i32, i32, i32, i32)| {
        Rect::new(left, top, (right - left + 1) as u16, (bottom - top + 1) as u16)
    })
}
