//! Cuts a BMFont's glyphs from its pages.

use std::format;
use std::path::{Path, PathBuf};

use super::background::Background;
use super::bmfont::{Description, Place};
use super::{Face, Glyph, WHITE, spend};
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::convert::opacity::flatten;
use crate::convert::picture::parse_rgba;
use crate::convert::sorted;
use crate::format::error::refuse;
use crate::format::{FormatError, Image};
use crate::{Point, Rect, Rgb, Size};

pub(super) fn cut(
    mut font: Description,
    path: &Path,
    inputs: &Inputs,
) -> Result<Face, ConvertError> {
    let mut places = std::vec::Vec::from_iter(core::mem::take(&mut font.places));
    sorted::sort_by_key(&mut places, |(_, place)| place.page);
    let mut total = 0;
    places
        .iter()
        .try_for_each(|(_, place)| spend(&mut total, place.area.size.area()))
        .in_file(path)?;
    for places in places.chunk_by(|(_, a), (_, b)| a.page == b.page) {
        let number = places[0].1.page;
        let name =
            font.pages.get(&number).ok_or(format!("it names no page {number}")).in_file(path)?;
        if name.to_lowercase().ends_with(".dds") {
            return Err(ConvertError::new(path, "its pages are DDS; export them as PNG or TGA"));
        }
        let page = read(&find(path, name), inputs)?;
        cut_page(&mut font, &page, places).in_file(path)?;
    }
    Ok(font.face)
}

fn cut_page(
    font: &mut Description,
    page: &Image<[u8; 4]>,
    places: &[(char, Place)],
) -> Result<(), FormatError> {
    let size = page.size();
    check_scale(size, font.page_size, places)?;
    let is_flat = |level| page.pixels().iter().flatten().all(|pixel| pixel[3] == level);
    let is_opaque = is_flat(u8::MAX) || is_flat(0);
    let background = if is_opaque && !font.is_packed && !font.has_encoded_outline {
        let color = |at| page.get(at).map_or([0; 3], |[r, g, b, _]| [r, g, b]);
        let Some(found) = Background::find(size, color, places, font.has_levels) else {
            refuse!(
                "its page has no transparency, and no one colour lies between the glyphs; \
                 save it with a transparent background"
            );
        };
        Some(found)
    } else {
        None
    };
    for (character, place) in places {
        let area = place.area;
        if !area.size.is_empty() && area.intersect(size.into()).is_none() {
            refuse!("the glyph of {character:?} lies outside its page of {size}");
        }
        let pixel = |at| {
            let [r, g, b, a] = page.get(area.at + at).unwrap_or_default();
            let level = match place.channels {
                1 if font.is_packed => b,
                2 if font.is_packed => g,
                4 if font.is_packed => r,
                8 if font.is_packed => a,
                _ if font.has_encoded_outline && is_opaque => r,
                _ if font.has_encoded_outline && !font.is_packed => a,
                _ => {
                    let own =
                        background.as_ref().filter(|_| Rect::from(size).contains(area.at + at));
                    let ([r, g, b], a) = own.map_or(([r, g, b], a), |it| it.remove([r, g, b]));
                    return (Rgb::new(r, g, b), a);
                }
            };
            match (font.has_encoded_outline, level) {
                (false, _) => (WHITE, level),
                (true, 192..) => (WHITE, u8::MAX),
                (true, _) => (Rgb::new(0, 0, 0), level.saturating_mul(2)),
            }
        };
        let image = solidify(area.size, pixel);
        let glyph = Glyph { image, bearing: place.bearing, advance: place.advance };
        font.face.glyphs.insert(*character, glyph);
    }
    Ok(())
}

/// Refuses a page that was enlarged after its glyphs were placed. Other sizes that differ from the
/// stated one are common, and harmless.
fn check_scale(size: Size, stated: [i32; 2], places: &[(char, Place)]) -> Result<(), FormatError> {
    let ([width, height], actual) =
        (stated.map(i64::from), [size.width, size.height].map(i64::from));
    let factor = actual[0] / width.max(1);
    let fits = |area: Rect| i64::from(area.at.x) + i64::from(area.size.width) <= width;
    if factor > 1
        && [width * factor, height * factor] == actual
        && places.iter().all(|it| fits(it.1.area))
    {
        refuse!("its glyphs are placed on a page of {width}x{height}, and the picture is {size}");
    }
    Ok(())
}

/// A faint shadow is stippled, but a glyph's own thin strokes never are: they are solid from half on.
fn solidify(size: Size, pixel: impl Fn(Point) -> (Rgb, u8)) -> Image<Rgb> {
    let (mut first, mut has_colors) = (None, false);
    let solid = Image::from_fn(size, |at| {
        let (color, opacity) = pixel(at);
        has_colors |= opacity > 0 && *first.get_or_insert(color) != color;
        (opacity >= 128).then_some(color)
    });
    if !has_colors {
        return solid;
    }
    let (stippled, _) = flatten(size, &pixel);
    let ink = solid.pixels().iter().flatten().max_by_key(|it| [it.r, it.g, it.b]).copied();
    Image::from_fn(size, |at| {
        solid.get(at).or(stippled.get(at).filter(|&color| ink.is_some_and(|ink| ink != color)))
    })
}

/// The name may have been written on Windows: with backslashes, in another case, or in full.
fn find(font: &Path, name: &str) -> PathBuf {
    let (folder, name) = (font.parent().unwrap_or(font), name.replace('\\', "/"));
    let bare = name.rsplit('/').next().unwrap_or_default();
    let beside = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let alike = beside
        .map(|it| it.path())
        .filter(|it| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(bare)));
    let found =
        [folder.join(&name), folder.join(bare)].into_iter().chain(alike).find(|it| it.is_file());
    found.unwrap_or_else(|| folder.join(name))
}

fn read(path: &Path, inputs: &Inputs) -> Result<Image<[u8; 4]>, ConvertError> {
    parse_rgba(&inputs.read(path)?).in_file(path)
}
