//! The flags that say how to read fonts.

mod characters;

use std::path::PathBuf;

use anyhow::{Result, bail};
use pocketblit::convert::{FileOptions, Inputs};

#[derive(clap::Args)]
#[group(id = "fonts")]
#[command(next_help_heading = "Fonts")]
pub struct Options {
    /// Pixels to the em, for TrueType and OpenType [default: a pixel font's own size, or else 12]
    #[arg(long, value_name = "PX", value_parser = clap::value_parser!(u16).range(1..=1024))]
    size: Option<u16>,
    /// A style of a variable font or a collection, such as `Bold` or `wght=650` [default: Regular]
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// Keep these characters, with commas between: sets such as `ascii`, `latin1`, `cyrillic` and `all`,
    /// ranges such as A-Z and U+0400-04FF, and single ones (may be repeated) [default: all of a bitmap
    /// font, or else Latin-1 and some punctuation]
    #[arg(long, value_name = "LIST")]
    chars: Vec<String>,
    /// Keep the characters that this text uses (may be repeated)
    #[arg(long, value_name = "TEXT")]
    chars_of: Vec<String>,
    /// Keep the characters that this text file uses (may be repeated)
    #[arg(long, value_name = "FILE")]
    chars_from: Vec<PathBuf>,
}

impl Options {
    pub fn apply(&self, mut options: FileOptions, inputs: &Inputs) -> Result<FileOptions> {
        if let Some(size) = self.size {
            options = options.font_size(size);
        }
        if let Some(style) = &self.style {
            options = options.font_style(style);
        }
        for text in &self.chars {
            options = options.characters(characters::parse(text)?);
        }
        for text in &self.chars_of {
            options = options.characters(text.chars());
        }
        for path in &self.chars_from {
            let bytes = inputs.read(path)?;
            let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
            if is_damaged {
                bail!("{}: this is not Unicode text; save it as UTF-8", path.display());
            }
            options = options.characters(text.chars());
        }
        Ok(options)
    }
}
