//! Recordings and scripts, which `docs/game-loop.md` describes.

use core::fmt::Write;
use std::io;
use std::path::Path;
use std::string::String;

use super::{Button, Buttons, ReplayError};
use crate::runtime::replay::{self, Event, Summary};
use crate::system::files;

/// A recorded run: its seed, its buttons, the ticks on which its loads finished, and the saves
/// that it read. Or a script, which has only buttons. Every event in it is whole, and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay(pub(super) replay::Replay);

impl Replay {
    /// Reads the recording or the script at `path`. An error names the file.
    pub fn load(path: impl AsRef<Path>) -> io::Result<Self> {
        let replay = replay::Replay::load(&files::Path(path.as_ref().into()));
        replay.map(Self).map_err(super::context::refusal)
    }

    /// Checks the bytes of a recording, of at most 16 MiB.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReplayError> {
        Ok(Self(replay::Replay { summary: Summary::of_recording(bytes)?, file: bytes.into() }))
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
        Ok(Self(replay::Replay {
            summary: Summary::of_script(text.as_bytes())?,
            file: text.into(),
        }))
    }

    /// Its buttons as a script. Comments at the top give the seed, and name what a script cannot
    /// hold.
    pub fn to_script(&self) -> String {
        let mut text = String::new();
        if !self.0.summary.start.is_script {
            let _ = writeln!(text, "# Play this with POCKETBLIT_SEED={}", self.seed());
        }
        let mut loads = 0;
        for (_, event) in self.0.events() {
            if let Some(size) = super::config::recorded_size(event) {
                let _ = writeln!(text, "# Play this with POCKETBLIT_SCREEN={size}");
            } else if let Event::Save { name, bytes: Some(_) } = event {
                let _ = writeln!(text, "# Left out: the save '{}'", name.escape_ascii());
            }
            loads += u32::from(matches!(event, Event::Load(_)));
        }
        if loads > 0 {
            let _ = writeln!(text, "# Left out: the ticks on which loads finished ({loads})");
        }
        let changes = self.0.events().filter_map(|(tick, event)| match event {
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
        self.0.summary.seed(None)
    }

    /// The number of ticks that it plays, each with one frame.
    pub fn ticks(&self) -> u32 {
        self.0.summary.ticks
    }

    /// False if the recorded run crashed or was killed. The replay then goes on for a second after
    /// its last event, which reaches the crash.
    pub fn is_complete(&self) -> bool {
        self.0.summary.is_complete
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
