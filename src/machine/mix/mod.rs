//! The mixer's inner loops: assembly on MIPS, and safe Rust, which gives the same sums, elsewhere.
//!
//! A frame of a sample is cut to 14 bits and multiplied by a gain of 13, so a [`Sum`] holds 32
//! voices at full gain and cannot wrap.

mod portable;

pub use portable::add_cubic;

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        pub use mips::{add_linear, drain};
    }
    _ => {
        pub use portable::{add_linear, drain};
    }
}

/// One frame of all voices, left and right.
pub type Sum = [i32; 2];

/// The gain that leaves a sample as loud as it is.
pub const UNITY: i32 = 1 << 13;
/// The bits that [`Gains`] keep below a gain's own, so that a slow ramp moves on every frame.
pub const RAMP_BITS: u32 = 8;

/// Signed little-endian frames of one channel, at any address.
#[derive(Clone, Copy)]
pub struct Pcm<'a> {
    pub bytes: &'a [u8],
    /// 16 bits a frame, or else 8.
    pub wide: bool,
}

/// Where a voice reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub frame: u32,
    pub fraction: u16,
    /// Frames of the sample for each frame mixed, in 16.16.
    pub step: u32,
}

impl Cursor {
    pub fn after(self, frames: u32) -> Self {
        let moved = u64::from(self.fraction) + u64::from(self.step) * u64::from(frames);
        let frame = self.frame.saturating_add((moved >> 16) as u32);
        Self { frame, fraction: moved as u16, ..self }
    }
}

/// Left and right gains, shifted up by [`RAMP_BITS`], and what each frame adds to them first.
#[derive(Clone, Copy, Default)]
pub struct Gains {
    pub now: [i32; 2],
    pub slope: [i32; 2],
}

impl Gains {
    /// Adds one frame of 14-bit values to `sum`.
    #[inline(always)]
    pub fn add(&mut self, values: [i32; 2], sum: &mut Sum) {
        self.now = [self.now[0] + self.slope[0], self.now[1] + self.slope[1]];
        sum[0] += values[0] * (self.now[0] >> RAMP_BITS);
        sum[1] += values[1] * (self.now[1] >> RAMP_BITS);
    }
}

#[cfg(all(test, target_arch = "mips"))]
mod tests {
    use super::*;

    #[test]
    fn the_assembly_mixes_what_its_twin_mixes() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut bytes = [0; 600];
        random.fill(&mut bytes);
        for _ in 0..2000 {
            let pcm = Pcm { bytes: &bytes[random.usize(..4)..], wide: random.bool() };
            let (frame, step) = (random.u32(..620), random.u32(..5 << 16));
            let cursor = Cursor { frame, fraction: random.u16(..), step };
            let slope = if random.bool() { [0; 2] } else { [random.i32(-999..999), 77] };
            let gains = Gains { now: [0; 2].map(|_| random.i32(-(1 << 21)..1 << 21)), slope };
            let mut ours = [[0; 2]; 40].map(|sum| sum.map(|_| random.i32(..) >> 4));
            let (mut twins, count) = (ours, random.usize(..40));
            mips::add_linear(pcm, cursor, gains, &mut ours[..count]);
            portable::add_linear(pcm, cursor, gains, &mut twins[..count]);
            assert_eq!(ours, twins);
            let (mut our_out, mut twin_out) = ([[1; 2]; 40], [[1; 2]; 40]);
            mips::drain(&mut ours[..count], &mut our_out);
            portable::drain(&mut twins[..count], &mut twin_out);
            assert_eq!((ours, our_out), (twins, twin_out));
        }
    }
}
