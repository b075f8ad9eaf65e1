//! Points, sizes and rectangles. X grows to the right and Y downwards.

use core::fmt;
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A position in pixels. Arithmetic saturates, so a far-away point stays far away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Pixels from the left.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

impl Point {
    /// The top-left corner.
    pub const ZERO: Self = Self::new(0, 0);

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<i32> for Point {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x.saturating_mul(factor), self.y.saturating_mul(factor))
    }
}

/// A width and a height in pixels. Either may be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

impl Size {
    /// `width` columns by `height` rows.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The number of pixels.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether there is no pixel.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left pixel.
    pub at: Point,
    /// The extent to the right and downwards.
    pub size: Size,
}

impl Rect {
    /// The rectangle whose top-left pixel is `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u16, height: u16) -> Self {
        Self { at: Point::new(x, y), size: Size::new(width, height) }
    }

    /// The rectangle of `size` whose [`Rect::center`] is `center`.
    pub const fn around(center: Point, size: Size) -> Self {
        let x = center.x.saturating_sub(size.width as i32 / 2);
        Self { at: Point::new(x, center.y.saturating_sub(size.height as i32 / 2)), size }
    }

    /// The first column.
    pub const fn left(self) -> i32 {
        self.at.x
    }

    /// The first row.
    pub const fn top(self) -> i32 {
        self.at.y
    }

    /// The column after the last.
    pub const fn right(self) -> i32 {
        self.at.x.saturating_add(self.size.width as i32)
    }

    /// The row after the last.
    pub const fn bottom(self) -> i32 {
        self.at.y.saturating_add(self.size.height as i32)
    }

    /// The middle pixel. Of two that are as near the middle, it is the right or the lower one.
    pub const fn center(self) -> Point {
        let x = self.at.x.saturating_add(self.size.width as i32 / 2);
        Point::new(x, self.at.y.saturating_add(self.size.height as i32 / 2))
    }

    /// Without `pixels` on each side, or with more if that is negative. Sides stay within 0 to 65,535.
    pub const fn inset(self, pixels: i32) -> Self {
        const fn shortened(side: u16, pixels: i32) -> u16 {
            match (side as i32).saturating_sub(pixels.saturating_add(pixels)) {
                ..0 => 0,
                side @ 0..=0xFFFF => side as u16,
                _ => u16::MAX,
            }
        }
        let Size { width, height } = self.size;
        let (x, y) = (self.at.x.saturating_add(pixels), self.at.y.saturating_add(pixels));
        Self::new(x, y, shortened(width, pixels), shortened(height, pixels))
    }

    /// The same size, `offset` away.
    pub fn moved(self, offset: Point) -> Self {
        Self { at: self.at + offset, ..self }
    }

    /// Whether `point` is one of the rectangle's pixels.
    pub fn contains(self, point: Point) -> bool {
        self.intersect(Self { at: point, size: Size::new(1, 1) }).is_some()
    }

    /// The pixels in both rectangles, if there are any.
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (x, width) = overlap((self.at.x, self.size.width), (other.at.x, other.size.width))?;
        let (y, height) = overlap((self.at.y, self.size.height), (other.at.y, other.size.height))?;
        Some(Self::new(x, y, width, height))
    }
}

impl From<Size> for Rect {
    fn from(size: Size) -> Self {
        Self { at: Point::ZERO, size }
    }
}

/// The common part of two (start, length) intervals, without computing an end that could overflow.
fn overlap(a: (i32, u16), b: (i32, u16)) -> Option<(i32, u16)> {
    let (early, late) = if a.0 <= b.0 { (a, b) } else { (b, a) };
    let left = u32::from(early.1).checked_sub(late.0.abs_diff(early.0))?;
    let length = late.1.min(left as u16);
    (length > 0).then_some((late.0, length))
}

/// Mirrors a sprite within its own box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Flip {
    /// As stored.
    #[default]
    None,
    /// Left and right change places.
    Horizontal,
    /// Top and bottom change places.
    Vertical,
    /// Turned half a circle.
    Both,
}

impl Flip {
    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Self::Horizontal | Self::Both)
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Vertical | Self::Both)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_intersect_in_their_common_pixels() {
        let square = Rect::new(0, 0, 10, 10);
        assert_eq!(square.intersect(Rect::new(-3, 8, 5, 5)), Some(Rect::new(0, 8, 2, 2)));
        assert_eq!(square.intersect(Rect::new(10, 0, 5, 5)), None);
        assert_eq!(square.intersect(Rect::new(2, 2, 0, 5)), None);
    }

    #[test]
    fn a_rectangle_has_edges_a_center_and_an_inside() {
        let area = Rect::new(-2, 10, 7, 4);
        assert_eq!([area.left(), area.top(), area.right(), area.bottom()], [-2, 10, 5, 14]);
        assert_eq!(area.center(), Point::new(1, 12));
        assert_eq!(Rect::around(area.center(), area.size), area);
        assert_eq!(area.inset(1), Rect::new(-1, 11, 5, 2));
        assert_eq!(area.inset(-3).inset(3), area);
        assert_eq!(area.inset(3).size, Size::new(1, 0));
        assert_eq!(area.inset(i32::MIN).size, Size::new(u16::MAX, u16::MAX));
        assert_eq!(area.moved(Point::new(i32::MAX, 0)).right(), i32::MAX);
    }

    #[test]
    fn point_arithmetic_saturates() {
        let mut point = -Point::new(i32::MIN, 2) * 3;
        point += Point::new(1, 1);
        point -= Point::new(0, 2);
        assert_eq!(point, Point::new(i32::MAX, -7));
    }

    #[test]
    fn the_ends_of_the_range_do_not_meet() {
        let far = Rect::new(i32::MAX, i32::MAX, u16::MAX, u16::MAX);
        assert!(far.contains(Point::new(i32::MAX, i32::MAX)));
        assert!(!far.contains(Point::new(i32::MIN, i32::MIN)));
    }
}
