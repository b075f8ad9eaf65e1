//! One column of a pattern: its notes, and the commands that shape them.

use std::vec::Vec;

use xmrs::core::cell_note::CellNote;
use xmrs::tracker::import::raw::PatternSlot;

use super::super::module::{
    Action, ChannelSetup, Duplicate, Format, Losses, MIDDLE_KEY, Module, Pan,
};
use super::command::{Command, Memory, Wobble};
use super::note::{Controls, Note, Period, Progress};
use super::wave::Oscillator;

/// ProTracker's three octaves, which are not quite in tune. Chords beat as their authors heard them.
const AMIGA_PERIODS: [u16; 36] = [
    856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453, 428, 404, 381, 360, 339, 320, 302,
    285, 269, 254, 240, 226, 214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113,
];

/// Where a row has got to.
#[derive(Clone, Copy)]
pub struct Time {
    /// From 0 again each time that a delayed row repeats.
    pub tick: u32,
    pub is_repeat: bool,
    pub speed: u32,
}

/// What commands add for one tick only.
#[derive(Default)]
struct Ornament {
    period: f64,
    semitones: u8,
    volume: f32,
    pan: f32,
    muted: bool,
    whole_semitones: bool,
}

pub struct Channel<'a> {
    module: &'a Module,
    /// Its volume and pan as they are now.
    setup: ChannelSetup,
    memory: Memory,
    cell: PatternSlot,
    pub commands: Vec<Command>,
    pub note: Option<Note>,
    /// Notes that ring on after a newer one has taken their place.
    pub past_notes: Vec<Note>,
    instrument: Option<usize>,
    key: Option<u8>,
    /// IT: a pan that an instrument or sample has set, for its note only.
    note_pan: Option<Pan>,
    period: Period,
    target: Option<Period>,
    glissando: bool,
    volume: f32,
    oscillators: [Oscillator; 3],
    high_offset: usize,
    tremor_ticks: u32,
    retrigger_ticks: u8,
}

impl<'a> Channel<'a> {
    pub fn new(module: &'a Module, setup: ChannelSetup) -> Self {
        Self {
            module,
            setup,
            memory: Memory::default(),
            cell: PatternSlot::default(),
            commands: Vec::new(),
            note: None,
            past_notes: Vec::new(),
            instrument: None,
            key: None,
            note_pan: None,
            period: Period::default(),
            target: None,
            glissando: false,
            volume: 0.0,
            oscillators: Default::default(),
            high_offset: 0,
            tremor_ticks: 0,
            retrigger_ticks: 0,
        }
    }

    pub fn read(&mut self, cell: Option<&PatternSlot>) {
        self.commands.clear();
        self.cell = cell.copied().unwrap_or_default();
        if let Some(cell) = cell {
            self.memory.read(cell, self.module, &mut self.commands);
        }
    }

    pub fn tick(&mut self, time: Time, losses: &mut Losses) {
        if self.setup.muted {
            return;
        }
        let delay = self
            .find(|command| if let Command::Delay(ticks) = command { Some(ticks) } else { None });
        let starts = !time.is_repeat && time.tick == u32::from(delay.unwrap_or(0));
        if starts {
            self.start_cell(delay.is_some_and(|ticks| ticks > 0), losses);
        }
        let mut ornament = Ornament::default();
        for index in 0..self.commands.len() {
            if starts {
                self.set(self.commands[index], losses);
            }
            self.shape(self.commands[index], time, &mut ornament);
        }
        let controls = self.controls(&ornament);
        if let Some(note) = &mut self.note {
            note.controls = controls;
        }
    }

    fn find<T>(&self, pick: impl Fn(Command) -> Option<T>) -> Option<T> {
        self.commands.iter().copied().find_map(pick)
    }

    fn is(&self, format: Format) -> bool {
        self.module.format == format
    }

    fn is_sounding(&self) -> bool {
        self.note.as_ref().is_some_and(|note| !note.is_over)
    }

    /// The instrument, the key that sounds and the sample, for a key of the present instrument.
    fn look_up(&self, key: u8) -> Option<(usize, u8, usize)> {
        let instrument = self.instrument?;
        let keys = &self.module.instruments.get(instrument)?.keys;
        let (key, sample) = (*keys.get(usize::from(key))?)?;
        (sample < self.module.samples.len()).then_some((instrument, key, sample))
    }

    fn period_of(&self, key: u8, sample: usize) -> Period {
        let sample = &self.module.samples[sample];
        let tuned =
            self.find(|command| if let Command::Finetune(to) = command { Some(to) } else { None });
        let semitones = f64::from(key) - f64::from(MIDDLE_KEY) + tuned.unwrap_or(sample.finetune);
        let exact = Period::of(sample.rate * (semitones / 12.0).exp2(), self.module);
        if !self.is(Format::Mod) {
            return exact;
        }
        let listed = AMIGA_PERIODS.get(usize::from(key).wrapping_sub(36));
        let listed = listed.filter(|_| tuned.unwrap_or(sample.finetune) == 0.0);
        Period(4.0 * listed.map_or((exact.0 / 4.0).round(), |&period| period.into()))
    }

