//! The binary form, which a game writes.

use super::{Buttons, Event, Place, ReplayError, Summary};

pub const MAGIC: [u8; 4] = *b"PBRP";
pub const VERSION: u8 = 1;
const HEADER_LENGTH: usize = 15;

/// The low two bits of an event's second number.
pub mod kind {
    pub const BUTTONS: u32 = 0;
    pub const LOAD: u32 = 1;
    pub const SAVE: u32 = 2;
    pub const END: u32 = 3;
}

impl Summary {
    pub fn of_recording(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::check(bytes).map_err(|(offset, cause)| ReplayError::at_byte(offset, cause))
    }

    fn check(bytes: &[u8]) -> Result<Self, (usize, &'static str)> {
        let refuse = |offset, cause| Err((offset, cause));
        if !bytes.starts_with(&MAGIC) {
            return refuse(0, "this is not a replay");
        }
        ReplayError::check_size(bytes)?;
        let Some((header, mut rest)) = bytes.split_first_chunk::<HEADER_LENGTH>() else {
            return refuse(bytes.len(), "the header is cut short");
        };
        let [_, _, _, _, version, rate_low, rate_high, seed @ ..] = *header;
        if version != VERSION {
            return refuse(MAGIC.len(), "this version of the format needs a newer Pocketblit");
        }
        let (mut tick, mut is_complete) = (0, false);
        while !rest.is_empty() {
            let offset = bytes.len() - rest.len();
            match next(&mut rest, &mut tick) {
                Some(_) if is_complete => return refuse(offset, "an event follows the end"),
                Some((_, event)) => is_complete = matches!(event, Event::End),
                None => return refuse(offset, "an event is cut short or out of range"),
            }
        }
        // A recorder writes at least once a second, so a crash came within a second of the last event.
        let unrecorded = if is_complete { 0 } else { u16::from_le_bytes([rate_low, rate_high]) };
        Ok(Self {
            start: Place { offset: HEADER_LENGTH, tick: 0, is_script: false },
            recorded_seed: Some(u64::from_le_bytes(seed)),
            ticks: tick.saturating_add(unrecorded.into()),
            is_complete,
        })
    }
}

/// Takes an event off `rest`. `tick` is that of the event before it, and becomes this one's.
pub(super) fn next<'a>(rest: &mut &'a [u8], tick: &mut u32) -> Option<(u32, Event<'a>)> {
    *tick = tick.checked_add(number(rest)?)?;
    let packed = number(rest)?;
    let event = match (packed & 3, packed >> 2) {
        (kind::BUTTONS, bits) => Event::Buttons(Buttons(bits)),
        (kind::LOAD, call) => Event::Load(call),
        (kind::SAVE, length) => {
            let name = rest.split_off(..length as usize)?;
            let bytes = match number(rest)?.checked_sub(1) {
                Some(length) => Some(rest.split_off(..length as usize)?),
                None => None,
            };
            Event::Save { name, bytes }
        }
        (kind::END, 0) => Event::End,
        _ => return None,
    };
    Some((*tick, event))
}

/// Unsigned LEB128.
fn number(rest: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for shift in [0, 7, 14, 21, 28] {
        let byte = u32::from(*rest.split_off_first()?);
        number |= (byte & 0x7F).checked_mul(1 << shift)?;
        if byte < 0x80 {
            return Some(number);
        }
    }
    None
}
