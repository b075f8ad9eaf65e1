//! Brings a recording to the mixer's rate, so that its loop still joins.
//!
//! The introduction, the loop and what follows each become a whole number of frames, and the
//! filter reads round the loop's ends. Streaming resamplers can do neither.

use std::f64::consts::PI;
use std::ops::Range;
use std::vec;
use std::vec::Vec;

use super::Recording;
use crate::sound::RATE;

/// How far the filter reaches each way, in frames of the lower rate.
const REACH: f64 = 24.0;
/// The part of the lower rate's band at which the filter is half way down.
const CUTOFF: f64 = 0.91;
/// Positions between two frames of the lower rate, each with weights of its own.
const PHASES: f64 = 2048.0;
/// The frames on each side of a seam that it is compared with.
const NEAR_SEAM: usize = 256;

pub fn to_mixer_rate(recording: Recording) -> Recording {
    if recording.rate == RATE {
        return recording;
    }
    let step = f64::from(recording.rate) / f64::from(RATE);
    let scaled = |frames: usize| (frames as f64 / step).round() as usize;
    let (frames, looped) = (recording.frames(), recording.looped_part());
    let (start, length) = (scaled(looped.start), scaled(looped.len()).max(1));
    let tail = if looped.end == frames { 0 } else { scaled(frames).saturating_sub(start + length) };
    let mut filter = Filter::new(step);
    let resample = |source: &Vec<i16>| {
        // An effect that is not made to loop must not have its attack leak into its end.
        let wraps = recording.loop_points.is_some() || ends_join(source);
        let plain = |at| mirrored(source, at);
        let wrapped = |at: isize| {
            let within = (at - looped.start as isize).rem_euclid(looped.len() as isize);
            if wraps { source[looped.start + within as usize].into() } else { plain(at) }
        };
        let mut out = Vec::with_capacity(start + length + tail);
        filter.stretch(&plain, 0..looped.start, start, &mut out);
        filter.stretch(&wrapped, looped.clone(), length, &mut out);
        filter.stretch(&plain, looped.end..frames, tail, &mut out);
        out
    };
    Recording {
        rate: RATE,
        channels: recording.channels.iter().map(resample).collect(),
        loop_points: recording.loop_points.as_ref().map(|_| start..start + length),
        ..recording
    }
}

/// Whether going from the last frame to the first bends the wave no more than it bends nearby.
fn ends_join(frames: &[i16]) -> bool {
    let bend = |frames: &[i16]| {
        let at = |w: &[i16]| (i32::from(w[0]) - 2 * i32::from(w[1]) + i32::from(w[2])).abs();
        frames.windows(3).map(at).max().unwrap_or(0)
    };
    let near = NEAR_SEAM.min(frames.len());
    let (first, last) = (&frames[..near], &frames[frames.len() - near..]);
    bend(&[last, first].concat()) <= 2 * bend(first).min(bend(last))
}

/// Past either end the wave is turned about its last frame, which keeps its height and slope.
fn mirrored(frames: &[i16], at: isize) -> f32 {
    let last = frames.len() as isize - 1;
    let edge = at.clamp(0, last);
    let image = (2 * edge - at).clamp(0, last);
    2.0 * f32::from(frames[edge as usize]) - f32::from(frames[image as usize])
}

/// A sinc in a Blackman window.
struct Filter {
    /// Frames of the source in one of the lower rate.
    scale: f64,
    /// In frames of the source.
    reach: usize,
    /// For each phase, made when it is first needed.
    weights: Vec<Vec<f32>>,
}

impl Filter {
    fn new(step: f64) -> Self {
        let scale = step.max(1.0);
        let weights = vec![Vec::new(); (PHASES / scale).ceil() as usize];
        Self { scale, reach: (REACH * scale).ceil() as usize, weights }
    }

    /// Adds `count` frames that span `part` of the source.
    fn stretch(
        &mut self,
        source: &dyn Fn(isize) -> f32,
        part: Range<usize>,
        count: usize,
        out: &mut Vec<i16>,
    ) {
        let (phases, taps) = (self.weights.len(), 2 * self.reach);
        let step = (part.len() * phases) as f64 / count as f64;
        let place = |index: usize| part.start * phases + (index as f64 * step).round() as usize;
        for first in (0..count).step_by(4096) {
            let end = count.min(first + 4096);
            let (from, to) = (place(first) / phases, place(end) / phases + taps);
            let read = |at: usize| source((at + 1) as isize - self.reach as isize);
            let frames: Vec<f32> = (from..to).map(read).collect();
            for place in (first..end).map(place) {
                let sum = dot(self.weights(place % phases), &frames[place / phases - from..]);
                out.push(sum.round() as i16);
            }
        }
    }

    fn weights(&mut self, phase: usize) -> &[f32] {
        if self.weights[phase].is_empty() {
            let centre = (self.reach - 1) as f64 + phase as f64 / self.weights.len() as f64;
            let weight = |tap: usize| {
                let distance = PI * (tap as f64 - centre);
                let (angle, turn) = (distance * CUTOFF / self.scale, distance / self.reach as f64);
                let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
                sinc * (0.42 + 0.5 * turn.cos() + 0.08 * (2.0 * turn).cos())
            };
            let weights: Vec<f64> = (0..2 * self.reach).map(weight).collect();
            let total: f64 = weights.iter().sum();
            self.weights[phase] = weights.iter().map(|weight| (weight / total) as f32).collect();
        }
        &self.weights[phase]
    }
}

/// With patterns and no iterators, so that it is quick in a build script, which is not optimized.
fn dot(mut weights: &[f32], mut frames: &[f32]) -> f32 {
    let mut sum = 0.0;
    while let ([a, b, weights_left @ ..], [x, y, frames_left @ ..]) = (weights, frames) {
        sum += *a * *x + *b * *y;
        (weights, frames) = (weights_left, frames_left);
    }
    sum
}
