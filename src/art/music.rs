//! Finds a long recording.

use std::io;

use super::{MusicFile, Source};
use crate::game::Context;
use crate::sound::Music;

impl MusicFile {
    /// Opens the package's file, as [`Music::open`] does. Under `cargo run` there is no package,
    /// and it opens the file that the build wrote. On Windows and macOS, it is in the program.
    pub fn open(self, context: &Context) -> io::Result<Music<'static>> {
        let record = match self.0 {
            Source::Record(record) => record,
            Source::Embedded(music) => return Ok(*music),
        };
        // The record must stay whole in the program, though only its parts are used.
        let mut parts = core::hint::black_box(record).split('\0').skip(1);
        let (asset, built) = (parts.next().unwrap_or(""), parts.next().unwrap_or(""));
        Music::open(context.asset_path(asset)).or_else(|error| match error.kind() {
            io::ErrorKind::NotFound => Music::open(built).map_err(|_| error),
            _ => Err(error),
        })
    }
}
