//! How a game is run, and the environment variables that override that.

pub mod built_for;

use core::ffi::CStr;

use super::display::undoubled;
use super::{Backend, Button, Buttons, Error, KeyMap};
use crate::Size;
use crate::draw::{Columns, USUAL_COMMAND_BYTES};

/// The widest frame of which only the even columns can be shown.
pub const WIDEST_HALVED: u16 = 8192;

/// A handheld has its own screen, and so carries no code to stand in for another.
const IS_DESKTOP: bool = !cfg!(any(target_arch = "mips", target_arch = "arm"));

/// A draw list can use no more.
const MOST_COMMAND_BYTES: usize = 256 << 10;

/// How a game is run. Start from the default, which is the RG99's but for a handheld's own keys.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The size of a frame.
    pub size: Size,
    /// Ticks a second, which is also the most frames a second.
    pub rate: u16,
    /// Which key is which button.
    pub keys: KeyMap,
    /// The buttons that end the game when held together, if any.
    pub quit_on: Buttons,
    /// The seed, if it is not to come from the clock.
    pub seed: Option<u64>,
    /// The back end, if it is not to be the first that opens.
    pub backend: Option<Backend>,
    /// False to draw a frame for each tick, and wait for neither the clock nor the display.
    pub paced: bool,
    /// The number of frames after which the game ends.
    pub frames: Option<u32>,
    /// Whether to print each frame's checksum.
    pub checksums: bool,
    /// Whether to print the statistics at the end, as one line of JSON.
    pub stats: bool,
    /// The bytes of commands that the draw list holds: 48 KiB, and at most 256 KiB.
    pub list_capacity: usize,
    /// What the display shows. C sets this alone, because it makes its own list.
    pub(crate) even_columns: bool,
    /// What the list draws.
    pub(crate) columns: Columns,
    pub(crate) follows_refresh: bool,
    /// The screen that a desktop stands in for.
    pub(crate) stand_in: Option<Size>,
    /// Whether frames go to a test's memory, and so are not turned as the handheld's display needs.
    pub(crate) is_upright: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: Size::new(320, 240),
            rate: 60,
            keys: KeyMap::default(),
            quit_on: Button::Start | Button::Select,
            seed: None,
            backend: None,
            paced: true,
            frames: None,
            checksums: false,
            stats: false,
            list_capacity: USUAL_COMMAND_BYTES,
            even_columns: false,
            columns: Columns::ALL,
            follows_refresh: false,
            stand_in: None,
            is_upright: false,
        }
    }
}

impl Options {
    /// Draws and shows only columns 0, 2, 4 and so on, as a 640x480 game needs on the RG99's panel
    /// of 320x480. Coordinates stay those of the whole frame.
    #[must_use]
    pub fn with_even_columns(self) -> Self {
        Self { even_columns: true, columns: Columns::EVEN, ..self }
    }

    /// Sets [`Options::size`] to the handheld's screen, or to the nearest size from `smallest` to
    /// `largest`.
    #[must_use]
    pub fn with_sizes(mut self, smallest: Size, largest: Size) -> Self {
        // Opening the screen reports a mistake.
        let _ = self.obey_screen_variable();
        Self { size: nearest(self.screen(), smallest, largest), ..self }
    }

    /// The size of the screen in a game's pixels, which are square.
    pub(crate) fn screen(&self) -> Size {
        let screen = self.stand_in.filter(|_| IS_DESKTOP).unwrap_or(built_for::SCREEN);
        undoubled(Size::default(), screen).unwrap_or(screen)
    }

    fn obey_screen_variable(&mut self) -> Result<(), Error> {
        if !IS_DESKTOP {
            return Ok(());
        }
        setting(c"POCKETBLIT_SCREEN", "a size such as 240x160, of up to 8192x8192", &mut |text| {
            let (width, height) = text.split_at(text.iter().position(|&c| c | 0x20 == b'x')?);
            let side = |digits| parse_number(digits).filter(|side| (1..=8192).contains(side));
            self.stand_in = Some(Size::new(side(width)? as u16, side(&height[1..])? as u16));
            Some(())
        })
    }

