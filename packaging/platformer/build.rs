//! Converts the pictures, levels, music and effects in art/, with one palette for them all.

fn main() -> Result<(), pocketblit::convert::ConvertError> {
    pocketblit::convert::build("art")
}
