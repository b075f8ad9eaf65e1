//! Animations, moments in them, and their stored samples.

use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use super::Fixed;
use super::skeleton::Local;
use crate::machine::prefetch::prefetch;

/// A named run of a model's frames.
#[derive(Clone, Debug)]
pub struct Animation {
    pub(super) name: String,
    pub(super) frames: Range<usize>,
    pub(super) rate: Fixed,
    pub(super) loops: bool,
}

impl Animation {
    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its frames' numbers, counted over the whole model.
    pub fn frames(&self) -> Range<usize> {
        self.frames.clone()
    }

    /// Frames a second; 24 if the file says 0.
    pub fn rate(&self) -> Fixed {
        self.rate
    }

    /// Whether the file says that it loops.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// The moment `position` frames after its start. Past its end, it starts again if it loops,
    /// and otherwise holds its last frame.
    pub fn frame(&self, position: impl Into<Fixed>) -> Frame {
        let (position, last) = (position.into(), self.frames.len().saturating_sub(1) as i32);
        self.looped(if self.loops { position } else { position.min(last.into()).max(Fixed::ZERO) })
    }

    /// As [`Animation::frame`], but looping whatever the file says: many exporters set no flag.
    pub fn looped(&self, position: impl Into<Fixed>) -> Frame {
        Frame::within(&self.frames, position.into())
    }

    /// The frames that play in `time`: a position for [`Animation::frame`].
    pub fn position(&self, time: Duration) -> Fixed {
        // 2^62 / 10^9, rounded up so that a whole frame is reached on time.
        let fraction = (u64::from(time.subsec_nanos()) * 4_611_686_019).div_ceil(1 << 30);
        self.rate * (Fixed(fraction as i64) + time.as_secs().min(i32::MAX as u64) as i32)
    }
}

/// A moment between two of a model's frames. [`Model::frame`](super::Model::frame) and
/// [`Animation::frame`] make them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Frame {
    pub(super) from: usize,
    pub(super) to: usize,
    /// With 30 bits after the point.
    pub(super) amount: i32,
}

impl Frame {
    /// The base pose, in which the model was built.
    pub const BASE: Self = Self::whole(usize::MAX);

    pub(super) const fn whole(frame: usize) -> Self {
        Self { from: frame, to: frame, amount: 0 }
    }

    /// The last of `frames` leads back to the first.
    pub(super) fn within(frames: &Range<usize>, position: Fixed) -> Self {
        let Some(index) = position.floor().checked_rem_euclid(frames.len() as i32) else {
            return Self::BASE;
        };
        let (from, amount) = (frames.start + index as usize, position.fraction().to_scaled(30));
        let to = if from + 1 == frames.end { frames.start } else { from + 1 };
        if amount == 0 { Self::whole(from) } else { Self { from, to, amount } }
    }
}

/// One joint's ten channels: translation, rotation and scale.
#[derive(Clone, Debug)]
pub(super) struct Track {
    /// How many of them have samples.
    pub moving: usize,
    /// Each channel's value for a sample of 0.
    pub least: [i32; 10],
}

/// A channel that has a sample in each frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Channel {
    /// Its place among its joint's ten.
    pub slot: usize,
    /// What a sample of 2^15 adds.
    pub step: i32,
}

/// One file's frames, still packed in 16 bits for each channel that moves.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub frames: Range<usize>,
    pub tracks: Vec<Track>,
    pub channels: Vec<Channel>,
    pub samples: Vec<u16>,
}

/// Unpacks one frame, joint by joint.
#[derive(Default)]
pub(super) struct FrameReader<'a> {
    tracks: core::slice::Iter<'a, Track>,
    channels: &'a [Channel],
    samples: &'a [u16],
}

impl<'a> FrameReader<'a> {
    /// A frame that the clips lack has no joints.
    #[inline(never)]
    pub fn new(clips: &'a [Clip], frame: usize) -> Self {
        let Some(clip) = clips.iter().find(|clip| clip.frames.contains(&frame)) else {
            return Self::default();
        };
        let samples = clip.samples.get((frame - clip.frames.start) * clip.channels.len()..);
        Self {
            tracks: clip.tracks.iter(),
            channels: &clip.channels,
            samples: samples.unwrap_or_default(),
        }
    }

    /// Starts to fetch the next joint.
    #[inline(always)]
    pub fn prefetch(&self) {
        self.tracks.as_slice().first().map(|track| &track.least[9]).map(prefetch);
        self.channels.get(3).map(prefetch);
    }

    /// Puts the next joint in `local`, or `base` if the frame does not have it.
    #[inline(never)]
    pub fn read(&mut self, base: &Local, local: &mut Local) {
        let Some(track) = self.tracks.next() else { return *local = *base };
        let (Some(channels), Some(samples)) = (
            self.channels.split_at_checked(track.moving),
            self.samples.split_at_checked(track.moving),
        ) else {
            return;
        };
        (self.channels, self.samples) = (channels.1, samples.1);
        // Copying the array whole would call `memcpy`, which takes longer than all the rest.
        let [a, b, c, d, e, f, g, h, i, j] = track.least;
        local.0 = [a, b, c, d, e, f, g, h, i, j];
        for (channel, &sample) in channels.0.iter().zip(samples.0) {
            if let Some(value) = local.0.get_mut(channel.slot) {
                let change = (i64::from(channel.step) * i64::from(i32::from(sample))) >> 15;
                *value = value.wrapping_add(change as i32);
            }
        }
        local.set_rotation(local.rotation().widened());
    }
}
