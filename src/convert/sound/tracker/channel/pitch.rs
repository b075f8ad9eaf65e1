//! A channel's pitch: the period of each key, slides, glides and arpeggios.

use super::super::note::Period;
use super::{Channel, Ornament, Time};
use crate::convert::sound::module::{Action, Format, MIDDLE_KEY};

/// ProTracker's three octaves, which are not quite in tune. Chords beat as their authors heard them.
const AMIGA_PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302,
    285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];
const FIRST_AMIGA_KEY: u8 = 36;
/// Scream Tracker's middle octave.
const SCREAM_PERIODS: [u16; 12] =
    [1712, 1616, 1524, 1440, 1356, 1280, 1208, 1140, 1076, 1016, 960, 907];

fn ratio(semitones: f64) -> f64 {
    (semitones / 12.0).exp2()
}

impl Channel<'_> {
    /// At the channel's finetune.
    pub(super) fn period_of(&self, key: u8, sample: usize) -> Period {
        let rate = self.module.samples[sample].rate * ratio(self.finetune);
        let exact = Period::of(rate * ratio(f64::from(key) - f64::from(MIDDLE_KEY)), self.module);
        match self.module.format {
            Format::Mod => {
                let listed = AMIGA_PERIODS.get(usize::from(key.wrapping_sub(FIRST_AMIGA_KEY)));
                let listed = listed.filter(|_| self.finetune == 0.0);
                Period(4.0 * listed.map_or((exact.0 / 4.0).round(), |&period| period.into()))
            }
            Format::S3m if !self.module.is_native => self.within_amiga_limits(exact),
            Format::S3m => {
                let period = f64::from(SCREAM_PERIODS[usize::from(key % 12)]) * 16.0;
                let period = (period * 8363.0 / rate / f64::from(1 << (key / 12))).floor();
                self.within_amiga_limits(Period(period))
            }
            Format::Xm | Format::It => exact,
        }
    }

    fn within_amiga_limits(&self, period: Period) -> Period {
        if !self.module.amiga_limits {
            return period;
        }
        let [least, most] =
            [113.0, 856.0].map(|limit| 4.0 * (limit / ratio(self.finetune)).round());
        Period(period.0.clamp(least, most))
    }

    pub(super) fn slide_pitch(&mut self, up: f64) {
        self.period = self.within_amiga_limits(Period(self.period.0 - up));
        if !self.module.linear_slides && self.period.0 < 1.0 {
            self.period.0 = 1.0;
            if self.is(Format::S3m) || self.is(Format::It) {
                self.act(Action::Cut);
            }
        }
    }

    pub(super) fn glide(&mut self, speed: f64) {
        let Some(target) = self.target.filter(|_| speed > 0.0) else { return };
        // Once FastTracker has reached a target, it only glides down to it, and jumps up.
        let jumps = self.is(Format::Xm) && self.has_arrived && self.period > target;
        if (target.0 - self.period.0).abs() > speed && !jumps {
            self.period.0 += speed.copysign(target.0 - self.period.0);
        } else {
            (self.period, self.has_arrived) = (target, true);
            self.target = self.target.filter(|_| self.is(Format::Xm) || self.is(Format::S3m));
        }
    }

    /// Which of an arpeggio's three notes a tick plays.
    pub(super) fn arpeggio_turn(&self, time: Time) -> usize {
        if !self.is(Format::Xm) || time.is_first(Format::Xm) {
            return time.tick as usize % 3;
        }
        // FastTracker counts a row's ticks down, through a table of only 16.
        match time.speed.saturating_sub(time.tick) {
            17.. => 2,
            16 => 0,
            left => left as usize % 3,
        }
    }

    /// Frames of the sample a second, on this tick.
    pub(super) fn rate(&self, ornament: &Ornament) -> f64 {
        let (module, Some(note)) = (self.module, &self.note) else { return 1.0 };
        let mut period = self.period;
        let is_stepped = self.is(Format::Xm) || self.is(Format::Mod);
        if ornament.whole_semitones || ornament.semitones > 0 && is_stepped {
            let middle = self.period_of(MIDDLE_KEY, note.sample).rate(module);
            let key = f64::from(MIDDLE_KEY) + 12.0 * (period.rate(module) / middle).log2();
            let key = (key.round() as u8).min(180) + ornament.semitones;
            let highest = 96 - i32::from(module.samples[note.sample].transpose);
            period = match (module.format, key) {
                // ProTracker reads past its table: a 0, and then its lowest octave again.
                (Format::Mod, 72) if module.is_native => return 0.0,
                (Format::Mod, 73..) if module.is_native => self.period_of(key - 37, note.sample),
                (Format::Xm, _) if ornament.semitones > 0 => {
                    self.period_of(i32::from(key).min(highest).max(0) as u8, note.sample)
                }
                _ => self.period_of(key, note.sample),
            };
        } else if ornament.semitones > 0 {
            period = Period::of(period.rate(module) * ratio(ornament.semitones.into()), module);
        }
        period.0 += ornament.period;
        if self.is(Format::S3m) && module.is_native {
            period.0 = period.0.clamp(64.0, 32767.0);
        }
        period.rate(module)
    }
}
