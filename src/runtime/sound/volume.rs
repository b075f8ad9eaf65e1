//! The player's volume, for a device with no volume keys: Select with Up or Down.

use crate::backend::{Button, Buttons};
use crate::system;
use crate::system::files::{self, File, Mode};

/// Steps of about 4 dB.
const LEVELS: [u8; 10] = [0, 6, 10, 16, 25, 40, 64, 101, 161, 255];
const LOUDEST: u8 = 9;

/// Its step is kept as one digit, in a file that all games share.
pub(super) struct Volume {
    step: u8,
    has_changed: bool,
}

impl Volume {
    pub fn load() -> Self {
        let mut digit = [b'0' + LOUDEST];
        if let Some(path) = files::data_folder("pocketblit/volume") {
            let _ = File::open(&path, Mode::Read).and_then(|file| file.read(&mut digit));
        }
        Self { step: digit[0].wrapping_sub(b'0').min(LOUDEST), has_changed: false }
    }

    pub fn level(&self) -> u8 {
        LEVELS[usize::from(self.step.min(LOUDEST))]
    }

    /// Takes a step if the buttons ask for one, and says whether they did.
    pub fn follow(&mut self, held: Buttons, before: Buttons) -> bool {
        let pressed = |button| held.contains(button) && !before.contains(button);
        let steps = held.contains(Button::Select) && pressed(Button::Up) != pressed(Button::Down);
        if steps {
            let step =
                if pressed(Button::Up) { self.step + 1 } else { self.step.saturating_sub(1) };
            *self = Self { step: step.min(LOUDEST), has_changed: true };
        }
        steps
    }

    pub fn save(&self) -> system::Result<()> {
        let Some(folder) = files::data_folder("pocketblit").filter(|_| self.has_changed) else {
            return Ok(());
        };
        files::make_folder(&folder);
        File::open(&folder.extended(&["/volume"]), Mode::Replace)?
            .write_all(&[b'0' + self.step, b'\n'])
    }
}
