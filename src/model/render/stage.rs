use alloc::vec::Vec;

use super::outline::Silhouette;
use super::project::Projection;
use super::{Camera, Light};
use crate::machine::model::{Corner, GUARD, MIDDLE, Span, Strips, Window};
use crate::model::mesh::Extent;
use crate::model::{Fixed, Transform, Vec3};
use crate::{Point, Rect, Size};

/// A camera, a light and a 16-bit depth buffer, shared by the models of one picture.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) size: Size,
    /// The rectangle in use, which is no larger than `size`.
    pub(super) area: Rect,
    pub(super) camera: Camera,
    pub(super) light: Light,
    /// From `first_depth` on, rows of [`pitch`] from the top-left pixel of `area`.
    pub(super) depths: Vec<u16>,
    /// Where a cache line starts.
    pub(super) first_depth: usize,
    pub(super) strips: Strips,
    pub(super) spans: Vec<Span>,
    pub(super) silhouette: Silhouette,
}

impl Stage {
    /// The longest side that a stage can have.
    pub const LARGEST: u16 = 2 * GUARD as u16 - 8;

    /// A stage for rectangles of up to `size`, or [`Stage::LARGEST`] a side if that is less. It
    /// takes a little over two bytes a pixel, and shows nothing until [`Stage::begin`].
    pub fn new(size: Size) -> Self {
        let size = Size::new(size.width.min(Self::LARGEST), size.height.min(Self::LARGEST));
        let depths = alloc::vec![0u16; pitch(size) * usize::from(size.height) + LINE];
        Self {
            size,
            area: Rect::default(),
            camera: Camera::orthographic(Transform::IDENTITY, 1, Fixed::ZERO..Fixed::ONE),
            light: Light::default(),
            first_depth: depths.as_ptr().addr().wrapping_neg() / 2 % LINE,
            depths,
            strips: Strips::new(),
            spans: alloc::vec![[0; 2]; usize::from(size.height) + 2],
            silhouette: Silhouette::new(size),
        }
    }

    /// Starts a picture in `area` of the canvas, forgetting the depths of the last one. Of a
    /// rectangle that is larger than the stage, only the middle shows.
    pub fn begin(&mut self, camera: &Camera, area: Rect) {
        self.strips.forget(&self.window(self.area));
        let size =
            Size::new(area.size.width.min(self.size.width), area.size.height.min(self.size.height));
        self.area = Rect { at: area.at + (half(area.size) - half(size)), size };
        self.camera = *camera;
    }

    /// Lights the models drawn from now on.
    pub fn set_light(&mut self, light: Light) {
        self.light = light;
    }

    /// Whether a model has been drawn at `point` of the canvas in this picture.
    pub fn covers(&self, point: Point) -> bool {
        if !self.area.contains(point) {
            return false;
        }
        let (Point { x, y }, corner) = (point - self.area.at, self.corner());
        let depth = self.depths.get(self.first_depth + y as usize * pitch(self.size) + x as usize);
        self.strips.is_cleared(corner.x + x, corner.y + y) && depth.is_some_and(|&depth| depth != 0)
    }

    /// The pixel of the canvas where a point of the world shows, unless it is too near, too far,
    /// or over 1000 pixels from the middle.
    pub fn project(&self, point: Vec3) -> Option<Point> {
        let projection =
            Projection::new(&self.camera, &Transform::translation(point), &Extent::default(), 32);
        let (point, mut corner) = (projection.apply([0; 3]), Corner::default());
        projection.place_clipped(&point, &mut corner);
        let pixel = Point::new((i32::from(corner.x) + 8) >> 4, (i32::from(corner.y) + 8) >> 4);
        (projection.outside(&point) == 0).then(|| pixel - self.corner() + self.area.at)
    }

    /// A rectangle of the canvas that holds every pixel of the last model.
    pub(in crate::model) fn drawn(&self) -> Rect {
        let mut all = Window::EMPTY;
        self.strips.painted(&self.window(self.area), |part| all.add(&part));
        self.rect(&all)
    }

    /// A part of the projection's square, on the canvas.
    pub(super) fn rect(&self, &Window { left, top, right, bottom }: &Window) -> Rect {
        let size = Size::new((right - left).max(0) as u16, (bottom - top).max(0) as u16);
        Rect { at: Point::new(left, top) - self.corner() + self.area.at, size }
    }

    /// The top-left pixel of `area` in the projection's square.
    pub(super) fn corner(&self) -> Point {
        Point::new(MIDDLE, MIDDLE) - half(self.area.size)
    }

    /// `visible`, which lies within `area`, in the projection's square.
    #[inline(never)]
    pub(super) fn window(&self, visible: Rect) -> Window {
        let Point { x, y } = visible.at - self.area.at + self.corner();
        let (width, height) = (i32::from(visible.size.width), i32::from(visible.size.height));
        Window { left: x, top: y, right: x + width, bottom: y + height }
    }
}

/// The depths in a cache line.
const LINE: usize = 16;

/// From one row of depths to the next.
pub(super) fn pitch(size: Size) -> usize {
    usize::from(size.width).next_multiple_of(LINE)
}

pub(super) fn half(size: Size) -> Point {
    Point::new((size.width / 2).into(), (size.height / 2).into())
}
