//! Reads JPEG.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::decoded::{Channels, Decoded};
use super::{check_claim, checked_size, exif};
use crate::format::FormatError;

/// A block of 8x8 pixels takes at least a bit.
const BEST_RATIO: usize = 512;
const END_MARKER: [u8; 2] = [0xFF, 0xD9];

pub(super) fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0xFF, 0xD8, 0xFF])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, FormatError> {
    decode_whole(bytes).or_else(|error| {
        let unended = bytes.strip_suffix(&END_MARKER[..1]).unwrap_or(bytes);
        decode_whole(&[unended, &END_MARKER].concat()).map_err(|_| error)
    })
}

fn decode_whole(bytes: &[u8]) -> Result<Decoded, FormatError> {
    // Our own limits apply, instead of the decoder's.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // Unless it is strict, it fills what a file lacks with grey.
    let options = options.set_strict_mode(true).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = checked_size(width as u64, height as u64)?;
    check_claim(size, size.area(), bytes, BEST_RATIO)?;
    let channels = decoder.decode().map_err(explain)?;
    let samples = channels.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    let mut picture = Decoded::still("JPEG", Channels::Rgb, size, samples);
    exif::turn_upright(&mut picture, decoder.exif().map_or(&[], |exif| exif));
    Ok(picture)
}

fn explain(error: DecodeErrors) -> FormatError {
    let cause = std::format!("{error}");
    FormatError::new(format_args!("the JPEG file is damaged or cut short: {}", cause.trim()))
}