    #[inline(never)]
    pub(crate) fn obey_environment(&mut self) -> Result<(), Error> {
        const BACKENDS: &str = "sdl, drm, fbdev, headless, headless-c8 or headless-rgb565";
        setting(c"POCKETBLIT_KEYS", "a list such as a=56,b=29", &mut |list| {
            self.keys.bind_all(list)
        })?;
        setting(c"POCKETBLIT_BACKEND", BACKENDS, &mut |name| {
            Backend::named(name).map(|backend| self.backend = Some(backend))
        })?;
        self.obey_screen_variable()?;
        number(c"POCKETBLIT_FRAMES", &mut self.frames)?;
        setting(c"POCKETBLIT_SEED", "a whole number", &mut |digits| {
            parse_number(digits).map(|seed| self.seed = Some(seed))
        })?;
        flag(c"POCKETBLIT_CRC", &mut self.checksums)?;
        flag(c"POCKETBLIT_STATS", &mut self.stats)?;
        self.paced &= !self.backend.is_some_and(Backend::is_headless);
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        Err(Error::new(if self.rate == 0 || self.size.is_empty() {
            "a game needs a rate and a size above 0"
        } else if self.list_capacity > MOST_COMMAND_BYTES {
            "a list's capacity is at most 256 KiB"
        } else if self.even_columns && self.size.width > WIDEST_HALVED {
            "even columns need a width of at most 8192"
        } else {
            return Ok(());
        }))
    }

    pub(crate) fn seed_or_clock(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let time = crate::system::wall_time();
            time.as_secs() << 32 | u64::from(time.subsec_nanos())
        })
    }

    /// The size of a frame as the display gets it.
    pub(crate) fn shown_size(&self) -> Size {
        let Size { width, height } = self.size;
        Size::new(if self.even_columns { width.div_ceil(2) } else { width }, height)
    }
}

/// The size from `smallest` to `largest` that is nearest to `size`.
pub(crate) fn nearest(size: Size, smallest: Size, largest: Size) -> Size {
    let width = size.width.min(largest.width).max(smallest.width);
    Size::new(width, size.height.min(largest.height).max(smallest.height))
}

/// Sets `value` if the variable `name` has one.
pub(crate) fn number(name: &CStr, value: &mut Option<u32>) -> Result<(), Error> {
    setting(name, "a whole number", &mut |digits| {
        parse_number(digits)?.try_into().ok().map(|number| *value = Some(number))
    })
}

/// Turns `value` on if the variable `name` is 1.
pub(crate) fn flag(name: &CStr, value: &mut bool) -> Result<(), Error> {
    setting(name, "0 or 1", &mut |digits| {
        parse_number(digits).filter(|&number| number < 2).map(|number| *value |= number == 1)
    })
}

#[inline(never)]
pub(crate) fn parse_number(digits: &[u8]) -> Option<u64> {
    let digits = digits.strip_prefix(b"+").unwrap_or(digits);
    digits.first()?;
    digits.iter().try_fold(0u64, |number, &digit| {
        number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?.into())
    })
}

/// Which of the `words`, between spaces, `name` is in any case.
#[inline(never)]
pub(super) fn place_of(name: &[u8], words: &str) -> Option<usize> {
    let is_same = |word: &[u8]| word.iter().copied().eq(name.iter().map(u8::to_ascii_lowercase));
    words.as_bytes().split(|&c| c == b' ').position(is_same)
}

/// Hands the variable `name` to `apply`, unless it is unset or empty.
#[inline(never)]
fn setting(
    name: &CStr,
    expected: &str,
    apply: &mut dyn FnMut(&[u8]) -> Option<()>,
) -> Result<(), Error> {
    let read = |text: &[u8]| {
        apply(text).ok_or_else(|| {
            let mut error = Error::new("");
            error.add_bytes(name.to_bytes()).add(" is '").add_bytes(text);
            error.add("', but must be ").add(expected);
            error
        })
    };
    crate::system::variable(name, read).unwrap_or(Ok(()))
}
