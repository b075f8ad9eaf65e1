//! Encodes the blocks that `sound::stream` describes.

use std::vec::Vec;

use crate::sound::stream::{BLOCK_BYTES, BLOCK_FRAMES, Coding};

/// The channels all have the same length.
pub fn encode(channels: &[Vec<i16>]) -> Vec<u8> {
    let mut histories = [[0; 2]; 2];
    let mut out = Vec::new();
    for start in (0..channels[0].len()).step_by(BLOCK_FRAMES) {
        for (channel, history) in channels.iter().zip(&mut histories) {
            let frames =
                core::array::from_fn(|at| channel[(start + at).min(channel.len() - 1)].into());
            out.extend(block(&frames, history));
        }
    }
    out
}

/// Picks the predictor by what it leaves of the true frames, then the scale by trying three.
fn block(frames: &[i32; BLOCK_FRAMES], history: &mut [i32; 2]) -> [u8; BLOCK_BYTES] {
    let largest_miss = |coding: Coding| {
        let (mut history, mut largest) = (*history, 0);
        for &frame in frames {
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
    frames: &[i32; BLOCK_FRAMES],
    mut history: [i32; 2],
) -> (i64, [u8; BLOCK_BYTES], [i32; 2]) {
    let (mut error, mut bytes, scale) = (0, [0; BLOCK_BYTES], coding.scale());
    bytes[0] = coding.0;
    for (index, &frame) in frames.iter().enumerate() {
        let nibble = (frame - coding.predict(history) + scale / 2).div_euclid(scale).clamp(-8, 7);
        error += i64::from(frame - coding.decode(nibble, &mut history)).pow(2);
        bytes[1 + index / 2] |= (nibble as u8 & 15) << (4 * (index % 2));
    }
    (error, bytes, history)
}
