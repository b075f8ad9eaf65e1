//! Reads PCX.

use std::io::{self, ErrorKind};
use std::vec;

use super::decoded::{Channels, Decoded, solid};
use super::{check_claim, checked_size};
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::format::palette::triples;

/// Two bytes repeat a third at most 63 times.
const BEST_RATIO: usize = 32;
/// A marker and 256 colours, which end an 8-bit file.
const TRAILER_BYTES: usize = 769;
const PLANES_AT: usize = 65;

pub(super) fn is_pcx(bytes: &[u8]) -> bool {
    matches!(bytes, [0x0A, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, FormatError> {
    if (bytes[3], bytes.get(PLANES_AT)) == (8, Some(&4)) {
        refuse!("a PCX file with a plane of opacity is not read; export it as PNG");
    }
    let mut reader = pcx::Reader::from_mem(bytes).map_err(explain)?;
    let size = checked_size(reader.width().into(), reader.height().into())?;
    let lanes = usize::from(size.height) * usize::from(reader.header.number_of_color_planes);
    check_claim(size, lanes * usize::from(reader.header.lane_length), bytes, BEST_RATIO)?;

    let mut colors = [0; 768];
    let count = reader.get_palette(&mut colors).map_err(explain)?;
    if count == 256 {
        // Otherwise a file that lacks rows would show its palette as pixels.
        let rows = &bytes[..bytes.len().saturating_sub(TRAILER_BYTES)];
        reader = pcx::Reader::from_mem(rows).map_err(explain)?;
    }
    let channels = if reader.is_paletted() { 1 } else { 3 };
    let mut samples = vec![0; size.area() * channels];
    for row in samples.chunks_exact_mut(usize::from(size.width) * channels) {
        let read =
            if channels == 1 { reader.next_row_paletted(row) } else { reader.next_row_rgb(row) };
        read.map_err(explain)?;
    }
    let (channels, samples) = if reader.is_paletted() {
        (Channels::Index(triples(&colors[..3 * count])), samples.into_iter().map(solid).collect())
    } else {
        (Channels::Rgb, samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect())
    };
    Ok(Decoded::still("PCX", channels, size, samples))
}

fn explain(error: io::Error) -> FormatError {
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::InvalidInput => {
            FormatError::new("the PCX file is cut short")
        }
        _ => FormatError::new(error),
    }
}
