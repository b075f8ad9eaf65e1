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
        let utf16 = is_utf16(text).then_some((0, "the script is UTF-16: save it as UTF-8"));
        if let Some((offset, cause)) = ReplayError::check_size(text).err().or(utf16) {
            return Err(ReplayError::at_byte(offset, cause));
        }
        let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let start = Place { offset: text.len() - rest.len(), tick: 0, is_script: true };
        let (mut ticks, mut lines) = (0, 0);
        let refuse = |line, (word, cause): Mistake<'_>| {
            let mut error = ReplayError { unit: "line ", ..ReplayError::at_byte(line, cause) };
            word.iter().for_each(|&c| _ = error.word.try_push(c));
            error
        };
        let mut read = || {
            while !rest.is_empty() {
                lines += 1;
                read_line(&mut rest, &mut ticks).map_err(|mistake| (lines, mistake))?;
            }
            let cause = "the script has no ticks: write lines such as `20 right a`";
            if ticks == 0 { Err((1, (&b""[..], cause))) } else { Ok(()) }
        };
        read().map_err(|(line, mistake)| refuse(line, mistake))?;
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
    let line = take_until(rest, |c| matches!(c, b'\r' | b'\n'));
    if let [b'\r', b'\n', later @ ..] | [_, later @ ..] = rest {
        *rest = later;
    }
    let mut line = take_until(&mut { line }, |c| c == b'#');
    let Some(count) = take_word(&mut line) else { return Ok(None) };
    let ticks = parse_number(count)
        .ok_or((count, "is not a number of ticks: write lines such as `20 right a`"))?;
    *tick = u32::try_from(ticks.saturating_add((*tick).into()))
        .map_err(|_| (count, "takes the script past 4294967295 ticks"))?;
    let mut buttons = Buttons::NONE;
    while let Some(word) = take_word(&mut line) {
        buttons = buttons | Button::named(word).ok_or((word, ReplayError::NO_BUTTON))?;
    }
    Ok(Some(buttons))
}

#[inline(never)]
fn take_word<'a>(line: &mut &'a [u8]) -> Option<&'a [u8]> {
    take_until(line, |c| !c.is_ascii_whitespace());
    Some(take_until(line, |c| c.is_ascii_whitespace())).filter(|word| !word.is_empty())
}

fn take_until<'a>(rest: &mut &'a [u8], is_end: impl Fn(u8) -> bool) -> &'a [u8] {
    let end = rest.iter().position(|&c| is_end(c)).unwrap_or(rest.len());
    rest.split_off(..end).unwrap_or_default()
}
