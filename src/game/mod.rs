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
#![allow(clippy::result_large_err, reason = "the loop's errors hold their own text")]

#[cfg_attr(not(feature = "sdl"), path = "no_captures.rs")]
mod captures;
mod config;
mod context;
mod journal;
mod message;
mod play;
mod replay;
mod sounds;
mod start;
mod tick;
cfg_select! {
    target_os = "wasi" => {
        mod browser;
        use browser::play_on as play_to_the_end;
    }
    _ => { use play_on as play_to_the_end; }
}

use std::boxed::Box;
use std::io;
use std::process::ExitCode;

pub use config::Config;
pub use context::Context;
pub use replay::Replay;
pub use sounds::Sounds;
#[doc(hidden)]
pub use start::start_without_runtime;
pub use tick::Tick;

use crate::backend::{self, Backend, BuiltIn, Claim};
pub use crate::backend::{Button, Buttons};
pub use crate::machine::mark_frame;
use crate::platform::{Adapter, Platform};
pub use crate::runtime::replay::ReplayError;
pub use crate::runtime::{Stats, Timings};
use crate::system::QuitHandler;
use crate::{Canvas, DrawList, Palette};
use journal::Journal;
use play::Play;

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
    /// game, and again after a frame that was drawn on a canvas, unless it kept or blended rows.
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
///
/// In a browser it does not return once the game has started: the game's end is the program's.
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
    mut config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
) -> Result<G> {
    let context = config.start(false)?;
    let mut game = load(&context)?;
    let mut play = Play::new(&config, &context, platform.name(), Backend::Headless)?;
    let mut adapter = Adapter::new(platform, config.options.shown_size());
    let outcome = play.run(&mut adapter, &mut game);
    adapter.error.map_or(outcome.map(|()| game), |error| Err(error.into()))
}

/// Plays a [script](Replay::script) with no display and at full speed, and returns the game as it
/// ended. As with [`run_on`], nothing outside the program has a say, which suits a game's tests.
pub fn run_script<G: Game>(
    script: &str,
    config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
) -> Result<G> {
    let mut config = config.replay(Replay::script(script)?).backend(Backend::Headless).unpaced();
    let context = config.start(false)?;
    let mut game = load(&context)?;
    let mut backend = BuiltIn::open(Claim::new(&config.options), "", &config.options)?;
    play_on(&mut backend, &config, &context, &mut game).map(|()| game)
}

fn open_and_play<G: Game>(
    mut config: Config,
    load: impl FnOnce(&Context) -> Result<G>,
    no_screen: impl FnOnce(backend::Error) -> Box<dyn core::error::Error>,
) -> Result<()> {
    let context = config.start(true)?;
    let Config { name, title, options, .. } = &config;
    let claim = Claim::new(options);
    let mut game = load(&context)?;
    let _quit = QuitHandler::install();
    let mut backend =
        BuiltIn::open(claim, title.as_ref().unwrap_or(name), options).map_err(no_screen)?;
    play_to_the_end(&mut backend, &config, &context, &mut game)
}

fn play_on(
    backend: &mut BuiltIn,
    config: &Config,
    context: &Context,
    game: &mut dyn Game,
) -> Result<()> {
    Play::new(config, context, backend.kind.name(), backend.kind)?.run(backend.driver(), game)
}

/// Whether the frame can be shown without `list`, so that the game is free to give its colours again.
fn is_plain_canvas(list: &DrawList<'_>) -> bool {
    list.is_on_canvas() && !list.has_marked_rows()
}
