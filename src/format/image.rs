use alloc::vec;
use alloc::vec::Vec;

use crate::{Point, Rect, Size, Sprite};

/// A picture in which each pixel is a colour, or `None` for transparent.
///
/// The colours are palette indices, all 256 of which can be solid, or [`Rgb`](crate::Rgb) before quantising.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Image<Color = u8> {
    size: Size,
    /// Exactly `size.area()` of them, top row first.
    pixels: Vec<Option<Color>>,
}

impl<Color: Copy> Image<Color> {
    /// A picture that is transparent all over.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![None; size.area()] }
    }

    /// The picture that has `pixel(point)` at each point.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(Point) -> Option<Color>) -> Self {
        let mut pixels = Vec::with_capacity(size.area());
        for y in 0..size.height.into() {
            pixels.extend((0..size.width.into()).map(|x| pixel(Point::new(x, y))));
        }
        Self { size, pixels }
    }

    /// The picture with these pixels, top row first, if there are exactly enough for `size`.
    pub fn from_pixels(size: Size, pixels: Vec<Option<Color>>) -> Option<Self> {
        (pixels.len() == size.area()).then_some(Self { size, pixels })
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pixel, top row first.
    pub fn pixels(&self) -> &[Option<Color>] {
        &self.pixels
    }

    /// Every pixel, top row first, to change.
    pub fn pixels_mut(&mut self) -> &mut [Option<Color>] {
        &mut self.pixels
    }

    /// The rows, from the top. A picture with no width has none.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[Option<Color>]> + ExactSizeIterator {
        self.pixels.chunks_exact(usize::from(self.size.width).max(1))
    }

    /// The colour at `point`, or `None` where the picture is transparent or absent.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        self.pixels[self.position(point)?]
    }

    /// Changes the pixel at `point`, if the picture has one there.
    pub fn set(&mut self, point: Point, pixel: Option<Color>) {
        if let Some(position) = self.position(point) {
            self.pixels[position] = pixel;
        }
    }

    /// A copy of `area`, transparent where it lies outside the picture.
    pub fn crop(&self, area: Rect) -> Self {
        Self::from_fn(area.size, |point| self.get(area.at + point))
    }

    /// The picture with each solid pixel changed to `change(color)`.
    pub fn map<New>(&self, mut change: impl FnMut(Color) -> Option<New>) -> Image<New> {
        let pixels = self.pixels.iter().map(|pixel| pixel.and_then(&mut change)).collect();
        Image { size: self.size, pixels }
    }

    #[inline]
    fn position(&self, point: Point) -> Option<usize> {
        let (width, height) = (self.size.width.into(), self.size.height.into());
        let (x, y) = (usize::try_from(point.x).ok()?, usize::try_from(point.y).ok()?);
        (x < width && y < height).then(|| y * width + x)
    }
}

impl From<Sprite<'_>> for Image {
    fn from(sprite: Sprite<'_>) -> Self {
        let mut image = Self::new(sprite.size());
        sprite.pixels().for_each(|(point, color)| image.set(point, Some(color)));
        image
    }
}
