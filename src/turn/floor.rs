//! A flat floor in perspective, as the Super NES drew it in its Mode 7.

use super::{Beyond, Raster, Scanline};
use crate::draw::for_canvas_and_list;
use crate::fixed::Fixed;
use crate::math::Vec2;
use crate::{Ink, Point, Rect};

/// An eye above a raster that lies flat. It looks level, at a horizon along the top of the area
/// that is drawn. Places and heights are in the raster's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    eye: Vec2,
    forward: Vec2,
    height: Fixed,
    focal_length: Option<u16>,
    beyond: Beyond,
}

impl Floor {
    /// An eye `height` above the place `eye`, which looks `degrees` clockwise from the raster's
    /// right. It sees 90 degrees across, and the raster repeats.
    pub fn new(eye: Vec2, degrees: impl Into<Fixed>, height: impl Into<Fixed>) -> Self {
        let (forward, height) = (Vec2::from_angle(degrees), height.into());
        Self { eye, forward, height, focal_length: None, beyond: Beyond::Repeat }
    }

    /// Shows things that are this far ahead at their own size. The usual is half the area's width.
    pub const fn focal_length(self, pixels: u16) -> Self {
        Self { focal_length: Some(pixels), ..self }
    }

    /// Chooses what lies beyond the raster.
    pub const fn beyond(self, beyond: Beyond) -> Self {
        Self { beyond, ..self }
    }

    /// Where a place on the floor shows when that is drawn in `area`, and the scale for a sprite
    /// that stands there. `None` unless it is ahead of the eye.
    pub fn project(&self, place: Vec2, area: Rect) -> Option<(Point, Fixed)> {
        let offset = place - self.eye;
        let ahead = offset.dot(self.forward);
        let scale = self.focus(area) / ahead;
        let x = offset.dot(self.right()) * scale + Self::half_width(area);
        (ahead > Fixed::ZERO).then(|| (area.at + Vec2::new(x, self.height * scale).floor(), scale))
    }

    fn half_width(area: Rect) -> Fixed {
        Fixed::new(area.size.width.into()).half()
    }

    fn focus(&self, area: Rect) -> Fixed {
        self.focal_length.map_or(Self::half_width(area), |pixels| Fixed::new(pixels.into()))
    }

    fn right(&self) -> Vec2 {
        Vec2::new(-self.forward.y, self.forward.x)
    }

    /// A row's place and step are those of a row at scale 1, times its distance.
    fn rows(&self, area: Rect) -> impl Fn(i32) -> Scanline + Copy + use<> {
        let (eye, height, right) = (self.eye, self.height, self.right());
        let left = self.forward * self.focus(area) - right * (Self::half_width(area) - Fixed::HALF);
        move |row| {
            let texels_a_pixel = height / (Fixed::HALF + row);
            Scanline { start: eye + left * texels_a_pixel, step: right * texels_a_pixel }
        }
    }
}

for_canvas_and_list!(
    impl<'a> Both {
        /// Covers `area` with `raster`, as `floor`'s eye sees it.
        pub fn floor(
            &mut self,
            raster: impl Into<Raster<&'a [u8]>>,
            area: Rect,
            floor: &Floor,
            ink: Ink<'a>,
        ) {
            self.affine_layer(raster, area, floor.beyond, ink, floor.rows(area));
        }
    }
);
