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

/// For each channel, the last frame decoded and the one before it.
pub type History = [[i32; 2]; 2];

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
    loop_start: u32,
    pub(super) loop_end: u32,
    /// Packed: the history before the first block, then before the one that the loop starts in.
    histories: &'a [[u8; 8]; 2],
}

impl<'a> Stream<'a> {
    /// A stream that loops from end to end and starts from silence, as those of version 1 do.
    pub(super) const fn whole(stereo: bool, frames: u32) -> Self {
        let histories = &[[0; 8]; 2];
        Self { blocks: &[], stereo, frames, loop_start: 0, loop_end: frames, histories }
    }

    pub(super) const fn read_loop(
        &mut self,
        reader: &mut Reader<'a>,
        start: u32,
    ) -> Result<(), SoundError> {
        (self.loop_start, self.loop_end) = (start, checked!(reader.word()));
        let Some(histories) = reader.0.as_chunks().0.first_chunk() else {
            return Err(SoundError::Truncated);
        };
        (self.histories, reader.0) = (histories, reader.0.split_at(size_of_val(histories)).1);
        if start >= self.loop_end || self.loop_end > self.frames {
            return Err(SoundError::Header);
        }
        Ok(())
    }

    /// The bytes that are read next from `frame` on: over half a second's worth.
    pub(super) fn ahead_of(&self, frame: u32) -> &'a [u8] {
        let first = (frame as usize / BLOCK_FRAMES) << u32::from(self.stereo);
        let bytes = self.blocks.get(first..).unwrap_or_default().as_flattened();
        bytes.get(..16 << 10).unwrap_or(bytes)
    }

    pub(super) const fn read_blocks(&mut self, reader: &mut Reader<'a>) -> Result<(), SoundError> {
        self.blocks = checked!(reader.table(BLOCK_BYTES)).as_chunks().0;
        if self.blocks.len() != (self.frames as usize).div_ceil(BLOCK_FRAMES) << self.stereo as u32
        {
            return Err(SoundError::Header);
        }
        Ok(())
    }
}

/// A stream's progress.
#[derive(Default)]
pub(super) struct Player {
    pub frame: u32,
    history: History,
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
        let end = if looping { stream.loop_end } else { stream.frames };
        while !sums.is_empty() {
            if self.frame == end || self.frame == 0 {
                self.start_pass(stream, looping);
            } else if (self.frame as usize).is_multiple_of(BLOCK_FRAMES) && !self.ended {
                self.decode(stream);
            }
            let offset = self.frame as usize % BLOCK_FRAMES;
            let frames = sums.len().min(BLOCK_FRAMES - offset) as u32;
            let frames = self.ramp.within(frames.min(end - self.frame));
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

    #[cold]
    fn start_pass(&mut self, stream: &Stream<'_>, looping: bool) {
        let is_first = self.frame == 0;
        if !is_first && !looping && !self.ended {
            // The last frame is held while it fades, in case it is far from zero.
            let last = self.frame.wrapping_sub(1) as usize % BLOCK_FRAMES;
            self.decoded.iter_mut().for_each(|channel| *channel = [channel[last]; BLOCK_FRAMES]);
            self.set_gain(0, Pace::Quick);
            self.ended = true;
        }
        self.frame = if is_first { 0 } else { stream.loop_start };
        let packed = stream.histories[usize::from(!is_first)];
        for (kept, &half) in self.history.as_flattened_mut().iter_mut().zip(packed.as_chunks().0) {
            *kept = i16::from_le_bytes(half).into();
        }
        if !self.ended {
            self.decode(stream);
        }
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
