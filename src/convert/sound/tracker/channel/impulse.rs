//! A cell of an IT, where a new note may leave the last one ringing.

use super::super::command::Wobble;
use super::super::envelope::Progress;
use super::super::note::Note;
use super::{Channel, Mapping};
use crate::convert::sound::module::{Action, Duplicate, Key, MIDDLE_KEY, Pan};

impl Channel<'_> {
    pub(super) fn start_it_cell(&mut self) {
        let (module, has_instrument) = (self.module, self.cell.instrument.is_some());
        if let Key::Play(key) = self.cell.key {
            self.key = Some(key);
        }
        // A key that the instrument maps to no sample does nothing.
        let mapping = self.look_up(self.key.unwrap_or(MIDDLE_KEY + 12));
        if let Some(mapping) = mapping.filter(|_| has_instrument) {
            self.volume = module.samples[mapping.sample].volume;
        }
        let playing = self.note.as_ref().filter(|note| !note.is_over).map(|note| note.instrument);
        let repeats_key =
            self.cell.key == Key::None && has_instrument && playing != self.instrument;
        match (self.cell.key, self.key.zip(mapping)) {
            (Key::Cut, _) => {
                self.act(Action::Cut);
                self.key = None;
            }
            (Key::Release, _) => self.act(Action::Release),
            (Key::Fade, _) => self.act(Action::Fade),
            (_, Some((key, mapping))) if self.has_key() || repeats_key => {
                if self.glides() && playing.is_some() {
                    self.glide_to_it_key(key, mapping);
                } else {
                    self.play_it_key(key, mapping);
                }
            }
            _ => {}
        }
        if let Some(mapping) =
            mapping.filter(|_| has_instrument && matches!(self.cell.key, Key::None | Key::Release))
        {
            self.name_it_instrument_again(mapping);
        }
    }

    /// An instrument's number with no key to play restarts the envelopes only by the song's switches.
    fn name_it_instrument_again(&mut self, mapping: Mapping) {
        let (module, glides) = (self.module, self.glides());
        let Some(note) = self.note.as_mut().filter(|_| module.has_instruments) else { return };
        let is_ending = !note.progress.held || note.progress.fading;
        if if glides { module.separate_glide_memory } else { module.old_effects && is_ending } {
            note.instrument = mapping.instrument;
            let held = note.progress.held || glides || self.cell.key != Key::None;
            note.progress = Progress::start(&module.instruments[mapping.instrument]);
            note.progress.held = held;
        }
    }

    fn glide_to_it_key(&mut self, key: u8, mapping: Mapping) {
        let (module, has_instrument) = (self.module, self.cell.instrument.is_some());
        let Some(note) = &mut self.note else { return };
        let settings = &module.instruments[mapping.instrument];
        if has_instrument || note.instrument != mapping.instrument {
            if module.separate_glide_memory {
                note.progress =
                    note.progress.restarted(settings, note.instrument == mapping.instrument);
            } else if note.sample != mapping.sample {
                (note.sample, note.sustains) = (mapping.sample, note.progress.held);
                note.seek(0, module);
            }
            if note.instrument != mapping.instrument {
                note.progress.change_instrument(settings);
                (note.instrument, note.on_new_note) = (mapping.instrument, settings.on_new_note);
            }
        }
        note.key = key;
        let sample = note.sample;
        self.target = Some(self.period_of(mapping.key, sample));
        self.take_it_pan(key, mapping);
        if let Some(offset) = self.offset() {
            self.seek(offset);
        }
    }

    fn play_it_key(&mut self, key: u8, mapping: Mapping) {
        let settings = &self.module.instruments[mapping.instrument];
        let old = self.strike(key, mapping);
        let swing = settings.swing.map(|most| most * self.noise.next());
        if let Some(note) = &mut self.note {
            note.swing = swing;
            if let Some(old) = old.as_ref().filter(|old| !old.is_over) {
                note.progress = old.progress.restarted(settings, old.instrument == note.instrument);
            }
        }
        self.leave_behind(old, key, mapping);
        (self.target, self.panbrello) = (None, 0.0);
        self.oscillators[Wobble::Vibrato as usize].restart();
        self.note_pan = None;
        self.take_it_pan(key, mapping);
        if let Some(offset) = self.offset() {
            self.seek(offset);
        }
    }

    fn take_it_pan(&mut self, key: u8, mapping: Mapping) {
        let settings = &self.module.instruments[mapping.instrument];
        self.note_pan = self.module.samples[mapping.sample].pan.or(settings.pan).map(Pan::At);
        let (spread, centre) = settings.pan_by_key;
        if let Pan::At(pan) = self.pan() {
            let pan = pan + spread * (f32::from(key) - f32::from(centre));
            self.note_pan = Some(Pan::At(pan.clamp(0.0, 1.0)));
        }
    }

    /// Deals with the channel's older notes, as a new one takes their place.
    fn leave_behind(&mut self, old: Option<Note>, key: u8, new: Mapping) {
        let module = self.module;
        if let Some(mut old) = old {
            old.act(old.on_new_note, module);
            self.past_notes.push(old);
        }
        let Some((kind, action)) = module.instruments[new.instrument].on_duplicate else { return };
        for old in self.past_notes.iter_mut().filter(|old| old.instrument == new.instrument) {
            match kind {
                Duplicate::Key if old.key != key => {}
                Duplicate::Sample if old.sample != new.sample => {}
                _ => old.act(action, module),
            }
        }
    }
}
