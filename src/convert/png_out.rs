//! Writes all the frames of a CLX file as one PNG that loses nothing.

use std::io::Write;
use std::string::ToString;
use std::vec::Vec;
use std::{format, vec};

use png::{BitDepth, ColorType, EncodingError};

use super::art::sprites;
use super::layout::{Layout, own};
use super::picture::checked_size;
use crate::format::{FormatError, Image};
use crate::{Clx, Palette, Point, Rect, Rgb, Size, Sprite};

/// A row of frames wraps here, unless there is so much that a square is wider.
const USUAL_WIDTH: u64 = 4096;
/// Up to this many lists each start a row of their own.
const MOST_ROWS_FOR_LISTS: usize = 64;

/// `key` is the index that should stand for transparent, if no solid pixel has it.
pub(super) fn write(
    clx: Clx<'_>,
    palette: &Palette,
    key: Option<u8>,
) -> Result<Vec<u8>, FormatError> {
    let (lists, size) = arrange(clx)?;
    let (mut picture, mut used) = (Image::new(size), [false; 256]);
    for (sprite, area) in sprites(clx).zip(lists.iter().flatten()) {
        for (point, index) in sprite.pixels() {
            picture.set(area.at + point, Some(index));
            used[usize::from(index)] = true;
        }
    }
    let key = key.into_iter().chain(0..=255).find(|&index| !used[usize::from(index)]);
    encode(&picture, palette, key, &lists, clx.is_sheet()).map_err(FormatError::new)
}

/// Where each frame goes, left to right in rows, and the size of the whole.
fn arrange(clx: Clx<'_>) -> Result<(Vec<Vec<Rect>>, Size), FormatError> {
    let area: u64 = sprites(clx).map(|sprite| sprite.size().area() as u64).sum();
    let wrap = USUAL_WIDTH.max(area.isqrt());
    let (mut lists, mut width, mut height, mut x, mut y) = (Vec::new(), 0, 0, 0, 0);
    for list in clx.lists() {
        if clx.lists().len() <= MOST_ROWS_FOR_LISTS {
            (x, y) = (0, height);
        }
        let place = |size: Size| {
            if size.is_empty() {
                return Rect::from(size);
            } else if x + u64::from(size.width) > wrap {
                (x, y) = (0, height);
            }
            let at = Point::new(x as i32, y as i32);
            x += u64::from(size.width);
            (width, height) = (x.max(width), (y + u64::from(size.height)).max(height));
            Rect { at, size }
        };
        lists.push(list.iter().map(Sprite::size).map(place).collect());
    }
    Ok((lists, checked_size(width.max(1), height.max(1))?))
}

fn encode(
    picture: &Image,
    palette: &Palette,
    key: Option<u8>,
    lists: &[Vec<Rect>],
    sheet: bool,
) -> Result<Vec<u8>, EncodingError> {
    let (mut bytes, size) = (Vec::new(), picture.size());
    let mut encoder = png::Encoder::new(&mut bytes, size.width.into(), size.height.into());
    encoder.set_palette(palette.to_bytes().to_vec());
    let has_holes = picture.pixels().contains(&None);
    // 256 indices and transparency are one value too many for an indexed PNG.
    let is_deep = has_holes && key.is_none();
    if is_deep {
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Sixteen);
    } else {
        encoder.set_color(ColorType::Indexed);
    }
    if let Some(key) = key.filter(|_| has_holes) {
        encoder.set_trns([vec![255; key.into()], vec![0]].concat());
    }
    encoder.add_ztxt_chunk(own::KEYWORD.into(), own::to_text(lists, sheet))?;
    if let Some((frame, count)) = as_grid(&lists.concat(), size) {
        encoder.add_text_chunk("FrameSize".into(), format!("{},{}", frame.width, frame.height))?;
        encoder.add_text_chunk("FrameAmount".into(), count.to_string())?;
    }

    let mut writer = encoder.write_header()?;
    let (mut stream, mut samples) = (writer.stream_writer()?, Vec::new());
    for row in picture.rows() {
        samples.clear();
        match is_deep {
            true => samples.extend(row.iter().flat_map(|&pixel| deep(pixel, palette))),
            false => samples.extend(row.iter().map(|pixel| pixel.or(key).unwrap_or(0))),
        }
        stream.write_all(&samples)?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(bytes)
}

/// The colour, with the index in the low byte of red, where no eye can see it.
fn deep(pixel: Option<u8>, palette: &Palette) -> [u8; 8] {
    pixel.map_or([0; 8], |index| {
        let Rgb { r, g, b } = palette[index];
        [r, index, g, g, b, b, 255, 255]
    })
}

/// The size and number of the frames, if OpenRA would find them all from those alone.
fn as_grid(areas: &[Rect], picture: Size) -> Option<(Size, usize)> {
    let frame = areas.first()?.size;
    let grid = Layout::grid(picture, frame, Some(areas.len())).ok()?;
    grid.cuts.iter().map(|cut| &cut.area).eq(areas).then_some((frame, areas.len()))
}
