//! A sounding note, and its place in its sample.

use super::super::module::{Action, Format, Loop, Module, Pan, Sample};
use super::envelope::Progress;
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

#[derive(Clone)]
pub struct Note {
    pub instrument: usize,
    pub sample: usize,
    pub key: u8,
    pub on_new_note: Action,
    pub controls: Controls,
    pub progress: Progress,
    /// What chance adds to its volume, as a part of that, and to its pan.
    pub swing: [f32; 2],
    /// It has not left its sample's sustain loop.
    pub sustains: bool,
    /// MOD: the sample whose loop follows when this one ends, or its loop does.
    queued: Option<usize>,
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
            progress: Progress::start(&module.instruments[instrument]),
            swing: [0.0; 2],
            sustains: true,
            queued: None,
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

    pub fn queue(&mut self, sample: usize, module: &Module) {
        self.queued = Some(sample);
        if self.is_over {
            self.enter_queued_loop(0.0, module);
        }
    }

    pub fn take_queued(&mut self) {
        self.sample = self.queued.take().unwrap_or(self.sample);
    }

    fn enter_queued_loop(&mut self, frames_in: f64, module: &Module) {
        self.take_queued();
        let span = module.samples[self.sample].repeat;
        let frame = span.map(|span| span.start + frames_in as usize % span.length());
        self.seek(frame.unwrap_or(usize::MAX), module);
    }

    /// The part of its sample that a trace begun now would play.
    pub fn clip(&self, module: &Module) -> Clip {
        let sample = &module.samples[self.sample];
        let held = self.sustains && sample.sustain.is_some();
        let position = self.position as usize;
        let start = sample.active_loop(held).map_or(position, |span| unfolded(position, span));
        Clip { sample: self.sample, held, is_right: false, start }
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
        if let Some(span) = module.samples[self.sample].sustain.filter(|_| self.sustains) {
            let frame = unfolded(self.position as usize, span);
            self.position = frame.min(2 * span.end - 1 - frame) as f64;
            self.is_new = true;
        }
        (self.sustains, self.progress.held) = (false, false);
        // In IT, an envelope that will come to its end starts the fade then.
        let envelope = module.instruments[self.instrument].envelopes[0].as_ref();
        let will_end = self.progress.enabled[0] && envelope.is_some_and(|it| it.repeat.is_none());
        self.progress.fading |= module.format != Format::It || !will_end;
    }

    /// What it sounds like for this tick.
    pub fn sound(&mut self, module: &Module, global_volume: f32) -> Moment {
        let (instrument, sample) =
            (&module.instruments[self.instrument], &module.samples[self.sample]);
        let [volume, sway, bend] = self.progress.read(instrument);
        let shaped = volume.unwrap_or(1.0).max(0.0) * self.progress.fade;
        let fixed = (1.0 - instrument.damping) * (1.0 - sample.damping);
        let fixed = (fixed * (1.0 + self.swing[0])).min(1.0);
        self.loudness = self.controls.volume * shaped * fixed * global_volume;
        let pan = match self.controls.pan {
            Pan::At(pan) => {
                let pan = (pan + self.swing[1]).clamp(0.0, 1.0);
                Pan::At(pan + sway.unwrap_or(0.0) * pan.min(1.0 - pan))
            }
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
        let sample = &module.samples[self.sample];
        let span = sample.active_loop(self.sustains);
        let now = self.position as usize;
        let end = span.map_or(sample.frames.len(), |span| now - unfolded(now, span) + span.end);
        self.position += frames;
        let past_end = self.position - end as f64;
        match self.queued {
            Some(next) if past_end >= 0.0 && (next != self.sample || span.is_none()) => {
                self.enter_queued_loop(past_end, module);
            }
            _ => self.is_over |= span.is_none() && past_end >= 0.0,
        }
        self.is_over |= self.progress.advance(&module.instruments[self.instrument], module.format);
    }
}

/// A position, within one pass of the loop: there and back, if it goes both ways.
fn unfolded(position: usize, span: Loop) -> usize {
    position.checked_sub(span.start).map_or(position, |past| span.start + past % span.length())
}
