//! Short sounds: the `.sound` file, and how to play one.

use super::file::{LOOP_VERSION, Reader, SILENCE_VERSION, SOUND_SIGNATURE, SoundError, checked};
use super::voice::{GUARD_FRAMES, Sample};
use crate::machine::mix::{Pcm, UNITY};

/// A checked `.sound` file: an effect, which plays in place.
#[derive(Clone, Copy)]
pub struct Sound<'a> {
    /// With the guard frames.
    pcm: &'a [u8],
    loop_start: u32,
    /// It may be past the frames, and the mixer reads silence there.
    loop_end: u32,
}

impl<'a> Sound<'a> {
    /// Checks a file. Its bytes may lie at any address.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, SoundError> {
        let (mut reader, version) =
            checked!(Reader::open(bytes, SOUND_SIGNATURE, SILENCE_VERSION, SoundError::NotSound));
        let has_loop = version >= LOOP_VERSION;
        let loop_start = if has_loop { checked!(reader.word()) } else { 0 };
        let loop_end = if has_loop { checked!(reader.word()) } else { 0 };
        let pcm = checked!(reader.table(2));
        let frames = (pcm.len() / 2).saturating_sub(GUARD_FRAMES) as u32;
        let loop_end = if has_loop { loop_end } else { frames };
        let loop_fits = loop_end <= frames || version == SILENCE_VERSION;
        if frames == 0 || loop_start >= loop_end || !loop_fits || !reader.is_at_end() {
            return Err(SoundError::Header);
        }
        Ok(Self { pcm, loop_start, loop_end })
    }

    /// `pcm` must hold at least one 16-bit frame, and then the guard frames.
    #[allow(dead_code, reason = "only C has a use for it")]
    pub(crate) const fn of_pcm(pcm: &'a [u8]) -> Self {
        Self { pcm, loop_start: 0, loop_end: (pcm.len() / 2).saturating_sub(GUARD_FRAMES) as u32 }
    }

    /// The length, in frames at [`RATE`](super::RATE). Any silence at the end of its loop counts.
    pub const fn frames(self) -> u32 {
        if self.loop_end > self.stored_frames() { self.loop_end } else { self.stored_frames() }
    }

    const fn stored_frames(self) -> u32 {
        (self.pcm.len() / 2 - GUARD_FRAMES) as u32
    }

    /// The frame that later passes of [`Effect::looping`] start from.
    pub const fn loop_start(self) -> u32 {
        self.loop_start
    }

    /// The frame before which each pass of [`Effect::looping`] ends.
    pub const fn loop_end(self) -> u32 {
        self.loop_end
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

    /// Repeats until it is stopped: between its loop points, or else all of it.
    pub const fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// When every voice is busy, the lowest priority gives way, and of those the oldest.
    pub const fn priority(self, priority: u8) -> Self {
        Self { priority, ..self }
    }

    pub(super) fn sample(&self) -> Sample<'a> {
        let Sound { pcm, loop_start, loop_end } = self.sound;
        let (end, loop_length) = if self.looping {
            (loop_end, loop_end - loop_start)
        } else {
            (self.sound.stored_frames(), 0)
        };
        Sample { pcm: Pcm { bytes: pcm, wide: true }, start: 0, end, loop_length }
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
