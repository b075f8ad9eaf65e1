//! The slow waves of vibrato, tremolo and panbrello.

use super::super::module::Wave;

/// From -1 to 1, at a phase of which 256 is a cycle.
pub fn height(wave: Wave, phase: u32) -> f32 {
    let part = (phase % 256) as f32 / 256.0;
    match wave {
        Wave::Sine => (part * core::f32::consts::TAU).sin(),
        Wave::RampDown => 1.0 - 2.0 * part,
        Wave::RampUp => 2.0 * part - 1.0,
        Wave::Square => 1f32.copysign(0.499 - part),
        // A hash, so that a song always converts to the same file.
        Wave::Random => f32::from((phase.wrapping_mul(phase ^ 0x9E37_79B9) >> 13) as i8) / 128.0,
    }
}

#[derive(Clone, Copy, Default)]
pub struct Oscillator {
    wave: Wave,
    /// A new note leaves its phase alone.
    runs_on: bool,
    phase: u32,
    pub speed: u8,
    pub depth: f32,
}

impl Oscillator {
    pub fn choose(&mut self, number: u8) {
        let waves = [Wave::Sine, Wave::RampDown, Wave::Square, Wave::Random];
        (self.wave, self.runs_on) = (waves[usize::from(number & 3)], number & 4 != 0);
    }

    pub fn restart(&mut self) {
        if !self.runs_on {
            self.phase = 0;
        }
    }

    pub fn value(&self) -> f32 {
        self.depth * height(self.wave, self.phase)
    }

    /// `stride` is the phase that each unit of speed adds.
    pub fn advance(&mut self, stride: u32) {
        self.phase = self.phase.wrapping_add(stride * u32::from(self.speed));
    }
}
