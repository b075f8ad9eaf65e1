//! The one loop: pacing, buttons, replays, quitting, sound, presenting and statistics.
//!
//! It never sleeps. A shell calls [`Runtime::step`], does what that says, and presents when a frame
//! is due. `game::run`, `device::Handheld` and the C screen are such shells.
#![allow(clippy::result_large_err, reason = "with no allocator, an error holds its own text")]

#[allow(dead_code, reason = "a small build writes no files")]
mod output;
mod pacer;
#[allow(dead_code, reason = "each shell uses a part")]
pub mod replay;
#[cfg_attr(all(feature = "small", not(feature = "alloc")), path = "setup_small.rs")]
mod setup;
mod stats;
cfg_select! {
    feature = "alloc" => {
        pub mod saves;
        pub mod sound;
    }
    _ => {
        #[path = "sound/absent.rs"]
        mod sound;
    }
}

use core::borrow::Borrow;
use core::time::Duration;

pub use setup::{IS_SMALL, Session, Setup};
pub use stats::Stats;
#[allow(unused_imports, reason = "each shell uses a part")]
pub use {output::Output, stats::Timings};

use crate::DrawList;
use crate::backend::display::Presenter;
use crate::backend::{self, Buttons, Driver, Error, Options};
use crate::system::{self, StopRequest, Stream};
use pacer::Pacer;
use replay::Cursor;
use stats::Stopwatch;

/// What a shell does next.
pub enum Step {
    /// Step again after this time, or once [`Driver::sleep`] returns, which a flip cuts short.
    Wait(Duration),
    /// Update the game with [`Runtime::buttons`], and present if [`Runtime::frame_is_due`].
    Tick,
    /// Save, and call [`Runtime::finish`].
    Over,
}

/// A run of a game. `S` holds its [`Session`], which other threads may share.
pub struct Runtime<S> {
    pub session: S,
    pub presenter: Presenter,
    pub stats: Stats,
    pub sound: sound::Slot,
    /// The number of ticks that have ended.
    pub tick: u32,
    pub buttons: Buttons,
    /// The buttons of the tick before.
    pub previous: Buttons,
    pub cursor: Cursor,
    /// Set if frames are timed.
    stopwatch: Option<Stopwatch>,
    /// Set if ticks follow the clock.
    pacer: Option<Pacer>,
    ticks_before_frame: u32,
    frames_left: Option<u32>,
    quit_on: Buttons,
    draws_every_tick: bool,
    prints_stats: bool,
    has_overflowed: bool,
    is_in_tick: bool,
    is_over: bool,
}

impl<S: Borrow<Session>> Runtime<S> {
    /// `name` is the back end's. Frames are timed if `options` ask for statistics.
    pub fn new(session: S, options: &Options, name: &'static str) -> Self {
        let prints_stats = options.stats && !IS_SMALL;
        Self {
            presenter: Presenter::new(options),
            stats: Stats::new(name),
            sound: sound::Slot::default(),
            tick: 0,
            buttons: Buttons::NONE,
            previous: Buttons::NONE,
            cursor: Cursor::new(session.borrow()),
            stopwatch: prints_stats.then(Stopwatch::default),
            pacer: options.paced.then(|| Pacer::new(options.rate, options.follows_refresh)),
            ticks_before_frame: 0,
            frames_left: options.frames,
            quit_on: options.quit_on,
            // Checksums are compared between runs, so frames must not depend on the machine's speed.
            draws_every_tick: options.checksums || session.borrow().replay().is_some(),
            prints_stats,
            has_overflowed: false,
            is_in_tick: false,
            is_over: false,
            session,
        }
    }

    /// Times frames and flips, whether or not the statistics are printed.
    #[allow(dead_code, reason = "only a game with `std` can read them")]
    pub fn keep_stats(&mut self) {
        self.stopwatch.get_or_insert_default();
        self.pacer.iter_mut().for_each(Pacer::time_flips);
    }

    /// Ticks in step with the display from now on, where its rate is close.
    #[allow(dead_code, reason = "`game` says so in its options")]
    pub fn follow_refresh(&mut self) {
        if let Some(pacer) = &mut self.pacer {
            pacer.follows_refresh = true;
            pacer.time_flips();
        }
    }

    /// The time from one of the display's refreshes to the next, once its flips have been timed.
    #[allow(dead_code, reason = "only a game with `std` can read it")]
    pub fn refresh(&self) -> Option<Duration> {
        Some(Duration::from_nanos(self.pacer.as_ref()?.refresh?.get().into()))
    }

