//! Copies texels along straight lines, for turned sprites and floors.
//!
//! A texel's coordinate is a fixed-point number with as many bits after the point as the source's
//! side leaves: see [`fraction_bits`].
#![allow(unsafe_code)]
#![allow(unused_unsafe, reason = "the portable twin is safe")]

mod edges;
#[allow(dead_code, reason = "on MIPS, only tests use some twins")]
mod portable;

cfg_select! {
    all(target_arch = "mips", target_endian = "little") => {
        mod mips;
        use mips::spans;
    }
    _ => {
        use portable::spans;
    }
}

use edges::Edges;

/// No coordinate inside a source reaches 2 to the power of this.
const BITS: u32 = 28;
/// The longest step from pixel to pixel: at least twice the source's side.
pub const LONGEST_STEP: i32 = 2 << BITS;
/// Spans are worked out this many at a time, so that no loop runs out of registers.
const BATCH: usize = 48;

/// The bits after the point in a coordinate along a side of this length.
pub fn fraction_bits(side: u16) -> u32 {
    BITS + side.saturating_sub(1).leading_zeros() - u16::BITS
}

/// Rows of pixels, `pitch` bytes apart.
#[derive(Clone, Copy)]
pub struct Rows<Bytes> {
    pub bytes: Bytes,
    pub pitch: usize,
    pub width: u16,
    pub height: u16,
}

impl<Bytes: AsRef<[u8]>> Rows<Bytes> {
    /// Whether there is a pixel, and the bytes hold them all.
    fn are_whole(&self) -> bool {
        let last_row = self.height.checked_sub(1).and_then(|y| self.pitch.checked_mul(y.into()));
        let end = last_row.and_then(|start| start.checked_add(self.width.into()));
        self.width > 0 && end.is_some_and(|end| end <= self.bytes.as_ref().len())
    }
}

/// The texels, and what happens to each on its way.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub texels: Rows<&'a [u8]>,
    /// Texels of this index are left out.
    pub key: Option<u8>,
    pub trn: Option<&'a [u8; 256]>,
    /// Indexed by 256 times the old pixel, plus the new one.
    pub blend: Option<&'a [u8; 65536]>,
}

/// One coordinate of the texel under each pixel: `start + across * x + down * y`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axis {
    pub start: i64,
    pub across: i32,
    pub down: i32,
}

/// A row's pixels, from the column `left` up to `right`. There may be none.
#[derive(Clone, Copy)]
#[repr(C)]
struct Span {
    left: i32,
    right: i32,
}

/// The two coordinates, which wrap round, over rows that follow one another.
#[derive(Clone, Copy)]
#[repr(C)]
struct Walk {
    /// At column 0 of the first row.
    start: [u32; 2],
    across: [u32; 2],
    down: [u32; 2],
    /// What makes them whole.
    shift: [u32; 2],
    /// The target's.
    pitch: usize,
}

/// Draws each pixel of `target` whose coordinates lie inside the source.
#[inline(never)]
pub fn parallelogram(target: Rows<&mut [u8]>, source: &Source<'_>, [u, v]: [Axis; 2]) {
    let Rows { width, height, .. } = source.texels;
    if !target.are_whole() || !source.texels.are_whole() {
        return;
    }
    let shift = [fraction_bits(width), fraction_bits(height)];
    let mut rows = 0..i32::from(target.height);
    let (mut u_edges, mut v_edges) =
        (Edges::new(u, u32::from(width) << shift[0]), Edges::new(v, u32::from(height) << shift[1]));
    if !u_edges.narrow(target.width, &mut rows) || !v_edges.narrow(target.width, &mut rows) {
        return;
    }
    let (mut u_edges, mut v_edges) = (u_edges.at_row(rows.start), v_edges.at_row(rows.start));
    let (across, down) = ([u.across as u32, v.across as u32], [u.down as u32, v.down as u32]);
    while !rows.is_empty() {
        let mut batch = heapless::Vec::<_, BATCH>::new();
        _ = batch.resize(rows.len().min(BATCH), Span { left: 0, right: target.width.into() });
        u_edges.cut(&mut batch);
        v_edges.cut(&mut batch);
        let start = |axis: Axis| {
            (axis.start as i32).wrapping_add(axis.down.wrapping_mul(rows.start)) as u32
        };
        let walk = Walk { start: [start(u), start(v)], across, down, shift, pitch: target.pitch };
        let Some(pixels) = target.bytes.get_mut(rows.start as usize * target.pitch..) else {
            return;
        };
        // SAFETY: both have whole rows, and the batch has no more rows than are left. `Edges` refuses
        // axes that it cannot follow exactly, and has cut each span to where both are in the source.
        unsafe { spans(pixels, source, &walk, &batch) };
        rows.start += BATCH as i32;
    }
}

