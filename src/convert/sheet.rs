//! Shows a game's sheets to people.

use std::vec::Vec;

use super::png_out::write;
use crate::Palette;
use crate::format::{self, FormatError};
use crate::sheet::{Channel, Sheet};

impl Sheet {
    /// One whole channel as an indexed PNG in the colours of `palette`, with the transparency of
    /// [`Sheet::image`].
    pub fn to_png(&self, channel: Channel, palette: &Palette) -> Result<Vec<u8>, FormatError> {
        write(format::encode(&[self.image(channel)])?.view(), palette, self.transparent())
    }
}
