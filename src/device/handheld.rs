//! The loop of a game that has no `std`.

use core::ffi::CStr;
use core::fmt;

use super::error::Quoted;
use super::pacer::{Pacer, seed_from};
use super::quit::{self, QuitHandler};
use super::replay::{Event, Place, SIZE_LIMIT, Summary};
use super::sys::{self, Access, File, Mapping};
use super::{Buttons, Error, Options, Screen, stderr};
use crate::machine::mark_frame;
use crate::{Palette, Surface};

/// A screen, buttons and steady ticks, for a game that keeps its own loop. It never allocates.
///
/// It obeys `POCKETBLIT_BACKEND`, `_KEYS`, `_SEED`, `_FRAMES`, `_CRC` and `_REPLAY`, and writes
/// `log` messages to standard error unless the program has a logger.
pub struct Handheld {
    screen: Screen,
    _quit: QuitHandler,
    options: Options,
    seed: u64,
    pacer: Pacer,
    replay: Option<Playback>,
    ticks_before_frame: u32,
    frames: u32,
    is_over: bool,
}

impl Handheld {
    /// Opens the best screen there is. `title` is a window's. Do it before loading much: a small
    /// process that gives the console back after a crash starts as a copy of this one.
    pub fn open(title: &str, mut options: Options) -> Result<Self, Error> {
        stderr::start_logging();
        options.obey_environment()?;
        options.check()?;
        let replay = sys::variable(c"POCKETBLIT_REPLAY", Playback::load).transpose()?;
        let seed = match &replay {
            Some(replay) => replay.summary.seed(options.seed),
            None => options.seed.unwrap_or_else(|| seed_from(sys::wall_time())),
        };
        Ok(Self {
            _quit: QuitHandler::install(),
            screen: Screen::open(title, &options)?,
            pacer: Pacer::new(options.rate, sys::steady_time()),
            options,
            seed,
            replay,
            ticks_before_frame: 0,
            frames: 0,
            is_over: false,
        })
    }

    /// The number from which to draw all randomness, so that a replay repeats it.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Waits for the next tick, and returns the buttons that are down in it. `None` once the
    /// player, a signal or the end of a replay has ended the game: save, and drop this.
    pub fn tick(&mut self) -> Option<Buttons> {
        let buttons = if self.is_over { None } else { self.next_tick() };
        self.is_over = buttons.is_none();
        buttons
    }

    fn next_tick(&mut self) -> Option<Buttons> {
        if self.options.frames.is_some_and(|limit| self.frames >= limit) {
            return None;
        }
        if self.ticks_before_frame == 0 && self.options.paced {
            if let Some(pause) = self.pacer.pause(sys::steady_time()) {
                sys::sleep(pause);
            }
            let due = self.pacer.take_ticks(sys::steady_time());
            // Checksums are compared between runs, so frames must not depend on the machine's speed.
            let draws_every_tick = self.replay.is_some() || self.options.checksums;
            self.ticks_before_frame = if draws_every_tick { 1 } else { due };
        }
        self.ticks_before_frame = self.ticks_before_frame.saturating_sub(1);
        let live = self.screen.poll()?;
        if quit::is_requested() || self.options.quits(live) {
            return None;
        }
        self.replay.as_mut().map_or(Some(live), Playback::next)
    }

    /// Whether to draw after this tick. False while a slow machine catches up.
    pub fn frame_is_due(&self) -> bool {
        self.ticks_before_frame == 0
    }

    /// Shows a frame in the colours of `palette`. `draw` hands its rows over from the top, all at
    /// once or a band at a time.
    pub fn show(
        &mut self,
        palette: &Palette,
        draw: impl FnOnce(&mut dyn FnMut(Surface<&[u8]>)),
    ) -> Result<(), Error> {
        self.screen.set_palette(palette);
        draw(&mut |rows| self.screen.write(rows));
        self.frames = self.frames.saturating_add(1);
        self.screen.show().inspect(|()| mark_frame())
    }
}

impl fmt::Debug for Handheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handheld").field("screen", &self.screen).finish_non_exhaustive()
    }
}

/// The buttons of a recording or a script.
struct Playback {
    file: Mapping,
    length: usize,
    summary: Summary,
    place: Place,
    tick: u32,
    buttons: Buttons,
}

impl Playback {
    fn load(path: &CStr) -> Result<Self, Error> {
        let refuse = |cause: &dyn fmt::Display| {
            Error::new(format_args!("{}: {cause}", Quoted(path.to_bytes())))
        };
        let (file, length) = read(path).map_err(|cause| refuse(&cause))?;
        let bytes = file.as_ref().get(..length).unwrap_or_default();
        let summary = Summary::of_either(bytes).map_err(|cause| refuse(&cause))?;
        Ok(Self { file, length, place: summary.start, summary, tick: 0, buttons: Buttons::NONE })
    }

    fn next(&mut self) -> Option<Buttons> {
        let mut events = self.place.events(self.file.as_ref().get(..self.length)?);
        while let Some((_, event)) = events.next().filter(|event| event.0 <= self.tick) {
            if let Event::Buttons(buttons) = event {
                self.buttons = buttons;
            }
            self.place = events.place;
        }
        self.tick = self.tick.checked_add(1)?;
        (self.tick <= self.summary.ticks).then_some(self.buttons)
    }
}

/// A file, up to a byte past the limit, and its length.
fn read(path: &CStr) -> sys::Result<(Mapping, usize)> {
    let (file, mut length) = (File::open(path, Access::Read)?, 0);
    let mut memory = Mapping::private(64 << 10)?;
    loop {
        if length == memory.as_ref().len() && length <= SIZE_LIMIT {
            let mut larger = Mapping::private((4 * length).min(SIZE_LIMIT + 1))?;
            larger.as_mut().iter_mut().zip(memory.as_ref()).for_each(|(to, from)| *to = *from);
            memory = larger;
        }
        match file.read(memory.as_mut().get_mut(length..).unwrap_or_default())? {
            0 => return Ok((memory, length)),
            count => length += count,
        }
    }
}
