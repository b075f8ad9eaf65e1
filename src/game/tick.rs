use std::boxed::Box;
use std::fmt;
use std::time::Duration;

use super::message::failure;
use super::{Button, Buttons, Context, Game, Result, Stats};
use crate::Point;
use crate::backend::Backend;
use crate::runtime::{Runtime, Session};

const POLL_PAUSE_MS: u64 = 10;

/// One step of game time, and what the player did in it.
pub struct Tick<'a> {
    pub(super) runtime: Runtime<&'a Session>,
    pub(super) speaker: Backend,
    /// Set once the game is over.
    pub(super) outcome: Option<Result<()>>,
    context: &'a Context,
    sync_calls: u32,
    /// The buttons that went down last, and the tick on which they did.
    newest: (Buttons, u32),
}

impl fmt::Debug for Tick<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tick").field("number", &self.number()).finish_non_exhaustive()
    }
}

impl<'a> Tick<'a> {
    pub(super) fn new(
        runtime: Runtime<&'a Session>,
        context: &'a Context,
        speaker: Backend,
    ) -> Self {
        Self { runtime, speaker, outcome: None, context, sync_calls: 0, newest: (Buttons::NONE, 0) }
    }

    /// Lets `game` have the tick that the loop has started, and ends it.
    pub(super) fn update(&mut self, game: &mut dyn Game) {
        self.sync_calls = 0;
        let pressed = Buttons(self.runtime.buttons.0 & !self.runtime.previous.0);
        if !pressed.is_empty() {
            self.newest = (pressed, self.runtime.tick);
        }
        game.update(self);
        if self.runtime.cursor.has_missed_load(self.runtime.session, self.runtime.tick) {
            self.lose_step();
        }
        if let Err(error) = self.runtime.end_tick() {
            self.fail(failure(error));
        }
    }

    /// The number of ticks before this one.
    pub fn number(&self) -> u32 {
        self.runtime.tick
    }

    /// The game time that a tick stands for: a second divided by the rate.
    pub fn duration(&self) -> Duration {
        Duration::new(0, 1_000_000_000 / u32::from(self.runtime.session.rate.max(1)))
    }

    /// All the buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.runtime.buttons
    }

    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.runtime.buttons.contains(button)
    }

    /// Whether `button` went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.held(button) && !self.runtime.previous.contains(button)
    }

    /// Whether `button` went down on this tick, or repeats on it, as a menu wants. The button that
    /// went down last repeats after a third of a second, and then ten times a second.
    pub fn repeated(&self, button: Button) -> bool {
        let ((newest, since), rate) = (self.newest, u32::from(self.runtime.session.rate));
        let repeats = match self.runtime.tick.wrapping_sub(since) {
            0 => true,
            ticks => ticks.checked_sub(rate / 3).is_some_and(|it| it % (rate / 10).max(1) == 0),
        };
        repeats && self.held(button) && newest.contains(button)
    }

    /// Whether `button` came up on this tick.
    pub fn released(&self, button: Button) -> bool {
        !self.held(button) && self.runtime.previous.contains(button)
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis.
    pub fn direction(&self) -> Point {
        self.runtime.buttons.direction()
    }

    /// As [`Tick::direction`], for the buttons that are [`Tick::repeated`]: how far a menu's cursor moves.
    pub fn repeated_direction(&self) -> Point {
        let arrows = [Button::Up, Button::Down, Button::Left, Button::Right].into_iter();
        arrows.filter(|&button| self.repeated(button)).collect::<Buttons>().direction()
    }

    /// The seed, assets and saves.
    pub fn context(&self) -> &Context {
        self.context
    }

    /// The frames' timings so far. They differ from run to run, so a replay does not repeat them.
    pub fn stats(&self) -> &Stats {
        &self.runtime.stats
    }

    /// The time between the display's refreshes, once a paced game's flips have been timed. Like
    /// the statistics, a replay does not repeat it.
    pub fn refresh(&self) -> Option<Duration> {
        self.runtime.refresh()
    }

    /// Ends the game after this tick and its frame.
    pub fn quit(&mut self) {
        self.outcome.get_or_insert(Ok(()));
    }

    /// Ends the game after this tick, with `error` in the log and a failing exit code.
    pub fn fail(&mut self, error: impl Into<Box<dyn core::error::Error>>) {
        if !matches!(self.outcome, Some(Err(_))) {
            self.outcome = Some(Err(error.into()));
        }
    }

    /// Takes the result of work on another thread, if `poll` has it, in a way that replays exactly:
    /// `tick.sync(|| loader.poll())`, for a [`Loader`](crate::loader::Loader) or a
    /// [`Cache`](crate::loader::Cache).
    ///
    /// A replay gives a value on the very tick on which the recorded run got one, polling for up
    /// to a minute if the work is slower now, and does not poll on other ticks. A script has
    /// no record of loads, so with one this polls as usual.
    pub fn sync<T>(&mut self, mut poll: impl FnMut() -> Option<T>) -> Option<T> {
        let (call, session) = (self.sync_calls, self.runtime.session);
        self.sync_calls += 1;
        if let Some(is_due) = self.runtime.cursor.load_is_due(session, self.runtime.tick, call) {
            is_due.then_some(())?;
            for _ in 0..60_000 / POLL_PAUSE_MS {
                match poll() {
                    None => crate::system::sleep(Duration::from_millis(POLL_PAUSE_MS)),
                    value => return value,
                }
            }
            self.lose_step();
            return None;
        }
        let value = poll()?;
        if let Err(error) = self.runtime.cursor.record_load(session, self.runtime.tick, call) {
            self.fail(failure(error));
        }
        Some(value)
    }

    fn lose_step(&mut self) {
        let tick = self.runtime.tick;
        self.fail(failure(format_args!(
            "the replay is not of this game: a load of tick {tick} did not happen"
        )));
    }
}
