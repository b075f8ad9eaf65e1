//! Cuts a BMFont's glyphs from its pages.

use std::format;
use std::path::{Path, PathBuf};

use image::{ImageFormat, RgbaImage};

use super::bmfont::Description;
use super::{Face, Glyph, WHITE, spend};
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::convert::guard::guarded;
use crate::convert::picture::{Alpha, checked_size};
use crate::format::Image;
use crate::{Point, Rgb};

pub(super) fn cut(font: Description, path: &Path, inputs: &Inputs) -> Result<Face, ConvertError> {
    let Description { mut face, is_packed, pages, places } = font;
    let mut places = std::vec::Vec::from_iter(places);
    places.sort_by_key(|(_, place)| place.page);
    let (mut alpha, mut total) = (Alpha::default(), 0);
    for places in places.chunk_by(|(_, a), (_, b)| a.page == b.page) {
        let number = places[0].1.page;
        let name = pages.get(&number).ok_or(format!("it names no page {number}")).in_file(path)?;
        let page = read(&find(path, name), inputs)?;
        let size = checked_size(page.width().into(), page.height().into()).in_file(path)?;
        let has_alpha = page.pixels().any(|pixel| pixel[3] < 255);
        for (character, place) in places {
            let area = place.area;
            if !area.size.is_empty() && area.intersect(size.into()).is_none() {
                let cause = format!("the glyph of {character:?} lies outside its page of {size}");
                return Err(ConvertError::new(path, cause));
            }
            spend(&mut total, area.size.area()).in_file(path)?;
            let image = Image::from_fn(area.size, |at| {
                let Point { x, y } = area.at + at;
                let [r, g, b, a] = page.get_pixel_checked(x as u32, y as u32)?.0;
                match place.channels {
                    1 if is_packed => alpha.keep(WHITE, b),
                    2 if is_packed => alpha.keep(WHITE, g),
                    4 if is_packed => alpha.keep(WHITE, r),
                    8 if is_packed => alpha.keep(WHITE, a),
                    _ if has_alpha => alpha.keep(Rgb::new(r, g, b), a),
                    _ => alpha.keep(WHITE, r.max(g).max(b)),
                }
            });
            let glyph = Glyph { image, bearing: place.bearing, advance: place.advance };
            face.glyphs.insert(*character, glyph);
        }
    }
    if alpha.rounded > 0 {
        face.warnings.push(format!("{} partly transparent pixels were rounded", alpha.rounded));
    }
    Ok(face)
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

fn read(path: &Path, inputs: &Inputs) -> Result<RgbaImage, ConvertError> {
    let bytes = inputs.read(path)?;
    // TGA has no signature.
    let format = image::guess_format(&bytes).unwrap_or(ImageFormat::Tga);
    let page = guarded(|| image::load_from_memory_with_format(&bytes, format)).in_file(path)?;
    Ok(page.in_file(path)?.into_rgba8())
}
