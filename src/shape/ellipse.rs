//! Circles and ellipses.

use super::pixels::fill_span;
use crate::draw::for_canvas_and_list;
use crate::{Point, Rect, Size, Surface};

for_canvas_and_list!(
    impl<'a> Both {
        /// Sets each pixel whose centre is in the ellipse that just fits `area`.
        pub fn fill_ellipse(&mut self, area: Rect, color: u8) {
            self.ellipse(area, color, false);
        }

        /// Sets those pixels of [`Self::fill_ellipse`] that have an outside one above, below, left or
        /// right of them.
        pub fn stroke_ellipse(&mut self, area: Rect, color: u8) {
            self.ellipse(area, color, true);
        }

        /// Fills the ellipse that reaches `radius` pixels each way from the pixel `center`. So a radius
        /// of 0 is one pixel, and a negative one is none. One over 32,767 counts as that.
        pub fn fill_circle(&mut self, center: Point, radius: i32, color: u8) {
            self.fill_ellipse(square(center, radius), color);
        }

        /// The outline of [`Self::fill_circle`].
        pub fn stroke_circle(&mut self, center: Point, radius: i32, color: u8) {
            self.stroke_ellipse(square(center, radius), color);
        }

        #[inline(never)]
        fn ellipse(&mut self, area: Rect, color: u8, is_hollow: bool) {
            self.within(area, move |canvas| {
                canvas.paint(move |surface, corner| {
                    draw(surface, corner - area.at, area.size, color, is_hollow)
                });
            });
        }
    }
);

/// `cut` is where the first pixel of `surface` lies in the box of an ellipse of `size`.
#[inline(never)]
fn draw(surface: &mut Surface<&mut [u8]>, cut: Point, size: Size, color: u8, is_hollow: bool) {
    if surface.size().is_empty() {
        return;
    }
    let width = i32::from(size.width);
    let mut above = margin(size, cut.y - 1, width);
    let mut here = margin(size, cut.y, above);
    for y in 0..i32::from(surface.size().height) {
        let (row, below) =
            (surface.row_mut(y).unwrap_or_default(), margin(size, cut.y + y + 1, here));
        let (mut left, right) = (here, width - here);
        let inner = (here + 1).max(above).max(below);
        if is_hollow && 2 * inner < width {
            fill_span(row, left - cut.x, inner - cut.x, color);
            left = width - inner;
        }
        fill_span(row, left - cut.x, right - cut.x, color);
        (above, here) = (here, below);
    }
}

fn square(center: Point, radius: i32) -> Rect {
    let radius = radius.clamp(-1, i16::MAX.into());
    let side = (2 * radius + 1).max(0) as u16;
    Rect { at: center - Point::new(radius, radius), size: Size::new(side, side) }
}

/// The pixels of row `y` that are left of the ellipse: half the width or more if it has none there.
/// It is quick to find if it is near `guess`.
#[inline(never)]
fn margin(size: Size, y: i32, guess: i32) -> i32 {
    let (width, height) = (u32::from(size.width), u32::from(size.height));
    let (mut least, mut most) = (0, width.div_ceil(2));
    // Distances from the centre are in half pixels.
    let down = (2 * y + 1).abs_diff(height as i32);
    if down < height {
        let limit = u64::from(width * width) * u64::from(height * height - down * down);
        let (mut column, mut stride) = (guess as u32, 1);
        while least < most {
            // Ever longer strides from the guess, until they pass the edge; then halves.
            if !(least..most).contains(&column) {
                column = (least + most) / 2;
            }
            let across = u64::from((width - 2 * column - 1) * height);
            if across * across <= limit {
                (most, column) = (column, column.wrapping_sub(stride));
            } else {
                (least, column) = (column + 1, column + stride);
            }
            stride = (2 * stride).min(width);
        }
    }
    most as i32
}
