//! How far a note's envelopes and its fade have gone.

use super::super::module::{Envelope, Format, Instrument};

/// Each array is for volume, pan and pitch.
#[derive(Clone, Copy)]
pub struct Progress {
    pub ticks: [u16; 3],
    pub enabled: [bool; 3],
    /// The last values, which a paused envelope keeps.
    values: [Option<f32>; 3],
    pub held: bool,
    /// XM never releases a pan envelope that has waited at its sustain point.
    pan_is_stuck: bool,
    pub fading: bool,
    pub fade: f32,
    /// In ticks.
    pub age: u32,
}

impl Progress {
    pub fn start(instrument: &Instrument) -> Self {
        let (ticks, enabled, values) = ([0; 3], switches(instrument), [None; 3]);
        let (held, pan_is_stuck, fading) = (true, false, false);
        Self { ticks, enabled, values, held, pan_is_stuck, fading, fade: 1.0, age: 0 }
    }

    /// The start, but for the envelopes that carry on from a held note of the same instrument.
    pub fn restarted(&self, instrument: &Instrument, is_same: bool) -> Self {
        let mut progress = Self::start(instrument);
        for (which, envelope) in instrument.envelopes.iter().enumerate() {
            if is_same && self.held && envelope.as_ref().is_some_and(|it| it.carries) {
                progress.ticks[which] = self.ticks[which];
            }
        }
        progress
    }

    /// Goes on from the same ticks in another instrument's envelopes.
    pub fn change_instrument(&mut self, instrument: &Instrument) {
        *self = Self { ticks: self.ticks, age: self.age, ..Self::start(instrument) };
    }

    /// The same, with its release and fade too.
    pub fn for_xm_instrument(self, instrument: &Instrument) -> Self {
        Self { enabled: switches(instrument), values: [None; 3], ..self }
    }

    /// Starts a tick, and returns each envelope's value.
    pub fn read(&mut self, instrument: &Instrument) -> [Option<f32>; 3] {
        for (which, envelope) in self.running(instrument) {
            self.values[which] = Some(value(envelope, self.ticks[which]));
        }
        if self.fading {
            self.fade = (self.fade - instrument.fade).max(0.0);
        }
        self.values
    }

    /// Ends a tick, and returns whether the note is over for good. In XM it never is, since an
    /// instrument's number brings it back.
    pub fn advance(&mut self, instrument: &Instrument, format: Format) -> bool {
        self.age += 1;
        let mut has_died = false;
        for (which, envelope) in self.running(instrument) {
            let (tick, is_xm_pan) = (self.ticks[which], which == 1 && format == Format::Xm);
            let held = self.held || is_xm_pan && self.pan_is_stuck;
            self.ticks[which] = next_tick(envelope, tick, held, format);
            self.pan_is_stuck |=
                is_xm_pan && held && envelope.sustain.is_some_and(|it| it.0 == tick);
            let (end, last) = envelope.points[envelope.points.len() - 1];
            if which == 0 && format == Format::It && self.ticks[0] > end {
                (self.fading, has_died) = (true, last <= 0.0);
            }
        }
        has_died || format == Format::It && self.fade == 0.0
    }

    fn running<'a>(
        &self,
        instrument: &'a Instrument,
    ) -> impl Iterator<Item = (usize, &'a Envelope)> + use<'a> {
        let all = instrument.envelopes.iter().zip(self.enabled).enumerate();
        all.filter_map(|(which, (envelope, on))| Some((which, envelope.as_ref().filter(|_| on)?)))
    }
}

fn switches(instrument: &Instrument) -> [bool; 3] {
    instrument.envelopes.each_ref().map(|it| it.as_ref().is_some_and(|envelope| envelope.is_on))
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
        _ => next.min(envelope.points[envelope.points.len() - 1].0),
    }
}
