//! One sample as it plays: its place, its loop, and gains that never jump.

use crate::machine::mix::{self, Cursor, Gains, Pcm, RAMP_BITS, Sum};

/// How a sample is read between its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// On a straight line.
    #[default]
    Linear,
    /// On a curve through four frames: less noise, for several times the cycles.
    Cubic,
}

/// An [`Interpolation`]. Any but the linear one is behind a pointer, so that only a program which
/// asks for it links it.
#[derive(Clone, Copy)]
pub(crate) struct Resampler(Option<Add>);

type Add = fn(mix::Pcm<'_>, Cursor, mix::Gains, &mut [Sum]);

impl Resampler {
    pub const LINEAR: Self = Self(None);

    pub fn new(interpolation: Interpolation) -> Self {
        match interpolation {
            Interpolation::Linear => Self::LINEAR,
            Interpolation::Cubic => Self(Some(mix::add_cubic)),
        }
    }
}

/// Frames stored past a sample's end, for interpolation to read.
pub const GUARD_FRAMES: usize = 2;

/// The length of a ramp, as a power of two of frames.
#[derive(Clone, Copy)]
pub enum Pace {
    /// 0.7 ms, which leaves a drum its attack.
    Attack = 4,
    /// 1.5 ms.
    Quick = 5,
    /// 5.8 ms.
    Gentle = 7,
}

/// Gains on their way to a target. They start at zero.
#[derive(Default)]
pub struct Ramp {
    pub gains: Gains,
    target: [i32; 2],
    frames_left: u32,
}

impl Ramp {
    pub fn aim(&mut self, left: i32, right: i32, pace: Pace) {
        let (target, now) = ([left << RAMP_BITS, right << RAMP_BITS], self.gains.now);
        if target[0] != self.target[0] || target[1] != self.target[1] {
            let frames = 1 << pace as u32;
            self.gains.slope = [(target[0] - now[0]) / frames, (target[1] - now[1]) / frames];
            (self.target, self.frames_left) = (target, frames as u32);
        }
    }

    /// How many of `frames` the present slope lasts for.
    pub fn within(&self, frames: u32) -> u32 {
        if self.frames_left == 0 { frames } else { frames.min(self.frames_left) }
    }

    /// `frames` must come from [`Self::within`].
    pub fn advance(&mut self, frames: u32) {
        if self.frames_left > frames {
            let Gains { now, slope } = &mut self.gains;
            *now = [now[0] + slope[0] * frames as i32, now[1] + slope[1] * frames as i32];
            self.frames_left -= frames;
        } else {
            (self.gains, self.frames_left) = (Gains { now: self.target, slope: [0; 2] }, 0);
        }
    }

    pub fn loudness(&self) -> i32 {
        self.gains.now[0].abs() + self.gains.now[1].abs()
    }

    pub fn is_silent(&self) -> bool {
        self.gains.now[0] | self.gains.now[1] | self.target[0] | self.target[1] == 0
    }
}

/// What a voice plays. `start` is below `end`, and `loop_length`, if any, is at most `end`.
/// Past the frames of `pcm` there is silence.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    pub pcm: Pcm<'a>,
    pub start: u32,
    pub end: u32,
    pub loop_length: u32,
}

pub struct Voice<'a> {
    sample: Sample<'a>,
    cursor: Cursor,
    ramp: Ramp,
    released: bool,
}

impl<'a> Voice<'a> {
    pub fn new(sample: Sample<'a>) -> Self {
        let cursor = Cursor { frame: sample.start, fraction: 0, step: 0 };
        Self { sample, cursor, ramp: Ramp::default(), released: false }
    }

    pub fn set_step(&mut self, step: u32) {
        if !self.released {
            self.cursor.step = step;
        }
    }

    pub fn set_gains(&mut self, left: i32, right: i32, pace: Pace) {
        if !self.released {
            self.ramp.aim(left, right, pace);
        }
    }

    /// Fades out for good.
    pub fn release(&mut self, pace: Pace) {
        self.set_gains(0, 0, pace);
        self.released = true;
    }

    pub fn is_released(&self) -> bool {
        self.released
    }

    pub fn is_over(&self) -> bool {
        self.released && self.ramp.is_silent()
    }

    pub fn loudness(&self) -> i32 {
        self.ramp.loudness()
    }

    pub fn mix(&mut self, mut sums: &mut [Sum], interpolation: Resampler) {
        while !sums.is_empty() && !self.is_over() {
            let frames = self.before_end(self.ramp.within(sums.len() as u32));
            let Some(span) = sums.split_off_mut(..frames as usize) else { return };
            let (pcm, gains) = (self.sample.pcm, self.ramp.gains);
            let is_past_frames = self.cursor.frame as usize > pcm.bytes.len() >> u8::from(pcm.wide);
            match interpolation.0 {
                _ if is_past_frames || self.ramp.is_silent() => {}
                None => mix::add_linear(pcm, self.cursor, gains, span),
                Some(add) => add(pcm, self.cursor, gains, span),
            }
            self.ramp.advance(frames);
            self.cursor = self.cursor.after(frames);
            if self.cursor.frame >= self.limit() {
                self.pass_end();
            }
        }
    }

    /// A sample with no loop has nothing to interpolate towards from its last frame.
    fn limit(&self) -> u32 {
        self.sample.end - u32::from(self.sample.loop_length == 0)
    }

    /// How many of `frames` can be mixed before the cursor reaches the limit: at least one.
    fn before_end(&self, frames: u32) -> u32 {
        let Cursor { frame, fraction, step } = self.cursor;
        if step == 0 || self.cursor.after(frames).frame < self.limit() {
            return frames;
        }
        let distance = (self.limit().saturating_sub(frame) << 16).saturating_sub(fraction.into());
        distance.div_ceil(step).max(1).min(frames)
    }

    fn pass_end(&mut self) {
        let Sample { end, loop_length, .. } = self.sample;
        if let Some(past) = self.cursor.frame.wrapping_sub(end).checked_rem(loop_length) {
            self.cursor.frame = end - loop_length + past;
        } else {
            // The last frame is held while it fades, in case it is far from zero.
            self.cursor = Cursor { frame: end - 1, fraction: 0, step: 0 };
            self.release(Pace::Quick);
        }
    }
}
