//! Recordings and scripts, which `docs/game-loop.md` describes.

mod cursor;
mod recorder;
mod recording;
#[cfg(feature = "alloc")]
pub mod saves;
mod script;

use core::fmt;

pub use cursor::Cursor;
pub use recorder::Recorder;
use tinyvec::ArrayVec;

use super::output::file_error;
use crate::backend::{Button, Buttons, Error};
use crate::system::files::{self, Path};

const SIZE_LIMIT: usize = 16 << 20;

/// A checked recording or script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay<Bytes = files::Bytes> {
    pub file: Bytes,
    pub summary: Summary,
}

impl Replay {
    #[inline(never)]
    pub fn load(path: &Path) -> Result<Self, Error> {
        let file = files::read(path, SIZE_LIMIT).map_err(|cause| file_error(path, cause))?;
        let bytes: &[u8] = file.as_ref();
        let check = if script::is_text(bytes) { Summary::of_script } else { Summary::of_recording };
        match check(bytes) {
            Ok(summary) => Ok(Self { file, summary }),
            Err(mistake) => {
                let mut error = Error::new("");
                mistake.describe(error.add_bytes(path.as_bytes()).add(": "));
                Err(error)
            }
        }
    }

    pub fn events(&self) -> Events<'_> {
        self.events_from(self.summary.start)
    }

    fn events_from(&self, place: Place) -> Events<'_> {
        Events { file: self.file.as_ref(), place }
    }
}

/// What checking a file found. Every event in that file is whole, and they are in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    pub start: Place,
    /// A script has none.
    recorded_seed: Option<u64>,
    pub ticks: u32,
    pub is_complete: bool,
}

impl Summary {
    /// The seed to play it with, if the game or the user `asked` for one.
    pub fn seed(&self, asked: Option<u64>) -> u64 {
        self.recorded_seed.or(asked).unwrap_or(0)
    }
}

/// Between two events of a checked file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    offset: usize,
    tick: u32,
    pub is_script: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// These buttons are down from this tick on.
    Buttons(Buttons),
    /// This call of `Tick::sync` within the tick, counted from 0, gave a value.
    Load(u32),
    /// The game read a save.
    Save { name: &'a [u8], bytes: Option<&'a [u8]> },
    /// This tick did not run.
    End,
}

/// Yields each event with its tick.
#[derive(Clone, Debug)]
pub struct Events<'a> {
    file: &'a [u8],
    pub place: Place,
}

impl<'a> Iterator for Events<'a> {
    type Item = (u32, Event<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let mut rest = self.file.get(self.place.offset..)?;
        let event = if self.place.is_script {
            script::next(&mut rest, &mut self.place.tick).ok().flatten()
        } else {
            recording::next(&mut rest, &mut self.place.tick)
        };
        self.place.offset = self.file.len() - rest.len();
        event
    }
}

/// Why bytes are not a replay, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayError {
    /// "byte " or "line ".
    unit: &'static str,
    place: usize,
    /// The start of the word at fault, if one is.
    word: ArrayVec<[u8; 24]>,
    cause: &'static str,
}

impl ReplayError {
    const NO_BUTTON: &str = "is not a button: ";

    fn at_byte(place: usize, cause: &'static str) -> Self {
        Self { unit: "byte ", place, word: ArrayVec::new(), cause }
    }

    fn describe(&self, line: &mut Error) {
        line.add(self.unit).add_number(self.place).add(": ");
        if !self.word.is_empty() {
            line.add("'").add_bytes(&self.word).add("' ");
        }
        line.add(self.cause).add(if self.cause == Self::NO_BUTTON { Button::NAMES } else { "" });
    }

    fn check_size(bytes: &[u8]) -> Result<(), (usize, &'static str)> {
        let error = (SIZE_LIMIT, "the replay is past the limit of 16 MiB");
        if bytes.len() > SIZE_LIMIT { Err(error) } else { Ok(()) }
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = Error::new("");
        self.describe(&mut line);
        line.fmt(f)
    }
}

impl core::error::Error for ReplayError {}
