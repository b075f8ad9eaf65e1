//! Boxes given by two corners, which may be larger than a [`Rect`].

use crate::{Point, Rect, Size};

/// The corners of the box round two others.
pub(crate) fn union(a: (Point, Point), b: (Point, Point)) -> (Point, Point) {
    let start = Point::new(a.0.x.min(b.0.x), a.0.y.min(b.0.y));
    (start, Point::new(a.1.x.max(b.1.x), a.1.y.max(b.1.y)))
}

/// As much of the box with these corners as a rectangle can hold.
pub(crate) fn between((start, end): (Point, Point)) -> Rect {
    let side = |length: i32| length.clamp(0, u16::MAX.into()) as u16;
    Rect { at: start, size: Size::new(side((end - start).x), side((end - start).y)) }
}
