//! Encodes the blocks that `sound::stream` describes.

use std::vec::Vec;

use crate::sound::stream::{BLOCK_BYTES, BLOCK_FRAMES, Coding, History};

pub struct Encoded {
    pub blocks: Vec<u8>,
    pub first_history: History,
    /// Before the block that the loop starts in.
    pub loop_history: History,
}

/// The channels all have the same length.
pub fn encode(channels: &[Vec<i16>], loop_start: usize) -> Encoded {
    let first_history = [0, channels.len() - 1].map(|channel| lead_in(&channels[channel]));
    let (mut histories, mut loop_history) = (first_history, first_history);
    let (frames, mut blocks) = (channels[0].len(), Vec::new());
    for start in (0..frames).step_by(BLOCK_FRAMES) {
        let span = start..frames.min(start + BLOCK_FRAMES);
        if span.contains(&loop_start) {
            loop_history = histories;
        }
        for (channel, history) in channels.iter().zip(&mut histories) {
            blocks.extend(block(&channel[span.clone()], history));
        }
    }
    Encoded { blocks, first_history, loop_history }
}

/// Two frames that lead smoothly to the first, so that its block is as fine as any other.
fn lead_in(frames: &[i16]) -> [i32; 2] {
    let [first, second] = [0, 1].map(|at| i32::from(frames[at.min(frames.len() - 1)]));
    [1, 2].map(|back| (first + back * (first - second)).clamp(i16::MIN.into(), i16::MAX.into()))
}

/// Picks the predictor by what it leaves of the true frames, then the scale by trying three.
fn block(frames: &[i16], history: &mut [i32; 2]) -> [u8; BLOCK_BYTES] {
    let largest_miss = |coding: Coding| {
        let (mut history, mut largest) = (*history, 0);
        for &frame in frames {
            let frame = i32::from(frame);
            largest = largest.max((frame - coding.predict(history)).abs());
            history = [frame, history[0]];
        }
        largest
    };
    let predictors = (0..8).map(|index| (largest_miss(Coding(index << 5)), index << 5));
    let (miss, predictor) = predictors.min().unwrap_or_default();
    let fits = (1..30).find(|&scale| 7 * Coding(scale).scale() >= miss).unwrap_or(30);
    let tries = [fits - 1, fits, fits + 1]
        .map(|scale| attempt(Coding(predictor | scale), frames, *history));
    let (_, bytes, after) = tries.into_iter().min().unwrap_or_default();
    *history = after;
    bytes
}

/// The squared error, the block, and the history after it.
fn attempt(
    coding: Coding,
    frames: &[i16],
    mut history: [i32; 2],
) -> (i64, [u8; BLOCK_BYTES], [i32; 2]) {
    let (mut error, mut bytes, scale) = (0, [0; BLOCK_BYTES], coding.scale());
    bytes[0] = coding.0;
    for (index, &frame) in frames.iter().enumerate() {
        let frame = i32::from(frame);
        let nibble = (frame - coding.predict(history) + scale / 2).div_euclid(scale).clamp(-8, 7);
        error += i64::from(frame - coding.decode(nibble, &mut history)).pow(2);
        bytes[1 + index / 2] |= (nibble as u8 & 15) << (4 * (index % 2));
    }
    (error, bytes, history)
}
