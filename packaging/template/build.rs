//! Turns each picture in art/ into a CLX file, with one palette, and converts each sound.

use pocketblit::convert::{ConvertError, Converter};

fn main() -> Result<(), ConvertError> {
    // The last 16 of the palette's 256 colours are left for the game to set.
    Converter::new().colors(240).fast(true).build(&["art"])
}
