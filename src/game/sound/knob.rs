//! The player's volume, for a device with no volume keys: Select with Up or Down.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use crate::files::disk::{self, extended};
use crate::game::context::data_folder;
use crate::game::{Button, Buttons};

/// Steps of about 4 dB.
const VOLUMES: [u8; 10] = [0, 6, 10, 16, 25, 40, 64, 101, 161, 255];
const LOUDEST: u8 = 9;
const FILE: &str = "/volume";

/// Its step is kept as one digit, in a file that all games share.
pub(super) struct Knob {
    step: u8,
    has_turned: bool,
}

fn folder() -> io::Result<PathBuf> {
    data_folder("pocketblit").ok_or(io::ErrorKind::NotFound.into())
}

impl Knob {
    pub fn load() -> Self {
        let mut digit = [b'0' + LOUDEST];
        drop(folder().and_then(|folder| disk::open(&extended(&folder, &[FILE]))?.read(&mut digit)));
        Self { step: digit[0].wrapping_sub(b'0').min(LOUDEST), has_turned: false }
    }

    pub fn volume(&self) -> u8 {
        VOLUMES[usize::from(self.step.min(LOUDEST))]
    }

    /// Whether the buttons turn it.
    pub fn turn(&mut self, held: Buttons, before: Buttons) -> bool {
        let pressed = |button| held.contains(button) && !before.contains(button);
        let turns = held.contains(Button::Select) && pressed(Button::Up) != pressed(Button::Down);
        if turns {
            let step =
                if pressed(Button::Up) { self.step + 1 } else { self.step.saturating_sub(1) };
            *self = Self { step: step.min(LOUDEST), has_turned: true };
        }
        turns
    }

    pub fn save(&self) -> io::Result<()> {
        if !self.has_turned {
            return Ok(());
        }
        let folder = folder()?;
        disk::make_folder(&folder);
        disk::create(&extended(&folder, &[FILE]))?.write_all(&[b'0' + self.step, b'\n'])
    }
}
