//! A decoded picture, of any format.

use std::path::Path;
use std::vec::Vec;

use super::error::{ConvertError, InFile};
use super::guard::guarded;
use super::layout::Layout;
use super::layout::openra::Settings;
use super::{Inputs, aseprite, bmp, gif_in, jpeg, pcx, png_in};
use crate::format::error::refuse;
use crate::format::palette::{RAW_BYTES, padded, parse_colors, triples};
use crate::format::{FormatError, Image};
use crate::{Palette, Rgb, Size};

/// As many as in 8192x8192.
const MAX_PIXELS: u64 = 1 << 26;

pub(super) struct Picture {
    /// The name of its format.
    pub format: &'static str,
    pub pixels: Pixels,
    /// How many pixels were partly transparent, and are now solid or transparent.
    pub rounded_alphas: u64,
    /// The first index that a PNG makes transparent.
    pub key: Option<u8>,
    /// Those text chunks of a PNG that say where its frames are.
    pub text: Settings,
    /// Where its frames are, if the format has frames.
    pub layout: Option<Layout>,
}

/// Which frames of a GIF or an Aseprite file to read.
#[derive(Clone, Copy)]
pub(super) enum Frames {
    First,
    All,
}

impl Frames {
    pub(super) fn limit(self) -> usize {
        match self {
            Self::First => 1,
            Self::All => usize::MAX,
        }
    }
}

/// Rounds opacities to solid or transparent, and counts those that were neither.
#[derive(Default)]
pub(super) struct Alpha {
    pub rounded: u64,
}

impl Alpha {
    pub(super) fn keep<Color>(&mut self, color: Color, opacity: u8) -> Option<Color> {
        self.rounded += u64::from(!matches!(opacity, 0 | 255));
        (opacity >= 128).then_some(color)
    }
}

pub(super) enum Pixels {
    /// There are at most 256 colours, and an index past them is black.
    Indexed(Image, Vec<Rgb>),
    /// Each index is its own brightness.
    Grey(Image),
    True(Image<Rgb>),
}

/// Whether it starts with the signature of a format of pictures. PCX has none.
pub(super) fn is_signed_picture(bytes: &[u8]) -> bool {
    let tests = [aseprite::is_aseprite, gif_in::is_gif, bmp::is_bmp, jpeg::is_jpeg];
    bytes.starts_with(png_in::SIGNATURE) || tests.iter().any(|test| test(bytes))
}

impl Picture {
    pub(super) fn new(format: &'static str, pixels: Pixels) -> Self {
        Self { format, pixels, rounded_alphas: 0, key: None, text: Settings::new(), layout: None }
    }

    /// From 1, 3 or 4 bytes for each pixel: grey, RGB or RGBA.
    pub(super) fn of_samples(format: &'static str, size: Size, samples: &[u8]) -> Self {
        let mut alpha = Alpha::default();
        let mut pixels = samples.chunks((samples.len() / size.area().max(1)).max(1));
        let image = Image::from_fn(size, |_| match *pixels.next()? {
            [r, g, b, opacity] => alpha.keep(Rgb::new(r, g, b), opacity),
            [r, g, b] => Some(Rgb::new(r, g, b)),
            ref grey => Some(Rgb::new(grey[0], grey[0], grey[0])),
        });
        Self { rounded_alphas: alpha.rounded, ..Self::new(format, Pixels::True(image)) }
    }

    /// The picture, or its first frame. `transparent` is an index to treat as transparent.
    pub(super) fn parse(bytes: &[u8], transparent: Option<u8>) -> Result<Self, FormatError> {
        Self::parse_frames(bytes, transparent, Frames::First)
    }

    pub(super) fn parse_frames(
        bytes: &[u8],
        transparent: Option<u8>,
        frames: Frames,
    ) -> Result<Self, FormatError> {
        guarded(|| match bytes {
            _ if bytes.starts_with(png_in::SIGNATURE) => png_in::parse(bytes, transparent),
            _ if aseprite::is_aseprite(bytes) => aseprite::parse(bytes, transparent, frames),
            _ if gif_in::is_gif(bytes) => gif_in::parse(bytes, transparent, frames),
            _ if bmp::is_bmp(bytes) => bmp::parse(bytes, transparent),
            _ if jpeg::is_jpeg(bytes) => jpeg::parse(bytes),
            _ if pcx::is_pcx(bytes) => Ok(Self::new("PCX", pcx::parse(bytes, transparent)?)),
            _ => refuse!("this is not a PNG or PCX file, nor Aseprite, GIF, BMP or JPEG"),
        })?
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

/// Reads a picture of any format, or its first frame, as true colour. An alpha below 128 is transparent.
pub fn load_picture(path: impl AsRef<Path>) -> Result<Image<Rgb>, ConvertError> {
    let path = path.as_ref();
    let picture = Picture::parse(&Inputs::new().read(path)?, None).in_file(path)?;
    Ok(picture.pixels.into_true_color())
}

/// Reads a palette: raw 8-bit or 6-bit, JASC, GIMP, HEX, ACT, or an indexed picture's.
///
/// A true-colour picture of at most 256 colours is a swatch: they count in order of appearance.
pub fn load_palette(path: impl AsRef<Path>) -> Result<Palette, ConvertError> {
    Ok(padded(&load_colors(path.as_ref(), &Inputs::new())?))
}

pub(super) fn load_colors(path: &Path, inputs: &Inputs) -> Result<Vec<Rgb>, ConvertError> {
    let bytes = inputs.read(path)?;
    let is_our_palette = || !is_signed_picture(&bytes) && inputs.origin(path).is_some();
    match &*super::files::extension(path) {
        // It has 8 bits a channel, however dark it is.
        "act" if bytes.len() == RAW_BYTES => Ok(triples(&bytes)),
        _ if bytes.len() == RAW_BYTES && is_our_palette() => Ok(triples(&bytes)),
        _ => colors_in(&bytes).in_file(path),
    }
}

fn colors_in(bytes: &[u8]) -> Result<Vec<Rgb>, FormatError> {
    let as_palette = parse_colors(bytes).map(|(_, colors)| colors);
    // A raw palette may start as a PCX file does.
    if !is_signed_picture(bytes) && (as_palette.is_ok() || !pcx::is_pcx(bytes)) {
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
