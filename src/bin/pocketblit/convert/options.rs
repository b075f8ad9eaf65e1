//! The flags that say how to read art, which `convert` and `info` share.

use std::path::PathBuf;

use pocketblit::Size;
use pocketblit::convert::Converter;

#[derive(clap::Args)]
pub struct Reading {
    /// The width of CEL and CL2 frames: one for all, or one for each with commas between
    #[arg(long, value_delimiter = ',')]
    width: Vec<u16>,
    /// Cut pictures into frames of this size
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    frame_size: Option<Size>,
    /// The index that is transparent, whatever the file says
    #[arg(long, value_name = "INDEX")]
    transparent: Option<u8>,
    /// Map colours to this palette instead of making one: raw, JASC, GIMP, HEX, ACT, or a picture's
    #[arg(long, value_name = "FILE")]
    pub palette: Option<PathBuf>,
}

impl Reading {
    pub fn converter(&self) -> Converter {
        let mut converter = Converter::new().widths(&self.width);
        if let Some(size) = self.frame_size {
            converter = converter.frame_size(size);
        }
        if let Some(index) = self.transparent {
            converter = converter.transparent(index);
        }
        if let Some(path) = &self.palette {
            converter = converter.palette(path);
        }
        converter
    }
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.parse().ok().filter(|&side| side > 0);
    let size = text.split_once(['x', 'X']).and_then(|(w, h)| Some(Size::new(side(w)?, side(h)?)));
    size.ok_or("a size is a width and a height from 1 to 65535, as in 32x48")
}