/// Draws all of `row` from a source that repeats each way. Each coordinate is a start and a step.
/// Unless both are less than the source's side, the pixels may be wrong.
#[inline(never)]
pub fn repeated(row: &mut [u8], source: &Source<'_>, start: [u32; 2], across: [u32; 2]) {
    let Rows { width, height, .. } = source.texels;
    let (Ok(right), true) = (row.len().try_into(), source.texels.are_whole()) else { return };
    let shift = [fraction_bits(width), fraction_bits(height)];
    let walk = Walk { start, across, down: [0; 2], shift, pitch: 0 };
    if width.is_power_of_two() && height.is_power_of_two() && width > 1 && height > 1 {
        // With a side of 2^32, a coordinate wraps round by itself.
        const SPARE: u32 = u32::BITS - BITS;
        let widened = |[u, v]: [u32; 2]| [u << SPARE, v << SPARE];
        let shift = [shift[0] + SPARE, shift[1] + SPARE];
        let walk = Walk { start: widened(start), across: widened(across), shift, ..walk };
        // SAFETY: the span is `row`, and those shifts leave any coordinate less than its side.
        unsafe { spans(row, source, &walk, &[Span { left: 0, right }]) };
    } else {
        portable::repeated(row, source, &walk);
    }
}

#[cfg(test)]
mod tests {
    use std::vec;

    use super::*;

    /// The twin asserts that each span is in bounds. For the assembly, a stray texel or pixel shows.
    #[test]
    fn no_axes_lead_outside_the_source_or_the_target() {
        let (rng, mut drawn) = (&mut fastrand::Rng::with_seed(6), 0);
        for _ in 0..4000 {
            let (width, height) = (rng.u16(1..9), rng.u16(1..9));
            let mut texels = vec![9; 16 * 40];
            texels
                .chunks_mut(16)
                .skip(16)
                .take(height.into())
                .for_each(|row| row[..width.into()].fill(1));
            let texels = Rows { bytes: &texels[16 * 16..], pitch: 16, width, height };
            let mut wild = |bits: u32| {
                rng.i64(..) >> rng.u32(64 - bits..64 - bits + 12) >> (rng.u32(..4) / 3 * 20)
            };
            let axes = [(); 2].map(|()| Axis {
                start: wild(36),
                across: wild(32) as i32,
                down: wild(32) as i32,
            });
            let mut pixels = vec![0; 12 * 70];
            let target = Rows { bytes: &mut pixels[12..], pitch: 12, width: 9, height: 60 };
            parallelogram(target, &Source { texels, key: None, trn: None, blend: None }, axes);
            for (place, &pixel) in pixels.iter().enumerate().filter(|&(_, &pixel)| pixel != 0) {
                assert!(
                    pixel == 1 && place % 12 < 9 && (1..61).contains(&(place / 12)),
                    "{axes:?}"
                );
                drawn += 1;
            }
        }
        assert!(drawn > 1000, "{drawn}");
    }
}
