//! Stands in for `waiting.rs` in a build script, whose results are one game's art.

pub(super) type Waiting = std::io::Cursor<std::vec::Vec<u8>>;

pub(super) fn new() -> Waiting {
    Waiting::default()
}
