//! Copies texels along straight lines, for turned sprites and floors.
//!
//! A texel's coordinate is a fixed-point number with as many bits after the point as the source's
//! side leaves: see [`fraction_bits`].

mod edges;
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
/// Spans are worked out this many at a time, so that neither loop runs out of registers.
const BATCH: usize = 24;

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

/// Pixels side by side, at least one, and the coordinates of the first one's texel.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Span {
    offset: usize,
    length: usize,
    place: [u32; 2],
}

/// What each pixel adds to the two coordinates, and the shifts that make them whole.
#[derive(Clone, Copy)]
#[repr(C)]
struct Stride {
    step: [u32; 2],
    shift: [u32; 2],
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
    let Some(u_edges) = Edges::of(u, u32::from(width) << shift[0], target.width, &mut rows) else {
        return;
    };
    let Some(v_edges) = Edges::of(v, u32::from(height) << shift[1], target.width, &mut rows) else {
        return;
    };
    let (mut u_edges, mut v_edges) = (u_edges.at_row(rows.start), v_edges.at_row(rows.start));
    let stride = Stride { step: [u.across as u32, v.across as u32], shift };
    let place = |axis: Axis, x: i32, y: i32| {
        let moved = axis.across.wrapping_mul(x).wrapping_add(axis.down.wrapping_mul(y));
        (axis.start as u32).wrapping_add_signed(moved)
    };
    let mut batch = [Span::default(); BATCH];
    while !rows.is_empty() {
        let mut count = 0;
        while let Some(span) = batch.get_mut(count)
            && let Some(y) = rows.next()
        {
            let (in_u, in_v) = (u_edges.next_row(), v_edges.next_row());
            let left = in_u.start.max(in_v.start).max(0);
            let right = in_u.end.min(in_v.end).min(target.width.into());
            if left < right {
                *span = Span {
                    offset: y as usize * target.pitch + left as usize,
                    length: (right - left) as usize,
                    place: [place(u, left, y), place(v, left, y)],
                };
                count += 1;
            }
        }
        spans(target.bytes, source, &stride, batch.get(..count).unwrap_or_default());
    }
}

/// Draws all of `row` from a source that repeats each way. Each coordinate is a start and a step,
/// both less than the source's side.
#[inline(never)]
pub fn repeated(row: &mut [u8], source: &Source<'_>, start: [u32; 2], step: [u32; 2]) {
    let Rows { width, height, .. } = source.texels;
    if row.is_empty() || !source.texels.are_whole() {
        return;
    }
    let [u_bits, v_bits] = [fraction_bits(width), fraction_bits(height)];
    if width.is_power_of_two() && height.is_power_of_two() && width > 1 && height > 1 {
        // With a side of 2^32, a coordinate wraps round by itself.
        const SPARE: u32 = u32::BITS - BITS;
        let widened = |[u, v]: [u32; 2]| [u << SPARE, v << SPARE];
        let stride = Stride { step: widened(step), shift: [u_bits + SPARE, v_bits + SPARE] };
        let span = Span { offset: 0, length: row.len(), place: widened(start) };
        spans(row, source, &stride, &[span]);
    } else {
        portable::repeated(row, source, &Stride { step, shift: [u_bits, v_bits] }, start);
    }
}
