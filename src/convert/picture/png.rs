//! Reads PNG.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::string::String;
use std::vec;
use std::vec::Vec;

use png::{BitDepth, ColorType, DecodingError, Info, Reader, Transformations};

use super::decoded::{Channels, Decoded, Sample, film_layout, film_size, packed_index, solid};
use super::{Frames, apng, check_claim, checked_size, exif};
use crate::Rgb;
use crate::convert::layout::openra::{self, Settings};
use crate::convert::layout::own;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::format::palette::triples;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The whole of the last chunk.
const END: &[u8] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
/// The most that deflate can shrink anything.
const BEST_RATIO: usize = 1032;
/// The most that compressed text may grow to.
const MAX_TEXT_BYTES: usize = 64 << 20;

pub(in crate::convert) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub(super) fn decode(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Decoded, FormatError> {
    match with_end(bytes) {
        Cow::Borrowed(whole) => decode_whole(whole, transparent, wanted),
        Cow::Owned(mended) => decode_whole(&mended, transparent, wanted)
            .map_err(|error| FormatError::new(format_args!("it is cut short, and {error}"))),
    }
}

/// Viewers show a file that lacks only its last chunk, or a part of that.
fn with_end(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut rest = &bytes[SIGNATURE.len()..];
    while !END.starts_with(rest) && rest.get(4..8) != Some(b"IEND") {
        let length = rest.first_chunk().map(|&length| u32::from_be_bytes(length) as usize);
        match length.and_then(|length| rest.get(length.checked_add(12)?..)) {
            Some(later) => rest = later,
            None => break,
        }
    }
    match END.strip_prefix(rest) {
        Some(missing @ [_, ..]) => [bytes, missing].concat().into(),
        _ => bytes.into(),
    }
}

fn decode_whole(
    bytes: &[u8],
    transparent: Option<u8>,
    wanted: Frames,
) -> Result<Decoded, FormatError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(explain)?;
    let size = checked_size(header.width.into(), header.height.into())?;
    check_claim(size, size.area() * header.bits_per_pixel() / 8, bytes, BEST_RATIO)?;
    let is_indexed = header.color_type == ColorType::Indexed;
    if !is_indexed {
        decoder.set_transformations(Transformations::EXPAND);
    }
    let mut reader = decoder.read_info().map_err(explain)?;
    let info = reader.info();
    let mut colors = triples(info.palette.as_deref().unwrap_or_default());
    colors.truncate(256);
    let opacities = info.trns.as_deref().filter(|_| is_indexed).unwrap_or_default();
    let key = (0..=255).zip(opacities).find(|(_, opacity)| **opacity == 0).map(|(index, _)| index);
    let opacities = if transparent.is_some() { Vec::new() } else { opacities.to_vec() };
    let channels = match info.color_type {
        ColorType::Indexed if colors.is_empty() => refuse!("the PNG's palette is missing"),
        ColorType::Indexed => Channels::Index(colors.clone()),
        ColorType::Grayscale | ColorType::GrayscaleAlpha => Channels::Grey,
        ColorType::Rgb | ColorType::Rgba => Channels::Rgb,
    };
    let count = info.animation_control.map_or(0, |animation| animation.num_frames as usize);
    let is_animation = count > 0 && wanted == Frames::All;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let mut picture = Decoded { key, ..Decoded::of_frames("PNG", channels, size, Vec::new()) };

    let mut durations = Vec::new();
    if is_animation {
        film_size(size, count)?;
        // The picture for viewers that cannot animate need not be a frame.
        if info.frame_control.is_none() {
            reader.next_frame(&mut buffer).map_err(explain)?;
        }
        let mut controls = Vec::new();
        for _ in 0..count {
            picture.frames.push(next_frame(&mut reader, &mut buffer, &opacities)?);
            controls.extend(reader.info().frame_control);
        }
        apng::compose(&mut picture, &controls);
        durations.extend(controls.iter().map(apng::duration_ms));
    } else {
        picture.frames.push(next_frame(&mut reader, &mut buffer, &opacities)?);
    }
    // Text may come after the pixels.
    reader.finish().map_err(explain)?;
    picture.text = text(reader.info()).map_err(explain)?;

    if picture.text.contains_key(own::KEYWORD)
        && reader.output_color_type() == (ColorType::Rgba, BitDepth::Sixteen)
        && !is_animation
        && has_hidden_indices(&buffer, &colors)
    {
        for (sample, deep) in picture.frames[0].iter_mut().zip(buffer.chunks_exact(8)) {
            sample[..3].fill(deep[1]);
        }
        picture.channels = Channels::Index(colors);
    }
    exif::turn_upright(&mut picture, reader.info().exif_metadata.as_deref().unwrap_or_default());
    if durations.len() > 1 {
        picture.layout = Some(film_layout(picture.size, &durations)?);
    }
    Ok(picture)
}

/// The samples of the next frame, which in an animation may be smaller than the picture.
fn next_frame(
    reader: &mut Reader<Cursor<&[u8]>>,
    buffer: &mut [u8],
    opacities: &[u8],
) -> Result<Vec<Sample>, FormatError> {
    // Interlaced pixels of under a byte are added to what is there.
    buffer.fill(0);
    let frame = reader.next_frame(buffer).map_err(explain)?;
    let (width, height, info) = (frame.width as usize, frame.height as usize, reader.info());
    let whole_row = reader.output_line_size(info.width).unwrap_or(frame.line_size);
    let pitch = if info.interlaced { whole_row } else { frame.line_size };
    // Of a 16-bit sample, the first byte counts.
    let step = if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 };
    let mut samples = Vec::with_capacity(width * height);
    for row in buffer.chunks(pitch).take(height) {
        let pixels = row[..frame.line_size].chunks_exact(step * frame.color_type.samples());
        match frame.color_type {
            ColorType::Indexed => samples.extend((0..width).map(|x| {
                let index = packed_index(row, x, frame.bit_depth as usize);
                [index, index, index, opacities.get(usize::from(index)).copied().unwrap_or(255)]
            })),
            ColorType::Grayscale => samples.extend(pixels.map(|p| solid(p[0]))),
            ColorType::GrayscaleAlpha => {
                samples.extend(pixels.map(|p| [p[0], p[0], p[0], p[step]]))
            }
            ColorType::Rgb => samples.extend(pixels.map(|p| [p[0], p[step], p[2 * step], 255])),
            ColorType::Rgba => {
                samples.extend(pixels.map(|p| [p[0], p[step], p[2 * step], p[3 * step]]));
            }
        }
    }
    Ok(samples)
}

/// We keep each index in the low byte of red. Painting on the picture since then spoils that.
fn has_hidden_indices(buffer: &[u8], colors: &[Rgb]) -> bool {
    buffer.as_chunks().0.iter().all(|&[r, index, g, _, b, _, opacity, _]| {
        opacity == 0 || (opacity == 255 && colors.get(usize::from(index)) == Some(&Rgb { r, g, b }))
    })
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
