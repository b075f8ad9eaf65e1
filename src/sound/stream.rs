//! A long recording, as ADPCM at 4.25 bits a frame and channel.
//!
//! The file has a table of blocks, which alternate between the channels. A block is a [`Coding`]
//! byte, then 32 signed nibbles, the low one first. Any bytes decode.

use super::file::{Reader, SoundError, checked};
use super::voice::{Pace, Ramp};
use crate::machine::mix::Sum;

pub const BLOCK_FRAMES: usize = 32;
pub const BLOCK_BYTES: usize = 1 + BLOCK_FRAMES / 2;

/// The weights of the last two frames in a prediction, in 64ths.
const PREDICTORS: [[i8; 2]; 8] =
    [[0, 0], [32, 0], [60, 0], [64, -32], [80, -24], [96, -48], [112, -52], [124, -61]];

/// How a block is coded: a predictor in the top 3 bits, and a scale, in half octaves, in the rest.
#[derive(Clone, Copy)]
pub struct Coding(pub u8);

impl Coding {
    /// What one unit of a nibble adds.
    #[inline(always)]
    pub fn scale(self) -> i32 {
        ((2 + i32::from(self.0 & 1)) << ((self.0 & 31) >> 1)) >> 1
    }

    /// `history` is the last frame, then the one before.
    #[inline(always)]
    pub fn predict(self, history: [i32; 2]) -> i32 {
        let [last, before] = PREDICTORS[usize::from(self.0 >> 5)];
        (i32::from(last) * history[0] + i32::from(before) * history[1]) >> 6
    }

    #[inline(always)]
    pub fn decode(self, nibble: i32, history: &mut [i32; 2]) -> i32 {
        let value = self.predict(*history) + nibble * self.scale();
        *history = [value.clamp(i16::MIN.into(), i16::MAX.into()), history[0]];
        history[0]
    }
}

#[derive(Clone, Copy)]
pub struct Stream<'a> {
    blocks: &'a [[u8; BLOCK_BYTES]],
    stereo: bool,
    frames: u32,
}

impl<'a> Stream<'a> {
    pub(super) const fn read(
        reader: &mut Reader<'a>,
        stereo: bool,
        frames: u32,
    ) -> Result<Self, SoundError> {
        let blocks = checked!(reader.table(BLOCK_BYTES)).as_chunks().0;
        if blocks.len() != (frames as usize).div_ceil(BLOCK_FRAMES) << stereo as u32 {
            return Err(SoundError::Header);
        }
        Ok(Self { blocks, stereo, frames })
    }
}

/// A stream's progress.
#[derive(Default)]
pub(super) struct Player {
    frame: u32,
    history: [[i32; 2]; 2],
    /// The present block of each channel, in 14 bits.
    decoded: [[i16; BLOCK_FRAMES]; 2],
    ramp: Ramp,
    ended: bool,
}

impl Player {
    pub fn is_over(&self) -> bool {
        self.ended && self.ramp.is_silent()
    }

    pub fn set_gain(&mut self, gain: i32, pace: Pace) {
        if !self.ended {
            self.ramp.aim(gain, gain, pace);
        }
    }

    pub fn mix(&mut self, stream: &Stream<'_>, looping: bool, mut sums: &mut [Sum]) {
        while !sums.is_empty() {
            if self.frame == stream.frames {
                self.pass_end(looping);
            }
            let offset = self.frame as usize % BLOCK_FRAMES;
            if offset == 0 && !self.ended {
                self.decode(stream);
            }
            let frames = sums.len().min(BLOCK_FRAMES - offset) as u32;
            let frames = self.ramp.within(frames.min(stream.frames - self.frame));
            let Some(span) = sums.split_off_mut(..frames as usize) else { return };
            let (left, right) = (&self.decoded[0], &self.decoded[usize::from(stream.stereo)]);
            let mut gains = self.ramp.gains;
            for (sum, at) in span.iter_mut().zip(offset..BLOCK_FRAMES) {
                gains.add([left[at].into(), right[at].into()], sum);
            }
            self.ramp.advance(frames);
            self.frame += frames;
        }
    }

    fn pass_end(&mut self, looping: bool) {
        if !looping && !self.ended {
            // The last frame is held while it fades, in case it is far from zero.
            let last = self.frame.wrapping_sub(1) as usize % BLOCK_FRAMES;
            self.decoded.iter_mut().for_each(|channel| *channel = [channel[last]; BLOCK_FRAMES]);
            self.set_gain(0, Pace::Quick);
            self.ended = true;
        }
        (self.frame, self.history) = (0, [[0; 2]; 2]);
    }

    fn decode(&mut self, stream: &Stream<'_>) {
        let channels = 1 + usize::from(stream.stereo);
        let first = self.frame as usize / BLOCK_FRAMES * channels;
        let blocks = stream.blocks.iter().skip(first).take(channels);
        for ((block, kept), out) in blocks.zip(&mut self.history).zip(&mut self.decoded) {
            let (coding, mut history) = (Coding(block[0]), *kept);
            for (&byte, pair) in block[1..].iter().zip(out.as_chunks_mut().0) {
                let first = coding.decode(i32::from((byte << 4) as i8) >> 4, &mut history);
                let second = coding.decode(i32::from(byte as i8) >> 4, &mut history);
                *pair = [(first >> 2) as i16, (second >> 2) as i16];
            }
            *kept = history;
        }
    }
}
