//! Affine layers: each row of the screen is a straight line through a raster.

use core::num::NonZeroU64;

use super::Raster;
use super::draw::parallelogram;
use crate::draw::for_canvas_and_list;
use crate::fixed::Fixed;
use crate::machine::affine::{self, Axis, LONGEST_STEP, fraction_bits};
use crate::math::Vec2;
use crate::{Canvas, Ink, Point, Rect, Surface};

/// What a layer shows beyond its raster's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Beyond {
    /// The raster again, for ever. Fastest if both its sides are powers of two.
    #[default]
    Repeat,
    /// What was there before.
    Nothing,
}

/// The line through a raster that one row of a layer shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scanline {
    /// The place in the raster that the row's first pixel shows.
    pub start: Vec2,
    /// What each pixel to the right adds to it.
    pub step: Vec2,
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Covers `area` with lines through `raster`. `row` gives the line of each visible row, by its
        /// number from the top of `area`. That makes floors, ripples and spinning backgrounds.
        pub fn affine_layer(
            &mut self,
            raster: impl Into<Raster<&'a [u8]>>,
            area: Rect,
            beyond: Beyond,
            ink: Ink<'a>,
            row: impl Fn(i32) -> Scanline + 'a,
        ) {
            let raster = raster.into();
            self.within(area, move |canvas| scanlines(canvas, raster, area.at, beyond, ink, &row));
        }
    }
);

/// `canvas` is clipped to the layer, whose top-left corner is `at`.
#[inline(never)]
fn scanlines(
    canvas: &mut Canvas<'_>,
    raster: Raster<&[u8]>,
    at: Point,
    beyond: Beyond,
    ink: Ink<'_>,
    row: &dyn Fn(i32) -> Scanline,
) {
    canvas.paint(move |surface, corner| {
        let (size, Point { x: left, y: top }) = (surface.size(), corner - at);
        for y in 0..i32::from(size.height) {
            let mut pixels = surface.region_mut(Rect::new(0, y, size.width, 1));
            draw_row(&mut pixels, left as u16, raster, row(top + y), beyond, ink);
        }
    });
}

/// `skipped` is how many pixels of the line are left of `pixels`.
fn draw_row(
    pixels: &mut Surface<&mut [u8]>,
    skipped: u16,
    raster: Raster<&[u8]>,
    Scanline { start, step }: Scanline,
    beyond: Beyond,
    ink: Ink<'_>,
) {
    let size = raster.size();
    if beyond == Beyond::Repeat {
        let u = repeating(size.width, start.x, step.x, skipped);
        let v = repeating(size.height, start.y, step.y, skipped);
        let row = pixels.row_mut(0).unwrap_or_default();
        raster.planes(ink, |source| affine::repeated(row, source, [u.0, v.0], [u.1, v.1]));
    } else {
        let u = bounded(size.width, start.x, step.x, skipped);
        let v = bounded(size.height, start.y, step.y, skipped);
        parallelogram(pixels, raster, [u, v], ink);
    }
}

fn coordinate(side: u16, texels: Fixed) -> i64 {
    texels.to_bits() >> (32 - fraction_bits(side))
}

fn bounded(side: u16, start: Fixed, step: Fixed, skipped: u16) -> Axis {
    let across = coordinate(side, step).max((-LONGEST_STEP).into()).min(LONGEST_STEP.into());
    let start = coordinate(side, start) + across * i64::from(skipped);
    Axis { start, across: across as i32, down: 0 }
}

/// The start and the step, each brought within the side.
#[inline(never)]
fn repeating(side: u16, start: Fixed, step: Fixed, skipped: u16) -> (u32, u32) {
    let Some(length) = NonZeroU64::new(u64::from(side) << fraction_bits(side)) else {
        return (0, 0);
    };
    let within = |value: i64| match value {
        _ if side.is_power_of_two() => value as u32 & (length.get() as u32 - 1),
        0.. => (value as u64 % length) as u32,
        _ => (length.get() - 1 - !value as u64 % length) as u32,
    };
    let step = within(coordinate(side, step));
    (within(coordinate(side, start) + i64::from(step) * i64::from(skipped)), step)
}
