//! `pocketblit convert FONT --out NAME.font`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, bail};
use pocketblit::convert::{Converter, Outputs};

use super::{Args, extension, results};

#[derive(clap::Args)]
#[group(id = "fonts")]
#[command(next_help_heading = "Fonts")]
pub struct Options {
    /// Pixels to the em, for TrueType and OpenType [default: a pixel font's own size, or else 12]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u16).range(1..=1024))]
    size: Option<u16>,
    /// Keep these characters: `latin1`, `ascii`, `all`, ranges such as U+0400-04FF, or the text itself
    /// (may be repeated) [default: all of a bitmap font, or else Latin-1 and some punctuation]
    #[arg(long, value_name = "TEXT")]
    chars: Vec<String>,
    /// Keep the characters that this text file uses (may be repeated)
    #[arg(long, value_name = "FILE")]
    chars_from: Vec<PathBuf>,
}

impl Options {
    pub fn apply(&self, mut converter: Converter) -> Result<Converter> {
        if let Some(size) = self.size {
            converter = converter.font_size(size);
        }
        for text in &self.chars {
            converter =
                match text.split(',').map(|part| range(part.trim())).collect::<Option<Vec<_>>>() {
                    Some(ranges) => converter.characters(ranges.into_iter().flatten()),
                    None if text.starts_with("U+") => {
                        bail!("--chars {text}: a range is as U+0400-04FF")
                    }
                    None => converter.characters(text.chars()),
                };
        }
        for path in &self.chars_from {
            let bytes = converter.inputs().read(path)?;
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            if is_damaged {
                bail!("{}: this is not Unicode text; save it as UTF-8", path.display());
            }
            converter = converter.characters(text.chars());
        }
        Ok(converter)
    }
}

fn range(text: &str) -> Option<RangeInclusive<char>> {
    let code =
        |text: &str| char::from_u32(u32::from_str_radix(text.trim_start_matches("u+"), 16).ok()?);
    match &*text.to_lowercase() {
        "ascii" => Some(' '..='~'),
        "latin1" | "latin-1" => Some(' '..='ÿ'),
        "all" => Some(' '..=char::MAX),
        text if text.starts_with("u+") => {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            Some(code(first)?..=code(last)?).filter(|range| !range.is_empty())
        }
        _ => None,
    }
}

pub fn convert(args: &Args, converter: &Converter) -> Result<()> {
    let out = &args.out;
    let ([path], "font") = (&args.inputs[..], &*extension(out)) else {
        bail!("{}: one font becomes NAME.font, and several go into a folder", out.display());
    };
    let font = converter.load_font(path)?;
    font.warnings.iter().for_each(|warning| log::warn!("{warning}"));
    let (mut outputs, mut summary) = (Outputs::new(converter.inputs()), font.summary);
    outputs.write(out, &font.bytes)?;
    if let Some(palette) = font.palette.filter(|_| args.reading.palette.is_none()) {
        summary += "; ";
        summary += &results::write_palette(&out.with_extension("pal"), &palette, &mut outputs)?;
    }
    outputs.commit()?;
    eprintln!("{}: {} bytes, {summary}", out.display(), font.bytes.len());
    Ok(())
}
