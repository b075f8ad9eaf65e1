//! Reads a palette from a palette file or from a picture.

use std::path::Path;
use std::vec::Vec;

use super::{Picture, Pixels, foreign_format, has_signature, is_picture};
use crate::convert::Inputs;
use crate::convert::error::{ConvertError, InFile};
use crate::convert::files::extension;
use crate::format::FormatError;
use crate::format::error::refuse;
use crate::format::palette::{RAW_BYTES, padded, parse_colors, parse_text, triples};
use crate::{Palette, Rgb};

/// Reads a palette: raw 8-bit or 6-bit, JASC, GIMP, HEX, Paint.NET, ACT, RIFF, or an indexed
/// picture's.
///
/// A true-colour picture of at most 256 colours is a swatch: they count in order of appearance.
pub fn load_palette(path: impl AsRef<Path>) -> Result<Palette, ConvertError> {
    Ok(padded(&load_colors(path.as_ref(), &Inputs::new())?))
}

pub(in crate::convert) fn load_colors(
    path: &Path,
    inputs: &Inputs,
) -> Result<Vec<Rgb>, ConvertError> {
    let bytes = inputs.read(path)?;
    let is_our_palette = || !has_signature(&bytes) && inputs.origin(path).is_some();
    match &*extension(path) {
        // These have 8 bits a channel, however dark they are.
        "act" if bytes.len() == RAW_BYTES => Ok(triples(&bytes)),
        _ if bytes.len() == RAW_BYTES && is_our_palette() => Ok(triples(&bytes)),
        "aco" => Err(ConvertError::new(
            path,
            "Photoshop's swatches are not read; save a colour table (.act), or a GIMP palette",
        )),
        _ => colors_in(&bytes).in_file(path),
    }
}

fn colors_in(bytes: &[u8]) -> Result<Vec<Rgb>, FormatError> {
    if !has_signature(bytes) && foreign_format(bytes).is_none() {
        let as_text = parse_text(&encoding_rs::UTF_8.decode(bytes).0);
        let as_palette = as_text.unwrap_or_else(|| parse_colors(bytes));
        // A raw palette may start as a PCX or TGA file does.
        if as_palette.is_ok() || !is_picture(bytes) {
            return as_palette;
        }
    }
    let swatch = match Picture::parse(bytes, None)?.pixels {
        Pixels::Indexed(_, colors) => return Ok(colors),
        other => other.into_true_color(),
    };
    let mut colors = Vec::new();
    for color in swatch.pixels().iter().flatten() {
        if colors.last() != Some(color) && !colors.contains(color) {
            colors.push(*color);
        }
        if colors.len() > 256 {
            refuse!("this picture has no palette, and over 256 colours");
        }
    }
    if colors.is_empty() {
        refuse!("this picture has no palette, and no solid pixel");
    }
    Ok(colors)
}
