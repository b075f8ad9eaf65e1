//! Reads BMP.

use std::io::Cursor;
use std::vec;
use std::vec::Vec;

use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

use super::picture::{Picture, Pixels, check_claim, checked_size};
use crate::Rgb;
use crate::format::FormatError;

const FILE_HEADER_BYTES: usize = 14;
/// The header of OS/2, whose colours have 3 bytes and not 4.
const CORE_HEADER_BYTES: usize = 12;

pub(super) fn is_bmp(bytes: &[u8]) -> bool {
    let header = field::<4>(bytes, FILE_HEADER_BYTES);
    bytes.starts_with(b"BM") && matches!(header, CORE_HEADER_BYTES | 40 | 52 | 56 | 64 | 108 | 124)
}

pub(super) fn parse(file: &[u8], transparent: Option<u8>) -> Result<Picture, FormatError> {
    let mut bytes = file.to_vec();
    let colors = number_colors(&mut bytes);
    let decoder = BmpDecoder::new(Cursor::new(&bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let size = checked_size(width.into(), height.into())?;
    let is_packed = !is_core(file) && matches!(field::<4>(file, 30), 1 | 2);
    if !is_packed {
        check_claim(size, size.area() * bits(file) / 8, file, 1)?;
    }
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(explain)?;
    let mut picture = Picture::of_samples("BMP", size, &samples);
    if let Pixels::True(image) = &picture.pixels
        && !colors.is_empty()
    {
        let indices = image.map(|Rgb { r, .. }| (Some(r) != transparent).then_some(r));
        picture.pixels = Pixels::Indexed(indices, colors);
    }
    Ok(picture)
}

/// Takes the colour table, and leaves each entry's index in its place: the decoder gives colours.
fn number_colors(bytes: &mut [u8]) -> Vec<Rgb> {
    let table = FILE_HEADER_BYTES + field::<4>(bytes, FILE_HEADER_BYTES)..field::<4>(bytes, 10);
    let count = if bits(bytes) <= 8 { 1 << bits(bytes) } else { 0 };
    let step = if is_core(bytes) { 3 } else { 4 };
    let entries = bytes.get_mut(table).unwrap_or_default().chunks_exact_mut(step).take(count);
    let number = |(index, entry): (usize, &mut [u8])| {
        let color = Rgb::new(entry[2], entry[1], entry[0]);
        entry[..3].fill(index as u8);
        color
    };
    entries.enumerate().map(number).collect()
}

fn is_core(bytes: &[u8]) -> bool {
    field::<4>(bytes, FILE_HEADER_BYTES) == CORE_HEADER_BYTES
}

fn bits(bytes: &[u8]) -> usize {
    field::<2>(bytes, if is_core(bytes) { 24 } else { 28 })
}

fn field<const BYTES: usize>(bytes: &[u8], at: usize) -> usize {
    let field = bytes.get(at..at + BYTES).unwrap_or_default();
    field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

fn explain(error: ImageError) -> FormatError {
    FormatError::new(format_args!("the BMP file is damaged or cut short: {error}"))
}
