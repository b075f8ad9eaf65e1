//! The shell of a game that keeps its own `while` loop.

use core::fmt;

use super::{Buttons, Error, Options};
use crate::backend::{BuiltIn, Claim};
use crate::runtime::{IS_SMALL, Runtime, Session, Setup, Step};
use crate::system::{Mapping, QuitHandler};
use crate::{Bands, DrawList, Palette, Surface};

/// A screen, buttons and steady ticks, for a game that keeps its own loop. It needs no allocator.
///
/// It obeys `POCKETBLIT_BACKEND`, `_KEYS`, `_SEED`, `_FRAMES`, `_CRC`, `_RECORD`, `_REPLAY` and
/// `_STATS`. The `small` feature leaves the last three out, and draws kept rows like any others.
pub struct Handheld {
    // Fields drop in order: the sound ends before the window does.
    pub(crate) runtime: Runtime<Session>,
    pub(crate) backend: BuiltIn,
    pub(crate) options: Options,
    _quit: QuitHandler,
}

impl Handheld {
    /// Opens the best screen there is. `title` is a window's. Do it before loading much: a small
    /// process that gives the console back after a crash starts as a copy of this one.
    #[inline(never)]
    pub fn open(title: &str, mut options: Options) -> Result<Self, Error> {
        let mut setup = Setup::default();
        setup.obey_environment(&mut options)?;
        let (session, _quit) = (setup.start(&options)?, QuitHandler::install());
        let backend = BuiltIn::open(Claim::new(&options), title, &options)?;
        let runtime = Runtime::new(session, &options, backend.kind.name());
        Ok(Self { runtime, backend, options, _quit })
    }

    /// The number from which to draw all randomness, so that a replay repeats it.
    pub fn seed(&self) -> u64 {
        self.runtime.session.seed
    }

    /// Ticks in step with the display where that is within a tenth of the rate, so that scrolling
    /// is smooth. On an RG99, 60 ticks a second become 55.6.
    pub fn follow_refresh(&mut self) {
        self.runtime.follow_refresh();
    }

    /// Waits for the next tick, and returns the buttons that are down in it. `None` once the
    /// player, a signal or the end of a replay has ended the game: save, and drop this. A recording
    /// that cannot be written ends it too, with a line on standard error.
    pub fn tick(&mut self) -> Option<Buttons> {
        self.try_tick().inspect_err(Error::warn).ok().flatten()
    }

    pub(crate) fn try_tick(&mut self) -> Result<Option<Buttons>, Error> {
        let driver = self.backend.driver();
        loop {
            match self.runtime.step(driver)? {
                Step::Wait(pause) => driver.sleep(pause),
                Step::Tick => return Ok(Some(self.runtime.buttons)),
                Step::Over => return Ok(None),
            }
        }
    }

    /// Whether to draw after this tick. False while a slow machine catches up.
    pub fn frame_is_due(&self) -> bool {
        self.runtime.frame_is_due()
    }

    /// Room for a [`DrawList`] of this screen's size, columns and capacity. It takes memory only
    /// as far as it is used.
    pub fn bands(&self) -> Result<Bands<impl AsRef<[u8]> + AsMut<[u8]> + use<>>, Error> {
        let Options { size, list_capacity, columns, .. } = self.options;
        let memory = Mapping::private(Bands::bytes_needed(size, list_capacity));
        let memory = memory.map_err(|_| Error::new("there is no memory left for a draw list"))?;
        Ok(Bands::over(memory, size).with_columns(columns))
    }

    /// Draws `list` onto the screen a band at a time, in the colours of `palette`.
    pub fn show(&mut self, list: DrawList<'_>, palette: &Palette) -> Result<(), Error> {
        self.set_palette(palette);
        self.draw(list);
        self.end_frame()
    }

    /// Shows a frame that is drawn already.
    pub fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<(), Error> {
        self.set_palette(palette);
        self.write(frame);
        self.end_frame()
    }

    pub(crate) fn set_palette(&mut self, palette: &Palette) {
        self.runtime.presenter.set_palette(self.backend.driver(), palette);
    }

    pub(crate) fn draw(&mut self, list: DrawList<'_>) {
        let driver = self.backend.driver();
        self.runtime.start_presenting(driver);
        self.runtime.check_list(&list);
        if IS_SMALL {
            list.finish(|rows| self.runtime.presenter.write_shown(driver, rows));
        } else {
            self.runtime.presenter.draw(driver, list);
        }
    }

    pub(crate) fn write(&mut self, frame: Surface<&[u8]>) {
        let driver = self.backend.driver();
        self.runtime.start_presenting(driver);
        self.runtime.presenter.write(driver, frame);
    }

    pub(crate) fn end_frame(&mut self) -> Result<(), Error> {
        let driver = self.backend.driver();
        let outcome = self.runtime.end_frame(driver);
        // The game may not tick again for long, so no frame is left in the display's queue.
        driver.display().map(|display| display.flips(true));
        outcome
    }
}

impl Drop for Handheld {
    fn drop(&mut self) {
        if let Err(error) = self.runtime.finish() {
            error.warn();
        }
    }
}

impl fmt::Debug for Handheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handheld").field("backend", &self.backend.kind).finish_non_exhaustive()
    }
}
