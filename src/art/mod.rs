//! The types in the module that [`include_art!`](crate::include_art) gives a game.
//!
//! `convert::build` writes that module, with a constant for each file of the game's art.

mod maps;
#[cfg(feature = "std")]
mod music;

pub use maps::{MapFile, World};

use crate::Clx;
use crate::sound::Music;
use crate::text::{Font, FontError};

/// Names all that `convert::build` made: a module for each folder, and a constant for each file.
/// Only what the game uses is linked.
///
/// ```ignore
/// mod art {
///     pocketblit::include_art!();
/// }
///
/// list.draw(art::items::KEY.sprite(0), at, Ink::PLAIN); // art/items/key.png
/// ```
#[macro_export]
macro_rules! include_art {
    () => {
        include!(concat!(
            env!("OUT_DIR", "`include_art!` needs a build.rs that calls `convert::build`"),
            "/pocketblit.art.rs"
        ));
    };
}

/// For the generated module alone. As a macro, it works in a game that forbids `unsafe`.
#[doc(hidden)]
#[macro_export]
macro_rules! include_converted_clx {
    ($path:expr, $lists:expr) => {
        // SAFETY: the converter writes each use of this macro along with the file that it names,
        // from a `Clx` that it has checked.
        unsafe { $crate::art::converted_clx(include_bytes!($path), $lists) }
    };
}

/// # Safety
/// `bytes` must pass [`Clx::new`], as a sheet of so many `lists`, or as a list for `None`.
#[doc(hidden)]
#[allow(unsafe_code)]
pub const unsafe fn converted_clx(bytes: &'static [u8], lists: Option<u16>) -> Clx<'static> {
    // SAFETY: the caller's promise is the same.
    unsafe { Clx::from_checked(bytes, lists) }
}

/// A font that is built into the program.
#[derive(Clone, Copy)]
pub struct FontFile(&'static [u8]);

impl FontFile {
    #[doc(hidden)]
    pub const fn new(bytes: &'static [u8]) -> Self {
        Self(bytes)
    }

    /// Reads through the whole file, so keep the font. Nothing is copied.
    pub fn load(self) -> Result<Font<'static>, FontError> {
        Font::parse(self.0)
    }
}

/// A long recording, which is a file of the game's package where there is one.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "std"), expect(dead_code, reason = "opening it needs `std`"))]
pub struct MusicFile(Source);

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "std"), expect(dead_code, reason = "as above"))]
enum Source {
    /// [`MusicFile::MARK`], the asset's name, and its path where it was built, each ended by a zero.
    /// `pocketblit package` looks for these in the program, and so packs only the files it uses.
    Record(&'static str),
    Embedded(&'static Music<'static>),
}

impl MusicFile {
    #[doc(hidden)]
    pub const MARK: &'static str = crate::sound::file::RECORD_MARK;

    #[doc(hidden)]
    pub const fn new(record: &'static str) -> Self {
        Self(Source::Record(record))
    }

    #[doc(hidden)]
    pub const fn embedded(music: &'static Music<'static>) -> Self {
        Self(Source::Embedded(music))
    }
}
