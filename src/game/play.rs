//! The shell that runs a [`Game`] on the loop.

use std::time::Duration;

use super::captures::Captures;
use super::message::failure;
use super::{Config, Context, Game, Result, Tick};
use crate::backend::{Backend, Driver, Options};
use crate::runtime::{Runtime, Step};
use crate::{Bands, BandsBuf};

/// A game that has loaded, from its first tick to its last.
pub(super) struct Play<'a> {
    tick: Tick<'a>,
    bands: BandsBuf,
    captures: Captures<'a>,
}

impl<'a> Play<'a> {
    /// `name` is the back end's, and `speaker` the one that sound goes to.
    pub fn new(
        config: &'a Config,
        context: &'a Context,
        name: &'static str,
        speaker: Backend,
    ) -> Result<Self> {
        let Options { size, list_capacity, columns, .. } = config.options;
        let bands = Bands::with_capacity(size, list_capacity).with_columns(columns);
        let captures = Captures::new(config)?;
        let mut runtime = Runtime::new(context.session(), &config.options, name);
        runtime.keep_stats();
        let mut tick = Tick::new(runtime, context, speaker);
        if let Some(start) = config.start_sound {
            start(&mut tick);
        }
        Ok(Self { tick, bands, captures })
    }

    /// Steps and sleeps until the game is over.
    pub fn run(&mut self, driver: &mut dyn Driver, game: &mut dyn Game) -> Result<()> {
        while let Some(pause) = self.step(driver, game)? {
            if !pause.is_zero() {
                driver.sleep(pause);
            }
        }
        self.finish(game)
    }

    /// Runs the tick and the frame that are due, if any. Returns the time until the next step, or
    /// `None` once the game is over.
    pub fn step(
        &mut self,
        driver: &mut dyn Driver,
        game: &mut dyn Game,
    ) -> Result<Option<Duration>> {
        match self.tick.runtime.step(driver).map_err(failure)? {
            Step::Wait(pause) => return Ok(Some(pause)),
            Step::Over => return Ok(None),
            Step::Tick => self.tick.update(game),
        }
        let is_last = self.tick.outcome.is_some();
        if is_last || self.tick.runtime.frame_is_due() {
            self.present(driver, game)?;
        }
        Ok((!is_last).then_some(Duration::ZERO))
    }

    fn present(&mut self, driver: &mut dyn Driver, game: &mut dyn Game) -> Result<()> {
        let Self { tick: Tick { runtime, .. }, bands, captures } = self;
        runtime.start_drawing(driver);
        if let Some((frame, palette)) = captures.keep_frame(runtime, driver, game, bands)? {
            runtime.start_presenting(driver);
            runtime.presenter.set_palette(driver, &palette);
            runtime.presenter.write(driver, frame.view());
        } else {
            // The list borrows the game until its last band has gone.
            runtime.presenter.set_palette(driver, game.palette());
            let mut list = bands.list();
            game.record(&mut list);
            runtime.check_list(&list);
            runtime.start_presenting(driver);
            if super::is_plain_canvas(&list) {
                runtime.presenter.set_palette(driver, game.palette());
                runtime.presenter.write(driver, bands.frame().view());
            } else {
                runtime.presenter.draw(driver, list);
            }
        }
        runtime.end_frame(driver).map_err(failure)
    }

    pub fn frames(&self) -> u32 {
        self.tick.stats().frames()
    }

    pub fn finish(&mut self, game: &mut dyn Game) -> Result<()> {
        let outcome = self.tick.outcome.take().unwrap_or(Ok(()));
        let outcome = outcome.and_then(|()| game.on_quit(self.tick.context()));
        self.captures.finish(self.frames());
        outcome.and(self.tick.runtime.finish().map_err(failure))
    }
}
