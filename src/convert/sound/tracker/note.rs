//! A sounding note: its place in its sample, its envelopes and its fade.

use super::super::module::{Action, Envelope, Format, Instrument, Loop, Module, Pan, Sample};
use super::wave::height;
use super::{Clip, Moment};
use crate::sound::RATE;

/// An Amiga's period, in quarters, times its rate.
const CLOCK: f64 = 8363.0 * 1712.0;

/// A pitch in the units that slides move it by. Less is higher.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Period(pub f64);

impl Period {
    pub fn of(rate: f64, module: &Module) -> Self {
        Self(if module.linear_slides { -768.0 * rate.log2() } else { clock(module) / rate })
    }

    pub fn rate(self, module: &Module) -> f64 {
        if module.linear_slides {
            (self.0 / -768.0).exp2()
        } else {
            clock(module) / self.0.max(1.0)
        }
    }
}

fn clock(module: &Module) -> f64 {
    if module.format == Format::Mod { 4.0 * 3_546_895.0 } else { CLOCK }
}

/// What a note's channel gives it. A note that has left its channel keeps the last.
#[derive(Clone, Copy)]
pub struct Controls {
    pub rate: f64,
    /// From 0 to 1.
    pub volume: f32,
    pub pan: Pan,
}

/// How far a note's envelopes and fade have gone.
#[derive(Clone, Copy)]
pub struct Progress {
    pub ticks: [u16; 3],
    pub enabled: [bool; 3],
    held: bool,
    fading: bool,
    fade: f32,
    age: u32,
}

impl Progress {
    pub const START: Self =
        Self { ticks: [0; 3], enabled: [true; 3], held: true, fading: false, fade: 1.0, age: 0 };
}

#[derive(Clone)]
pub struct Note {
    pub instrument: usize,
    pub sample: usize,
    pub key: u8,
    pub on_new_note: Action,
    pub controls: Controls,
    pub progress: Progress,
    /// In frames, as if the loop were written out for ever.
    position: f64,
    pub is_over: bool,
    /// Which of the song's traces records it. A jump in its sample starts another.
    pub trace: Option<usize>,
    pub is_new: bool,
    /// On the last tick.
    pub loudness: f32,
}

impl Note {
    pub fn new(instrument: usize, sample: usize, key: u8, module: &Module) -> Self {
        Self {
            instrument,
            sample,
            key,
            on_new_note: module.instruments[instrument].on_new_note,
            controls: Controls { rate: 1.0, volume: 0.0, pan: Pan::At(0.5) },
            progress: Progress::START,
            position: 0.0,
            is_over: module.samples[sample].frames.is_empty(),
            trace: None,
            is_new: true,
            loudness: 1.0,
        }
    }

    pub fn seek(&mut self, frame: usize, module: &Module) {
        let sample = &module.samples[self.sample];
        self.is_over = frame >= sample.frames.len();
        (self.position, self.is_new) = (frame as f64, true);
    }

    /// The part of its sample that a trace begun now would play.
    pub fn clip(&self, module: &Module) -> Clip {
        let sample = &module.samples[self.sample];
        let held = self.progress.held && sample.sustain.is_some();
        let position = self.position as usize;
        let start = sample.active_loop(held).map_or(position, |span| unfolded(position, span));
        Clip { sample: self.sample, held, start }
    }

    pub fn act(&mut self, action: Action, module: &Module) {
        match action {
            Action::Cut => self.is_over = true,
            Action::Continue => {}
            Action::Fade => self.progress.fading = true,
            Action::Release => self.release(module),
        }
    }

    fn release(&mut self, module: &Module) {
        if let Some(span) = module.samples[self.sample].sustain.filter(|_| self.progress.held) {
            let frame = unfolded(self.position as usize, span);
            self.position = frame.min(2 * span.end - 1 - frame) as f64;
            self.is_new = true;
        }
        self.progress.held = false;
        let envelope = self.envelope(0, &module.instruments[self.instrument]);
        self.progress.fading |=
            module.format != Format::It || envelope.is_none_or(|it| it.repeat.is_some());
    }

