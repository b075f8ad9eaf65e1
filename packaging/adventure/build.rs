//! Converts the pictures, maps, music and effects in art/, with one palette for them all.

use pocketblit::convert::{ConvertError, Converter};

fn main() -> Result<(), ConvertError> {
    Converter::new().fast(true).build(&["art"])
}
