//! One column of a pattern: its notes, and the commands that shape them.
//!
//! Trackers differ most in what a cell's key and instrument do, so each has a file for that.

mod amiga;
mod effects;
mod fast_tracker;
mod impulse;
mod pitch;
mod scream;

use std::vec::Vec;

use super::super::module::{Action, Cell, ChannelSetup, Format, Key, Losses, Module, Pan};
use super::command::{Command, Memory};
use super::note::{Controls, Note, Period};
use super::wave::{Noise, Oscillator};

/// Where a row has got to.
#[derive(Clone, Copy)]
pub struct Time {
    /// From 0 again each time that a delayed row repeats.
    pub tick: u32,
    pub is_repeat: bool,
    pub speed: u32,
}

impl Time {
    /// Fine slides act on a first tick, and steady ones on the others.
    pub fn is_first(self, format: Format) -> bool {
        self.tick == 0 && !(self.is_repeat && format == Format::Xm)
    }
}

/// What commands add for one tick only.
#[derive(Default)]
struct Ornament {
    period: f64,
    semitones: u8,
    volume: f32,
    muted: bool,
    whole_semitones: bool,
}

/// What a key of an instrument plays.
#[derive(Clone, Copy)]
struct Mapping {
    instrument: usize,
    /// The key that sounds.
    key: u8,
    sample: usize,
}

pub struct Channel<'a> {
    module: &'a Module,
    /// Its volume and pan as they are now.
    setup: ChannelSetup,
    memory: Memory,
    cell: Cell,
    column: Option<Command>,
    pub effects: [Option<Command>; 2],
    pub note: Option<Note>,
    /// Notes that ring on after a newer one has taken their place.
    pub past_notes: Vec<Note>,
    pub losses: Losses,
    /// The last that the patterns have named.
    instrument: Option<usize>,
    key: Option<u8>,
    /// IT: a pan that an instrument or sample has set, for its note only.
    note_pan: Option<Pan>,
    panbrello: f32,
    period: Period,
    /// Where a glide is going.
    target: Option<Period>,
    has_arrived: bool,
    /// In semitones.
    finetune: f64,
    glissando: bool,
    volume: f32,
    oscillators: [Oscillator; 3],
    noise: Noise,
    /// MOD and S3M: where a key with no instrument starts in its sample.
    kept_offset: usize,
    high_offset: usize,
    /// MOD: a key that has not been played yet.
    late_key: Option<u8>,
    tremor: effects::Tremor,
    retrigger_ticks: u8,
}

impl<'a> Channel<'a> {
    pub fn new(module: &'a Module, index: usize) -> Self {
        Self {
            module,
            setup: module.channels[index],
            memory: Memory::default(),
            cell: Cell::default(),
            column: None,
            effects: [None; 2],
            note: None,
            past_notes: Vec::new(),
            losses: Losses::new(),
            instrument: None,
            key: None,
            note_pan: None,
            panbrello: 0.0,
            period: Period::default(),
            target: None,
            has_arrived: false,
            finetune: 0.0,
            glissando: false,
            volume: 0.0,
            oscillators: Default::default(),
            noise: Noise::new(index),
            kept_offset: 0,
            high_offset: 0,
            late_key: None,
            tremor: Default::default(),
            retrigger_ticks: 0,
        }
    }

    pub fn read(&mut self, cell: Option<&Cell>) {
        // Scream Tracker does not even read a muted channel's jumps and speeds.
        let is_ignored = self.setup.muted && self.is(Format::S3m);
        self.cell = cell.copied().filter(|_| !is_ignored).unwrap_or_default();
        (self.column, self.effects) = self.memory.read(self.cell, self.module);
    }

