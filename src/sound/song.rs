//! A tracker's song, with its effects and envelopes already worked out.
//!
//! Songs repeat themselves, so notes share curves and events share notes. An index that points
//! outside its table is silence.

use super::file::{Reader, SoundError, checked};
use super::voice::{GUARD_FRAMES, Sample};
use crate::machine::mix::{Pcm, UNITY};

pub const KIND: u32 = 0;
/// The most notes that the converter lets sound at once.
pub const MAX_NOTES: usize = 32;
/// An event below this starts the note of that index.
pub const WAIT: u16 = 0xC000;
pub const TICK_FRAMES: u16 = 0xE000;
/// The bits of a `WAIT` or a `TICK_FRAMES` that hold its number.
pub const OPERAND: u16 = 0x1FFF;
/// A volume curve's value at the note's own level.
pub const FULL_VOLUME: i32 = 1024;
/// A pan curve's value at the right. The left is 0, and below that the sides are in opposite phase.
pub const RIGHT: i32 = 256;
/// The most gain that a note has on one side, so that all voices together fit in a sum.
pub const MAX_GAIN: i32 = UNITY / 2;

/// It bounds what a damaged file costs to play.
pub const MIN_TICK_FRAMES: u16 = 128;

#[derive(Clone, Copy)]
pub struct Song<'a> {
    pub(super) loop_event: u32,
    pub(super) frames: &'a [u8],
    pub(super) samples: &'a [[u8; 17]],
    pub(super) steps: &'a [[u8; 3]],
    pub(super) notes: &'a [[u8; 17]],
    pub(super) events: &'a [[u8; 2]],
}

impl<'a> Song<'a> {
    pub(super) const fn read(reader: &mut Reader<'a>) -> Result<Self, SoundError> {
        let song = Self {
            loop_event: checked!(reader.word()),
            frames: checked!(reader.table(1)),
            samples: checked!(reader.table(17)).as_chunks().0,
            steps: checked!(reader.table(3)).as_chunks().0,
            notes: checked!(reader.table(17)).as_chunks().0,
            events: checked!(reader.table(2)).as_chunks().0,
        };
        if song.loop_event as usize >= song.events.len() || song.samples.len() > 1 << 16 {
            return Err(SoundError::Header);
        }
        let mut samples = song.samples;
        while let [record, rest @ ..] = samples {
            checked!(song.sample(record));
            samples = rest;
        }
        Ok(song)
    }

    pub(super) const fn sample(&self, record: &[u8; 17]) -> Result<Sample<'a>, SoundError> {
        let (mut words, wide) = (Reader(record), record[16] != 0);
        let (first_byte, start) = (checked!(words.word()), checked!(words.word()));
        let (end, loop_length) = (checked!(words.word()), checked!(words.word()));
        let Some((_, bytes)) = self.frames.split_at_checked(first_byte as usize) else {
            return Err(SoundError::Sample);
        };
        let room = (bytes.len() >> wide as u32).saturating_sub(GUARD_FRAMES);
        if start >= end || loop_length > end || end as usize > room {
            return Err(SoundError::Sample);
        }
        Ok(Sample { pcm: Pcm { bytes, wide }, start, end, loop_length })
    }
}
