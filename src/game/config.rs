use std::path::PathBuf;
use std::string::String;

use super::message::failure;
use super::{Buttons, Context, Replay, Result, Tick};
use crate::Size;
use crate::backend::{Backend, Error, KeyMap, Options, options};
use crate::runtime::replay::Event;
use crate::runtime::{Session, Setup, saves};
use crate::system::files::Path;

/// A recording keeps the size that a game got as if it were a save. No real one has such a name.
const RECORDED_SIZE: &str = "/size";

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
    /// The smallest size of a game that has a range. The largest is in `options`.
    smallest: Size,
    /// A function, so that a game of one size links none.
    choose_size: Option<ChooseSize>,
    /// A function, so that a game that never asks for sound links none.
    pub(super) start_sound: Option<fn(&mut Tick<'_>)>,
}

type ChooseSize = fn(&mut Config, &mut Session) -> core::result::Result<(), Error>;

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
            smallest: Size::default(),
            choose_size: None,
            start_sound: None,
        }
    }

    /// The window's title, if it is not the name.
    pub fn title(mut self, title: &str) -> Self {
        self.title = Some(title.into());
        self
    }

    /// The size of the canvas. On a smaller screen the picture is shrunk.
    pub fn size(mut self, size: Size) -> Self {
        (self.options.size, self.choose_size) = (size, None);
        self
    }

    /// Gives the canvas the size of the handheld's screen, or the nearest from `smallest` to
    /// `largest`. [`Context::size`] tells which it got.
    pub fn sizes(mut self, smallest: Size, largest: Size) -> Self {
        (self.smallest, self.options.size) = (smallest, largest);
        self.choose_size = Some(Self::choose_size);
        self
    }

    /// On a desktop, stands in for a handheld that has this screen, as `POCKETBLIT_SCREEN` does.
    pub fn screen(mut self, screen: Size) -> Self {
        self.options.stand_in = Some(screen);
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
            self.options.is_upright = !obeys_environment;
            if obeys_environment {
                setup.obey_environment(&mut self.options)?;
                options::number(c"POCKETBLIT_CAPTURE", &mut self.capture)?;
                self.film = Path::from_variable(c"POCKETBLIT_FILM");
            }
            let mut session = setup.start(&self.options)?;
            self.choose_size.map_or(Ok(()), |choose| choose(self, &mut session)).map(|()| session)
        };
        let session = start().map_err(failure)?;
        Ok(Context::new(&self.name, session))
    }

    /// A game may play differently at another size, so a replay gets the size of its recording.
    fn choose_size(&mut self, session: &mut Session) -> core::result::Result<(), Error> {
        let (smallest, largest) = (self.smallest, self.options.size);
        if smallest.width > largest.width || smallest.height > largest.height {
            return Err(Error::new("a game's smallest size must fit in its largest"));
        }
        let first_event = session.replay().and_then(|replay| replay.events().next());
        let wanted = first_event.and_then(|(_, event)| recorded_size(event));
        let size = options::nearest(wanted.unwrap_or(self.options.screen()), smallest, largest);
        (self.options.size, session.size) = (size, size);
        let bytes = [size.width.to_le_bytes(), size.height.to_le_bytes()];
        session.recorder().map_or(Ok(()), |to| to.save(RECORDED_SIZE, Some(bytes.as_flattened())))
    }
}

/// The size that `event` records, if it does.
pub(super) fn recorded_size(event: Event<'_>) -> Option<Size> {
    let Event::Save { name, bytes: Some(&[a, b, c, d]) } = event else { return None };
    let size = Size::new(u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]));
    (name == RECORDED_SIZE.as_bytes()).then_some(size)
}

impl Context {
    /// The size of the canvas: that of [`Config::size`], or what [`Config::sizes`] got.
    pub fn size(&self) -> Size {
        self.session().size
    }
}
