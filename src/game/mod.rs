//! The game loop: fixed-step updates, paced frames, buttons, saves, replays and statistics.
//!
//! ```no_run
//! use pocketblit::game::{self, Config, Game, Tick};
//! use pocketblit::{DrawList, Palette, Point, Rect};
//!
//! #[derive(Default)]
//! struct Square {
//!     at: Point,
//!     palette: Palette,
//! }
//!
//! impl Game for Square {
//!     fn update(&mut self, tick: &mut Tick<'_>) {
//!         self.at += tick.direction();
//!     }
//!
//!     fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
//!         list.fill(Rect::new(self.at.x, self.at.y, 16, 16), 255);
//!     }
//!
//!     fn palette(&self) -> &Palette {
//!         &self.palette
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     game::run(Config::new("square"), |_| Ok(Square::default()))
//! }
//! ```

mod config;
mod context;
mod frames;
mod host;
mod journal;
mod message;
mod recorder;
mod replay;
mod session;
mod sound;
mod start;
mod stats;
#[cfg(feature = "sdl")]
mod studio;
mod tape;
mod tick;

use std::boxed::Box;
use std::io;
use std::process::ExitCode;

pub use config::Config;
pub use context::Context;
pub use replay::Replay;
pub use sound::Sounds;
#[doc(hidden)]
pub use start::start_without_runtime;
pub use stats::{Stats, Timings};
pub use tick::Tick;

pub use crate::device::buttons::{Button, Buttons};
pub use crate::device::replay::ReplayError;
use crate::device::{self, Backend, Claim, Screen};
pub use crate::machine::mark_frame;
use crate::platform::Platform;
use crate::{Canvas, DrawList, Palette};
use host::{Foreign, Host};
use journal::Journal;
use session::Session;

/// A value, or any error: `?` works on all of them.
pub type Result<T> = core::result::Result<T, Box<dyn core::error::Error>>;

/// What the loop runs.
pub trait Game {
    /// Advances the game by one tick. Ticks come at [`Config::rate`], however slow drawing is.
    fn update(&mut self, tick: &mut Tick<'_>);

    /// Records a frame, which starts as index 0 and is then drawn in bands: the fast way. A slow
    /// machine draws fewer frames than it has ticks, so change nothing here that [`Game::update`]
    /// reads. Write either this or [`Game::draw`].
    fn record<'a>(&'a mut self, list: &mut DrawList<'a>) {
        self.draw(&mut list.kept_canvas());
    }

    /// Draws a frame over the one before it, for a game that has no [`Game::record`]. Change
    /// nothing here that [`Game::update`] reads.
    fn draw(&mut self, canvas: &mut Canvas<'_>) {
        let _ = canvas;
    }

    /// The colours of the frame. They are read before [`Game::record`], since the list borrows the
    /// game, and again after a frame that was drawn on a canvas.
    fn palette(&self) -> &Palette;

    /// The place to save. It is called once, when the game ends without an error: also when the
    /// player quits, or the system is powering down. After a signal it has five seconds.
    fn on_quit(&mut self, context: &Context) -> Result<()> {
        let _ = context;
        Ok(())
    }
}

/// Loads a game with `load`, and plays it until it quits. Return the result from `main`.
///
/// It opens the best screen there is, obeys the `POCKETBLIT_` environment variables, and writes
/// `log` messages, errors, panics and crashes to standard error and to
/// `$HOME/.local/share/NAME/log.txt`. A program that has set a logger keeps it.
pub fn run<G: Game>(config: Config, load: impl FnOnce(&Context) -> Result<G>) -> ExitCode {
    let journal = Journal::start(&config.name);
    journal.conclude(open_and_play(config, load, |error| error.into()))
}

/// Like [`run`], but returns the error for the caller to report. If no screen can be opened, that
/// is an [`io::Error`] of the kind `NotConnected`.
pub fn try_run<G: Game>(config: Config, load: impl FnOnce(&Context) -> Result<G>) -> Result<()> {
    let _journal = Journal::start(&config.name);
    open_and_play(config, load, |error| io::Error::new(io::ErrorKind::NotConnected, error).into())
}

/// Plays a game on `platform`, and returns it as it ended. Unlike [`run`], this ignores the
/// `POCKETBLIT_` variables and leaves logging, panics and signals alone, which suits tests.
pub fn run_on<G: Game>(
    platform: &mut dyn Platform,
    config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
) -> Result<G> {
    play_on(&mut Foreign { start: platform.now(), platform }, config, load)
}

/// Plays a [script](Replay::script) with no display and at full speed, and returns the game as it
/// ended. As with [`run_on`], nothing outside the program has a say, which suits a game's tests.
pub fn run_script<G: Game>(
    script: &str,
    config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
) -> Result<G> {
    let config = config.replay(Replay::script(script)?).backend(Backend::Headless).unpaced();
    play_on(&mut Screen::open("", &config.options)?, config, load)
}

fn play_on<G: Game>(
    host: &mut dyn Host,
    config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
) -> Result<G> {
    let session = Session::start(config)?;
    let mut game = load(&session.context)?;
    frames::play(&session, host, &mut game)?;
    Ok(game)
}

fn open_and_play<G: Game>(
    config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
    no_screen: impl FnOnce(device::Error) -> Box<dyn core::error::Error>,
) -> Result<()> {
    let session = Session::start(config.with_environment()?)?;
    let Config { name, title, options, .. } = &session.config;
    let claim = Claim::new(options);
    let mut game = load(&session.context)?;
    #[cfg(any(feature = "sdl", feature = "linux"))]
    let _quit = crate::device::quit::QuitHandler::install();
    let mut screen =
        Screen::open_with(claim, title.as_ref().unwrap_or(name), options).map_err(no_screen)?;
    frames::play(&session, &mut screen, &mut game)
}
