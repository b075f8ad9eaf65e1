//! A cell of an XM. A key starts a sample, and an instrument's number, apart from that, starts the
//! envelopes and recalls the volume and pan of whichever sample is playing.

use super::super::command::Command;
use super::super::envelope::Progress;
use super::Channel;
use crate::convert::sound::module::{Action, Key, Pan};

impl Channel<'_> {
    pub(super) fn start_xm_cell(&mut self, is_delayed: bool) {
        let effect = self.effects[0];
        let is_released = self.cell.key == Key::Release || effect == Some(Command::ReleaseAt(0));
        let repeats_key = is_delayed || matches!(effect, Some(Command::RetriggerEvery(0)));
        match (self.cell.key, self.key) {
            _ if is_released => self.release_xm_note(is_delayed),
            (Key::Play(key), _) if self.glides() && !is_delayed => {
                self.target = self.note.as_ref().map(|note| self.period_of(key, note.sample));
                self.has_arrived = false;
            }
            (Key::Play(key), _) => self.play_xm_key(key),
            (_, Some(key)) if repeats_key => self.play_xm_key(key),
            _ => {}
        }
        let has_instrument = self.cell.instrument.is_some();
        if let Some(note) = self.note.as_ref().filter(|_| has_instrument) {
            let sample = &self.module.samples[note.sample];
            self.setup.pan = sample.pan.map_or(self.setup.pan, Pan::At);
            self.set_volume(sample.volume);
        }
        if is_delayed || has_instrument && !is_released {
            self.restart_xm_instrument();
        }
    }

    /// Leaves the envelopes where they are.
    pub(super) fn play_xm_key(&mut self, key: u8) {
        let Some(mapping) = self.look_up(key) else {
            (self.key, self.note) = (Some(key), None);
            return;
        };
        let transpose = self.module.samples[mapping.sample].transpose;
        if !(0..119).contains(&(i32::from(key) + i32::from(transpose))) {
            return;
        }
        self.key = Some(key);
        if let (Some(old), Some(note)) = (self.strike(key, mapping), &mut self.note) {
            note.progress =
                old.progress.for_xm_instrument(&self.module.instruments[note.instrument]);
        }
        if let Some(offset) = self.offset() {
            self.seek(offset);
        }
    }

    pub(super) fn restart_xm_instrument(&mut self) {
        if self.has_key() && !self.glides() {
            self.oscillators.iter_mut().for_each(|oscillator| oscillator.restart());
        }
        (self.retrigger_ticks, self.tremor) = (0, Default::default());
        if let Some(note) = &mut self.note {
            note.progress = Progress::start(&self.module.instruments[note.instrument]);
        }
    }

    pub(super) fn release_xm_note(&mut self, is_delayed: bool) {
        self.act(Action::Release);
        let Some(note) = &self.note else { return };
        let keeps_volume =
            is_delayed && self.column.is_some_and(|it| matches!(it, Command::Volume(_)));
        if self.module.instruments[note.instrument].envelopes[0].is_none() && !keeps_volume {
            self.volume = 0.0;
        }
    }
}
