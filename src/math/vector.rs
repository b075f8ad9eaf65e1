use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::fixed::Fixed;
use crate::geometry::{Point, Size};

/// A place or a motion, to a fraction of a pixel. Arithmetic saturates.
///
/// A [`Point`] or a [`Size`] converts with `into`, and can be added as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec2 {
    /// To the right.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Vec2 {
    /// 0, 0.
    pub const ZERO: Self = Self::whole(0, 0);

    /// The vector `x`, `y`.
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The vector of two whole numbers.
    pub const fn whole(x: i32, y: i32) -> Self {
        Self::new(Fixed::new(x), Fixed::new(y))
    }

    /// The vector of length 1 that points `degrees` clockwise from the right.
    pub fn from_angle(degrees: impl Into<Fixed>) -> Self {
        let (y, x) = degrees.into().sin_cos();
        Self { x, y }
    }

    /// The pixel that this place is in.
    pub const fn floor(self) -> Point {
        Point::new(self.x.floor(), self.y.floor())
    }

    /// The nearest whole coordinates.
    pub const fn round(self) -> Point {
        Point::new(self.x.round(), self.y.round())
    }

    /// The direction, as [`Fixed::atan2`] gives it.
    pub fn angle(self) -> Fixed {
        self.y.atan2(self.x)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fixed {
        self.x * other.x + self.y * other.y
    }

    /// The length, short by under 2^-28 of itself, or 2^-32.
    pub fn length(self) -> Fixed {
        let [x, y] = [self.x, self.y].map(|side| side.to_bits().unsigned_abs());
        // Sides of 31 bits, whose squares can be added.
        let shift = 33u32.saturating_sub((x | y).leading_zeros());
        let root = ((x >> shift).pow(2) + (y >> shift).pow(2)).isqrt();
        Fixed::from_bits(root.min(i64::MAX as u64 >> shift).cast_signed() << shift)
    }

    /// The same direction with a length of 1. Zero stays zero.
    pub fn normalized(self) -> Self {
        // Sides of 16,384 to 32,768 at most, so that a tiny or huge vector loses no bits.
        let [x, y] = [self.x, self.y].map(Fixed::to_bits);
        let zeros = (x.unsigned_abs() | y.unsigned_abs()).leading_zeros();
        let resize = |side: i64| side << zeros.saturating_sub(17) >> 17u32.saturating_sub(zeros);
        let resized = Self::new(Fixed::from_bits(resize(x)), Fixed::from_bits(resize(y)));
        resized / resized.length()
    }

    /// The same direction, and no longer than `length`.
    pub fn limited(self, length: impl Into<Fixed>) -> Self {
        let length = length.into().abs();
        if self.length() > length { self.normalized() * length } else { self }
    }

    /// Turned `degrees` clockwise.
    pub fn rotated(self, degrees: impl Into<Fixed>) -> Self {
        self.turned_to(Self::from_angle(degrees))
    }

    /// Turned as the vector 1, 0 must be to become `direction`.
    pub(crate) fn turned_to(self, direction: Self) -> Self {
        let Self { x: cos, y: sin } = direction;
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The place `amount` of the way from here to `end`, as [`Fixed::lerp`] gives it.
    pub fn lerp(self, end: Self, amount: Fixed) -> Self {
        Self::new(self.x.lerp(end.x, amount), self.y.lerp(end.y, amount))
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self::whole(point.x, point.y)
    }
}

impl From<Size> for Vec2 {
    fn from(size: Size) -> Self {
        Self::whole(size.width.into(), size.height.into())
    }
}

impl Neg for Vec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident, $assign:ident $assign_method:ident, $other:ty, $pair:expr;)*) => {$(
        impl<T: Into<$other>> $name<T> for Vec2 {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                let other: Self = $pair(other.into());
                Self::new(self.x.$method(other.x), self.y.$method(other.y))
            }
        }

        impl<T: Into<$other>> $assign<T> for Vec2 {
            fn $assign_method(&mut self, other: T) {
                *self = self.$method(other);
            }
        }
    )*};
}

const fn both(number: Fixed) -> Vec2 {
    Vec2::new(number, number)
}

operators! {
    Add add, AddAssign add_assign, Vec2, core::convert::identity;
    Sub sub, SubAssign sub_assign, Vec2, core::convert::identity;
    Mul mul, MulAssign mul_assign, Fixed, both;
    Div div, DivAssign div_assign, Fixed, both;
}
