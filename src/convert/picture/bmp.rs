//! Reads BMP.

use std::vec;
use std::vec::Vec;

use super::decoded::{
    Channels, Decoded, Sample, flip_rows, ignore_unused_opacity, masked, packed_index, solid,
};
use super::{check_claim, checked_size, field};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::{Rgb, Size};

const FILE_HEADER_BYTES: usize = 14;
/// The first header of OS/2, whose fields have 2 bytes and whose colours have 3.
const CORE_HEADER_BYTES: usize = 12;
/// In the second header of OS/2, the codings from 3 on mean something else.
const OS2_HEADER_BYTES: usize = 64;
/// The masks of red, green, blue and opacity, in the header or straight after it.
const MASKS_AT: usize = 54;

const PLAIN: usize = 0;
const RUNS_OF_8_BITS: usize = 1;
const RUNS_OF_4_BITS: usize = 2;
const THREE_MASKS: usize = 3;
const FOUR_MASKS: usize = 6;

pub(super) fn is_bmp(bytes: &[u8]) -> bool {
    let header = field::<4>(bytes, FILE_HEADER_BYTES);
    bytes.starts_with(b"BM") && matches!(header, 12 | 16 | 40 | 52 | 56 | 64 | 108 | 124)
}

pub(super) fn decode(file: &[u8]) -> Result<Decoded, FormatError> {
    let header = field::<4>(file, FILE_HEADER_BYTES);
    let (table_at, pixels_at) = (FILE_HEADER_BYTES + header, field::<4>(file, 10));
    let (Some(table), Some(data)) = (file.get(table_at..pixels_at), file.get(pixels_at..)) else {
        refuse!("the BMP file is damaged or cut short: it has no pixels at byte {pixels_at}");
    };
    let head = &file[..table_at];
    let (width, height, bits) = match header {
        CORE_HEADER_BYTES => {
            (field::<2>(head, 18), field::<2>(head, 20) as i32, field::<2>(head, 24))
        }
        _ => (field::<4>(head, 18), field::<4>(head, 22) as i32, field::<2>(head, 28)),
    };
    let size = checked_size(width as u64, height.unsigned_abs().into())?;
    if size.is_empty() {
        refuse!("the BMP file has a picture of {size}");
    }
    let coding = field::<4>(head, 30);
    let mut samples = match (coding, bits) {
        (RUNS_OF_8_BITS, 8) | (RUNS_OF_4_BITS, 4) => unpack_runs(data, size, bits)
            .ok_or_else(|| FormatError::new("the BMP file is cut short"))?,
        (PLAIN, 1 | 2 | 4 | 8) => {
            read_rows(data, size, bits, |row, x| solid(packed_index(row, x, bits)))?
        }
        (PLAIN, 24) => {
            read_rows(data, size, bits, |row, x| [row[3 * x + 2], row[3 * x + 1], row[3 * x], 255])?
        }
        (PLAIN | THREE_MASKS | FOUR_MASKS, 16 | 32) => {
            let masks = masks(&file[..pixels_at], header, coding, bits);
            read_rows(data, size, bits, |row, x| {
                let value =
                    if bits == 16 { field::<2>(row, 2 * x) } else { field::<4>(row, 4 * x) };
                masks.map(|mask| masked(value as u32, mask))
            })?
        }
        _ => refuse!(
            "a BMP file with compression {coding} and {bits} bits a pixel is not read; export it as PNG"
        ),
    };
    ignore_unused_opacity(&mut samples);
    if height > 0 {
        flip_rows(&mut samples, size);
    }
    let channels = if bits <= 8 {
        let entries = table.chunks_exact(if header == CORE_HEADER_BYTES { 3 } else { 4 });
        let used = Some(field::<4>(head, 46)).filter(|&used| used > 0).unwrap_or(256);
        let colors = entries.take(used.min(1 << bits)).map(|it| Rgb::new(it[2], it[1], it[0]));
        match colors.collect::<Vec<_>>() {
            colors if colors.is_empty() => refuse!("the BMP file's palette is missing"),
            colors => Channels::Index(colors),
        }
    } else {
        Channels::Rgb
    };
    Ok(Decoded::still("BMP", channels, size, samples))
}

fn masks(head: &[u8], header: usize, coding: usize, bits: usize) -> [u32; 4] {
    let [r, g, b, opacity] = [0, 4, 8, 12].map(|at| field::<4>(head, MASKS_AT + at) as u32);
    let has_opacity = coding == FOUR_MASKS || (header >= 56 && header != OS2_HEADER_BYTES);
    let opacity = if has_opacity { opacity } else { 0 };
    match (coding, bits) {
        (PLAIN, 16) => [0x7C00, 0x03E0, 0x001F, opacity & 0x8000],
        (PLAIN, _) => [0xFF_0000, 0xFF00, 0xFF, opacity & 0xFF00_0000],
        _ => [r, g, b, opacity],
    }
}

/// Rows are padded to 4 bytes, though some programs leave the last one short.
fn read_rows(
    data: &[u8],
    size: Size,
    bits: usize,
    pixel: impl Fn(&[u8], usize) -> Sample,
) -> Result<Vec<Sample>, FormatError> {
    let (width, height) = (usize::from(size.width), usize::from(size.height));
    let length = (width * bits).div_ceil(8);
    let pitch = length.next_multiple_of(4);
    check_claim(size, pitch * (height - 1) + length, data, 1)?;
    let mut samples = Vec::with_capacity(size.area());
    for row in data.chunks(pitch).take(height) {
        samples.extend((0..width).map(|x| pixel(row, x)));
    }
    Ok(samples)
}

/// Pixels that the runs jump over have index 0.
fn unpack_runs(mut data: &[u8], size: Size, bits: usize) -> Option<Vec<Sample>> {
    let (width, height) = (usize::from(size.width), usize::from(size.height));
    let (mut samples, mut x, mut y) = (vec![solid(0); size.area()], 0, 0);
    // The mark at the end of the picture may be missing.
    while y < height && !(data.is_empty() && y + 1 == height && x >= width) {
        let (count, indices) = match *data.split_off(..2)? {
            [0, 0] => {
                (x, y) = (0, y + 1);
                continue;
            }
            [0, 1] => break,
            [0, 2] => {
                let jump = data.split_off(..2)?;
                (x, y) = (x + usize::from(jump[0]), y + usize::from(jump[1]));
                continue;
            }
            [0, count] => {
                let length = (usize::from(count) * bits).div_ceil(8).next_multiple_of(2);
                (count, data.split_off(..length)?)
            }
            [count, ref repeated @ ..] => (count, repeated),
            [] => return None,
        };
        let row = samples[y * width..][..width].iter_mut().skip(x).take(count.into());
        for (number, sample) in row.enumerate() {
            *sample = solid(packed_index(indices, number % (8 * indices.len() / bits), bits));
        }
        x += usize::from(count);
    }
    Some(samples)
}
