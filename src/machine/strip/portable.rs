//! The twins of the assembly.

use super::{BLOCK, Effect, Field, ONES, Part, Ramps, SIDE, Strip, pair};

/// Draws `part` on `target`. `_next` is what the caller will read next.
#[cfg_attr(target_arch = "mips", allow(dead_code, reason = "only its tests compare with this"))]
pub(crate) fn draw(part: &Part<'_>, effect: Effect<'_>, target: &mut Strip, _next: &u32) {
    match effect {
        Effect::Copy => each_word(part, target, |_, pixels, _| pixels),
        Effect::Move(ramps, by) => {
            each_word(part, target, |_, pixels, _| ramps.moved(pixels, u32::from(by) * ONES));
        }
        Effect::MoveEach(ramps, by) => {
            each_word(part, target, |at, pixels, _| ramps.moved(pixels, by.word(at)));
        }
        Effect::LookUp(table) => each_word(part, target, |_, pixels, _| {
            each_byte(0, pixels, |_, pixel| table[usize::from(pixel)])
        }),
        Effect::LookUpEach(table, first) => each_word(part, target, |at, pixels, _| {
            each_byte(first.word(at), pixels, |first, pixel| table[pair(first, pixel)])
        }),
        Effect::Blend(table) => each_word(part, target, |_, pixels, under| {
            each_byte(under, pixels, |under, pixel| table[pair(under, pixel)])
        }),
    }
}

/// `new` takes a word's number, its pixels and those under them.
#[inline(always)]
fn each_word(part: &Part<'_>, target: &mut Strip, new: impl Fn(usize, u32, u32) -> u32) {
    let mut blocks = part.blocks;
    while blocks != 0 {
        let block = blocks.leading_zeros() as usize % 16;
        let bit = 0x8000 >> block;
        blocks ^= bit;
        for row in 0..BLOCK {
            let at = BLOCK * block + row;
            let (under, mask) =
                (target[at], if part.ragged & bit == 0 { !0 } else { part.mask[at] });
            target[at] = under ^ (under ^ new(at, part.pixels[at], under)) & mask;
        }
    }
}

#[inline(always)]
fn each_byte(first: u32, second: u32, new: impl Fn(u8, u8) -> u8) -> u32 {
    let at = |shift: u32| u32::from(new((first >> shift) as u8, (second >> shift) as u8)) << shift;
    at(0) | at(8) | at(16) | at(24)
}

impl Field<'_> {
    #[inline(always)]
    fn word(self, at: usize) -> u32 {
        match self {
            Self::Pixels(words) => words[at % 64],
            Self::Columns(words) => words[at % 16],
        }
    }
}

impl Ramps {
    /// An index has left its ramp if the lowest bit of the ramp's number has changed.
    #[inline(always)]
    fn moved(self, pixels: u32, by: u32) -> u32 {
        let moved = pixels.wrapping_add(by);
        let mut stays = !((moved ^ pixels).wrapping_shr(self.bits.into())) & ONES;
        if self.keeps_zero {
            stays &= pixels.wrapping_add(0x7f * ONES) >> 7;
        }
        moved & stays.wrapping_mul(255)
    }
}

/// Copies whole rows of blocks, from `first` on, to rows of `target` that are `pitch` apart, for as
/// long as both have them, and at most `count` times.
#[cfg_attr(target_arch = "mips", allow(dead_code, reason = "only its tests compare with this"))]
pub(crate) fn copy_out(strip: &Strip, first: usize, count: usize, target: &mut [u8], pitch: usize) {
    let count = count.min(4_usize.saturating_sub(first));
    if !has_rows(target, count, pitch) {
        return;
    }
    for row in 0..BLOCK * count {
        let Some(pixels) = target.get_mut(row * pitch..).and_then(<[u8]>::first_chunk_mut::<SIDE>)
        else {
            return;
        };
        for (column, word) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            *word = strip[(16 * (first + row / 4) + 4 * column + row % 4) % 64].to_ne_bytes();
        }
    }
}

/// Whether `target` has `count` rows of blocks, which is from 1 to 4.
#[inline(always)]
pub(super) fn has_rows(target: &[u8], count: usize, pitch: usize) -> bool {
    count > 0 && pitch <= usize::MAX / 32 && (BLOCK * count - 1) * pitch + SIDE <= target.len()
}