    fn start_cell(&mut self, is_delayed: bool, losses: &mut Losses) {
        let PatternSlot { note, instrument, .. } = self.cell;
        let changes = instrument.is_some() && instrument != self.instrument;
        self.instrument = instrument.or(self.instrument);
        let glides = self.commands.iter().any(|command| matches!(command, Command::Glide(_)));
        let can_glide = self.is_sounding()
            || self.is(Format::Xm)
            || self.is(Format::Mod) && self.note.is_some();
        let repeats_key = match self.module.format {
            Format::It => instrument.is_some() && (changes || !self.is_sounding()),
            Format::Xm => is_delayed,
            Format::Mod | Format::S3m => false,
        };
        match (note, self.key) {
            (CellNote::Play(key), _) if glides && can_glide => self.aim_at(key as u8),
            (CellNote::Play(key), _) => self.strike(key as u8, losses),
            (CellNote::Empty, Some(key)) if repeats_key => self.strike(key, losses),
            _ => {}
        }
        if instrument.is_some() {
            self.take_instrument(glides);
        }
        match note {
            CellNote::KeyOff if self.is(Format::S3m) => self.act(Action::Cut),
            CellNote::KeyOff => self.act(Action::Release),
            CellNote::NoteCut => {
                self.act(Action::Cut);
                self.key = None;
            }
            CellNote::NoteFade => self.act(Action::Fade),
            CellNote::Play(_) | CellNote::Empty => {}
        }
    }

    fn aim_at(&mut self, key: u8) {
        self.key = Some(key);
        let found = self.look_up(key);
        if let Some(note) = &self.note {
            let key = found.map_or(key, |(_, key, _)| key);
            let sample =
                found.filter(|_| self.is(Format::Mod)).map_or(note.sample, |found| found.2);
            self.target = Some(self.period_of(key, sample));
        }
    }

    fn strike(&mut self, key: u8, losses: &mut Losses) {
        let module = self.module;
        self.key = Some(key);
        let Some((instrument, sounded, sample)) = self.look_up(key) else {
            let instrument = self.instrument.and_then(|index| module.instruments.get(index));
            losses.extend(instrument.iter().flat_map(|instrument| &instrument.losses));
            if self.is(Format::Xm) || self.is(Format::Mod) {
                self.note = None;
            }
            return;
        };
        let (settings, frames) = (&module.instruments[instrument], &module.samples[sample]);
        losses.extend(settings.losses.iter().chain(&frames.losses));
        let mut note = Note::new(instrument, sample, key, module);
        if let Some(old) = &self.note {
            if self.is(Format::Xm)
                && self.cell.instrument.is_none()
                && self.cell.note.pitch().is_some()
            {
                note.progress = old.progress;
            }
            for (which, envelope) in settings.envelopes.iter().enumerate() {
                if envelope.as_ref().is_some_and(|it| it.carries)
                    && old.instrument == instrument
                    && !old.is_over
                {
                    note.progress.ticks[which] = old.progress.ticks[which];
                }
            }
        }
        self.make_way_for(&note);
        if let Some(offset) =
            self.find(|command| if let Command::Offset(to) = command { Some(to) } else { None })
        {
            self.apply_offset(&mut note, self.high_offset + 256 * usize::from(offset));
        }
        self.note = Some(note);
        self.period = self.period_of(sounded, sample);
        if !self.is(Format::Mod) && !self.is(Format::Xm) {
            self.target = Some(self.period);
        }
        self.retrigger_ticks = 0;
        if self.is(Format::It) {
            self.oscillators[Wobble::Vibrato as usize].restart();
            self.note_pan = frames.pan.or(settings.pan).map(Pan::At);
            let (spread, centre) = settings.pan_by_key;
            if spread != 0.0
                && let Pan::At(pan) = self.pan()
            {
                let pan = pan + spread * (f32::from(key) - f32::from(centre));
                self.note_pan = Some(Pan::At(pan.clamp(0.0, 1.0)));
            }
        } else {
            self.oscillators.iter_mut().for_each(Oscillator::restart);
        }
    }

    fn make_way_for(&mut self, new: &Note) {
        let module = self.module;
        if let Some(mut old) = self.note.take() {
            old.act(old.on_new_note, module);
            self.past_notes.push(old);
        }
        let Some((kind, action)) = module.instruments[new.instrument].on_duplicate else { return };
        for old in self.past_notes.iter_mut().filter(|old| old.instrument == new.instrument) {
            match kind {
                Duplicate::Key if old.key != new.key => {}
                Duplicate::Sample if old.sample != new.sample => {}
                _ => old.act(action, module),
            }
        }
    }

