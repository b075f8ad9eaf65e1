//! A cell of an S3M.

use super::Channel;
use crate::convert::sound::module::{Action, Key};

impl Channel<'_> {
    pub(super) fn start_s3m_cell(&mut self) {
        if let Some(index) = self.cell.instrument {
            let sample = self.module.samples.get(usize::from(index));
            let sample = sample.filter(|sample| !sample.frames.is_empty());
            self.volume = sample.map_or(self.volume, |sample| sample.volume);
            self.kept_offset = 0;
        }
        match self.cell.key {
            Key::Play(key) => self.play_s3m_key(key),
            Key::None => {}
            _ => self.cut_s3m_note(),
        }
    }

    fn play_s3m_key(&mut self, key: u8) {
        self.key = Some(key);
        if let Some(note) = self.note.as_ref().filter(|it| self.glides() && !it.is_over) {
            self.target = Some(self.period_of(key, note.sample));
            return;
        }
        let Some(mapping) = self.look_up(key) else { return };
        // An empty sample leaves the last note playing.
        if self.module.samples[mapping.sample].frames.is_empty() {
            return;
        }
        self.strike(key, mapping);
        (self.target, self.retrigger_ticks) = (Some(self.period), 0);
        self.oscillators.iter_mut().for_each(|oscillator| oscillator.restart());
        let kept = if self.module.is_native { self.kept_offset } else { 0 };
        self.kept_offset = self.offset().unwrap_or(kept);
        self.seek(self.kept_offset);
    }

    /// After this, not even a retrigger brings the note back.
    pub(super) fn cut_s3m_note(&mut self) {
        self.act(Action::Cut);
        self.key = None;
    }
}
