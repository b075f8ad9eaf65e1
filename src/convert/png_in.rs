//! Reads PNG.

use std::io::{Cursor, ErrorKind};
use std::string::String;
use std::vec;

use png::{BitDepth, ColorType, DecodingError, Info, Transformations};

use super::layout::openra::{self, Settings};
use super::layout::own;
use super::picture::{Alpha, Picture, Pixels, check_claim, checked_size};
use crate::format::error::refuse;
use crate::format::palette::triples;
use crate::format::{FormatError, Image};
use crate::{Rgb, Size};

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The most that deflate can shrink anything.
const BEST_RATIO: usize = 1032;
/// The most that compressed text may grow to.
const MAX_TEXT_BYTES: usize = 64 << 20;

pub(super) fn parse(bytes: &[u8], transparent: Option<u8>) -> Result<Picture, FormatError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let size = checked_size(header.width.into(), header.height.into())?;
    check_claim(size, size.area() * header.bits_per_pixel() / 8, bytes, BEST_RATIO)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::EXPAND);
    }
    let mut reader = decoder.read_info().map_err(explain)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(explain)?;
    // Text may come after the pixels.
    reader.finish().map_err(explain)?;

    let (info, mut alpha) = (reader.info(), Alpha::default());
    let text = text(info).map_err(explain)?;
    let mut colors = triples(info.palette.as_deref().unwrap_or_default());
    colors.truncate(256);
    let is_ours = text.contains_key(own::KEYWORD);
    let is_deep = (frame.color_type, frame.bit_depth) == (ColorType::Rgba, BitDepth::Sixteen);
    let hidden = (is_ours && is_deep).then(|| hidden_indices(size, &samples, &colors)).flatten();
    let mut keyed = |index: u8, opacity: u8| match transparent {
        Some(key) => (index != key).then_some(index),
        None => alpha.keep(index, opacity),
    };

    // Of a 16-bit sample, the first byte counts.
    let step = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let pixels = samples.chunks_exact(step * frame.color_type.samples());
    let pixels = match (hidden, frame.color_type) {
        (Some(indices), _) => Pixels::Indexed(indices.map(|index| keyed(index, 255)), colors),
        (_, ColorType::Indexed) if colors.is_empty() => refuse!("the PNG's palette is missing"),
        (_, ColorType::Indexed) => {
            let opacities = info.trns.as_deref().unwrap_or_default();
            let bits = frame.bit_depth as usize;
            let indices = Image::from_fn(size, |at| {
                let bit = at.x as usize * bits;
                let byte = samples[at.y as usize * frame.line_size + bit / 8];
                let index = byte << (bit % 8) >> (8 - bits);
                keyed(index, opacities.get(usize::from(index)).copied().unwrap_or(255))
            });
            Pixels::Indexed(indices, colors)
        }
        (_, ColorType::Grayscale) => Pixels::Grey(image(size, pixels.map(|p| keyed(p[0], 255)))),
        (_, ColorType::GrayscaleAlpha) => {
            let solid =
                pixels.map(|p| alpha.keep(p[0], p[step]).filter(|&g| Some(g) != transparent));
            Pixels::Grey(image(size, solid))
        }
        (_, ColorType::Rgb | ColorType::Rgba) => {
            let pixel = |p: &[u8]| {
                let opacity = p.get(3 * step).copied().unwrap_or(255);
                alpha.keep(Rgb::new(p[0], p[step], p[2 * step]), opacity)
            };
            Pixels::True(image(size, pixels.map(pixel)))
        }
    };
    let opacities = info.trns.as_deref().filter(|_| frame.color_type == ColorType::Indexed);
    let key = (0..=255).zip(opacities.unwrap_or_default()).find(|(_, opacity)| **opacity == 0);
    let key = key.map(|(index, _)| index);
    Ok(Picture { rounded_alphas: alpha.rounded, key, text, ..Picture::new("PNG", pixels) })
}

fn image<Color: Copy>(size: Size, mut pixels: impl Iterator<Item = Option<Color>>) -> Image<Color> {
    Image::from_fn(size, |_| pixels.next().flatten())
}

/// The indices that we keep in the low byte of red, unless the picture has been painted on since.
fn hidden_indices(size: Size, samples: &[u8], colors: &[Rgb]) -> Option<Image> {
    let pixel = |&[r, index, g, _, b, _, opacity, _]: &[u8; 8]| match opacity {
        0 => Some(None),
        255 if colors.get(usize::from(index)) == Some(&Rgb::new(r, g, b)) => Some(Some(index)),
        _ => None,
    };
    Image::from_pixels(size, samples.as_chunks().0.iter().map(pixel).collect::<Option<_>>()?)
}

/// Only the chunks that we act on, so that no other is inflated.
fn text(info: &Info<'_>) -> Result<Settings, DecodingError> {
    let is_wanted = |keyword: &str| keyword == own::KEYWORD || openra::is_setting(keyword);
    let (mut found, mut room) = (Settings::new(), MAX_TEXT_BYTES);
    let mut keep = |keyword: &str, read: &mut dyn FnMut(usize) -> Result<String, DecodingError>| {
        if is_wanted(keyword) {
            let value = read(room)?;
            room = room.saturating_sub(value.len());
            found.insert(keyword.into(), value);
        }
        Ok::<_, DecodingError>(())
    };
    for chunk in &info.uncompressed_latin1_text {
        keep(&chunk.keyword, &mut |_| Ok(chunk.text.clone()))?;
    }
    for mut chunk in info.compressed_latin1_text.iter().cloned() {
        keep(&chunk.keyword.clone(), &mut |room| {
            chunk.decompress_text_with_limit(room).and_then(|()| chunk.get_text())
        })?;
    }
    for mut chunk in info.utf8_text.iter().cloned() {
        keep(&chunk.keyword.clone(), &mut |room| {
            chunk.decompress_text_with_limit(room).and_then(|()| chunk.get_text())
        })?;
    }
    Ok(found)
}

fn explain(error: DecodingError) -> FormatError {
    match error {
        DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            FormatError::new("the PNG file is cut short")
        }
        error => FormatError::new(format_args!("the PNG file is damaged: {error}")),
    }
}
