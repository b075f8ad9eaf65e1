//! What a pattern's cell asks for, whichever tracker's letters it is written in.

use super::super::module::{Action, Cell, Format, Loss, Module, Pan};

/// What a slide adds on a row's first tick, and on each later one.
#[derive(Clone, Copy, PartialEq)]
pub struct Slide(pub f32, pub f32);

impl Slide {
    fn fine(amount: u8) -> Self {
        Self(amount.into(), 0.0)
    }

    fn steady(amount: u8) -> Self {
        Self(0.0, amount.into())
    }

    fn times(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    pub fn on(self, is_first: bool) -> f32 {
        if is_first { self.0 } else { self.1 }
    }

    /// MOD and XM: up by the high nibble, or else down by the low one.
    fn of_nibbles(parameter: u8) -> Self {
        match (parameter >> 4, parameter & 15) {
            (0, down) => Self::steady(down).times(-1.0),
            (up, _) => Self::steady(up),
        }
    }

    /// S3M and IT: the same, or once if the other nibble is F.
    fn of_marked_nibbles(parameter: u8, format: Format) -> Self {
        match (parameter >> 4, parameter & 15) {
            (15, 0) => Self(15.0, 15.0),
            (0, 15) => Self(-15.0, -15.0),
            (up, 0) => Self::steady(up),
            (up, 15) => Self::fine(up),
            (15, down) => Self::fine(down).times(-1.0),
            (1.., _) if format == Format::It => Self(0.0, 0.0),
            (_, down) => Self::steady(down).times(-1.0),
        }
    }

    /// S3M and IT: a slide of pitch, which is fine from F0 and extra fine from E0.
    fn of_pitch(parameter: u8) -> Self {
        match parameter >> 4 {
            15 => Self::fine(parameter & 15).times(4.0),
            14 => Self::fine(parameter & 15),
            _ => Self::steady(parameter).times(4.0),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wobble {
    Vibrato,
    Tremolo,
    Panbrello,
}

/// Volumes are from 0 to 64, pans from 0 to 1, and pitches in quarters of an Amiga's period or 64ths
/// of a semitone. A speed or a depth of 0 keeps the last one.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Volume(u8),
    SlideVolume(Slide),
    ChannelVolume(u8),
    SlideChannelVolume(Slide),
    GlobalVolume(f32),
    SlideGlobalVolume(Slide),
    Pan(Pan),
    SlidePan(Slide),
    SlidePitch(Slide),
    Glide(u8),
    Glissando(bool),
    Arpeggio(u8, u8),
    Finetune(f64),
    Wobble { kind: Wobble, speed: u8, depth: u8, unit: f32 },
    VibratoSpeed(u8),
    Wave(Wobble, u8),
    Tremor { on: u8, off: u8 },
    Offset(u8),
    HighOffset(u8),
    RetriggerEvery(u8),
    Retrigger { every: u8, change: u8 },
    CutAt(u8),
    ReleaseAt(u8),
    Delay(u8),
    EnvelopePosition(u8),
    Envelope { which: usize, enabled: bool },
    PastNotes(Action),
    OnNewNote(Action),
    Speed(u8),
    Tempo(u8),
    SlideTempo(Slide),
    Jump(u8),
    Break(u8),
    Loop(u8),
    RepeatRow(u8),
    ExtraTicks(u8),
    Lost(Loss),
}

/// The last parameter of each effect in a channel, which 0 recalls.
pub struct Memory([u8; 64]);

impl Default for Memory {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Memory {
    fn recall(&mut self, slot: u8, parameter: u8) -> u8 {
        let kept = &mut self.0[usize::from(slot % 64)];
        if parameter != 0 {
            *kept = parameter;
        }
        *kept
    }

    /// The volume column's command, and the effect's.
    pub fn read(&mut self, cell: Cell, module: &Module) -> (Option<Command>, [Option<Command>; 2]) {
        let Cell { volume, effect, parameter, .. } = cell;
        match module.format {
            Format::Mod => (None, self.numbered(effect, parameter, module)),
            // FastTracker takes two glides for the volume column's at twice the speed.
            Format::Xm if effect == 3 && volume >= Some(0xF0) => {
                let glide = volume.and_then(|column| self.xm_column(column));
                (glide, [glide, None])
            }
            Format::Xm => {
                let column = volume.and_then(|column| self.xm_column(column));
                (column, self.numbered(effect, parameter, module))
            }
            Format::S3m | Format::It => {
                let column = volume.and_then(|column| self.it_column(column, module));
                (column, self.lettered(effect.saturating_add(b'@'), parameter, module))
            }
        }
    }

    fn glide(&mut self, slot: u8, speed: u8) -> Command {
        Command::Glide(self.recall(slot, speed))
    }

    fn xm_column(&mut self, column: u8) -> Option<Command> {
        let amount = column & 15;
        Some(match column >> 4 {
            1..=5 if column <= 0x50 => Command::Volume(column - 0x10),
            6 => Command::SlideVolume(Slide::steady(amount).times(-1.0)),
            7 => Command::SlideVolume(Slide::steady(amount)),
            8 => Command::SlideVolume(Slide::fine(amount).times(-1.0)),
            9 => Command::SlideVolume(Slide::fine(amount)),
            10 => Command::VibratoSpeed(amount),
            11 => wobble(Wobble::Vibrato, amount, 8.0),
            12 => Command::Pan(Pan::At(f32::from(amount) / 16.0)),
            13 if amount == 0 => Command::SlidePan(Slide(0.0, -1.0)),
            13 => Command::SlidePan(Slide::steady(amount).times(-1.0 / 256.0)),
            14 => Command::SlidePan(Slide::steady(amount).times(1.0 / 256.0)),
            15 => self.glide(3, amount << 4),
            _ => return None,
        })
    }

    /// The effects of MOD and XM.
    fn numbered(&mut self, effect: u8, given: u8, module: &Module) -> [Option<Command>; 2] {
        let format = module.format;
        let parameter = match (effect, format) {
            (3 | 9, _) | (1 | 2 | 10 | 17 | 25 | 29, Format::Xm) => self.recall(effect, given),
            (5 | 6, Format::Xm) => self.recall(10, given),
            _ => given,
        };
        let (high, low) = (parameter >> 4, parameter & 15);
        let slide = Slide::of_nibbles(parameter);
        let command = match effect {
            0 if parameter != 0 => Command::Arpeggio(high, low),
            1 => Command::SlidePitch(Slide::steady(parameter).times(4.0)),
            2 => Command::SlidePitch(Slide::steady(parameter).times(-4.0)),
            3 => Command::Glide(parameter),
            4 => wobble(Wobble::Vibrato, parameter, 8.0),
            5 => return [self.glide(3, 0), Command::SlideVolume(slide)].map(Some),
            6 => return [wobble(Wobble::Vibrato, 0, 8.0), Command::SlideVolume(slide)].map(Some),
            7 => wobble(Wobble::Tremolo, parameter, 4.0),
            8 => Command::Pan(Pan::At(f32::from(parameter) / 255.0)),
            9 => Command::Offset(parameter),
            10 => Command::SlideVolume(slide),
            11 => Command::Jump(parameter),
            12 => Command::Volume(parameter),
            13 => Command::Break(10 * high + low),
            14 => return [self.extended(high, low, format), None],
            15 if parameter >= 32 && !module.has_no_tempo => Command::Tempo(parameter),
            15 => Command::Speed(parameter),
            16 => Command::GlobalVolume(f32::from(parameter.min(64)) / 64.0),
            17 => Command::SlideGlobalVolume(slide.times(1.0 / 64.0)),
            20 => Command::ReleaseAt(parameter & 31),
            21 => Command::EnvelopePosition(parameter),
            25 => Command::SlidePan(slide.times(1.0 / 256.0)),
            27 => Command::Retrigger { every: self.recall(27, low), change: self.recall(28, high) },
            29 => Command::Tremor { on: high + 1, off: low + 1 },
            33 if high == 1 => Command::SlidePitch(Slide::fine(self.recall(33, low))),
            33 if high == 2 => Command::SlidePitch(Slide::fine(self.recall(34, low)).times(-1.0)),
            // The rest are ModPlug's, which FastTracker ignores.
            33.. if !module.has_modplug_effects => return [None; 2],
            33 if matches!(high, 5 | 6 | 9 | 10) => return [special(high, low, false), None],
            34 => wobble(Wobble::Panbrello, parameter, 1.0 / 32.0),
            35 | 36 => Command::Lost(Loss::FILTERS),
            37.. => Command::Lost(Loss::MODPLUG_EFFECTS),
            _ => return [None; 2],
        };
        [Some(command), None]
    }

    /// `Exy` in MOD and XM.
    fn extended(&mut self, effect: u8, given: u8, format: Format) -> Option<Command> {
        let remembers = format == Format::Xm && matches!(effect, 1 | 2 | 10 | 11);
        let amount = if remembers { self.recall(48 + effect, given) } else { given };
        Some(match effect {
            1 => Command::SlidePitch(Slide::fine(amount).times(4.0)),
            2 => Command::SlidePitch(Slide::fine(amount).times(-4.0)),
            3 => Command::Glissando(amount != 0),
            4 => Command::Wave(Wobble::Vibrato, amount),
            5 if format == Format::Xm => Command::Finetune(f64::from(amount) / 8.0 - 1.0),
            5 => Command::Finetune(f64::from((amount << 4) as i8) / 128.0),
            6 => Command::Loop(amount),
            7 => Command::Wave(Wobble::Tremolo, amount),
            8 => Command::Pan(Pan::At(f32::from(amount) / 15.0)),
            9 => Command::RetriggerEvery(amount),
            10 => Command::SlideVolume(Slide::fine(amount)),
            11 => Command::SlideVolume(Slide::fine(amount).times(-1.0)),
            12 => Command::CutAt(amount),
            13 => Command::Delay(amount),
            14 => Command::RepeatRow(amount),
            0 if format == Format::Mod && amount & 1 == 0 => {
                Command::Lost(Loss::Colour("the Amiga's filter"))
            }
            15 if format == Format::Mod && amount > 0 => {
                Command::Lost(Loss::Colour("inverted loops (EFx)"))
            }
            _ => return None,
        })
    }

    fn it_column(&mut self, column: u8, module: &Module) -> Option<Command> {
        const GLIDES: [u8; 10] = [0, 1, 4, 8, 16, 32, 64, 96, 128, 255];
        let digit = column.wrapping_sub(65) % 10;
        Some(match column {
            0..=64 => Command::Volume(column),
            65..=74 => Command::SlideVolume(Slide::fine(self.recall(0, digit))),
            75..=84 => Command::SlideVolume(Slide::fine(self.recall(0, digit)).times(-1.0)),
            85..=94 => Command::SlideVolume(Slide::steady(self.recall(0, digit))),
            95..=104 => Command::SlideVolume(Slide::steady(self.recall(0, digit)).times(-1.0)),
            105..=124 => {
                let slide = Slide::steady(self.recall(b'E', 4 * digit));
                Command::SlidePitch(slide.times(if column < 115 { -4.0 } else { 4.0 }))
            }
            128..=192 => Command::Pan(Pan::At(f32::from(column - 128) / 64.0)),
            193..=202 => self.glide(glide_slot(module), GLIDES[usize::from(column - 193)]),
            203..=212 => wobble(Wobble::Vibrato, column - 203, vibrato_unit(module)),
            _ => return None,
        })
    }

    /// The effects of S3M and IT.
    fn lettered(&mut self, letter: u8, given: u8, module: &Module) -> [Option<Command>; 2] {
        let is_it = module.format == Format::It;
        // Scream Tracker has one memory for most effects, which any parameter overwrites.
        let shared = (!is_it && module.is_native).then(|| self.recall(b'D', given));
        let parameter = match letter {
            b'D'..=b'F' | b'I'..=b'L' | b'Q' | b'R' | b'S' if let Some(shared) = shared => shared,
            b'D' | b'K' | b'L' => self.recall(b'D', given),
            b'E' | b'F' => self.recall(b'E', given),
            b'G' => self.recall(glide_slot(module), given),
            b'I' | b'J' | b'N'..=b'Q' | b'S' | b'T' | b'W' => self.recall(letter, given),
            _ => given,
        };
        let (high, low) = (parameter >> 4, parameter & 15);
        let slide = Slide::of_marked_nibbles(parameter, module.format);
        let is_fast = module.fast_slides && slide.1 != 0.0;
        let volume = Command::SlideVolume(if is_fast { Slide(slide.1, slide.1) } else { slide });
        let full_volume = if is_it { 128.0 } else { 64.0 };
        let command = match letter {
            b'A' => Command::Speed(parameter),
            b'B' => Command::Jump(parameter),
            b'C' => Command::Break(if is_it { parameter } else { 10 * high + low }),
            b'D' => volume,
            b'E' => Command::SlidePitch(Slide::of_pitch(parameter).times(-1.0)),
            b'F' => Command::SlidePitch(Slide::of_pitch(parameter)),
            b'G' => Command::Glide(parameter),
            b'H' => wobble(Wobble::Vibrato, parameter, vibrato_unit(module)),
            b'I' if is_it && !module.old_effects => {
                Command::Tremor { on: high.max(1), off: low.max(1) }
            }
            b'I' => Command::Tremor { on: high + 1, off: low + 1 },
            b'J' => Command::Arpeggio(high, low),
            b'K' => return [wobble(Wobble::Vibrato, 0, vibrato_unit(module)), volume].map(Some),
            b'L' => return [self.glide(glide_slot(module), 0), volume].map(Some),
            b'M' if parameter <= 64 => Command::ChannelVolume(parameter),
            b'N' => Command::SlideChannelVolume(slide),
            b'O' => Command::Offset(parameter),
            b'P' => Command::SlidePan(slide.times(-1.0 / 64.0)),
            b'Q' => Command::Retrigger { every: low.max(1), change: high },
            b'R' => wobble(Wobble::Tremolo, parameter, 2.0),
            b'S' => return [special(high, low, is_it), None],
            b'T' if high >= 2 => Command::Tempo(parameter),
            b'T' => Command::SlideTempo(Slide::steady(low).times(2.0 * f32::from(high) - 1.0)),
            b'U' => wobble(Wobble::Vibrato, parameter, vibrato_unit(module) / 4.0),
            b'V' if f32::from(parameter) <= full_volume => {
                Command::GlobalVolume(f32::from(parameter) / full_volume)
            }
            b'W' => Command::SlideGlobalVolume(slide.times(1.0 / full_volume)),
            b'X' if !is_it && parameter == 0xA4 => Command::Pan(Pan::Surround),
            b'X' => Command::Pan(Pan::At((f32::from(parameter) / 2.0 / full_volume).min(1.0))),
            b'Y' => wobble(Wobble::Panbrello, parameter, 1.0 / 32.0),
            b'Z' if is_it => Command::Lost(Loss::FILTERS),
            // OpenMPT's smooth change of a filter.
            b'\\' if is_it => Command::Lost(Loss::FILTERS),
            _ if is_it && letter > b'Z' => Command::Lost(Loss::MODPLUG_EFFECTS),
            _ => return [None; 2],
        };
        [Some(command), None]
    }
}

/// `Sxy` in S3M and IT.
fn special(effect: u8, amount: u8, is_it: bool) -> Option<Command> {
    let index = usize::from(amount);
    Some(match (effect, amount) {
        (1, _) => Command::Glissando(amount != 0),
        (2, _) if !is_it => Command::Finetune(f64::from(amount) / 8.0 - 1.0),
        (3, _) => Command::Wave(Wobble::Vibrato, amount),
        (4, _) => Command::Wave(Wobble::Tremolo, amount),
        (5, _) => Command::Wave(Wobble::Panbrello, amount),
        (6, _) => Command::ExtraTicks(amount),
        (7, 0..=2) => Command::PastNotes([Action::Cut, Action::Release, Action::Fade][index]),
        (7, 3..=6) => Command::OnNewNote(Action::ALL[index - 3]),
        (7, 7..=12) => Command::Envelope { which: (index - 7) / 2, enabled: index % 2 == 0 },
        (8, _) => Command::Pan(Pan::At(f32::from(amount) / 15.0)),
        (9, 0) => Command::Pan(Pan::At(0.5)),
        (9, 1) => Command::Pan(Pan::Surround),
        (9, 9) => Command::Lost(Loss::Colour("reverb")),
        (9, 15) => Command::Lost(Loss::Notes("a sample backwards (S9F)")),
        (10, _) => Command::HighOffset(amount),
        (11, _) => Command::Loop(amount),
        (12, _) if is_it || amount > 0 => Command::CutAt(amount.max(1)),
        (13, _) => Command::Delay(amount.max(is_it.into())),
        (14, _) if is_it || amount > 0 => Command::RepeatRow(amount),
        _ => return None,
    })
}

fn wobble(kind: Wobble, parameter: u8, unit: f32) -> Command {
    Command::Wobble { kind, speed: parameter >> 4, depth: parameter & 15, unit }
}

fn vibrato_unit(module: &Module) -> f32 {
    if module.format == Format::It && !module.old_effects { 4.0 } else { 8.0 }
}

fn glide_slot(module: &Module) -> u8 {
    if module.format == Format::It && !module.separate_glide_memory { b'E' } else { b'G' }
}
