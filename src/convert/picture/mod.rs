//! Reads pictures of every format, and palette files.

mod apng;
mod aseprite;
mod bmp;
mod decoded;
mod exif;
mod gif;
mod jpeg;
mod palette;
mod pcx;
mod png;
mod texture;
mod tga;

use std::path::Path;
use std::vec::Vec;

use self::decoded::Decoded;
pub(super) use self::palette::load_colors;
pub use self::palette::load_palette;
pub(super) use self::png::is_png;
pub use self::texture::load_texture;
use super::Inputs;
use super::error::{ConvertError, InFile};
use super::guard::guarded;
use super::layout::Layout;
use super::layout::openra::Settings;
use crate::format::error::refuse;
use crate::format::{FormatError, Image};
use crate::{Point, Rect, Rgb, Size};

/// As many as in 8192x8192.
const MAX_PIXELS: u64 = 1 << 26;

/// A picture in which each pixel is solid or transparent, with all its frames side by side.
pub(super) struct Picture {
    /// The name of its format.
    pub format: &'static str,
    pub pixels: Pixels,
    /// How many pixels were partly transparent, and are now solid or transparent.
    pub rounded_alphas: u64,
    /// The first index that the file makes transparent.
    pub key: Option<u8>,
    /// Those text chunks of a PNG that say where its frames are.
    pub text: Settings,
    /// Where its frames are, if the format has frames.
    pub layout: Option<Layout>,
}

pub(super) enum Pixels {
    /// There are at most 256 colours, and an index past them is black.
    Indexed(Image, Vec<Rgb>),
    /// Each index is its own brightness.
    Grey(Image),
    True(Image<Rgb>),
}

/// Which frames of an animation to read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Frames {
    First,
    All,
}

impl Frames {
    fn limit(self) -> usize {
        match self {
            Self::First => 1,
            Self::All => usize::MAX,
        }
    }
}

/// Whether it starts as a picture does. PCX and TGA have no signature, so this can be a mistake.
pub(super) fn is_picture(bytes: &[u8]) -> bool {
    has_signature(bytes) || pcx::is_pcx(bytes) || tga::is_tga(bytes)
}

fn has_signature(bytes: &[u8]) -> bool {
    let tests = [is_png, aseprite::is_aseprite, gif::is_gif, bmp::is_bmp, jpeg::is_jpeg];
    tests.iter().any(|test| test(bytes))
}

impl Picture {
    /// The picture, or its first frame. `transparent` is an index to treat as transparent.
    pub(super) fn parse(bytes: &[u8], transparent: Option<u8>) -> Result<Self, FormatError> {
        Self::parse_frames(bytes, transparent, Frames::First)
    }

    pub(super) fn parse_frames(
        bytes: &[u8],
        transparent: Option<u8>,
        frames: Frames,
    ) -> Result<Self, FormatError> {
        decode(bytes, transparent, frames)?.into_picture(transparent)
    }
}

/// The picture or its first frame, with every pixel's opacity, and its colour even where that is 0.
pub(super) fn parse_rgba(bytes: &[u8]) -> Result<Image<[u8; 4]>, FormatError> {
    Ok(decode(bytes, None, Frames::First)?.into_rgba())
}

fn decode(bytes: &[u8], transparent: Option<u8>, frames: Frames) -> Result<Decoded, FormatError> {
    guarded(|| match bytes {
        _ if is_png(bytes) => png::decode(bytes, transparent, frames),
        _ if aseprite::is_aseprite(bytes) => aseprite::decode(bytes, transparent, frames),
        _ if gif::is_gif(bytes) => gif::decode(bytes, transparent, frames),
        _ if bmp::is_bmp(bytes) => bmp::decode(bytes),
        _ if jpeg::is_jpeg(bytes) => jpeg::decode(bytes),
        _ if pcx::is_pcx(bytes) => pcx::decode(bytes),
        _ if tga::is_tga(bytes) => tga::decode(bytes),
        _ => match foreign_format(bytes) {
            Some(name) => refuse!("this is {name}, which is not read; export it as PNG"),
            None => refuse!("this is not a PNG or PCX file, nor Aseprite, GIF, BMP, JPEG or TGA"),
        },
    })?
}

/// What a file with a picture's extension often turns out to be.
fn foreign_format(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(usize, &[u8], _); 9] = [
        (8, b"WEBP", "a WebP picture"),
        (4, b"ftyp", "an AVIF or HEIC picture"),
        (0, b"II*\0", "a TIFF picture"),
        (0, b"MM\0*", "a TIFF picture"),
        (0, b"8BPS", "a Photoshop document"),
        (0, b"gimp xcf", "a GIMP document"),
        (0, b"DDS ", "a DDS texture"),
        (0, b"qoif", "a QOI picture"),
        (0, b"ASEF", "an Adobe swatch exchange file"),
    ];
    let holds = |at: usize, text| bytes.get(at..).is_some_and(|rest| rest.starts_with(text));
    signatures.into_iter().find(|&(at, text, _)| holds(at, text)).map(|(.., name)| name)
}

impl Pixels {
    /// Makes the pixels of this colour transparent.
    pub(super) fn remove_color(&mut self, key: Rgb) {
        fn remove<T: Copy>(image: &mut Image<T>, is_key: impl Fn(T) -> bool) {
            image
                .pixels_mut()
                .iter_mut()
                .for_each(|pixel| *pixel = pixel.filter(|&it| !is_key(it)));
        }
        match self {
            Self::Indexed(image, colors) => remove(image, |index| {
                colors.get(usize::from(index)).copied().unwrap_or_default() == key
            }),
            Self::Grey(image) => remove(image, |grey| Rgb::new(grey, grey, grey) == key),
            Self::True(image) => remove(image, |color| color == key),
        }
    }

    /// Whether every pixel of `area` is transparent.
    pub(super) fn is_empty_in(&self, Rect { at, size }: Rect) -> bool {
        let row = |y| (0..size.width.into()).map(move |x| at + Point::new(x, y));
        (0..size.height.into()).flat_map(row).all(|point| match self {
            Self::Indexed(image, _) | Self::Grey(image) => image.get(point).is_none(),
            Self::True(image) => image.get(point).is_none(),
        })
    }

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
fn check_claim(size: Size, needed: usize, file: &[u8], ratio: usize) -> Result<(), FormatError> {
    if needed / ratio > file.len() {
        refuse!("{} bytes cannot hold a picture of {size}; the file is cut short", file.len());
    }
    Ok(())
}

/// The little-endian number of `BYTES` bytes at `at`, or 0 past the end.
fn field<const BYTES: usize>(bytes: &[u8], at: usize) -> usize {
    let field = bytes.get(at..).and_then(|rest| rest.get(..BYTES)).unwrap_or_default();
    field.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// Reads a picture of any format, or its first frame, as true colour.
pub fn load_picture(path: impl AsRef<Path>) -> Result<Image<Rgb>, ConvertError> {
    let path = path.as_ref();
    let picture = Picture::parse(&Inputs::new().read(path)?, None).in_file(path)?;
    Ok(picture.pixels.into_true_color())
}
