//! The flags that say how to read art, which `convert` and `info` share.

use std::path::PathBuf;

use pocketblit::convert::Converter;

#[derive(clap::Args)]
pub struct Reading {
    /// The width of CEL and CL2 frames: one for all, or one for each with commas between
    #[arg(long, value_delimiter = ',')]
    width: Vec<u16>,
    #[command(flatten)]
    pictures: super::picture::Options,
    /// The index that is transparent, whatever the file says
    #[arg(long, value_name = "INDEX")]
    transparent: Option<u8>,
    /// Map colours to this palette instead of making one: raw, JASC, GIMP, HEX, ACT, or a picture's
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
}

impl Reading {
    pub fn converter(&self) -> Converter {
        let mut converter =
            Converter::new().widths(&self.width).options(self.pictures.to_file_options());
        if let Some(index) = self.transparent {
            converter = converter.transparent(index);
        }
        if let Some(path) = &self.palette {
            converter = converter.palette(path);
        }
        converter
    }
}
