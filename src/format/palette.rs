//! Palette files.

use alloc::string::String;
use alloc::vec::Vec;

use super::FormatError;
use super::error::refuse;
use crate::{Palette, Rgb};

pub(crate) const RAW_BYTES: usize = 768;
const JASC: &str = "JASC-PAL";
const GIMP: &str = "GIMP Palette";
/// The brightest value that VGA hardware takes.
pub(crate) const VGA_WHITE: u8 = 63;

/// Reads a JASC, GIMP, HEX or ACT palette, or 768 raw bytes. Colours that the file lacks are black.
///
/// Raw bytes that are all below 64 are taken for 6-bit VGA, and scaled up. [`Palette::from_bytes`]
/// reads a very dark 8-bit palette.
pub fn parse_palette(bytes: &[u8]) -> Result<Palette, FormatError> {
    Ok(padded(&parse_colors(bytes)?.1))
}

/// The kind of palette file, and its 1 to 256 colours.
pub(crate) fn parse_colors(bytes: &[u8]) -> Result<(&'static str, Vec<Rgb>), FormatError> {
    let after = |signature| starts_with(bytes, signature).then(|| String::from_utf8_lossy(bytes));
    let (kind, colors) = if let Some(text) = after(JASC) {
        ("JASC palette", jasc(&text)?)
    } else if let Some(text) = after(GIMP) {
        ("GIMP palette", gimp(&text)?)
    } else if is_hex(bytes) {
        (
            "HEX palette",
            lines(&String::from_utf8_lossy(bytes)).filter_map(hex).collect::<Result<_, _>>()?,
        )
    } else if let Some((colors, &[high, low, _, _])) = bytes.split_at_checked(RAW_BYTES) {
        let count = usize::from(u16::from_be_bytes([high, low]));
        ("ACT palette", triples(colors.get(..3 * count).filter(|_| count > 0).unwrap_or(colors)))
    } else if bytes.len() != RAW_BYTES {
        refuse!(
            "this is not a JASC, GIMP, HEX or ACT palette, and a raw one has 768 bytes, not {}",
            bytes.len()
        );
    } else if bytes.iter().all(|&value| value <= VGA_WHITE) {
        let widened: Vec<u8> = bytes.iter().map(|value| value << 2 | value >> 4).collect();
        ("raw 6-bit palette", triples(&widened))
    } else {
        ("raw 8-bit palette", triples(bytes))
    };
    if !(1..=256).contains(&colors.len()) {
        refuse!("a palette holds 1 to 256 colours, and this one has {}", colors.len());
    }
    Ok((kind, colors))
}

fn starts_with(bytes: &[u8], signature: &str) -> bool {
    let start = super::without_bom(bytes).trim_ascii_start().get(..signature.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(signature.as_bytes()))
}

pub(crate) fn triples(bytes: &[u8]) -> Vec<Rgb> {
    bytes.as_chunks().0.iter().map(|&[r, g, b]| Rgb::new(r, g, b)).collect()
}

pub(crate) fn padded(colors: &[Rgb]) -> Palette {
    Palette::new(core::array::from_fn(|index| colors.get(index).copied().unwrap_or_default()))
}

fn jasc(text: &str) -> Result<Vec<Rgb>, FormatError> {
    let mut lines = body(text).skip(1);
    let Some(count) = lines.next().and_then(|(_, line)| line.parse::<usize>().ok()) else {
        refuse!("the third line of a JASC palette must be its number of colours");
    };
    let colors = lines.map(color).collect::<Result<Vec<_>, _>>()?;
    if colors.len() != count {
        refuse!("the palette promises {count} colours, and has {}", colors.len());
    }
    Ok(colors)
}

fn gimp(text: &str) -> Result<Vec<Rgb>, FormatError> {
    let is_setting = |line: &str| line.starts_with(char::is_alphabetic) && line.contains(':');
    body(text).filter(|(_, line)| !is_setting(line)).map(color).collect()
}

/// Text that starts with a colour in hexadecimal. No raw palette is all printable and in lines.
fn is_hex(bytes: &[u8]) -> bool {
    let text = core::str::from_utf8(bytes).unwrap_or_default();
    matches!(lines(text).find_map(hex), Some(Ok(_)))
        && !text.contains(|c: char| c.is_control() && !c.is_whitespace() && c != '\u{1A}')
}

/// `RRGGBB`, with or without a `#` before it or an alpha after it. `None` for a comment.
fn hex((number, line): (usize, &str)) -> Option<Result<Rgb, FormatError>> {
    let digits = line.strip_prefix('#').unwrap_or(line);
    let is_color = matches!(digits.len(), 6 | 8) && digits.bytes().all(|b| b.is_ascii_hexdigit());
    match digits.get(..6).filter(|_| is_color).and_then(|rgb| u32::from_str_radix(rgb, 16).ok()) {
        Some(rgb) => Some(Ok(Rgb::new((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8))),
        None if line.starts_with(';') || line.starts_with("# ") => None,
        None => Some(Err(FormatError::new(format_args!(
            "line {number}: a colour is six hexadecimal digits, not `{line:.40}`"
        )))),
    }
}

/// The numbered lines after the first, without comments.
fn body(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.starts_with('#')).skip(1)
}

/// Numbered, and without blank ones.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    // DOS editors end a file with Ctrl-Z.
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
    let lines = (1..).zip(text.split(ending).map(move |line| line.trim_matches(is_padding)));
    lines.filter(|(_, line)| !line.is_empty())
}

/// An alpha or a name may follow the three channels.
fn color((number, line): (usize, &str)) -> Result<Rgb, FormatError> {
    let mut channels = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| channels.next().flatten()) {
        [Some(r), Some(g), Some(b)] => Ok(Rgb::new(r, g, b)),
        _ => refuse!("line {number}: a colour is three numbers from 0 to 255, not `{line:.40}`"),
    }
}
