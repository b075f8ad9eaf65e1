//! The loop of a game that has no `std`.

use core::ffi::CStr;
use core::fmt;

use super::pacer::{Pacer, seed_from};
use super::quit::{self, QuitHandler};
use super::replay::{Event, Place, SIZE_LIMIT, Summary};
use super::sys::{self, Access, File, Mapping};
use super::{Buttons, Error, Options, Screen};
use crate::machine::mark_frame;
use crate::{Bands, DrawList, Palette, Surface};

/// A screen, buttons and steady ticks, for a game that keeps its own loop. It never allocates.
///
/// It obeys `POCKETBLIT_BACKEND`, `_KEYS`, `_SEED`, `_FRAMES`, `_CRC` and `_REPLAY`. The `small`
/// feature leaves replays out.
pub struct Handheld {
    pub(crate) screen: Screen,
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
    #[inline(never)]
    pub fn open(title: &str, mut options: Options) -> Result<Self, Error> {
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
        self.replay.as_mut().filter(|_| !cfg!(feature = "small")).map_or(Some(live), Playback::next)
    }

    /// Whether to draw after this tick. False while a slow machine catches up.
    pub fn frame_is_due(&self) -> bool {
        self.ticks_before_frame == 0
    }

    /// Room for a [`DrawList`] of this screen's size, with 48 KiB of commands. It takes memory only
    /// as far as it is used.
    pub fn bands(&self) -> Result<Bands<impl AsRef<[u8]> + AsMut<[u8]> + use<>>, Error> {
        let memory = Mapping::private(Bands::bytes_needed(self.options.size, 48 << 10));
        let bands = memory.ok().and_then(|memory| Bands::wrap(memory, self.options.size));
        bands.ok_or_else(|| Error::new("there is no memory left for a draw list"))
    }

    /// Draws `list` onto the screen a band at a time, in the colours of `palette`.
    pub fn show(&mut self, list: DrawList<'_>, palette: &Palette) -> Result<(), Error> {
        self.screen.set_palette(palette);
        if cfg!(feature = "small") {
            list.finish(|rows| self.screen.write(rows));
        } else {
            self.screen.draw(list);
        }
        self.end_frame()
    }

    /// Shows a frame that is drawn already.
    pub fn present(&mut self, frame: Surface<&[u8]>, palette: &Palette) -> Result<(), Error> {
        self.screen.set_palette(palette);
        self.screen.write(frame);
        self.end_frame()
    }

    /// Starts a mixer on the back end's sound output.
    #[cfg(c_library)]
    pub(crate) fn start_sound(&self) -> super::Playback {
        super::Playback::start(self.screen.backend(), self.options.rate)
    }

    pub(crate) fn end_frame(&mut self) -> Result<(), Error> {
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
        if cfg!(feature = "small") {
            return Err(Error::new("POCKETBLIT_REPLAY needs a build without the `small` feature"));
        }
        let (file, length) =
            read(path).map_err(|cause| Error::about(path.to_bytes(), &cause.into()))?;
        let bytes = file.as_ref().get(..length).unwrap_or_default();
        let summary = Summary::of_either(bytes).map_err(|mistake| {
            let mut error = Error::new("");
            mistake.describe(error.add_bytes(path.to_bytes()).add(": "));
            error
        })?;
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
