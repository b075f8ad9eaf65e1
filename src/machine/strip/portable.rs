//! The twins of the assembly.
#![cfg_attr(target_arch = "mips", allow(dead_code, reason = "only tests compare with these"))]

use super::{BLOCK, Changes, Layer, ONES, SIDE, Sources, Strip, Way, Workspace, blend_place};

/// Draws the first `count` layers on [`Workspace::stacked`], from the last to the first.
pub(crate) fn stack_up(work: &mut Workspace, count: usize, sources: &Sources<'_>) {
    let Some(first) = sources.pool.first_chunk() else { return };
    let strip = |place: u32| {
        sources.pool.get(place as usize..).and_then(<[u32]>::first_chunk).unwrap_or(first)
    };
    let Workspace { stacked, layers, fields } = work;
    for layer in layers.get(..count).unwrap_or_default().iter().rev() {
        let (amount, fields) = (layer.light.amount, fields.as_flattened());
        let words = if layer.is_by_column { 15 } else { 63 };
        let each = |at: usize| fields[usize::from(amount % 32) * 16 + (at & words)];
        let (all, bits) = (u32::from(amount) * ONES, sources.ramp_bits);
        let look_up = |amounts, pixels| {
            each_byte(amounts, pixels, |row, color| {
                sources.lit[usize::from(row) << 8 | usize::from(color)]
            })
        };
        let mut draw =
            Draw { layer, pixels: strip(layer.pixels), mask: strip(layer.mask), stacked, sources };
        match layer.light.way {
            Way::Copy => draw.with(|_, pixels| pixels),
            Way::Move => draw.with(|_, pixels| moved(pixels, all, bits, ONES)),
            Way::MoveButZero => draw.with(|_, pixels| moved(pixels, all, bits, not_zero(pixels))),
            Way::LookUp => draw.with(|_, pixels| look_up(all, pixels)),
            Way::MoveEach => draw.with(|at, pixels| moved(pixels, each(at), bits, ONES)),
            Way::MoveEachButZero => draw.with(|at, it| moved(it, each(at), bits, not_zero(it))),
            Way::LookUpEach => draw.with(|at, pixels| look_up(each(at), pixels)),
        }
    }
}

struct Draw<'a> {
    layer: &'a Layer,
    pixels: &'a Strip,
    mask: &'a Strip,
    stacked: &'a mut Strip,
    sources: &'a Sources<'a>,
}

impl Draw<'_> {
    /// `lit` takes a word's number and its pixels.
    #[inline(always)]
    fn with(&mut self, lit: impl Fn(usize, u32) -> u32) {
        let Layer { mut blocks, ragged, is_blended, .. } = *self.layer;
        while blocks != 0 {
            let block = blocks.leading_zeros() as usize % 16;
            blocks ^= 0x8000 >> block;
            for row in 0..BLOCK {
                let at = BLOCK * block + row;
                let (under, mut over) = (self.stacked[at], lit(at, self.pixels[at]));
                if is_blended {
                    over = blended(under, over, self.sources);
                }
                let mask = if ragged & 0x8000 >> block == 0 { !0 } else { self.mask[at] };
                self.stacked[at] = under ^ (under ^ over) & mask;
            }
        }
    }
}

fn blended(under: u32, over: u32, sources: &Sources<'_>) -> u32 {
    each_byte(under, over, |under, over| sources.blend[blend_place(under, over)])
}

#[inline(always)]
fn each_byte(first: u32, second: u32, new: impl Fn(u8, u8) -> u8) -> u32 {
    let at = |shift: u32| u32::from(new((first >> shift) as u8, (second >> shift) as u8)) << shift;
    at(0) | at(8) | at(16) | at(24)
}

/// An index has left its ramp if the lowest bit of the ramp's number has changed. Only those that
/// have their lowest bit set in `may_stay` are kept.
#[inline(always)]
fn moved(pixels: u32, by: u32, ramp_bits: u32, may_stay: u32) -> u32 {
    let moved = pixels.wrapping_add(by);
    moved & (!(moved ^ pixels).wrapping_shr(ramp_bits) & may_stay & ONES).wrapping_mul(255)
}

#[inline(always)]
fn not_zero(pixels: u32) -> u32 {
    pixels.wrapping_add(127 * ONES) >> 7
}

/// Copies rows of blocks to rows of `target` that are `pitch` apart, if it has room for them all.
pub(crate) fn copy_out(blocks: &[[u32; 16]], target: &mut [u8], pitch: usize) {
    each_word(blocks.len(), target, pitch, |row, at, pixels| {
        *pixels = blocks.get(row).map_or(0, |words| words[at % 16]).to_ne_bytes();
    });
}

/// The reverse of [`copy_out`].
pub(crate) fn copy_in(blocks: &mut [[u32; 16]], source: &mut [u8], pitch: usize) {
    each_word(blocks.len(), source, pitch, |row, at, pixels| {
        blocks
            .get_mut(row)
            .into_iter()
            .for_each(|words| words[at % 16] = u32::from_ne_bytes(*pixels));
    });
}

/// `visit` takes a row of blocks, a word's number in it, and that word's pixels.
#[inline(always)]
fn each_word(
    count: usize,
    bytes: &mut [u8],
    pitch: usize,
    mut visit: impl FnMut(usize, usize, &mut [u8; 4]),
) {
    for y in 0..if has_rows(bytes, count, pitch) { BLOCK * count } else { 0 } {
        let pixels = bytes.get_mut(y * pitch..).and_then(<[u8]>::first_chunk_mut::<SIDE>);
        let Some(pixels) = pixels else { return };
        for (block, word) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            visit(y / BLOCK, BLOCK * block + y % BLOCK, word);
        }
    }
}

/// Whether `count` is from 1 to 4, and `bytes` has that many rows of blocks.
#[inline(always)]
pub(super) fn has_rows(bytes: &[u8], count: usize, pitch: usize) -> bool {
    (1..=4).contains(&count)
        && pitch <= usize::MAX / 32
        && (BLOCK * count - 1) * pitch + SIDE <= bytes.len()
}

/// Makes the field that has `changes`, and leaves none in their place.
pub(crate) fn add_up(changes: &mut Changes, field: &mut Strip) {
    let mut start = 0_u8;
    for (y, row) in changes.across.iter_mut().enumerate() {
        start = start.wrapping_add(changes.down[y / 4 % 4].to_ne_bytes()[y % 4]);
        let mut before = u32::from(start);
        for (block, word) in row.iter_mut().take(4).enumerate() {
            let word = u32::from_le(core::mem::replace(word, Changes::ACROSS));
            // This product adds each byte to those after it.
            let sums = word.wrapping_sub(Changes::ACROSS).wrapping_add(before).wrapping_mul(ONES);
            field[(y / BLOCK * 16 + BLOCK * block + y % BLOCK) % 64] = sums.to_le();
            before = sums >> 24;
        }
    }
    changes.down[..4].fill(0);
}
