//! What each command does to a channel.

use super::super::command::{Command, Wobble};
use super::{Channel, Ornament, Time};
use crate::convert::sound::module::{Action, Format, Key, Pan};

#[derive(Default)]
pub(super) struct Tremor {
    is_on: bool,
    ticks_left: u8,
    /// XM: the note stays silent after the effect, until its volume is set.
    pub stays_muted: bool,
}

impl Channel<'_> {
    /// The commands that act once, along with the note.
    pub(super) fn set(&mut self, command: Command) {
        let module = self.module;
        match (command, &mut self.note) {
            (Command::Volume(volume), _) => self.set_volume(volume.into()),
            (Command::ChannelVolume(volume), _) => self.setup.volume = volume.into(),
            (Command::Pan(pan), _) => {
                (self.setup.pan, self.note_pan, self.panbrello) = (pan, None, 0.0);
            }
            (Command::Glissando(on), _) => self.glissando = on,
            (Command::Wave(kind, number), _) => {
                self.oscillators[kind as usize].choose(number, module.format);
            }
            (Command::VibratoSpeed(speed @ 1..), _) => self.oscillators[0].speed = speed,
            (Command::HighOffset(high), _) => self.high_offset = usize::from(high) << 16,
            (Command::EnvelopePosition(tick), Some(note)) => {
                // FastTracker asks the wrong envelope whether to move the pan's.
                let volume = module.instruments[note.instrument].envelopes[0].as_ref();
                let moves_pan = volume.is_some_and(|envelope| envelope.sustain.is_some());
                note.progress.ticks[..=usize::from(moves_pan)].fill(tick.into());
            }
            (Command::Envelope { which, enabled }, Some(note)) => {
                note.progress.enabled[which] = enabled;
            }
            (Command::OnNewNote(action), Some(note)) => note.on_new_note = action,
            (Command::PastNotes(action), _) => {
                self.past_notes.iter_mut().for_each(|note| note.act(action, module));
            }
            (Command::Lost(loss), _) => self.losses.extend([loss]),
            _ => {}
        }
    }

    pub(super) fn set_volume(&mut self, volume: f32) {
        (self.volume, self.tremor.stays_muted) = (volume.clamp(0.0, 64.0), false);
    }

    /// The volume column waits for a delayed note, except in XM, and does not repeat with its row.
    pub(super) fn shape_by_column(
        &mut self,
        command: Command,
        time: Time,
        delay: u32,
        ornament: &mut Ornament,
    ) {
        let is_first = time.tick == delay && !time.is_repeat;
        let is_skipped = match self.module.format {
            Format::Xm => {
                delay > 0 && (time.tick == 0 || is_first && self.cell.instrument.is_some())
            }
            _ => time.tick < delay || time.tick == 0 && time.is_repeat,
        };
        if !is_skipped {
            self.shape(command, time, is_first && (delay == 0 || !self.is(Format::Xm)), ornament);
        }
    }

    /// The commands that act on every tick.
    pub(super) fn shape(
        &mut self,
        command: Command,
        time: Time,
        is_first: bool,
        ornament: &mut Ornament,
    ) {
        match command {
            Command::SlideVolume(slide) if slide.on(is_first) != 0.0 => {
                self.set_volume(self.volume + slide.on(is_first));
            }
            Command::SlideChannelVolume(slide) => {
                self.setup.volume = (self.setup.volume + slide.on(is_first)).clamp(0.0, 64.0);
            }
            Command::SlidePan(slide) => {
                if let Pan::At(pan) = self.pan() {
                    self.setup.pan = Pan::At((pan + slide.on(is_first)).clamp(0.0, 1.0));
                    self.note_pan = None;
                }
            }
            Command::SlidePitch(slide) => self.slide_pitch(slide.on(is_first).into()),
            Command::Glide(speed) => {
                self.glide(if is_first { 0.0 } else { 4.0 * f64::from(speed) });
                ornament.whole_semitones = self.glissando;
            }
            Command::Arpeggio(first, second) => {
                ornament.semitones = [0, first, second][self.arpeggio_turn(time)];
            }
            Command::Wobble { kind, speed, depth, unit } => {
                self.oscillators[kind as usize].set(speed, depth, unit, self.module.format);
                self.wobble(kind, is_first, ornament);
            }
            Command::Tremor { on, off } => self.tremor(on, off, is_first, ornament),
            Command::RetriggerEvery(ticks) => self.retrigger_within_row(ticks, time),
            Command::Retrigger { every, change } => self.retrigger(every, change, time),
            Command::CutAt(at) if time.tick == u32::from(at) => match self.module.format {
                Format::It => self.act(Action::Cut),
                Format::S3m => self.cut_s3m_note(),
                Format::Mod | Format::Xm => self.volume = 0.0,
            },
            Command::ReleaseAt(at @ 1..) if time.tick == u32::from(at) => {
                self.release_xm_note(false)
            }
            _ => {}
        }
    }

    fn wobble(&mut self, kind: Wobble, is_first: bool, ornament: &mut Ornament) {
        let (module, is_it) = (self.module, self.is(Format::It));
        let is_modern = is_it && !module.old_effects;
        let vibrato = self.oscillators[Wobble::Vibrato as usize];
        let oscillator = &mut self.oscillators[kind as usize];
        let stride = match kind {
            Wobble::Panbrello => 1,
            _ if is_first && !is_modern => 0,
            _ => 4,
        };
        let moves_first = is_it && kind == Wobble::Vibrato;
        oscillator.advance(if moves_first { stride } else { 0 });
        let value = oscillator.value(kind, module.format, &vibrato, &mut self.noise);
        oscillator.advance(if moves_first { 0 } else { stride });
        match kind {
            _ if is_first && module.format == Format::Mod && module.is_native => {}
            // IT adds the vibratos of a cell's two columns.
            Wobble::Vibrato if is_it => {
                ornament.period += f64::from(if is_modern { -value } else { value })
            }
            Wobble::Vibrato => ornament.period = value.into(),
            Wobble::Tremolo if self.volume > 0.0 || is_it => ornament.volume = value,
            Wobble::Tremolo => {}
            Wobble::Panbrello => self.panbrello = value,
        }
    }

    fn tremor(&mut self, on: u8, off: u8, is_first: bool, ornament: &mut Ornament) {
        let is_xm = self.is(Format::Xm);
        if if is_xm { is_first } else { !self.is_sounding() } {
            return;
        }
        let tremor = &mut self.tremor;
        if tremor.ticks_left == 0 {
            tremor.is_on = !tremor.is_on;
            tremor.ticks_left = if tremor.is_on { on } else { off };
        }
        tremor.ticks_left -= 1;
        ornament.muted = !tremor.is_on;
        tremor.stays_muted = is_xm && !tremor.is_on;
    }

    /// `E9x`, which counts from each row's start.
    fn retrigger_within_row(&mut self, every: u8, time: Time) {
        if every == 0 || !time.tick.is_multiple_of(every.into()) {
            return;
        }
        match (self.module.format, self.key) {
            (Format::Mod, _) if time.tick > 0 || !self.has_key() => self.retrigger_mod_note(),
            (Format::Xm, Some(key)) if !time.is_first(Format::Xm) => {
                self.play_xm_key(key);
                self.restart_xm_instrument();
            }
            _ => {}
        }
    }

    /// `Rxy` and `Qxy`, which count across rows.
    fn retrigger(&mut self, every: u8, change: u8, time: Time) {
        if !self.is_retrigger_due(every.max(1), time.tick == 0 && !time.is_repeat) {
            return;
        }
        let volume = match change {
            1..=5 => self.volume - f32::from(1u8 << (change - 1)),
            6 => self.volume * 5.0 / 8.0,
            7 => self.volume / 2.0,
            9..=13 => self.volume + f32::from(1u8 << (change - 9)),
            14 => self.volume * 1.5,
            15 => self.volume * 2.0,
            _ => self.volume,
        };
        self.set_volume((4.0 * volume).floor() / 4.0);
        match (self.module.format, self.key) {
            (Format::Xm, Some(key)) => {
                self.play_xm_key(key);
                if let Some(volume @ Command::Volume(_)) = self.column {
                    self.set(volume);
                }
            }
            (Format::S3m, Some(_)) => self.seek(0),
            (Format::It, _) if self.is_sounding() => self.seek(0),
            _ => {}
        }
    }

    fn is_retrigger_due(&mut self, every: u8, starts_row: bool) -> bool {
        let has_key = starts_row && self.cell.key != Key::None;
        // IT counts down, so a change of interval waits for the next retrigger.
        if self.is(Format::It) {
            let is_due = !has_key && self.retrigger_ticks <= 1;
            self.retrigger_ticks = if has_key || is_due { every } else { self.retrigger_ticks - 1 };
            return is_due;
        }
        let is_skipped = match self.module.format {
            Format::Xm => starts_row && matches!(self.column, Some(Command::Volume(1..))),
            _ => has_key,
        };
        self.retrigger_ticks += u8::from(!is_skipped);
        let is_due = !is_skipped && self.retrigger_ticks >= every;
        self.retrigger_ticks *= u8::from(!is_due);
        is_due
    }
}