    /// Ends the last tick, and starts the next if it is due. After an error the run is over.
    pub fn step(&mut self, driver: &mut dyn Driver) -> Result<Step, Error> {
        if core::mem::replace(&mut self.is_over, true) {
            return Ok(Step::Over);
        }
        self.end_tick()?;
        let session: &Session = self.session.borrow();
        let is_replayed = session.replay().is_some_and(|replay| self.tick >= replay.summary.ticks);
        if is_replayed || self.frames_left == Some(0) || is_asked_to_stop() {
            return Ok(Step::Over);
        }
        if self.ticks_before_frame == 0 {
            let flips = driver.display().map(|display| display.flips(false)).unwrap_or_default();
            let due = match self.pacer.as_mut().map(|pacer| pacer.take_ticks(driver.now(), flips)) {
                Some(Err(pause)) => {
                    self.is_over = false;
                    return Ok(Step::Wait(pause));
                }
                Some(Ok(due)) => due,
                None => 1,
            };
            self.ticks_before_frame = if self.draws_every_tick { 1 } else { due };
            if let Some(stopwatch) = self.stopwatch.as_mut().filter(|_| !IS_SMALL) {
                stopwatch.start_frame(driver.now());
            }
        }
        self.ticks_before_frame = self.ticks_before_frame.saturating_sub(1);
        let quits = |live: &Buttons| !self.quit_on.is_empty() && live.contains(self.quit_on);
        let Some(live) = driver.poll().filter(|live| !quits(live)) else { return Ok(Step::Over) };
        self.previous = self.buttons;
        self.buttons = self.cursor.buttons(session, self.tick, live)?;
        (self.is_in_tick, self.is_over) = (true, false);
        Ok(Step::Tick)
    }

    /// Does what follows a game's update, unless that is done.
    pub fn end_tick(&mut self) -> Result<(), Error> {
        if !core::mem::take(&mut self.is_in_tick) {
            return Ok(());
        }
        self.tick = self.tick.wrapping_add(1);
        self.sound.end_tick(self.buttons, self.previous)
    }

    /// False while a slow machine catches up.
    pub fn frame_is_due(&self) -> bool {
        self.ticks_before_frame == 0
    }

    /// For the statistics: the game has updated, and now draws.
    #[allow(dead_code, reason = "only `game` sees that moment")]
    pub fn start_drawing(&mut self, driver: &dyn Driver) {
        self.stopwatch.iter_mut().for_each(|stopwatch| stopwatch.start_drawing(driver.now()));
    }

    /// For the statistics: the game has drawn or recorded its frame.
    pub fn start_presenting(&mut self, driver: &dyn Driver) {
        if let Some(stopwatch) = self.stopwatch.as_mut().filter(|_| !IS_SMALL) {
            stopwatch.start_presenting(driver.now());
        }
    }

    /// Warns, once, of a list that has overflowed.
    pub fn check_list(&mut self, list: &DrawList<'_>) {
        if list.has_overflowed() && !core::mem::replace(&mut self.has_overflowed, true) {
            let mut warning = Error::new("the draw list overflowed on tick ");
            warning.add_number(self.tick.saturating_sub((!self.is_in_tick).into()) as usize);
            warning.add(", which makes a frame slow: raise its capacity").warn();
        }
    }

    /// Shows the rows that the presenter has been given.
    pub fn end_frame(&mut self, driver: &mut dyn Driver) -> Result<(), Error> {
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        self.presenter.show(driver, self.stats.backend())?;
        if let Some(stopwatch) = self.stopwatch.as_mut().filter(|_| !IS_SMALL) {
            stopwatch.end_frame(driver.now(), &mut self.stats);
        }
        crate::machine::mark_frame();
        Ok(())
    }

    /// Ends the sound and the recording, and prints the statistics. Call it once.
    pub fn finish(&mut self) -> Result<(), Error> {
        if IS_SMALL {
            return Ok(());
        }
        self.end_tick()?;
        self.cursor.end(self.session.borrow(), self.tick)?;
        self.sound.finish()?;
        if self.prints_stats {
            system::print(Stream::Output, self.stats.json().add("\n").as_bytes())
                .map_err(|cause| Error::about(b"standard output", &cause.into()))?;
        }
        Ok(())
    }
}

fn is_asked_to_stop() -> bool {
    let Some(request) = system::stop_request() else { return false };
    if request == StopRequest::PowerDown {
        backend::postpone_power_down();
    }
    log::info!("a signal ended the game");
    true
}
