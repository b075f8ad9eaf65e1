//! Each function does what its twin in `portable` does.
#![allow(unsafe_code)]

use core::arch::asm;

use super::portable::{self, OUTPUT_SHIFT};
use super::{Cursor, Gains, Pcm, RAMP_BITS, Sum};

pub fn add_linear(pcm: Pcm<'_>, cursor: Cursor, gains: Gains, sums: &mut [Sum]) {
    let Some(last) = sums.len().checked_sub(1) else { return };
    let travel = u64::from(cursor.fraction) + u64::from(cursor.step) * last as u64;
    let frames = pcm.bytes.len() >> usize::from(pcm.wide);
    let left = frames.saturating_sub(cursor.frame as usize);
    if u32::try_from(travel).is_err() || (travel >> 16) as usize + 2 > left {
        return portable::add_linear(pcm, cursor, gains, sums);
    }
    // SAFETY: there is a sum, the position stays within 32 bits, and the last two frames that it
    // reaches are in the sample.
    unsafe {
        let first = pcm.bytes.as_ptr().add((cursor.frame as usize) << usize::from(pcm.wide));
        match (pcm.wide, gains.slope[0] | gains.slope[1] != 0) {
            (false, false) => run::<0, 0>(first, cursor, gains, sums),
            (false, true) => run::<0, 1>(first, cursor, gains, sums),
            (true, false) => run::<1, 0>(first, cursor, gains, sums),
            (true, true) => run::<1, 1>(first, cursor, gains, sums),
        }
    }
}

/// # Safety
/// `sums` must not be empty, and every frame that the cursor reaches from `first` must be readable.
#[inline(always)]
unsafe fn run<const WIDE: u8, const RAMP: u8>(
    first: *const u8,
    cursor: Cursor,
    gains: Gains,
    sums: &mut [Sum],
) {
    let shift = if RAMP == 0 { RAMP_BITS } else { 0 };
    // SAFETY: the caller's promise. It writes `sums` only.
    unsafe {
        asm!(
            include_str!("linear.s"),
            WIDE = const WIDE,
            RAMP = const RAMP,
            RAMP_BITS = const RAMP_BITS,
            first = in(reg) first,
            step = in(reg) cursor.step,
            last = in(reg) sums.as_ptr().add(sums.len() - 1),
            left_slope = in(reg) gains.slope[0],
            right_slope = in(reg) gains.slope[1],
            position = inout(reg) u32::from(cursor.fraction) => _,
            sum = inout(reg) sums.as_mut_ptr() => _,
            left_gain = inout(reg) gains.now[0] >> shift => _,
            right_gain = inout(reg) gains.now[1] >> shift => _,
            from = out(reg) _, a = out(reg) _, b = out(reg) _, value = out(reg) _,
            fraction = out(reg) _, x = out(reg) _, y = out(reg) _,
            left = out(reg) _, right = out(reg) _,
            options(nostack),
        );
    }
}

pub fn drain(sums: &mut [Sum], out: &mut [[i16; 2]]) {
    let count = sums.len().min(out.len());
    if count == 0 {
        return;
    }
    // SAFETY: it touches the first `count` items of each slice, and there is at least one.
    unsafe {
        asm!(
            include_str!("drain.s"),
            SHIFT = const OUTPUT_SHIFT,
            end = in(reg) sums.as_ptr().add(count),
            half = in(reg) 0x8000,
            sum = inout(reg) sums.as_mut_ptr() => _,
            out = inout(reg) out.as_mut_ptr() => _,
            left = out(reg) _, right = out(reg) _, x = out(reg) _, y = out(reg) _,
            options(nostack),
        );
    }
}
