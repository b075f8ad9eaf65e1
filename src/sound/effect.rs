//! Short sounds. After its version, a `.sound` file has a table of 16-bit frames of one channel.
//! The last few repeat the first, for a loop to interpolate across.

use super::file::{Reader, SOUND_SIGNATURE, SoundError, checked};
use super::voice::{GUARD_FRAMES, Sample};
use crate::machine::mix::{Pcm, UNITY};

/// A checked `.sound` file: an effect, which plays in place.
#[derive(Clone, Copy)]
pub struct Sound<'a>(&'a [u8]);

impl<'a> Sound<'a> {
    /// Checks a file. Its bytes may lie at any address.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, SoundError> {
        let mut reader = checked!(Reader::open(bytes, SOUND_SIGNATURE, SoundError::NotSound));
        let frames = checked!(reader.table(2));
        if frames.len() / 2 <= GUARD_FRAMES || !reader.is_at_end() {
            return Err(SoundError::Header);
        }
        Ok(Self(frames))
    }

    /// The length, in frames at [`RATE`](super::RATE).
    pub const fn frames(self) -> u32 {
        (self.0.len() / 2 - GUARD_FRAMES) as u32
    }

    /// This sound at full volume, in the centre, as recorded, once, and of middle priority.
    pub const fn effect(self) -> Effect<'a> {
        Effect { sound: self, volume: u8::MAX, pan: 0, cents: 0, looping: false, priority: 128 }
    }
}

/// A [`Sound`], and how to play it.
#[derive(Clone, Copy)]
#[must_use]
pub struct Effect<'a> {
    sound: Sound<'a>,
    pub(super) volume: u8,
    pub(super) pan: i8,
    pub(super) cents: i16,
    looping: bool,
    pub(super) priority: u8,
}

impl<'a> Effect<'a> {
    /// From 0, silent, to 255, as recorded.
    pub const fn volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }

    /// From -127, left only, to 127, right only.
    pub const fn pan(self, pan: i8) -> Self {
        Self { pan, ..self }
    }

    /// In hundredths of a semitone: 1,200 is an octave up, and twice as fast.
    pub const fn pitch(self, cents: i16) -> Self {
        Self { cents, ..self }
    }

    /// Repeats until it is stopped.
    pub const fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// When every voice is busy, the lowest priority gives way, and of those the oldest.
    pub const fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    pub(super) fn sample(&self) -> Sample<'a> {
        let frames = self.sound.frames();
        let pcm = Pcm { bytes: self.sound.0, wide: true };
        Sample { pcm, start: 0, end: frames, loop_length: if self.looping { frames } else { 0 } }
    }
}

impl<'a> From<Sound<'a>> for Effect<'a> {
    fn from(sound: Sound<'a>) -> Self {
        sound.effect()
    }
}

/// A volume of 0 to 255 as a gain.
pub(super) fn gain(volume: u8) -> i32 {
    (i32::from(volume) * 257 + 1) * UNITY / 65536
}
