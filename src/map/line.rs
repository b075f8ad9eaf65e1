//! Lines. Clipping never changes which pixels a line has.

use crate::draw::for_canvas_and_list;
use crate::{Point, Surface};

/// Which way an isometric line goes, from left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    /// One row up for every two columns.
    Up,
    /// One row down for every two columns.
    Down,
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Draws a line one pixel thick, both ends included. Exchanging the ends gives the same pixels.
        pub fn line(&mut self, from: Point, to: Point, color: u8) {
            self.around(from, to, move |canvas| {
                canvas.paint(move |surface, corner| line(surface, corner, from, to, color));
            });
        }

        /// Draws `steps` pairs of pixels, each to the right of the one before and one row up or down.
        /// `left` is the first pixel. It is faster than [`Self::line`].
        pub fn iso_line(&mut self, left: Point, steps: u16, slope: Slope, color: u8) {
            let fall = i32::from(steps) * if slope == Slope::Up { -1 } else { 1 };
            // An end that wraps round belongs to a line that is far out of sight.
            let end =
                Point::new(left.x.wrapping_add(2 * i32::from(steps)), left.y.wrapping_add(fall));
            self.around(left, end, move |canvas| {
                canvas.paint(move |surface, corner| {
                    iso_line(surface, left - corner, steps.into(), slope, color)
                });
            });
        }
    }
);

/// One coordinate of a line, and how the surface lays that axis out.
struct Axis {
    from: i32,
    to: i32,
    origin: i32,
    length: u16,
    stride: usize,
}

/// `origin` is where the surface's first pixel is, in the coordinates of `from` and `to`.
pub(super) fn line(
    surface: &mut Surface<&mut [u8]>,
    origin: Point,
    from: Point,
    to: Point,
    color: u8,
) {
    let steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
    let backwards = if steep { from.y > to.y } else { from.x > to.x };
    let (from, to) = if backwards { (to, from) } else { (from, to) };
    let (size, stride) = (surface.size(), surface.pitch());
    let x = Axis { from: from.x, to: to.x, origin: origin.x, length: size.width, stride: 1 };
    let y = Axis { from: from.y, to: to.y, origin: origin.y, length: size.height, stride };
    let (major, minor) = if steep { (y, x) } else { (x, y) };
    let Some((first, last)) = major.overlap().filter(|_| minor.overlap().is_some()) else { return };

    // Step i is (i * rise + (run - 1) / 2) / run rows from the start: the nearest, early on a tie.
    let (run, rise) = (major.from.abs_diff(major.to).max(1), minor.from.abs_diff(minor.to));
    let (mut risen, mut error) = (0, (run - 1) / 2);
    if first != major.from {
        let total = u64::from(first.abs_diff(major.from)) * u64::from(rise) + u64::from(error);
        risen = (total / u64::from(run)) as i32;
        error = (total as u32).wrapping_sub((risen as u32).wrapping_mul(run));
    }
    let sign = if minor.to < minor.from { -1 } else { 1 };
    let mut across = minor.from.wrapping_add(risen.wrapping_mul(sign)).wrapping_sub(minor.origin);
    let mut along = first.abs_diff(major.origin) as usize * major.stride;
    let bytes = surface.bytes_mut();
    for _ in 0..last.abs_diff(first) + 1 {
        if (across as u32) < minor.length.into()
            && let Some(pixel) = bytes.get_mut(along + across as usize * minor.stride)
        {
            *pixel = color;
        }
        along += major.stride;
        if error >= run - rise {
            error -= run - rise;
            across = across.wrapping_add(sign);
        } else {
            error += rise;
        }
    }
}

impl Axis {
    /// The least and greatest coordinates that both the line and the surface have.
    fn overlap(&self) -> Option<(i32, i32)> {
        let edge = self.origin.saturating_add(i32::from(self.length.checked_sub(1)?));
        let first = self.from.min(self.to).max(self.origin);
        let last = self.from.max(self.to).min(edge);
        (first <= last).then_some((first, last))
    }
}

/// `steps` is at most 65,535.
pub(super) fn iso_line(
    surface: &mut Surface<&mut [u8]>,
    left: Point,
    steps: i32,
    slope: Slope,
    color: u8,
) {
    const REACH: i32 = 1 << 20;
    if !(-REACH..REACH).contains(&left.x) || !(-REACH..REACH).contains(&left.y) {
        return;
    }
    let (width, height) = (i32::from(surface.size().width), i32::from(surface.size().height));
    let (sign, rows_before) = match slope {
        Slope::Up => (-1, left.y - height + 1),
        Slope::Down => (1, -left.y),
    };
    let mut first = rows_before.max(-left.x >> 1).max(0);
    let mut end = (rows_before + height).min((width - left.x + 1) >> 1).min(steps);
    if first >= end || width == 0 {
        return;
    }
    let pixel = |step: i32| Point::new(left.x + 2 * step, left.y + sign * step);
    // A pair that a side cuts in half is drawn apart, so that the loop checks no columns.
    if pixel(first).x < 0 {
        plot(surface, Point::new(0, pixel(first).y), color);
        first += 1;
    }
    if first < end && pixel(end - 1).x == width - 1 {
        end -= 1;
        plot(surface, pixel(end), color);
    }
    let (start, pitch) = (pixel(first), surface.pitch());
    let mut offset = (start.y as usize).wrapping_mul(pitch).wrapping_add(start.x as usize);
    let stride = pitch.wrapping_mul(sign as usize).wrapping_add(2);
    let bytes = surface.bytes_mut();
    for _ in first..end {
        if let Some([a, b, ..]) = bytes.get_mut(offset..) {
            (*a, *b) = (color, color);
        }
        offset = offset.wrapping_add(stride);
    }
}

pub(super) fn plot(surface: &mut Surface<&mut [u8]>, point: Point, color: u8) {
    if let Some(pixel) = surface.get_mut(point) {
        *pixel = color;
    }
}
