//! Writes triangles' pixels and depths.

use core::cell::Cell;

use super::gradient::planes;
use super::{Corner, Depths, Run, Scanner, Span, Triangle, Window, area, loops, pick};

/// Where colours go, from the top-left pixel of a window on.
pub enum Target<'a> {
    Pixels(&'a mut [u8]),
    /// Each colour is stored below this tag, which is not 0.
    Tagged(&'a [Cell<u16>], u8),
}

impl Target<'_> {
    #[inline(always)]
    pub fn set(&mut self, place: usize, color: u8) {
        match self {
            Self::Pixels(pixels) => pixels.get_mut(place).map(|pixel| *pixel = color),
            Self::Tagged(cells, tag) => {
                cells.get(place).map(|cell| cell.set(u16::from_le_bytes([color, *tag])))
            }
        };
    }

    pub fn reborrow(&mut self) -> Target<'_> {
        match self {
            Self::Pixels(pixels) => Target::Pixels(pixels),
            Self::Tagged(cells, tag) => Target::Tagged(cells, *tag),
        }
    }

    fn len(&self) -> usize {
        match self {
            Self::Pixels(pixels) => pixels.len(),
            Self::Tagged(cells, _) => cells.len(),
        }
    }
}

/// What covers a triangle.
#[derive(Clone, Copy)]
pub enum Paint<'a> {
    Color(u8),
    /// Texels, and the powers of two of their width and height.
    Texture(&'a [u8], u32, u32),
}

/// Where triangles go, and what colours them.
///
/// `target` and `depths` hold every pixel of the scanner's window, which lies in the projection's
/// square. The open part of each of its strips lies within it. A texture has all its texels.
pub struct Brush<'a> {
    pub(super) scanner: Scanner<'a>,
    pub(super) target: Target<'a>,
    pub(super) pitch: usize,
    pub(super) depths: Depths<'a>,
    /// The ramp from level 1 on. Level 0 wraps to past their end, and is left as it is.
    pub(super) trns: &'a [[u8; 256]],
    pub(super) paint: Paint<'a>,
}

impl<'a> Brush<'a> {
    /// There is none if a buffer is too short for `window`. `spans` has room for its rows, and one.
    pub fn new(
        window: Window,
        (target, pitch): (Target<'a>, usize),
        depths: Depths<'a>,
        spans: &'a mut [Span],
        trns: &'a [[u8; 256]],
    ) -> Option<Self> {
        let [left, top] = depths.corner;
        let holds = |length: usize, pitch: usize, left: i32, top: i32| {
            let last_row = pitch.saturating_mul((window.bottom - 1 - top) as usize);
            last_row.saturating_add((window.right - left) as usize) <= length
        };
        // Comparisons come first, because differences of numbers outside the square could wrap.
        let fits = !window.is_empty()
            && (0..=window.left).contains(&left)
            && (0..=window.top).contains(&top)
            && window.right.max(window.bottom) <= 2048
            && holds(target.len(), pitch, window.left, window.top)
            && holds(depths.cells.len(), depths.pitch, left, top)
            && !matches!(target, Target::Tagged(_, 0));
        if !fits {
            return None;
        }
        depths.strips.close(&window);
        let (scanner, trns) = (Scanner::new(window, spans), trns.get(..255).unwrap_or(trns));
        Some(Self { scanner, target, pitch, depths, trns, paint: Paint::Color(0) })
    }

    /// Paints with `paint` from now on, unless it lacks texels.
    pub fn set_paint(&mut self, paint: Paint<'a>) {
        match paint {
            Paint::Color(_) => self.paint = paint,
            Paint::Texture(texels, across @ 1..16, down @ 1..16) => {
                if texels.len() >> (across + down) > 0 {
                    self.paint = paint;
                }
            }
            Paint::Texture(..) => {}
        }
    }

    /// Whether the window has cut a triangle, or hidden one.
    pub fn has_cut(&self) -> bool {
        self.scanner.has_cut
    }

    /// Paints those of the triangles that are clockwise and inside every plane, wherever they are
    /// nearer than what is there.
    #[inline(never)]
    pub fn fill(&mut self, corners: &[Corner], triangles: Run<'_>) {
        loops::fill(self, corners, triangles);
    }

    /// Gets a triangle of any size ready to paint: its first row, how many rows of the scanner's
    /// spans it has, and its planes.
    #[inline(never)]
    pub(super) fn prepare(
        &mut self,
        corners: &[Corner],
        triangle: &Triangle,
        start: &mut [Plane; 4],
    ) -> Option<(i32, usize)> {
        let corners = pick(corners, triangle)?;
        let visible = self.scanner.scan(corners)?;
        let window = &self.scanner.window;
        self.depths.open(&visible, window);
        let count = if matches!(self.paint, Paint::Color(_)) { 2 } else { 4 };
        let at = [window.left, visible.top];
        planes(&mut start[..count], corners, area(corners), at, self.trns.len());
        Some((visible.top, (visible.bottom - visible.top) as usize))
    }
}

/// A value that varies evenly over a triangle, with 16 more bits after the point than at a corner.
///
/// It wraps. A sliver's steps may overflow, but at the pixels that it covers the sum is right.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Plane {
    /// At the window's left edge in the triangle's first row.
    pub start: u32,
    pub across: u32,
    pub down: u32,
}
