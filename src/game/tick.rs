use std::boxed::Box;
use std::time::Duration;

use super::message::failure;
use super::sound::Slot;
use super::tape::Head;
use super::{Button, Buttons, Context, Result, Stats};
use crate::Point;
use crate::device::replay::kind;

const POLL_PAUSE_MS: u64 = 10;

/// One step of game time, and what the player did in it.
#[derive(Debug)]
pub struct Tick<'a> {
    pub(super) number: u32,
    pub(super) buttons: Buttons,
    pub(super) stats: Stats,
    pub(super) head: Head<'a>,
    pub(super) sound: Slot,
    /// Set once the game is over.
    pub(super) outcome: Option<Result<()>>,
    context: &'a Context,
    rate: u16,
    previous: Buttons,
    sync_calls: u32,
}

impl<'a> Tick<'a> {
    pub(super) fn new(context: &'a Context, rate: u16, stats: Stats) -> Self {
        Self {
            number: 0,
            buttons: Buttons::NONE,
            stats,
            head: Head::new(context.tape(), rate),
            sound: Slot::new(rate),
            outcome: None,
            context,
            rate,
            previous: Buttons::NONE,
            sync_calls: 0,
        }
    }

    /// Starts the tick, with the `live` buttons or a replay's.
    pub(super) fn begin(&mut self, live: Buttons) -> Result<()> {
        (self.previous, self.sync_calls) = (self.buttons, 0);
        self.buttons = self.head.buttons(self.number, live).map_err(failure)?;
        Ok(())
    }

    pub(super) fn end(&mut self) {
        if let Err(error) = self.sound.end_tick(self.buttons, self.previous) {
            self.fail(error);
        }
        if self.head.is_out_of_step(self.number) {
            self.lose_step();
        }
        self.number = self.number.wrapping_add(1);
    }

    /// The number of ticks before this one.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// The game time that a tick stands for: a second divided by the rate.
    pub fn duration(&self) -> Duration {
        Duration::new(0, 1_000_000_000 / u32::from(self.rate.max(1)))
    }

    /// All the buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.buttons.contains(button)
    }

    /// Whether `button` went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.held(button) && !self.previous.contains(button)
    }

    /// Whether `button` came up on this tick.
    pub fn released(&self, button: Button) -> bool {
        !self.held(button) && self.previous.contains(button)
    }

    /// Where the d-pad points: -1, 0 or 1 on each axis.
    pub fn direction(&self) -> Point {
        self.buttons.direction()
    }

    /// The seed, assets and saves.
    pub fn context(&self) -> &Context {
        self.context
    }

    /// The frames' timings so far. They differ from run to run, so a replay does not repeat them.
    pub fn stats(&self) -> &Stats {
        &self.stats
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
        let call = self.sync_calls;
        self.sync_calls += 1;
        if let Some(is_due) = self.head.load_is_due(self.number, call) {
            is_due.then_some(())?;
            for _ in 0..60_000 / POLL_PAUSE_MS {
                match poll() {
                    None => std::thread::sleep(Duration::from_millis(POLL_PAUSE_MS)),
                    value => return value,
                }
            }
            self.lose_step();
            return None;
        }
        let value = poll()?;
        if let Err(error) = self.head.write(self.number, kind::LOAD, call) {
            self.fail(error);
        }
        Some(value)
    }

    fn lose_step(&mut self) {
        let tick = self.number;
        self.fail(failure(format_args!(
            "the replay is not of this game: a load of tick {tick} did not happen"
        )));
    }
}
