//! The mixing loops in safe Rust. A frame outside a sample is silent.

use super::{Cursor, Gains, Pcm, Sum};

/// From a sum of 14-bit frames times 13-bit gains, to 16 bits.
pub(super) const OUTPUT_SHIFT: u32 = 11;

impl Pcm<'_> {
    #[inline(always)]
    fn at(self, frame: u32) -> i32 {
        if self.wide {
            let pair = self.bytes.as_chunks().0.get(frame as usize);
            pair.map_or(0, |&pair| i32::from(i16::from_le_bytes(pair)) >> 2)
        } else {
            self.bytes.get(frame as usize).map_or(0, |&byte| i32::from(byte as i8) << 6)
        }
    }
}

/// Adds a voice to `sums`, on a straight line between its frames.
pub fn add_linear(pcm: Pcm<'_>, mut cursor: Cursor, mut gains: Gains, sums: &mut [Sum]) {
    for sum in sums {
        let (a, b) = (pcm.at(cursor.frame), pcm.at(cursor.frame.saturating_add(1)));
        let value = a + (((b - a) * i32::from(cursor.fraction)) >> 16);
        gains.add([value; 2], sum);
        cursor = cursor.after(1);
    }
}

/// Adds a voice to `sums`, on a Catmull-Rom curve through four of its frames.
pub fn add_cubic(pcm: Pcm<'_>, mut cursor: Cursor, mut gains: Gains, sums: &mut [Sum]) {
    for sum in sums {
        let (frame, t) = (cursor.frame, i32::from(cursor.fraction >> 2));
        let (a, b) = (pcm.at(frame.saturating_sub(1)), pcm.at(frame));
        let (c, d) = (pcm.at(frame.wrapping_add(1)), pcm.at(frame.wrapping_add(2)));
        let bend = (((3 * (b - c) + d - a) * t) >> 14) + 2 * a - 5 * b + 4 * c - d;
        let value = b + (((((bend * t) >> 14) + c - a) * t + (1 << 14)) >> 15);
        gains.add([value.clamp(-(1 << 13), (1 << 13) - 1); 2], sum);
        cursor = cursor.after(1);
    }
}

/// Moves `sums` to `out`, saturating, and leaves them zero.
#[allow(dead_code, reason = "on MIPS, only the test of its twin calls it")]
pub fn drain(sums: &mut [Sum], out: &mut [[i16; 2]]) {
    let narrow = |side: i32| (side >> OUTPUT_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
    for (sum, frame) in sums.iter_mut().zip(out) {
        *frame = [narrow(sum[0]), narrow(sum[1])];
        *sum = [0; 2];
    }
}
