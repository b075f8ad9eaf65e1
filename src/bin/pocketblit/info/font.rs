//! Describes fonts.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use pocketblit::convert::{Converter, Kind};
use pocketblit::text::Font;

pub fn describe(path: &Path, converter: &Converter, out: &mut dyn Write) -> Result<()> {
    let (bytes, summary) = if Kind::of(path) == Some(Kind::Font) {
        let font = converter.load_font(path)?;
        font.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        (font.bytes, format!(": {}", font.summary))
    } else {
        (converter.inputs().read(path)?, String::new())
    };
    let font = Font::parse(&bytes).with_context(|| path.display().to_string())?;
    let codes: Vec<_> = (char::MIN..=char::MAX).filter(|&c| font.has(c)).map(u32::from).collect();
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("U+{first:04X}-{last:04X}"),
        _ => format!("U+{:04X}", run[0]),
    };
    let ranges: Vec<_> = codes.chunk_by(|a, b| a + 1 == *b).map(range).collect();
    writeln!(out, "font{summary}\nglyphs     {}\ncharacters {}", codes.len(), ranges.join(","))?;
    writeln!(out, "lines      {} pixels\nbaseline   {}", font.line_height(), font.baseline())?;
    Ok(writeln!(out, "file       {} bytes", bytes.len())?)
}
