use std::path::PathBuf;
use std::string::String;

use super::message::failure;
use super::{Buttons, Context, Replay, Result, Tick};
use crate::Size;
use crate::backend::{Backend, KeyMap, Options, options};
use crate::runtime::{Setup, saves};
use crate::system::files::Path;

/// How a game is run. Environment variables override it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(super) name: String,
    pub(super) title: Option<String>,
    pub(super) options: Options,
    pub(super) capture: Option<u32>,
    #[allow(dead_code, reason = "only a desktop build films")]
    pub(super) film: Option<Path>,
    record: Option<PathBuf>,
    replay: Option<Replay>,
    /// A function, so that a game that never asks for sound links none.
    pub(super) start_sound: Option<fn(&mut Tick<'_>)>,
}

impl Config {
    /// A 320x240 game with 60 ticks a second. `name` names its folder for saves and its log:
    /// `env!("CARGO_PKG_NAME")` is what `pocketblit deploy` expects.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            title: None,
            options: Options::default(),
            capture: None,
            film: None,
            record: None,
            replay: None,
            start_sound: None,
        }
    }

    /// The window's title, if it is not the name.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(title.into());
        self
    }

    /// The size of the canvas.
    pub fn size(mut self, size: Size) -> Self {
        self.options.size = size;
        self
    }

    /// Draws and shows only columns 0, 2, 4 and so on, as a 640x480 game needs on the RG99's panel
    /// of 320x480. Coordinates stay those of the whole frame.
    pub fn even_columns(mut self) -> Self {
        self.options = self.options.with_even_columns();
        self
    }

    /// The bytes of commands that the draw list holds, up to 256 KiB. The usual 48 KiB are about
    /// 2,000 sprites. The log says when a frame has needed more.
    pub fn list_capacity(mut self, bytes: usize) -> Self {
        self.options.list_capacity = bytes;
        self
    }

    /// Ticks a second, which is also the most frames a second.
    pub fn rate(mut self, rate: u16) -> Self {
        self.options.rate = rate;
        self
    }

    /// Ticks in step with the display where that is within a tenth of the rate, so that scrolling
    /// is smooth. On an RG99, 60 ticks a second become 55.6.
    pub fn follow_refresh(mut self) -> Self {
        self.options.follows_refresh = true;
        self
    }

    /// Starts the sound card before the first tick, and not at the first [`Tick::sound`].
    pub fn with_sound(mut self) -> Self {
        self.start_sound = Some(|tick| _ = tick.sound());
        self
    }

    /// Which key is which button.
    pub fn keys(mut self, keys: KeyMap) -> Self {
        self.options.keys = keys;
        self
    }

    /// The buttons that end the game when held together, in place of Start and Select.
    /// [`Buttons::NONE`] leaves quitting to the game.
    pub fn quit_on(mut self, buttons: impl Into<Buttons>) -> Self {
        self.options.quit_on = buttons.into();
        self
    }

    /// Fixes [`Context::seed`](super::Context::seed), which otherwise comes from the clock.
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.seed = Some(seed);
        self
    }

    /// Uses this back end or fails, instead of choosing one.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.options.backend = Some(backend);
        self
    }

    /// Draws a frame for each tick, as fast as it can. The headless back ends always do.
    pub fn unpaced(mut self) -> Self {
        self.options.paced = false;
        self
    }

    /// Quits after this many frames.
    pub fn frames(mut self, frames: u32) -> Self {
        self.options.frames = Some(frames);
        self
    }

    /// Writes a [`Replay`] of the run to `path`.
    pub fn record(mut self, path: impl Into<PathBuf>) -> Self {
        self.record = Some(path.into());
        self
    }

    /// Takes the seed, buttons, loads and saves from `replay`, and quits at its end. A script finds
    /// no saves, and its seed is that of [`Config::seed`], or 0.
    pub fn replay(mut self, replay: Replay) -> Self {
        self.replay = Some(replay);
        self
    }

    /// Prints the [`Stats`](super::Stats) at the end, as one line of JSON.
    pub fn print_stats(mut self) -> Self {
        self.options.stats = true;
        self
    }

    /// Checks the settings, and starts any recording.
    pub(super) fn start(&mut self, obeys_environment: bool) -> Result<Context> {
        let mut start = || {
            saves::check_name(&self.name, "game")?;
            let (record, replay) = (self.record.take().map(Path), self.replay.take());
            let mut setup = Setup { record, replay: replay.map(|replay| replay.0), wav: None };
            if obeys_environment {
                setup.obey_environment(&mut self.options)?;
                options::number(c"POCKETBLIT_CAPTURE", &mut self.capture)?;
                self.film = Path::from_variable(c"POCKETBLIT_FILM");
            }
            setup.start(&self.options)
        };
        let session = start().map_err(failure)?;
        Ok(Context::new(&self.name, session))
    }
}
