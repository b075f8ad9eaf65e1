//! How a game is run, and the environment variables that override that.

use core::ffi::CStr;

use super::{Backend, Button, Buttons, Error, KeyMap};
use crate::Size;

/// How a game is run. Start from the default, which is the RG99's.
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
        }
    }
}

impl Options {
    pub(crate) fn obey_environment(&mut self) -> Result<(), Error> {
        const BACKENDS: &str = "sdl, drm, fbdev, headless, headless-c8 or headless-rgb565";
        setting(c"POCKETBLIT_KEYS", "a list such as a=56,b=29", &mut |list| {
            self.keys.bind_all(list)
        })?;
        setting(c"POCKETBLIT_BACKEND", BACKENDS, &mut |name| {
            Backend::named(name).map(|backend| self.backend = Some(backend))
        })?;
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
        if self.rate == 0 || self.size.is_empty() {
            return Err(Error::new("a game needs a rate and a size above 0"));
        }
        Ok(())
    }

    /// The size of a frame as the display gets it.
    pub(crate) fn shown_size(&self) -> Size {
        self.size
    }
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