    /// Past the sample's end, each tracker does something else.
    fn apply_offset(&self, note: &mut Note, offset: usize) {
        let sample = &self.module.samples[note.sample];
        let span = sample.active_loop(true);
        let frame = match (self.module.format, span) {
            _ if offset < span.map_or(sample.frames.len(), |span| span.end) => offset,
            (Format::It, _) if !self.module.old_effects => 0,
            (Format::S3m, Some(span)) => {
                span.start + (offset - span.start) % (span.end - span.start)
            }
            (Format::Mod | Format::It, Some(span)) => span.start,
            _ => sample.frames.len(),
        };
        note.seek(frame, self.module);
    }

    /// What an instrument's number does, with or without a note.
    fn take_instrument(&mut self, glides: bool) {
        let (module, is_xm) = (self.module, self.is(Format::Xm));
        let named = self.look_up(self.key.unwrap_or(MIDDLE_KEY)).map(|(_, _, sample)| sample);
        let playing = self.note.as_ref().map(|note| note.sample);
        let Some(index) = (if is_xm { playing } else { named }) else { return };
        let sample = &module.samples[index];
        self.volume = sample.volume;
        if is_xm {
            self.setup.pan = sample.pan.map_or(self.setup.pan, Pan::At);
            self.tremor_ticks = 0;
        }
        let Some(note) = &mut self.note else { return };
        let restarts = is_xm || glides && module.separate_glide_memory;
        if restarts && self.cell.note != CellNote::KeyOff {
            note.progress = Progress::START;
        }
        // An Amiga goes on to the new sample's loop.
        if module.format == Format::Mod
            && note.sample != index
            && (note.is_over || module.samples[note.sample].repeat.is_some())
        {
            note.sample = index;
            note.seek(sample.repeat.map_or(usize::MAX, |span| span.start), module);
        }
    }

    fn act(&mut self, action: Action) {
        let Some(note) = &mut self.note else { return };
        note.act(action, self.module);
        let has_envelope = self.module.instruments[note.instrument].envelopes[0].is_some();
        if self.is(Format::Xm) && !has_envelope {
            self.volume = 0.0;
        }
    }

    /// The commands that act once, along with the note.
    fn set(&mut self, command: Command, losses: &mut Losses) {
        let module = self.module;
        match (command, &mut self.note) {
            (Command::Volume(volume), _) => self.volume = volume.min(64).into(),
            (Command::ChannelVolume(volume), _) => self.setup.volume = volume.into(),
            (Command::Pan(pan), _) => (self.setup.pan, self.note_pan) = (pan, None),
            (Command::Glissando(on), _) => self.glissando = on,
            (Command::Wave(kind, number), _) => self.oscillators[kind as usize].choose(number),
            (Command::VibratoSpeed(speed @ 1..), _) => self.oscillators[0].speed = speed,
            (Command::HighOffset(high), _) => self.high_offset = usize::from(high) << 16,
            (Command::EnvelopePosition(tick), Some(note)) => note.progress.ticks = [tick.into(); 3],
            (Command::Envelope { which, enabled }, Some(note)) => {
                note.progress.enabled[which] = enabled
            }
            (Command::OnNewNote(action), Some(note)) => note.on_new_note = action,
            (Command::PastNotes(action), _) => {
                self.past_notes.iter_mut().for_each(|note| note.act(action, module));
            }
            (Command::Lost(name), _) => losses.extend([name]),
            _ => {}
        }
    }

    /// The commands that act on every tick.
    fn shape(&mut self, command: Command, time: Time, ornament: &mut Ornament) {
        let tick = time.tick;
        let slid = |volume: f32, by: f32| (volume + by).clamp(0.0, 64.0);
        match command {
            Command::SlideVolume(slide) => self.volume = slid(self.volume, slide.on(tick)),
            Command::SlideChannelVolume(slide) => {
                self.setup.volume = slid(self.setup.volume, slide.on(tick));
            }
            Command::SlidePan(slide) => {
                if let Pan::At(pan) = self.pan() {
                    self.setup.pan = Pan::At((pan + slide.on(tick)).clamp(0.0, 1.0));
                    self.note_pan = None;
                }
            }
            Command::SlidePitch(slide) => self.slide_pitch(slide.on(tick).into()),
            Command::Glide(speed) => {
                self.glide(if tick == 0 { 0.0 } else { 4.0 * f64::from(speed) });
                ornament.whole_semitones = self.glissando;
            }
            Command::Arpeggio(first, second) => {
                // FastTracker counts a row's ticks down.
                let turn = if self.is(Format::Xm) && tick > 0 {
                    time.speed.saturating_sub(tick)
                } else {
                    tick
                };
                ornament.semitones = [0, first, second][turn as usize % 3];
            }
            Command::Wobble { kind, speed, depth } => {
                self.wobble(kind, speed, depth, tick, ornament)
            }
            Command::Tremor { on, off } => {
                ornament.muted = self.tremor_ticks % u32::from(on + off) >= u32::from(on);
                self.tremor_ticks += u32::from(tick > 0 || !self.is(Format::Xm));
            }
            Command::Retrigger { every, change } => self.retrigger(every, change, tick),
            Command::CutAt(at) if tick == u32::from(at) && self.is(Format::It) => {
                self.act(Action::Cut)
            }
            Command::CutAt(at) if tick == u32::from(at) => self.volume = 0.0,
            Command::ReleaseAt(at) if tick == u32::from(at) => self.act(Action::Release),
            _ => {}
        }
    }

