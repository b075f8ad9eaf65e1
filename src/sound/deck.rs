//! The one piece of music that plays: its fades, its pause, and what comes next.

use super::music::{Content, Music};
use super::voice::{Pace, Resampler};
use super::{RATE, song_player, stream};
use crate::machine::mix::{Sum, UNITY};

/// A fade is a chain of ramps of this many frames.
const FADE_FRAMES: u32 = 1 << Pace::Gentle as u32;
/// A fade's level is a gain with this many more bits, for slow fades to move at all.
const FADE_BITS: u32 = 14;
const FULL: i32 = UNITY << FADE_BITS;

/// What each ramp adds to a fade that takes so long.
fn fade_rate(milliseconds: u16) -> i32 {
    FULL / (u32::from(milliseconds) * RATE / (1000 * FADE_FRAMES)).max(1) as i32
}

pub struct Deck<'a> {
    playing: Option<Music<'a>>,
    /// With the rate of its fade in.
    next: Option<(Music<'a>, i32)>,
    song: song_player::Player<'a>,
    stream: stream::Player,
    volume: i32,
    paused: bool,
    level: i32,
    /// Below zero, the music ends when the level reaches zero.
    rate: i32,
    /// What the players were last told.
    gain: i32,
    frames_to_step: u32,
    /// Set by the first music, so that a program with only effects links neither player.
    advance: Option<fn(&mut Deck<'_>, &mut [Sum], Resampler)>,
    /// Likewise.
    look_ahead: Option<LookAhead>,
}

type LookAhead = for<'a> fn(&Deck<'a>) -> [&'a [u8]; 3];

impl<'a> Deck<'a> {
    pub fn new() -> Self {
        Self {
            playing: None,
            next: None,
            song: song_player::Player::new(),
            stream: stream::Player::default(),
            volume: UNITY,
            paused: false,
            level: 0,
            rate: 0,
            gain: 0,
            frames_to_step: 0,
            advance: None,
            look_ahead: None,
        }
    }

    /// Fades out what plays, and then fades in `next`.
    pub fn change(&mut self, next: Music<'a>, milliseconds: u16) {
        self.fade_out(milliseconds);
        self.next = Some((next, -self.rate));
        self.advance = Some(|deck, sums, interpolation| deck.play(sums, interpolation));
        self.look_ahead = Some(|deck| deck.parts_ahead());
    }

    pub fn fade_out(&mut self, milliseconds: u16) {
        if self.paused {
            self.level = 0;
        }
        (self.next, self.rate, self.paused) = (None, -fade_rate(milliseconds), false);
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    pub fn set_volume(&mut self, gain: i32) {
        self.volume = gain;
    }

    pub fn has_music(&self) -> bool {
        self.playing.is_some() || self.next.is_some()
    }

    pub fn upcoming(&self) -> [&'a [u8]; 3] {
        self.look_ahead.map_or([&[]; 3], |look_ahead| look_ahead(self))
    }

    fn parts_ahead(&self) -> [&'a [u8]; 3] {
        let playing = self.playing.as_ref();
        let repeating = playing.filter(|music| music.looping && music.is_recording());
        [
            playing.map(|music| music.ahead_of(self.stream.frame)),
            repeating.map(|music| music.ahead_of(music.loop_start())),
            self.next.as_ref().map(|(music, _)| music.ahead_of(0)),
        ]
        .map(Option::unwrap_or_default)
    }

    pub fn mix(&mut self, sums: &mut [Sum], interpolation: Resampler) {
        if let Some(advance) = self.advance {
            advance(self, sums, interpolation);
        }
    }

    #[inline(never)]
    fn play(&mut self, mut sums: &mut [Sum], interpolation: Resampler) {
        while !sums.is_empty() && self.has_music() {
            if self.frames_to_step == 0 && !self.step() {
                return;
            }
            let frames = match self.frames_to_step {
                0 => sums.len(),
                frames => sums.len().min(frames as usize),
            };
            let (Some(span), Some(music)) = (sums.split_off_mut(..frames), &self.playing) else {
                return;
            };
            self.frames_to_step = self.frames_to_step.saturating_sub(frames as u32);
            let is_over = match &music.content {
                Content::Song(song) => {
                    self.song.mix(song, music.looping, self.gain, span, interpolation);
                    self.song.is_over()
                }
                Content::Stream(stream) => {
                    self.stream.mix(stream, music.looping, span);
                    self.stream.is_over()
                }
            };
            if is_over {
                (self.playing, self.frames_to_step) = (None, 0);
            }
        }
    }

    /// Starts the next ramp, if one is due. Returns whether the music moves on.
    fn step(&mut self) -> bool {
        if self.paused && self.gain == 0 {
            return false;
        }
        if self.rate < 0 && self.level == 0 && self.gain == 0 {
            self.playing = None;
        }
        let starts = self.playing.is_none();
        if starts {
            let Some((music, rate)) = self.next.take() else { return false };
            (self.playing, self.rate, self.level, self.gain) = (Some(music), rate, 0, 0);
            self.song.rewind();
            self.stream = stream::Player::default();
        }
        let level = (self.level + self.rate).clamp(0, FULL);
        let gain = if self.paused { 0 } else { (level >> FADE_BITS) * self.volume / UNITY };
        if (level, gain) != (self.level, self.gain) {
            (self.level, self.gain, self.frames_to_step) = (level, gain, FADE_FRAMES);
            self.song.set_gain(gain);
            self.stream.set_gain(gain, if starts { Pace::Quick } else { Pace::Gentle });
        }
        true
    }
}
