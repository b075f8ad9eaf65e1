//! Converts the pictures, maps, music and effects in art/, with one palette for them all.

use pocketblit::convert::{ConvertError, Converter};

fn main() -> Result<(), ConvertError> {
    // The shades are for the cave, and for shadows.
    Converter::new().fast(true).shades(true).build(&["art"])
}
