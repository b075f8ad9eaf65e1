//! A decoded PNG or PCX file.

use std::path::Path;
use std::vec::Vec;

use super::error::{ConvertError, InFile};
use super::layout::openra::Settings;
use super::{Inputs, pcx, png_in};
use crate::format::error::refuse;
use crate::format::palette::{padded, parse_colors};
use crate::format::{FormatError, Image};
use crate::{Palette, Rgb, Size};

/// As many as in 8192x8192.
const MAX_PIXELS: u64 = 1 << 26;

pub(super) struct Picture {
    pub pixels: Pixels,
    /// How many pixels were partly transparent, and are now solid or transparent.
    pub rounded_alphas: u64,
    /// The first index that a PNG makes transparent.
    pub key: Option<u8>,
    /// Those text chunks of a PNG that say where its frames are.
    pub text: Settings,
}

pub(super) enum Pixels {
    /// There are at most 256 colours, and an index past them is black.
    Indexed(Image, Vec<Rgb>),
    /// Each index is its own brightness.
    Grey(Image),
    True(Image<Rgb>),
}

impl Picture {
    /// `transparent` replaces whatever an indexed or grey file says about transparency.
    pub(super) fn parse(bytes: &[u8], transparent: Option<u8>) -> Result<Self, FormatError> {
        if bytes.starts_with(png_in::SIGNATURE) {
            png_in::parse(bytes, transparent)
        } else if pcx::is_pcx(bytes) {
            let pixels = pcx::parse(bytes, transparent)?;
            Ok(Self { pixels, rounded_alphas: 0, key: None, text: Settings::new() })
        } else {
            refuse!("this is not a PNG or PCX file")
        }
    }
}

impl Pixels {
    pub(super) fn size(&self) -> Size {
        match self {
            Self::Indexed(image, _) | Self::Grey(image) => image.size(),
            Self::True(image) => image.size(),
        }
    }

    pub(super) fn into_true_color(self) -> Image<Rgb> {
        match self {
            Self::Indexed(image, colors) => {
                image.map(|index| Some(colors.get(usize::from(index)).copied().unwrap_or_default()))
            }
            Self::Grey(image) => image.map(|grey| Some(Rgb::new(grey, grey, grey))),
            Self::True(image) => image,
        }
    }
}

/// The size, unless it is past the limits.
pub(super) fn checked_size(width: u64, height: u64) -> Result<Size, FormatError> {
    match (width.try_into(), height.try_into()) {
        (Ok(columns), Ok(rows)) if width * height <= MAX_PIXELS => Ok(Size::new(columns, rows)),
        _ => refuse!(
            "a picture of {width}x{height} is past the limit of 65535 a side and {MAX_PIXELS} pixels"
        ),
    }
}

/// Refuses a file that could not hold `needed` bytes even at its format's best `ratio`.
pub(super) fn check_claim(
    size: Size,
    needed: usize,
    file: &[u8],
    ratio: usize,
) -> Result<(), FormatError> {
    if needed / ratio > file.len() {
        refuse!("{} bytes cannot hold a picture of {size}; the file is cut short", file.len());
    }
    Ok(())
}

/// Reads a PNG or PCX file of any kind as true colour. An alpha below 128 is transparent.
pub fn load_picture(path: impl AsRef<Path>) -> Result<Image<Rgb>, ConvertError> {
    let path = path.as_ref();
    let picture = Picture::parse(&Inputs::new().read(path)?, None).in_file(path)?;
    Ok(picture.pixels.into_true_color())
}

/// Reads a palette: raw 8-bit or 6-bit, JASC, GIMP, or the one inside an indexed PNG or PCX.
///
/// A true-colour picture of at most 256 colours is a swatch: they count in order of appearance.
pub fn load_palette(path: impl AsRef<Path>) -> Result<Palette, ConvertError> {
    Ok(padded(&load_colors(path.as_ref(), &Inputs::new())?))
}

pub(super) fn load_colors(path: &Path, inputs: &Inputs) -> Result<Vec<Rgb>, ConvertError> {
    colors_in(&inputs.read(path)?).in_file(path)
}

fn colors_in(bytes: &[u8]) -> Result<Vec<Rgb>, FormatError> {
    let as_palette = parse_colors(bytes).map(|(_, colors)| colors);
    if !bytes.starts_with(png_in::SIGNATURE) && (as_palette.is_ok() || !pcx::is_pcx(bytes)) {
        return as_palette;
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
