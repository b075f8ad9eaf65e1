//! Effects and music, summed into frames.

use heapless::Vec;

use super::deck::Deck;
use super::effect::{Effect, gain};
use super::voice::{Interpolation, Pace, Resampler, Voice};
use super::{Frame, Music, pitch};
use crate::machine::mix::{self, Sum, UNITY};

/// Frames summed at a time: 2 KiB, which stays in the cache.
const SPAN: usize = 256;
/// The rest let stopped effects fade.
const SLOTS: usize = Mixer::EFFECT_VOICES + 4;

/// Names one playing of an effect. Once that is over, using it does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Handle(u32);

impl Handle {
    /// The handle as a number, which counts the calls to [`Mixer::play`] from 1.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The reverse of [`Self::to_bits`].
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

struct Playing<'a> {
    voice: Voice<'a>,
    handle: Handle,
    volume: u8,
    pan: i8,
    priority: u8,
}

impl Playing<'_> {
    fn aim(&mut self, effects_gain: i32, pace: Pace) {
        let (level, pan) = (gain(self.volume) * effects_gain / UNITY, i32::from(self.pan));
        let side = |away: i32| level * (127 - away.clamp(0, 127)) / 127;
        self.voice.set_gains(side(pan), side(-pan), pace);
    }
}

/// Mixes eight effects and one piece of music, whose files it borrows for `'a`.
///
/// Every change takes a few milliseconds, so none clicks. The same calls at the same frames give the
/// same output on every machine, however the frames are split between calls to [`Self::mix`].
pub struct Mixer<'a> {
    sums: [Sum; SPAN],
    effects: Vec<Playing<'a>, SLOTS>,
    deck: Deck<'a>,
    last_handle: Handle,
    effects_volume: u8,
    music_volume: u8,
    master_volume: u8,
    interpolation: Resampler,
}

