//! The text form, which a person writes: lines of `TICKS [BUTTON…]`.

use super::{Button, Buttons, Event, Place, ReplayError, Summary};
use crate::backend::options::parse_number;

/// The word at fault, and what is wrong with it.
type Mistake<'a> = (&'a [u8], &'static str);

/// UTF-16 counts as text, to be refused as that.
pub(super) fn is_text(bytes: &[u8]) -> bool {
    let is_plain = |c: &u8| *c >= b' ' || c.is_ascii_whitespace();
    is_utf16(bytes) || (!bytes.is_empty() && bytes.iter().all(is_plain))
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

impl Summary {
    pub fn of_script(text: &[u8]) -> Result<Self, ReplayError> {
        ReplayError::check_size(text)?;
        if is_utf16(text) {
            return Err(ReplayError::at_byte(0, "the script is UTF-16: save it as UTF-8"));
        }
        let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let start = Place { offset: text.len() - rest.len(), tick: 0, is_script: true };
        let (mut ticks, mut lines) = (0, 0);
        let refuse = |line, (word, cause): Mistake<'_>| {
            let word = word.iter().copied().take(24).collect();
            ReplayError { unit: "line ", place: line, word, cause }
        };
        while !rest.is_empty() {
            lines += 1;
            read_line(&mut rest, &mut ticks).map_err(|mistake| refuse(lines, mistake))?;
        }
        if ticks == 0 {
            return Err(refuse(
                1,
                (b"", "the script has no ticks: write lines such as `20 right a`"),
            ));
        }
        Ok(Self { start, recorded_seed: None, ticks, is_complete: true })
    }
}

/// Takes lines off `rest` up to one that is not blank. `tick` is where that starts, and becomes
/// where it ends.
pub(super) fn next<'a>(
    rest: &mut &'a [u8],
    tick: &mut u32,
) -> Result<Option<(u32, Event<'a>)>, Mistake<'a>> {
    let start = *tick;
    while !rest.is_empty() {
        if let Some(buttons) = read_line(rest, tick)? {
            return Ok(Some((start, Event::Buttons(buttons))));
        }
    }
    Ok(None)
}

/// The buttons of the next line, unless it is blank.
fn read_line<'a>(rest: &mut &'a [u8], tick: &mut u32) -> Result<Option<Buttons>, Mistake<'a>> {
    let end = rest.iter().position(|c| matches!(c, b'\r' | b'\n')).unwrap_or(rest.len());
    let line = rest.split_off(..end).unwrap_or_default();
    if let [b'\r', b'\n', later @ ..] | [_, later @ ..] = rest {
        *rest = later;
    }
    let line = line.split(|&c| c == b'#').next().unwrap_or_default();
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let Some(count) = words.next() else { return Ok(None) };
    let ticks = parse_number(count)
        .ok_or((count, "is not a number of ticks: write lines such as `20 right a`"))?;
    *tick = u32::try_from(ticks.saturating_add((*tick).into()))
        .map_err(|_| (count, "takes the script past 4294967295 ticks"))?;
    words
        .try_fold(Buttons::NONE, |buttons, word| {
            Ok(buttons | Button::named(word).ok_or((word, ReplayError::NO_BUTTON))?)
        })
        .map(Some)
}
