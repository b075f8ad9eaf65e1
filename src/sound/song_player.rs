//! Plays a [`Song`]: starts its notes, and moves their curves on at each tick.

use heapless::Vec;

use super::pitch;
use super::song::{
    FULL_VOLUME, MAX_GAIN, MAX_NOTES, MIN_TICK_FRAMES, OPERAND, RIGHT, Song, TICK_FRAMES, WAIT,
};
use super::voice::{Pace, Resampler, Voice};
use crate::machine::mix::{Sum, UNITY};

/// The rest let ended notes fade.
const VOICES: usize = MAX_NOTES + 4;
/// It bounds what a damaged file costs to play.
const MAX_EVENTS_IN_TICK: usize = 4 * MAX_NOTES;

impl<'a> Song<'a> {
    fn note(&self, index: u16) -> Option<Note<'a>> {
        let record = self.notes.get(usize::from(index))?;
        let half = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let curve = |low: u16, high: u8| Curve {
            next: u32::from(low) | u32::from(high) << 16,
            value: 0,
            ticks_left: 1,
        };
        Some(Note {
            voice: Voice::new(self.sample(self.samples.get(usize::from(half(0)))?).ok()?),
            ticks_left: half(2),
            level: half(4),
            pitch: half(6) as i16,
            volume: curve(half(8), record[10]),
            bend: curve(half(11), record[13]),
            pan: curve(half(14), record[16]),
        })
    }
}

struct Curve {
    next: u32,
    value: i16,
    ticks_left: u8,
}

impl Curve {
    /// Whether the value has changed.
    #[inline(always)]
    fn tick(&mut self, steps: &[[u8; 3]]) -> bool {
        if self.ticks_left != 1 {
            self.ticks_left = self.ticks_left.saturating_sub(1);
            return false;
        }
        let [low, high, ticks] = *steps.get(self.next as usize).unwrap_or(&[0; 3]);
        (self.value, self.ticks_left) = (i16::from_le_bytes([low, high]), ticks);
        self.next = self.next.wrapping_add(1);
        true
    }
}

struct Note<'a> {
    voice: Voice<'a>,
    /// 0 is for ever.
    ticks_left: u16,
    /// The gains of both sides together at full volume, with two more bits.
    level: u16,
    pitch: i16,
    volume: Curve,
    bend: Curve,
    pan: Curve,
}

impl Note<'_> {
    fn tick(&mut self, steps: &[[u8; 3]], gain: i32, pace: Pace) {
        if self.bend.tick(steps) {
            self.voice.set_step(pitch::step(i32::from(self.pitch) + i32::from(self.bend.value)));
        }
        if self.volume.tick(steps) | self.pan.tick(steps) {
            self.aim(gain, pace);
        }
    }

    fn aim(&mut self, gain: i32, pace: Pace) {
        let volume = i32::from(self.volume.value).clamp(0, FULL_VOLUME);
        let level = i32::from(self.level) * volume / FULL_VOLUME * gain / UNITY;
        let side = |share: i32| ((level * share + 2 * RIGHT) / (4 * RIGHT)).min(MAX_GAIN);
        match i32::from(self.pan.value).min(RIGHT) {
            ..0 => self.voice.set_gains(side(RIGHT / 2), -side(RIGHT / 2), pace),
            pan => self.voice.set_gains(side(RIGHT - pan), side(pan), pace),
        }
    }
}

/// A song's progress.
pub(super) struct Player<'a> {
    notes: Vec<Note<'a>, VOICES>,
    clock: Clock,
}

#[derive(Default)]
struct Clock {
    event: u32,
    ticks_to_wait: u16,
    tick_frames: u16,
    frames_to_tick: u16,
    ended: bool,
}

impl<'a> Player<'a> {
    pub fn new() -> Self {
        Self { notes: Vec::new(), clock: Clock::default() }
    }

    pub fn rewind(&mut self) {
        self.notes.clear();
        self.clock = Clock::default();
    }

    pub fn is_over(&self) -> bool {
        self.clock.ended && self.notes.is_empty()
    }

    pub fn set_gain(&mut self, gain: i32) {
        self.notes.iter_mut().for_each(|note| note.aim(gain, Pace::Gentle));
    }

    pub fn mix(
        &mut self,
        song: &Song<'a>,
        looping: bool,
        gain: i32,
        mut sums: &mut [Sum],
        interpolation: Resampler,
    ) {
        while !sums.is_empty() {
            if self.clock.frames_to_tick == 0 {
                self.tick(song, looping, gain);
            }
            let frames = sums.len().min(self.clock.frames_to_tick.into());
            let Some(span) = sums.split_off_mut(..frames) else { return };
            self.notes.iter_mut().for_each(|note| note.voice.mix(span, interpolation));
            self.clock.frames_to_tick -= frames as u16;
        }
    }

    fn tick(&mut self, song: &Song<'a>, looping: bool, gain: i32) {
        while let Some(over) = self.notes.iter().position(|note| note.voice.is_over()) {
            self.notes.swap_remove(over);
        }
        for note in &mut self.notes {
            match note.ticks_left {
                1 => note.voice.release(Pace::Quick),
                _ => note.tick(song.steps, gain, Pace::Quick),
            }
            note.ticks_left = note.ticks_left.saturating_sub(1);
        }
        for _ in 0..MAX_EVENTS_IN_TICK {
            if self.clock.ticks_to_wait > 0 || self.clock.ended {
                break;
            }
            self.read_event(song, looping, gain);
        }
        self.clock.ticks_to_wait = self.clock.ticks_to_wait.saturating_sub(1);
        self.clock.frames_to_tick = self.clock.tick_frames.max(MIN_TICK_FRAMES);
    }

    fn read_event(&mut self, song: &Song<'a>, looping: bool, gain: i32) {
        let Some(&event) = song.events.get(self.clock.event as usize) else {
            (self.clock.event, self.clock.ended) = (song.loop_event, !looping);
            if !looping {
                self.notes.iter_mut().for_each(|note| note.voice.release(Pace::Gentle));
            }
            return;
        };
        self.clock.event += 1;
        match u16::from_le_bytes(event) {
            event @ TICK_FRAMES.. => self.clock.tick_frames = event & OPERAND,
            event @ WAIT.. => self.clock.ticks_to_wait = event & OPERAND,
            index => {
                let Some(mut note) = song.note(index) else { return };
                note.tick(song.steps, gain, Pace::Attack);
                if let Err(note) = self.notes.push(note)
                    && let Some(least) = self
                        .notes
                        .iter_mut()
                        .min_by_key(|other| (!other.voice.is_released(), other.voice.loudness()))
                {
                    *least = note;
                }
            }
        }
    }
}