impl Default for Mixer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Mixer<'a> {
    /// How many effects play at once.
    pub const EFFECT_VOICES: usize = 8;

    /// A silent mixer, with every volume at 255.
    pub fn new() -> Self {
        Self {
            sums: [[0; 2]; SPAN],
            effects: Vec::new(),
            deck: Deck::new(),
            last_handle: Handle(0),
            effects_volume: u8::MAX,
            music_volume: u8::MAX,
            master_volume: u8::MAX,
            interpolation: Resampler::LINEAR,
        }
    }

    /// Starts a [`Sound`](super::Sound), or an [`Effect`] made from one. With no voice free, it takes
    /// the least important one, unless it is less important itself.
    pub fn play(&mut self, effect: impl Into<Effect<'a>>) -> Handle {
        self.start(effect.into())
    }

    fn start(&mut self, effect: Effect<'a>) -> Handle {
        let handle = Handle(self.last_handle.0.wrapping_add(1));
        self.last_handle = handle;
        let Effect { volume, pan, priority, .. } = effect;
        if self.free_a_voice(priority) {
            let voice = Voice::new(effect.sample());
            let mut playing = Playing { voice, handle, volume, pan, priority };
            playing.voice.set_step(pitch::step(pitch::of_cents(effect.cents)));
            playing.aim(self.effects_gain(), Pace::Quick);
            if !self.effects.is_full() {
                let _ = self.effects.push(playing);
            } else if let Some(faintest) = least(&mut self.effects, |other| {
                Some((!other.voice.is_released(), other.voice.loudness()))
            }) {
                *faintest = playing;
            }
        }
        handle
    }

    fn free_a_voice(&mut self, priority: u8) -> bool {
        let now = self.last_handle.0;
        let busy = self.effects.iter().filter(|effect| !effect.voice.is_released()).count();
        let least = least(&mut self.effects, |effect| {
            let rank = (effect.priority, effect.handle.0.wrapping_sub(now));
            (!effect.voice.is_released()).then_some(rank)
        });
        match least {
            Some(least) if busy >= Self::EFFECT_VOICES => {
                if least.priority <= priority {
                    least.voice.release(Pace::Gentle);
                }
                least.voice.is_released()
            }
            _ => true,
        }
    }

    /// Ends an effect.
    pub fn stop(&mut self, handle: Handle) {
        if let Some(effect) = self.find(handle) {
            effect.voice.release(Pace::Gentle);
        }
    }

    /// Ends every effect.
    pub fn stop_effects(&mut self) {
        self.effects.iter_mut().for_each(|effect| effect.voice.release(Pace::Gentle));
    }

    /// Changes what [`Effect::volume`] set.
    pub fn set_volume(&mut self, handle: Handle, volume: u8) {
        if let Some(effect) = self.find(handle) {
            effect.volume = volume;
            self.apply_volumes();
        }
    }

    /// Changes what [`Effect::pan`] set.
    pub fn set_pan(&mut self, handle: Handle, pan: i8) {
        if let Some(effect) = self.find(handle) {
            effect.pan = pan;
            self.apply_volumes();
        }
    }

    /// Changes what [`Effect::pitch`] set.
    pub fn set_pitch(&mut self, handle: Handle, cents: i16) {
        if let Some(effect) = self.find(handle) {
            effect.voice.set_step(pitch::step(pitch::of_cents(cents)));
        }
    }

    /// Whether an effect has neither ended, nor been stopped, nor given way.
    pub fn is_playing(&self, handle: Handle) -> bool {
        self.effects.iter().any(|effect| effect.handle == handle && !effect.voice.is_released())
    }

    /// Starts music from its beginning, in place of any other.
    pub fn play_music(&mut self, music: Music<'a>) {
        self.fade_to_music(music, 0);
    }

    /// Fades out any other music, and then fades this in. Each fade takes `milliseconds`.
    pub fn fade_to_music(&mut self, music: Music<'a>, milliseconds: u16) {
        self.deck.change(music, milliseconds);
    }

    /// Ends the music.
    pub fn stop_music(&mut self) {
        self.fade_out_music(0);
    }

    /// Ends the music after a fade.
    pub fn fade_out_music(&mut self, milliseconds: u16) {
        self.deck.fade_out(milliseconds);
    }

    /// Holds the music where it is, until it is resumed or changed.
    pub fn pause_music(&mut self) {
        self.deck.set_paused(true);
    }

    /// Lets paused music go on.
    pub fn resume_music(&mut self) {
        self.deck.set_paused(false);
    }

    /// Whether music is playing, paused or still fading out.
    pub fn has_music(&self) -> bool {
        self.deck.has_music()
    }

    /// The volume of all effects, from 0 to 255.
    pub fn set_effects_volume(&mut self, volume: u8) {
        self.effects_volume = volume;
        self.apply_volumes();
    }

    /// The volume of the music, from 0 to 255.
    pub fn set_music_volume(&mut self, volume: u8) {
        self.music_volume = volume;
        self.apply_volumes();
    }

    /// The volume of everything, from 0 to 255: the player's knob, where the other two are the game's.
    pub fn set_master_volume(&mut self, volume: u8) {
        self.master_volume = volume;
        self.apply_volumes();
    }

    /// Trades cycles for less noise.
    pub fn set_interpolation(&mut self, interpolation: Interpolation) {
        self.interpolation = Resampler::new(interpolation);
    }

    /// Fills `out` with the next frames. What is too loud saturates.
    pub fn mix(&mut self, out: &mut [Frame]) {
        for out in out.chunks_mut(SPAN) {
            let sums = &mut self.sums[..out.len().min(SPAN)];
            self.deck.mix(sums, self.interpolation);
            self.effects.iter_mut().for_each(|effect| effect.voice.mix(sums, self.interpolation));
            mix::drain(sums, out);
        }
        while let Some(over) = self.effects.iter().position(|effect| effect.voice.is_over()) {
            self.effects.swap_remove(over);
        }
    }

    /// The bytes that mixing may soon read: of the music that plays, of its loop's start, and of the
    /// music that is queued.
    #[allow(dead_code, reason = "only a build with a sound thread reads ahead")]
    pub(crate) fn upcoming_music(&self) -> [&'a [u8]; 3] {
        self.deck.upcoming()
    }

    fn find(&mut self, handle: Handle) -> Option<&mut Playing<'a>> {
        self.effects.iter_mut().find(|effect| effect.handle == handle)
    }

    fn effects_gain(&self) -> i32 {
        gain(self.effects_volume) * gain(self.master_volume) / UNITY
    }

    fn apply_volumes(&mut self) {
        let effects_gain = self.effects_gain();
        self.effects.iter_mut().for_each(|effect| effect.aim(effects_gain, Pace::Gentle));
        self.deck.set_volume(gain(self.music_volume) * gain(self.master_volume) / UNITY);
    }
}

/// The first item of the least `rank`, among those that have one. `min_by_key` takes twice the code.
fn least<T, R: Ord>(items: &mut [T], rank: impl Fn(&T) -> Option<R>) -> Option<&mut T> {
    let mut found = None;
    for item in items {
        if let Some(rank) = rank(item)
            && found.as_ref().is_none_or(|(best, _)| rank < *best)
        {
            found = Some((rank, item));
        }
    }
    found.map(|(_, item)| item)
}