    fn slide_pitch(&mut self, up: f64) {
        self.period.0 -= up;
        if self.module.amiga_limits {
            self.period.0 = self.period.0.clamp(4.0 * 113.0, 4.0 * 856.0);
        } else if !self.module.linear_slides && self.period.0 < 1.0 {
            self.period.0 = 1.0;
            if self.is(Format::S3m) || self.is(Format::It) {
                self.act(Action::Cut);
            }
        }
    }

    fn glide(&mut self, speed: f64) {
        let Some(target) = self.target else { return };
        if (target.0 - self.period.0).abs() > speed {
            self.period.0 += speed.copysign(target.0 - self.period.0);
        } else {
            self.period = target;
            self.target = self.target.filter(|_| !self.is(Format::Mod));
        }
    }

    fn wobble(&mut self, kind: Wobble, speed: u8, depth: f32, tick: u32, ornament: &mut Ornament) {
        let is_impulse = self.is(Format::It) && !self.module.old_effects;
        let oscillator = &mut self.oscillators[kind as usize];
        oscillator.speed = if speed > 0 { speed } else { oscillator.speed };
        oscillator.depth = if depth > 0.0 { depth } else { oscillator.depth };
        let stride = if kind == Wobble::Panbrello { 1 } else { 4 };
        if is_impulse {
            oscillator.advance(stride);
        }
        let value = oscillator.value();
        if !is_impulse && tick > 0 {
            oscillator.advance(stride);
        }
        match kind {
            _ if tick == 0 && self.is(Format::Mod) && self.module.amiga_limits => {}
            Wobble::Vibrato => ornament.period = if is_impulse { -value } else { value }.into(),
            Wobble::Tremolo if self.volume > 0.0 => ornament.volume = value,
            Wobble::Tremolo => {}
            Wobble::Panbrello => ornament.pan = value,
        }
    }

    fn retrigger(&mut self, every: u8, change: u8, tick: u32) {
        let has_key = self.cell.note.pitch().is_some();
        // `E9x` counts from each row's start, and the others count across rows.
        let is_due = if self.cell.effect_type == 14 {
            tick.is_multiple_of(every.into()) && (tick > 0 || !has_key)
        } else {
            self.retrigger_ticks += u8::from(tick > 0 || !has_key || self.is(Format::Xm));
            self.retrigger_ticks >= every.max(1)
        };
        if !is_due {
            return;
        }
        self.retrigger_ticks = 0;
        let volume = match change {
            1..=5 => self.volume - f32::from(1u8 << (change - 1)),
            6 => self.volume * 2.0 / 3.0,
            7 => self.volume / 2.0,
            9..=13 => self.volume + f32::from(1u8 << (change - 9)),
            14 => self.volume * 1.5,
            15 => self.volume * 2.0,
            _ => self.volume,
        };
        self.volume = volume.floor().clamp(0.0, 64.0);
        let module = self.module;
        if let Some(note) =
            self.note.as_mut().filter(|it| !it.is_over || module.format != Format::It)
        {
            note.seek(0, module);
        }
    }

    fn pan(&self) -> Pan {
        self.note_pan.unwrap_or(self.setup.pan)
    }

    fn controls(&self, ornament: &Ornament) -> Controls {
        let mut rate = Period(self.period.0 + ornament.period).rate(self.module);
        if let Some(target) = self.target.filter(|_| ornament.whole_semitones) {
            let target = target.rate(self.module);
            rate = target * (((rate / target).log2() * 12.0).round() / 12.0).exp2();
        }
        let volume = if ornament.muted { 0.0 } else { self.volume + ornament.volume };
        Controls {
            rate: rate * (f64::from(ornament.semitones) / 12.0).exp2(),
            volume: volume.clamp(0.0, 64.0) * self.setup.volume / (64.0 * 64.0),
            pan: match self.pan() {
                Pan::At(pan) => Pan::At((pan + ornament.pan).clamp(0.0, 1.0)),
                Pan::Surround => Pan::Surround,
            },
        }
    }
}