    pub fn tick(&mut self, time: Time) {
        if self.setup.muted {
            return;
        }
        let delay = match self.effects[0] {
            Some(Command::Delay(ticks)) => u32::from(ticks),
            _ => 0,
        };
        if time.tick == 0 && !time.is_repeat {
            self.start_row();
        }
        // Each repeat of a row plays a delayed note again.
        let starts = time.tick == delay && (delay > 0 || !time.is_repeat);
        if starts {
            match self.module.format {
                Format::Mod => self.start_mod_cell(),
                Format::Xm => self.start_xm_cell(delay > 0),
                Format::S3m => self.start_s3m_cell(),
                Format::It => self.start_it_cell(),
            }
        }
        let mut ornament = Ornament::default();
        if let Some(command) = self.column {
            if starts {
                self.set(command);
            }
            self.shape_by_column(command, time, delay, &mut ornament);
        }
        for command in self.effects.into_iter().flatten() {
            if starts {
                self.set(command);
            }
            self.shape(command, time, time.is_first(self.module.format), &mut ornament);
        }
        if self.note.is_some() {
            let controls = self.controls(&ornament);
            self.note.iter_mut().for_each(|note| note.controls = controls);
        }
    }

    /// An instrument's number counts on the row's first tick, even if its note never comes.
    fn start_row(&mut self) {
        if let Key::Play(key) = self.cell.key {
            self.late_key = self.module.is_native.then_some(key);
        }
        let Some(instrument) = self.cell.instrument else { return };
        self.instrument = Some(instrument.into());
        if self.is(Format::Mod) {
            self.take_mod_sample(instrument.into());
        }
    }

    fn is(&self, format: Format) -> bool {
        self.module.format == format
    }

    fn is_sounding(&self) -> bool {
        self.note.as_ref().is_some_and(|note| !note.is_over)
    }

    fn has_key(&self) -> bool {
        matches!(self.cell.key, Key::Play(_))
    }

    fn glides(&self) -> bool {
        [self.column, self.effects[0]].iter().any(|it| matches!(it, Some(Command::Glide(_))))
    }

    fn offset(&self) -> Option<usize> {
        let Some(Command::Offset(offset)) = self.effects[0] else { return None };
        Some(self.high_offset + 256 * usize::from(offset))
    }

    /// What `key` plays on the last instrument named.
    fn look_up(&mut self, key: u8) -> Option<Mapping> {
        let instrument = self.instrument?;
        let settings = self.module.instruments.get(instrument)?;
        self.losses.extend(&settings.losses);
        let (key, sample) = (*settings.keys.get(usize::from(key))?)?;
        self.losses.extend(&self.module.samples.get(sample)?.losses);
        Some(Mapping { instrument, key, sample })
    }

    /// Starts a new note at its own pitch, and returns the one that it replaces.
    fn strike(&mut self, key: u8, mapping: Mapping) -> Option<Note> {
        self.finetune = match self.effects[0] {
            Some(Command::Finetune(finetune)) => finetune,
            _ if self.is(Format::Mod) => self.finetune,
            _ => self.module.samples[mapping.sample].finetune,
        };
        self.period = self.period_of(mapping.key, mapping.sample);
        self.note.replace(Note::new(mapping.instrument, mapping.sample, key, self.module))
    }

    /// Moves the note to a frame of its sample. Past the end, each tracker does something else.
    fn seek(&mut self, offset: usize) {
        let (module, Some(note)) = (self.module, &mut self.note) else { return };
        let sample = &module.samples[note.sample];
        let span = sample.active_loop(true);
        let frame = match (module.format, span) {
            _ if offset < span.map_or(sample.frames.len(), |span| span.end) => offset,
            (Format::It, _) if !module.old_effects => 0,
            (Format::S3m, Some(span)) => span.start + (offset - span.start) % span.length(),
            (Format::Mod | Format::It, Some(span)) => span.start,
            _ => sample.frames.len(),
        };
        note.seek(frame, module);
    }

    fn act(&mut self, action: Action) {
        self.note.iter_mut().for_each(|note| note.act(action, self.module));
    }

    fn pan(&self) -> Pan {
        self.note_pan.unwrap_or(self.setup.pan)
    }

    fn controls(&self, ornament: &Ornament) -> Controls {
        let is_muted = ornament.muted || self.tremor.stays_muted;
        let volume = if is_muted { 0.0 } else { self.volume + ornament.volume };
        Controls {
            rate: self.rate(ornament),
            volume: volume.clamp(0.0, 64.0) * self.setup.volume / (64.0 * 64.0),
            pan: match self.pan() {
                Pan::At(pan) => Pan::At((pan + self.panbrello).clamp(0.0, 1.0)),
                Pan::Surround => Pan::Surround,
            },
        }
    }
}
