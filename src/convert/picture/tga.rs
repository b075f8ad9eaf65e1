//! Reads TGA.

use std::vec::Vec;

use super::decoded::{
    Channels, Decoded, Sample, flip_columns, flip_rows, ignore_unused_opacity, masked, solid,
};
use super::{check_claim, checked_size, field};
use crate::Rgb;
use crate::format::FormatError;
use crate::format::error::refuse;

const HEADER_BYTES: usize = 18;
/// The kinds of picture, to which [`PACKED`] may be added.
const MAPPED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;
const PACKED: u8 = 8;
/// The parts of the header's last byte.
const OPACITY_BITS: u8 = 0x0F;
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_DOWN: u8 = 0x20;
const INTERLEAVED: u8 = 0xC0;
/// A packet repeats a pixel at most 128 times.
const BEST_RATIO: usize = 128;

/// What the extension area of version 2 says that the bits of opacity hold.
const NO_OPACITY: core::ops::RangeInclusive<u8> = 0..=2;
const PREMULTIPLIED: u8 = 4;

/// Whether the header is one that a TGA file could have.
pub(super) fn is_tga(bytes: &[u8]) -> bool {
    let Some(&[_, has_map, kind, _, _, _, _, map_bits, .., bits, _]) =
        bytes.first_chunk::<HEADER_BYTES>()
    else {
        return false;
    };
    let is_map_sound = has_map == 0 || (has_map == 1 && matches!(map_bits, 15 | 16 | 24 | 32));
    let is_kind_sound = matches!(
        (kind & !PACKED, has_map, bits),
        (MAPPED, 1, 8 | 16) | (TRUE_COLOR, _, 15 | 16 | 24 | 32) | (GREY, _, 8 | 16)
    );
    is_map_sound && is_kind_sound && field::<2>(bytes, 12) > 0 && field::<2>(bytes, 14) > 0
}

pub(super) fn decode(file: &[u8]) -> Result<Decoded, FormatError> {
    let (kind, map_bits, bits, flags) = (file[2], file[7], file[16], file[17]);
    if flags & INTERLEAVED != 0 {
        refuse!("a TGA file with interleaved rows is not read; export it as PNG");
    }
    let size = checked_size(field::<2>(file, 12) as u64, field::<2>(file, 14) as u64)?;
    let (step, is_packed) = (usize::from(bits.div_ceil(8)), kind & PACKED != 0);
    check_claim(size, size.area() * step, file, if is_packed { BEST_RATIO } else { 1 })?;
    let cut_short = || FormatError::new("the TGA file is cut short");
    let mut rest = file.get(HEADER_BYTES + usize::from(file[0])..).ok_or_else(cut_short)?;
    let map_step = usize::from(map_bits.div_ceil(8)).max(1);
    let map = rest.split_off(..usize::from(file[1]) * field::<2>(file, 5) * map_step);
    let map: Vec<_> = map.ok_or_else(cut_short)?.chunks(map_step).map(color).collect();
    let length = size.area() * step;
    let data =
        if is_packed { unpack(rest, step, length) } else { rest.get(..length).map(Vec::from) };
    let data = data.ok_or_else(cut_short)?;

    let (pixels, first_entry) = (data.chunks_exact(step), field::<2>(file, 3));
    let entry = |index: usize| *map.get(index.wrapping_sub(first_entry)).unwrap_or(&solid(0));
    let (channels, mut samples): (_, Vec<_>) = match (kind & !PACKED, step) {
        (MAPPED, 1) => {
            let colors = (0..(first_entry + map.len()).min(256)).map(entry);
            let colors = colors.map(|[r, g, b, _]| Rgb { r, g, b }).collect();
            let sample = |&index: &u8| [index, index, index, entry(index.into())[3]];
            (Channels::Index(colors), data.iter().map(sample).collect())
        }
        (MAPPED, _) => (Channels::Rgb, pixels.map(|it| entry(field::<2>(it, 0))).collect()),
        (GREY, 1) => (Channels::Grey, data.iter().copied().map(solid).collect()),
        (GREY, _) => (Channels::Grey, pixels.map(|it| [it[0], it[0], it[0], it[1]]).collect()),
        _ => (Channels::Rgb, pixels.map(color).collect()),
    };

    let color_bits = if kind & !PACKED == MAPPED { map_bits } else { bits };
    let has_spare_bit = kind & !PACKED != GREY && color_bits <= 16 && flags & OPACITY_BITS == 0;
    match attributes_type(file) {
        Some(PREMULTIPLIED) if !matches!(channels, Channels::Index(_)) => {
            samples.iter_mut().for_each(divide_by_opacity);
        }
        said if has_spare_bit || said.is_some_and(|said| NO_OPACITY.contains(&said)) => {
            samples.iter_mut().for_each(|sample| sample[3] = 255);
        }
        // Some programs write real opacities and declare none.
        None if flags & OPACITY_BITS == 0 => ignore_unused_opacity(&mut samples),
        _ => {}
    }
    if flags & TOP_DOWN == 0 {
        flip_rows(&mut samples, size);
    }
    if flags & RIGHT_TO_LEFT != 0 {
        flip_columns(&mut samples, size);
    }
    Ok(Decoded::still("TGA", channels, size, samples))
}

fn color(bytes: &[u8]) -> Sample {
    match *bytes {
        [b, g, r, opacity] => [r, g, b, opacity],
        [b, g, r] => [r, g, b, 255],
        _ => [0x7C00, 0x03E0, 0x001F, 0x8000].map(|mask| masked(field::<2>(bytes, 0) as u32, mask)),
    }
}

/// Packets may run on from one row to the next.
fn unpack(mut packets: &[u8], step: usize, length: usize) -> Option<Vec<u8>> {
    let mut data = Vec::with_capacity(length);
    while data.len() < length {
        let control = *packets.split_off_first()?;
        let count = usize::from(control & 0x7F) + 1;
        if control & 0x80 == 0 {
            data.extend_from_slice(packets.split_off(..count * step)?);
        } else {
            let pixel = packets.split_off(..step)?;
            (0..count).for_each(|_| data.extend_from_slice(pixel));
        }
    }
    data.truncate(length);
    Some(data)
}

/// The last field of the extension area, if the file has one.
fn attributes_type(file: &[u8]) -> Option<u8> {
    let before_signature = file.strip_suffix(b"TRUEVISION-XFILE.\0")?;
    let area = field::<4>(before_signature, before_signature.len().checked_sub(8)?);
    file.get(area..).filter(|_| area > 0)?.get(494).copied()
}

fn divide_by_opacity([channels @ .., opacity]: &mut Sample) {
    let opacity = u32::from(*opacity).max(1);
    for channel in channels {
        *channel = ((u32::from(*channel) * 255 + opacity / 2) / opacity).min(255) as u8;
    }
}
