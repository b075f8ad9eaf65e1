//! Surfaces and canvases as `embedded-graphics` draw targets.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::{Gray8, GrayColor};
use embedded_graphics_core::prelude::{
    self as eg, Dimensions, DrawTarget, OriginDimensions, Pixel,
};
use embedded_graphics_core::primitives::Rectangle;

use crate::{Canvas, Point, Rect, Surface};

impl Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        let Rect { at, size } = self.bounds();
        Rectangle::new(
            eg::Point::new(at.x, at.y),
            eg::Size::new(size.width.into(), size.height.into()),
        )
    }
}

/// A colour's luma is the palette index.
impl DrawTarget for Canvas<'_> {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.paint_stored(|mut stored| {
            for Pixel(at, color) in pixels {
                if let Some(pixel) = stored.get_mut(Point::new(at.x, at.y)) {
                    *pixel = color.luma();
                }
            }
        });
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Gray8) -> Result<(), Infallible> {
        // Their rectangles can be larger than ours, so cut off what lies before 0, where no canvas is.
        let cut = |at: i32, length: u32| {
            (i64::from(length) + i64::from(at.min(0))).clamp(0, u16::MAX.into()) as u16
        };
        let Rectangle { top_left: eg::Point { x, y }, size } = *area;
        self.fill(
            Rect::new(x.max(0), y.max(0), cut(x, size.width), cut(y, size.height)),
            color.luma(),
        );
        Ok(())
    }
}

impl<Bytes: AsRef<[u8]>> OriginDimensions for Surface<Bytes> {
    fn size(&self) -> eg::Size {
        let size = Surface::size(self);
        eg::Size::new(size.width.into(), size.height.into())
    }
}

/// A colour's luma is the palette index.
impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> DrawTarget for Surface<Bytes> {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.canvas().draw_iter(pixels)
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Gray8) -> Result<(), Infallible> {
        self.canvas().fill_solid(area, color)
    }
}
