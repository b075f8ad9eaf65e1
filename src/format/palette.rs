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

/// Reads a JASC, GIMP, HEX, Paint.NET, ACT or RIFF palette, or 768 raw bytes. Colours that the
/// file lacks are black.
///
/// Raw bytes that are all below 64 are taken for 6-bit VGA, and scaled up. [`Palette::from_bytes`]
/// reads a very dark 8-bit palette.
pub fn parse_palette(bytes: &[u8]) -> Result<Palette, FormatError> {
    Ok(padded(&parse_colors(bytes)?))
}

/// The 1 to 256 colours of a palette file.
pub(crate) fn parse_colors(bytes: &[u8]) -> Result<Vec<Rgb>, FormatError> {
    if let Some(colors) = parse_text(&String::from_utf8_lossy(bytes)) {
        colors
    } else if bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"PAL ") {
        counted(
            riff(&bytes[12..]).ok_or_else(|| FormatError::new("the RIFF palette is cut short"))?,
        )
    } else if let Some((colors, &[high, low, _, _])) = bytes.split_at_checked(RAW_BYTES) {
        // ACT, with a count of colours and a transparent index after them.
        let count = usize::from(u16::from_be_bytes([high, low]));
        Ok(triples(colors.get(..3 * count).filter(|_| count > 0).unwrap_or(colors)))
    } else if bytes.len() != RAW_BYTES {
        refuse!(
            "this is not a JASC, GIMP, HEX, Paint.NET, ACT or RIFF palette, and a raw one has 768 \
             bytes, not {}",
            bytes.len()
        )
    } else if bytes.iter().all(|&value| value <= VGA_WHITE) {
        Ok(triples(&bytes.iter().map(|value| value << 2 | value >> 4).collect::<Vec<_>>()))
    } else {
        Ok(triples(bytes))
    }
}

/// `None` if the text is no palette of a kind that is written as text.
pub(crate) fn parse_text(text: &str) -> Option<Result<Vec<Rgb>, FormatError>> {
    let colors = match text {
        _ if starts_with(text, JASC) => jasc(text),
        _ if starts_with(text, GIMP) => gimp(text),
        _ if is_hex(text) => hex(text),
        _ => return None,
    };
    Some(colors.and_then(counted))
}

fn counted(colors: Vec<Rgb>) -> Result<Vec<Rgb>, FormatError> {
    if !(1..=256).contains(&colors.len()) {
        refuse!("a palette holds 1 to 256 colours, and this one has {}", colors.len());
    }
    Ok(colors)
}

fn starts_with(text: &str, signature: &str) -> bool {
    let start = text.trim_start_matches(is_padding).get(..signature.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(signature))
}

/// The `data` chunk has a version, a count, and red, green, blue and flags for each colour.
fn riff(mut chunks: &[u8]) -> Option<Vec<Rgb>> {
    loop {
        let (name, rest) = chunks.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        if name == b"data" {
            let ([_, _, low, high], entries) = rest.split_first_chunk()?;
            let entries = entries.as_chunks().0.get(..u16::from_le_bytes([*low, *high]).into())?;
            return Some(entries.iter().map(|&[r, g, b, _]| Rgb::new(r, g, b)).collect());
        }
        chunks = rest.get((u32::from_le_bytes(length) as usize).checked_next_multiple_of(2)?..)?;
    }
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
fn is_hex(text: &str) -> bool {
    matches!(lines(text).find_map(hex_line), Some(Ok(_)))
        && !text.contains(|c: char| c.is_control() && !is_padding(c))
}

/// Eight digits are `AARRGGBB` to Paint.NET and `RRGGBBAA` to others. Unless a comment names
/// Paint.NET, the place of the digits that make every colour solid decides.
fn hex(text: &str) -> Result<Vec<Rgb>, FormatError> {
    let entries = lines(text).filter_map(hex_line).collect::<Result<Vec<_>, _>>()?;
    let names_paint_net = |(_, line): (usize, &str)| {
        line.starts_with(';') && line.to_ascii_lowercase().contains("paint.net")
    };
    // Either order reads a grey such as 00000000 alike.
    let telling = || entries.iter().filter(|(bytes, is_long)| *is_long && bytes[..3] != bytes[1..]);
    let is_solid_at = |at: usize| telling().all(|(bytes, _)| bytes[at] == 255);
    let is_alpha_first = match (is_solid_at(0), is_solid_at(3), telling().next()) {
        _ if lines(text).any(names_paint_net) => true,
        (first, last, Some((bytes, _))) if first == last => refuse!(
            "`{:08X}` may be AARRGGBB or RRGGBBAA; write six digits for each colour, or start the \
             file with `;paint.net` for AARRGGBB",
            u32::from_be_bytes(*bytes)
        ),
        (first, ..) => first,
    };
    let color = |&(bytes, is_long): &([u8; 4], bool)| match bytes {
        [r, g, b, _] if is_long && !is_alpha_first => Rgb::new(r, g, b),
        [_, r, g, b] => Rgb::new(r, g, b),
    };
    Ok(entries.iter().map(color).collect())
}

/// The bytes of six or eight digits, and whether there were eight. `None` for a comment.
fn hex_line((number, line): (usize, &str)) -> Option<Result<([u8; 4], bool), FormatError>> {
    let code = line.split(';').next().unwrap_or_default().trim_end();
    let digits = ["#", "0x", "0X"].iter().find_map(|it| code.strip_prefix(it)).unwrap_or(code);
    let is_color = matches!(digits.len(), 6 | 8) && digits.bytes().all(|b| b.is_ascii_hexdigit());
    match u32::from_str_radix(digits, 16).ok().filter(|_| is_color) {
        Some(value) => Some(Ok((value.to_be_bytes(), digits.len() == 8))),
        None if digits.is_empty() || line.starts_with("# ") => None,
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
    let lines = (1..).zip(text.split(ending).map(|line| line.trim_matches(is_padding)));
    lines.filter(|(_, line)| !line.is_empty())
}

/// White space, a byte order mark, or the Ctrl-Z with which DOS editors end a file.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}')
}

/// An alpha or a name may follow the three channels.
fn color((number, line): (usize, &str)) -> Result<Rgb, FormatError> {
    let mut channels = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| channels.next().flatten()) {
        [Some(r), Some(g), Some(b)] => Ok(Rgb::new(r, g, b)),
        _ => refuse!("line {number}: a colour is three numbers from 0 to 255, not `{line:.40}`"),
    }
}
