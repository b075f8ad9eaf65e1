//! Lights opaque tiles: assembly on MIPS, and safe Rust, which gives the same pixels, elsewhere.
#![allow(unsafe_code)]

#[allow(dead_code, reason = "on MIPS, only tests use the twin")]
mod portable;

use super::sprite::Target;

cfg_select! {
    all(target_arch = "mips", target_endian = "little", not(feature = "small")) => {
        mod mips;
        use mips as chosen;
    }
    _ => {
        use portable as chosen;
    }
}

/// What a table does to the colours from `lowest` to 127: it adds `by`, and gives 0 for those that
/// then leave their ramp of `1 << ramp_bits` colours.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only the assembly needs it")]
pub(crate) struct Move {
    pub by: u8,
    pub ramp_bits: u8,
    pub lowest: u8,
}

/// As [`copy_tile_before`](super::sprite::copy_tile_before), through `table`. `shortcut` must be
/// true of that table, or the pixels will differ between machines.
///
/// # Safety
/// As for that function.
#[inline(always)]
pub(crate) unsafe fn light_before(
    both: [&[u8]; 2],
    first: usize,
    target: Target<'_>,
    width: usize,
    table: &[u8; 256],
    shortcut: Option<Move>,
) {
    // SAFETY: the caller's promise.
    #[allow(unused_unsafe, reason = "the portable twin is safe")]
    unsafe {
        chosen::light_before(both, first, target, width, table, shortcut);
    }
}
