//! A cell of a MOD.

use super::super::command::Command;
use super::Channel;
use crate::convert::sound::module::Key;

impl Channel<'_> {
    /// A sample's number sets the volume at once. The Amiga goes on to that sample's loop only when
    /// it reaches the end of what it is playing.
    pub(super) fn take_mod_sample(&mut self, index: usize) {
        let (module, Some(sample)) = (self.module, self.module.samples.get(index)) else { return };
        if !sample.frames.is_empty() || module.is_native {
            self.volume = sample.volume;
        }
        (self.finetune, self.kept_offset) = (sample.finetune, 0);
        if let Some(note) = self.note.as_mut().filter(|_| module.is_native) {
            note.queue(index, module);
        }
    }

    pub(super) fn start_mod_cell(&mut self) {
        if let Some(Command::Finetune(finetune)) = self.effects[0] {
            self.finetune = finetune;
        }
        let offset = self.offset().unwrap_or(0);
        self.kept_offset += offset;
        let Key::Play(key) = self.cell.key else {
            // A key that was delayed past its row's end gives the old note its pitch.
            if let (Some(key), Some(note)) = (self.late_key.take(), &self.note) {
                self.period = self.period_of(key, note.sample);
            }
            return;
        };
        self.late_key = None;
        self.key = Some(key);
        let Some(mapping) = self.look_up(key) else { return };
        if self.glides() && self.note.is_some() {
            self.target = Some(self.period_of(key, mapping.sample));
            return;
        }
        self.strike(key, mapping);
        self.oscillators.iter_mut().for_each(|oscillator| oscillator.restart());
        self.seek(if self.module.is_native { self.kept_offset } else { offset });
        // ProTracker adds an offset once before the note, and once more after it.
        self.kept_offset += offset;
    }

    /// `E9x`, which brings in a waiting sample at once.
    pub(super) fn retrigger_mod_note(&mut self) {
        if let Some(note) = &mut self.note {
            note.take_queued();
        }
        self.seek(if self.module.is_native { self.kept_offset } else { 0 });
    }
}
