//! The slow waves of vibrato, tremolo and panbrello.

use super::super::module::{Format, Wave};
use super::command::Wobble;

/// From -1 to 1, at a phase of which 256 is a cycle.
pub fn height(wave: Wave, phase: u32) -> f32 {
    let part = (phase % 256) as f32 / 256.0;
    match wave {
        Wave::Sine => (part * core::f32::consts::TAU).sin(),
        Wave::RampDown => 1.0 - 2.0 * part,
        Wave::RampUp => 2.0 * part - 1.0,
        Wave::Square => 1f32.copysign(0.499 - part),
        Wave::Random => Noise(phase.wrapping_mul(phase ^ 0x9E37_79B9)).next(),
    }
}

/// Chance with a fixed seed, so that a song always converts to the same file.
pub struct Noise(u32);

impl Noise {
    pub fn new(channel: usize) -> Self {
        Self((channel as u32).wrapping_mul(0x9E37_79B9))
    }

    /// From -1 to 1.
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        f32::from((self.0 >> 24) as i8) / 128.0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    wave: Wave,
    /// A new note leaves its phase alone.
    runs_on: bool,
    phase: u32,
    pub speed: u8,
    depth: u8,
    /// What each step of the depth is worth.
    unit: f32,
}

impl Oscillator {
    pub fn choose(&mut self, number: u8, format: Format) {
        let waves = [Wave::Sine, Wave::RampDown, Wave::Square, Wave::Random];
        let number = if format == Format::It && number > 3 { 0 } else { number };
        (self.wave, self.runs_on) = (waves[usize::from(number & 3)], number & 4 != 0);
    }

    /// A speed or a depth of 0 keeps the last. In S3M, the kept depth is as fine as the new command.
    pub fn set(&mut self, speed: u8, depth: u8, unit: f32, format: Format) {
        self.speed = if speed > 0 { speed } else { self.speed };
        self.depth = if depth > 0 { depth } else { self.depth };
        self.unit = if depth > 0 || format == Format::S3m { unit } else { self.unit };
    }

    pub fn restart(&mut self) {
        if !self.runs_on {
            self.phase = 0;
        }
    }

    pub fn value(&self, kind: Wobble, format: Format, vibrato: &Self, noise: &mut Noise) -> f32 {
        let height = match (self.wave, format) {
            (Wave::Random, _) => noise.next(),
            (Wave::Square, Format::It) => height(Wave::Square, self.phase).max(0.0),
            (_, Format::It) | (Wave::Sine | Wave::Square, _) => height(self.wave, self.phase),
            (_, Format::S3m) => height(self.wave, self.phase ^ 128),
            _ if kind == Wobble::Panbrello => height(self.wave, self.phase ^ 128),
            // Each half of a ramp rises, or falls if the vibrato is in its second half, even for a
            // tremolo.
            _ => {
                let rise = (self.phase % 128) as f32 / 128.0;
                let size = if vibrato.phase & 128 == 0 { rise } else { 1.0 - rise };
                size * height(Wave::Square, self.phase)
            }
        };
        f32::from(self.depth) * self.unit * height
    }

    /// `stride` is the phase that each unit of speed adds.
    pub fn advance(&mut self, stride: u32) {
        self.phase = self.phase.wrapping_add(stride * u32::from(self.speed));
    }
}
