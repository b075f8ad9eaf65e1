//! Refuses animations whose joints, with their parents, go beyond what 32 bits hold.

use alloc::vec::Vec;

use crate::model::animation::Clip;
use crate::model::error::{Result, refuse};
use crate::model::math::{Matrix, ONE, REACH_BITS, UNIT};
use crate::model::{Frame, Model, skeleton};

/// A chain of joints that grows by no more than this, and is no longer than this, cannot overflow.
const SAFE_GROWTH: f32 = 8.0;
const SAFE_LENGTH: f32 = (16 << REACH_BITS) as f32;

/// Poses each frame, and the moment half way to the next, unless no frame can overflow.
pub fn check(model: &Model) -> Result<()> {
    let mut matrices: Vec<Matrix> = Vec::new();
    for clip in model.clips.iter().filter(|clip| !is_safe(model, clip)) {
        for half in 2 * clip.frames.start..2 * clip.frames.end {
            let (from, to) = (half / 2, half.div_ceil(2).min(clip.frames.end - 1));
            let frame = Frame { from, to, amount: if from == to { 0 } else { UNIT / 2 } };
            matrices.clear();
            for (joint, local) in model.joints.iter().zip(skeleton::local_matrices(model, frame)) {
                let parent = joint.parent().and_then(|parent| matrices.get(parent));
                let matrix = parent.unwrap_or(&Matrix::IDENTITY).checked_after(&local);
                match matrix.filter(|matrix| matrix.checked_after(&joint.unbind).is_some()) {
                    Some(matrix) => matrices.push(matrix),
                    None => refuse!(
                        "frame {from}: joint {}, with its parents, is past the limit of 128 times \
                         its base scale, or 256 times the model's size away",
                        matrices.len()
                    ),
                }
            }
        }
    }
    Ok(())
}

/// By the extremes of each channel, which saves a handheld from posing every frame at load.
fn is_safe(model: &Model, clip: &Clip) -> bool {
    let mut channels = clip.channels.iter();
    let mut chains: Vec<(f32, f32)> = Vec::new();
    model.joints.iter().zip(&clip.tracks).all(|(joint, track)| {
        let mut most = track.least.map(i32::unsigned_abs);
        for channel in channels.by_ref().take(track.moving) {
            let last = track.least[channel.slot].saturating_add(channel.step.saturating_mul(2));
            most[channel.slot] = most[channel.slot].max(last.unsigned_abs());
        }
        let [x, y, z, .., along_x, along_y, along_z] = most;
        let thinnest = joint.base.scale().iter().fold(ONE, |least, axis| least.min(axis.abs()));
        let own_growth = along_x.max(along_y).max(along_z) as f32 / thinnest as f32;
        let parent = joint.parent().and_then(|parent| chains.get(parent));
        let (growth, length) = parent.copied().unwrap_or((1.0, 0.0));
        let chain = (growth * own_growth.max(1.0), length + x.max(y).max(z) as f32);
        chains.push(chain);
        chain.0 <= SAFE_GROWTH && chain.1 <= SAFE_LENGTH
    })
}
