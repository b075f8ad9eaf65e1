//! Recordings and scripts, which `docs/game-loop.md` describes.

use core::fmt::Write;
use std::io;
use std::path::Path;
use std::string::String;
use std::vec::Vec;

use super::{Button, Buttons, ReplayError};
use crate::device::replay::{Event, Events, SIZE_LIMIT, Summary};
use crate::platform::{Message, about};

/// A recorded run: its seed, its buttons, the ticks on which its loads finished, and the saves
/// that it read. Or a script, which has only buttons. Every event in it is whole, and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    file: Vec<u8>,
    pub(super) summary: Summary,
}

impl Replay {
    /// Reads the recording or the script at `path`. An error names the file.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let read = || {
            let file = crate::files::disk::read(path, SIZE_LIMIT)?;
            match Summary::of_either(&file) {
                Ok(summary) => Ok(Self { file, summary }),
                Err(error) => Err(io::Error::new(io::ErrorKind::InvalidData, Message::new(&error))),
            }
        };
        read().map_err(|error| about(&path.display(), error))
    }

    /// Checks the bytes of a recording, of at most 16 MiB.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        Ok(Self { summary: Summary::of_recording(bytes)?, file: bytes.into() })
    }

    /// Checks a script, of at most 16 MiB. Each line is a number of ticks, and the buttons that
    /// are down for them.
    ///
    /// ```
    /// let jump = pocketblit::game::Replay::script("10\n20 right a  # over the gap\n")?;
    /// assert_eq!(jump.ticks(), 30);
    /// # Ok::<_, pocketblit::game::ReplayError>(())
    /// ```
    pub fn script(text: &str) -> Result<Self, ReplayError> {
        Ok(Self { summary: Summary::of_script(text.as_bytes())?, file: text.into() })
    }

    /// Its buttons as a script. Comments at the top give the seed, and name what a script cannot
    /// hold.
    pub fn to_script(&self) -> String {
        let mut text = String::new();
        if !self.is_script() {
            let _ = writeln!(text, "# Play this with POCKETBLIT_SEED={}", self.seed());
        }
        let mut loads = 0;
        for (_, event) in self.events() {
            if let Event::Save { name, bytes: Some(_) } = event {
                let _ = writeln!(text, "# Left out: the save '{}'", name.escape_ascii());
            }
            loads += u32::from(matches!(event, Event::Load(_)));
        }
        if loads > 0 {
            let _ = writeln!(text, "# Left out: the ticks on which loads finished ({loads})");
        }
        let changes = self.events().filter_map(|(tick, event)| match event {
            Event::Buttons(buttons) => Some((tick, Some(buttons))),
            _ => None,
        });
        let (mut since, mut held) = (0, Buttons::NONE);
        for (tick, buttons) in changes.chain([(self.ticks(), None)]) {
            if buttons != Some(held) {
                write_line(&mut text, tick - since, held);
                (since, held) = (tick, buttons.unwrap_or_default());
            }
        }
        text
    }

    /// The recorded run's [`Context::seed`](super::Context::seed), or 0 for a script.
    pub fn seed(&self) -> u64 {
        self.summary.seed(None)
    }

    /// The number of ticks that it plays, each with one frame.
    pub fn ticks(&self) -> u32 {
        self.summary.ticks
    }

    /// False if the recorded run crashed or was killed. The replay then goes on for a second after
    /// its last event, which reaches the crash.
    pub fn is_complete(&self) -> bool {
        self.summary.is_complete
    }

    pub(super) fn is_script(&self) -> bool {
        self.summary.start.is_script
    }

    pub(super) fn events(&self) -> Events<'_> {
        self.summary.start.events(&self.file)
    }
}

fn write_line(text: &mut String, ticks: u32, held: Buttons) {
    if ticks > 0 {
        let _ = write!(text, "{ticks}");
        for (&button, name) in Button::ALL.iter().zip(Button::NAMES.split(' ')) {
            if held.contains(button) {
                text.extend([" ", name]);
            }
        }
        text.push('\n');
    }
}