    fn envelope<'a>(&self, which: usize, instrument: &'a Instrument) -> Option<&'a Envelope> {
        instrument.envelopes[which].as_ref().filter(|_| self.progress.enabled[which])
    }

    /// What it sounds like for this tick.
    pub fn sound(&mut self, module: &Module, global_volume: f32) -> Moment {
        let (instrument, sample) =
            (&module.instruments[self.instrument], &module.samples[self.sample]);
        let [volume, swing, bend] = [0, 1, 2].map(|which| {
            Some(value(self.envelope(which, instrument)?, self.progress.ticks[which]))
        });
        if self.progress.fading {
            self.progress.fade = (self.progress.fade - instrument.fade).max(0.0);
        }
        let shaped = volume.unwrap_or(1.0).max(0.0) * self.progress.fade;
        let fixed = (1.0 - instrument.damping) * (1.0 - sample.damping);
        self.loudness = self.controls.volume * shaped * fixed * global_volume;
        let pan = match self.controls.pan {
            Pan::At(pan) => Pan::At(pan + swing.unwrap_or(0.0) * pan.min(1.0 - pan)),
            Pan::Surround => Pan::Surround,
        };
        let rate = self.controls.rate * (f64::from(bend.unwrap_or(0.0)) * 16.0 / 12.0).exp2();
        let rate = self.with_vibrato(rate, sample, module);
        Moment {
            step: (rate / f64::from(RATE)).clamp(1.0 / 1024.0, 128.0),
            gain: self.loudness,
            pan,
        }
    }

    fn with_vibrato(&self, rate: f64, sample: &Sample, module: &Module) -> f64 {
        let (vibrato, age) = (sample.vibrato, self.progress.age + 1);
        if vibrato.depth == 0.0 || vibrato.speed == 0 {
            return rate;
        }
        let depth = vibrato.depth.min(vibrato.growth * age as f32);
        let up = f64::from(depth * height(vibrato.wave, age * u32::from(vibrato.speed)));
        match module.format {
            Format::It => rate * (up / 768.0).exp2(),
            _ => Period(Period::of(rate, module).0 - up).rate(module),
        }
    }

    /// Ends the tick, in which it has read so many frames of its sample.
    pub fn advance(&mut self, frames: f64, module: &Module) {
        let (instrument, sample) =
            (&module.instruments[self.instrument], &module.samples[self.sample]);
        self.position += frames;
        self.progress.age += 1;
        self.is_over |= sample.active_loop(self.progress.held).is_none()
            && self.position >= sample.frames.len() as f64;
        for which in 0..3 {
            let Some(envelope) = self.envelope(which, instrument) else { continue };
            let Progress { ticks, held, fading, .. } = &mut self.progress;
            ticks[which] = next_tick(envelope, ticks[which], *held, module.format);
            let (end, last) = envelope.points[envelope.points.len() - 1];
            if which == 0 && module.format == Format::It && ticks[0] > end {
                *fading = true;
                self.is_over |= last <= 0.0;
            }
        }
        // In XM, an instrument with no note brings a faded one back.
        self.is_over |= module.format == Format::It && self.progress.fade == 0.0;
    }
}

/// A position, within one pass of the loop: there and back, if it goes both ways.
fn unfolded(position: usize, span: Loop) -> usize {
    let length = (span.end - span.start) << usize::from(span.back_and_forth);
    position.checked_sub(span.start).map_or(position, |past| span.start + past % length)
}

fn value(envelope: &Envelope, tick: u16) -> f32 {
    let points = &envelope.points;
    match points.iter().position(|point| point.0 > tick) {
        None => points[points.len() - 1].1,
        Some(0) => points[0].1,
        Some(next) => {
            let ((start, from), (end, to)) = (points[next - 1], points[next]);
            from + (to - from) * f32::from(tick - start) / f32::from(end - start)
        }
    }
}

fn next_tick(envelope: &Envelope, tick: u16, held: bool, format: Format) -> u16 {
    let (next, sustain) = (tick.saturating_add(1), envelope.sustain.filter(|_| held));
    if format == Format::It {
        return sustain
            .or(envelope.repeat)
            .filter(|span| next > span.1)
            .map_or(next, |span| span.0);
    }
    // XM never plays a loop's last tick, and leaves a loop that ends where it is held.
    let escapes = |end| !held && envelope.sustain.is_some_and(|span| span.1 == end);
    match envelope.repeat {
        _ if sustain.is_some_and(|span| span.0 == tick) => tick,
        Some((start, end)) if (next == end || tick == end) && !escapes(end) => start,
        _ => next,
    }
}
