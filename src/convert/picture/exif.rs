//! Turns a picture upright, as its EXIF orientation asks.

use std::vec::Vec;

use super::decoded::{Decoded, flip_columns, flip_rows};
use crate::Size;

const ORIENTATION_TAG: usize = 0x0112;
const ENTRY_BYTES: usize = 12;

/// `exif` starts with a TIFF header. Viewers ignore it if it is damaged, and so does this.
pub(super) fn turn_upright(picture: &mut Decoded, exif: &[u8]) {
    let orientation = orientation(exif).unwrap_or(1);
    let Size { width, height } = picture.size;
    let is_transposed = matches!(orientation, 5..=8);
    if is_transposed {
        picture.size = Size::new(height, width);
    }
    for samples in &mut picture.frames {
        if is_transposed {
            let column = |x| samples.iter().skip(x).step_by(width.into()).copied();
            *samples = (0..width.into()).flat_map(column).collect::<Vec<_>>();
        }
        if matches!(orientation, 2 | 3 | 6 | 7) {
            flip_columns(samples, picture.size);
        }
        if matches!(orientation, 3 | 4 | 7 | 8) {
            flip_rows(samples, picture.size);
        }
    }
}

fn orientation(exif: &[u8]) -> Option<usize> {
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let append = |value, &byte| value << 8 | usize::from(byte);
        Some(if exif.starts_with(b"MM") { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + ENTRY_BYTES * index);
    number(entries.find(|&at| number(at, 2) == Some(ORIENTATION_TAG))? + 8, 2)
}
