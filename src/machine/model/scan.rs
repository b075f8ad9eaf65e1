//! Finds the pixels that a triangle covers.
//!
//! A pixel belongs to a triangle if its centre is inside, or on a top or left edge. Edges are
//! stepped without rounding, so this is exact: triangles that share an edge leave
//! no gap and share no pixel.

use super::Corner;

/// Columns `left..right` of rows `top..bottom`, in the projection's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Window {
    /// Holds nothing, and grows to hold just what is added.
    pub const EMPTY: Self = Self { left: 1 << 16, top: 1 << 16, right: 0, bottom: 0 };

    /// The box that holds a triangle's pixels.
    #[inline(always)]
    pub(super) fn round([a, b, c]: [&Corner; 3]) -> Self {
        let (left, right) = (pixel(a.x.min(b.x).min(c.x)), pixel(a.x.max(b.x).max(c.x)));
        Self {
            left,
            right,
            top: pixel(a.y.min(b.y).min(c.y)),
            bottom: pixel(a.y.max(b.y).max(c.y)),
        }
    }

    pub fn add(&mut self, other: &Self) {
        (self.left, self.top) = (self.left.min(other.left), self.top.min(other.top));
        (self.right, self.bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
    }

    /// The part that lies within `other`. It may be empty.
    pub fn within(&self, other: &Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self {
            left,
            top,
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// With one more pixel on each side.
    pub fn bordered(&self) -> Self {
        Self {
            left: self.left - 1,
            top: self.top - 1,
            right: self.right + 1,
            bottom: self.bottom + 1,
        }
    }

    #[inline(always)]
    pub(super) fn holds(&self, other: &Self) -> bool {
        let (across, down) = (
            (other.left - self.left) | (self.right - other.right),
            (other.top - self.top) | (self.bottom - other.bottom),
        );
        across | down >= 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }
}

/// A row's first column and the one after its last, counted from the window's left edge.
pub type Span = [u16; 2];

pub struct Scanner<'a> {
    pub window: Window,
    /// Room for each of the window's rows.
    pub spans: &'a mut [Span],
    /// Whether a triangle has reached outside the window.
    pub(super) has_cut: bool,
}

/// Twice the area in 256ths of a pixel. It is positive if the corners run clockwise.
#[inline(always)]
pub fn area([a, b, c]: [&Corner; 3]) -> i32 {
    let side = |to: &Corner| (i32::from(to.x) - i32::from(a.x), i32::from(to.y) - i32::from(a.y));
    (side(b).0 * side(c).1).wrapping_sub(side(c).0 * side(b).1)
}

/// The first pixel whose centre is at or after `coordinate`.
#[inline(always)]
fn pixel(coordinate: i16) -> i32 {
    (i32::from(coordinate) + 15) >> 4
}

impl<'a> Scanner<'a> {
    pub fn new(window: Window, spans: &'a mut [Span]) -> Self {
        Self { window, spans, has_cut: false }
    }

    /// The box round what shows of a triangle, if it is clockwise and inside every plane. The first
    /// spans are then those of the box's rows.
    #[inline(always)]
    pub fn scan(&mut self, [a, b, c]: [&Corner; 3]) -> Option<Window> {
        if area([a, b, c]) <= 0 || (a.x | b.x | c.x) < 0 { None } else { self.scan_front(a, b, c) }
    }

    #[inline(never)]
    fn scan_front(&mut self, a: &Corner, b: &Corner, c: &Corner) -> Option<Window> {
        // Clockwise from the highest corner, the next is on the right.
        let (high, right, left) = match (a.y <= b.y, a.y <= c.y, b.y <= c.y) {
            (true, true, _) => (a, b, c),
            (false, _, true) => (b, c, a),
            _ => (c, a, b),
        };
        let (middle, low, bent_side) =
            if right.y < left.y { (right, left, 1) } else { (left, right, 0) };
        let mut visible = Window::round([a, b, c]);
        let (window, is_inside) = (&self.window, self.window.holds(&visible));
        if !is_inside {
            (visible, self.has_cut) = (visible.within(window), true);
        }
        if visible.is_empty() {
            return None;
        }
        let spans = self.spans.get_mut(..(visible.bottom - visible.top) as usize)?;
        trace(high, low, visible.top, window.left, spans, 1 - bent_side);
        let bend = ((pixel(middle.y) - visible.top).max(0) as usize).min(spans.len());
        let (above, below) = spans.split_at_mut(bend);
        trace(high, middle, visible.top, window.left, above, bent_side);
        trace(middle, low, visible.top + bend as i32, window.left, below, bent_side);
        if !is_inside {
            trim(spans, window.right - window.left);
        }
        Some(visible)
    }
}

/// For each height of a short edge, 2^24 over it, rounded up. Multiplying by that divides any
/// number below 2^16 exactly.
pub(super) static RECIPROCALS: [u32; 256] = {
    let (mut table, mut down) = ([0; 256], 1);
    while down < 256 {
        table[down] = (1u32 << 24).div_ceil(down as u32);
        down += 1;
    }
    table
};

/// Writes one `side` of `spans`, which start at row `first`, where an edge crosses them.
#[inline(always)]
fn trace(upper: &Corner, lower: &Corner, first: i32, left: i32, spans: &mut [Span], side: usize) {
    if spans.is_empty() {
        return;
    }
    let (across, down) =
        (i32::from(lower.x) - i32::from(upper.x), i32::from(lower.y) - i32::from(upper.y));
    // The crossing is a fraction over `down`, counted from 16 pixels left of the upper end. This
    // is its numerator, rounded up to the next pixel's centre.
    let start = (((i32::from(upper.x) & 15) + 17 * 16) * down
        + across * (16 * first - i32::from(upper.y))
        - 1)
        >> 4;
    let origin = (i32::from(upper.x) >> 4) - 16 - left;
    if ((across + 256) >> 1 | down) as u32 > 255 {
        return trace_long([across, down], start, origin, spans, side);
    }
    let reciprocal = RECIPROCALS[down as usize & 255];
    let (mut x, step) =
        ((start as u32).wrapping_mul(reciprocal), (across as u32).wrapping_mul(reciprocal));
    for span in spans {
        span[side & 1] = (origin + (x >> 24) as i32) as u16;
        x = x.wrapping_add(step);
    }
}

#[inline(never)]
fn trace_long([across, down]: [i32; 2], start: i32, origin: i32, spans: &mut [Span], side: usize) {
    if down <= 0 {
        return;
    }
    let (whole, part) = (across.div_euclid(down), across.rem_euclid(down));
    let (mut x, mut room) = (origin + start.div_euclid(down), down - 1 - start.rem_euclid(down));
    for span in spans {
        span[side & 1] = x as u16;
        room -= part;
        let carry = room >> 31;
        (x, room) = (x + whole - carry, room + (down & carry));
    }
}

/// Cuts spans to the window. An end that is left of it has wrapped.
#[inline(never)]
fn trim(spans: &mut [Span], width: i32) {
    for end in spans.as_flattened_mut() {
        *end = i32::from(*end as i16).min(width).max(0) as u16;
    }
}
