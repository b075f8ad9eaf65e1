//! The flags that share a palette out.

use std::path::PathBuf;

use pocketblit::convert::Converter;

#[derive(clap::Args)]
#[group(id = "sharing")]
pub struct Options {
    /// Leave room in the palette for the colours at 3/4, 1/2 and 1/4 of their brightness
    #[arg(long, conflicts_with = "palette")]
    shades: bool,
    /// Give the art in FOLDER the last N entries, which no other art uses (may be repeated)
    #[arg(long, value_name = "FOLDER=N", value_parser = parse_owner)]
    own_colors: Vec<(PathBuf, u8)>,
}

impl Options {
    pub fn apply(&self, converter: Converter) -> Converter {
        let own =
            |converter: Converter, (folder, count): &(_, _)| converter.own_colors(folder, *count);
        self.own_colors.iter().fold(converter.shades(self.shades), own)
    }
}

fn parse_owner(text: &str) -> Result<(PathBuf, u8), &'static str> {
    let parts = text.rsplit_once('=');
    let owner = parts.and_then(|(folder, count)| Some((folder.into(), count.parse().ok()?)));
    owner.ok_or("name a folder and a number from 1 to 255, as in art/hud=16")
}
