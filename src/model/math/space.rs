//! Points, boxes and placements, in a model file's own units. Z is up.

use core::ops::{Add, Mul, Sub};

use super::{Fixed, narrow, unit_vector};

/// A point or a direction. Z is up, and a model faces +X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec3 {
    /// Forwards.
    pub x: Fixed,
    /// To the model's left.
    pub y: Fixed,
    /// Upwards.
    pub z: Fixed,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self { x: Fixed::ZERO, y: Fixed::ZERO, z: Fixed::ZERO };

    /// The point at `x`, `y`, `z`.
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>, z: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }

    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> Fixed {
        self.dot_in_place(&other)
    }

    /// A vector that is passed by value is copied for each call.
    #[inline(never)]
    fn dot_in_place(&self, other: &Self) -> Fixed {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The same direction with a length of 1. Zero stays zero.
    #[inline(never)]
    pub fn normalized(self) -> Self {
        Self::from_scaled(unit_vector(narrow([self.x.0, self.y.0, self.z.0])), 30)
    }

    /// The distance from the origin.
    pub fn length(self) -> Fixed {
        self.dot(self.normalized())
    }

    /// The nearest floats, for a GPU.
    pub fn to_f32(self) -> [f32; 3] {
        [self.x.to_f32(), self.y.to_f32(), self.z.to_f32()]
    }

    #[inline(never)]
    pub(in crate::model) fn from_scaled([x, y, z]: [i32; 3], bits: u32) -> Self {
        let widen = |value| Fixed::from_scaled(value, bits);
        Self { x: widen(x), y: widen(y), z: widen(z) }
    }

    #[inline(never)]
    pub(in crate::model) fn to_scaled(self, bits: i32) -> [i32; 3] {
        [self.x.to_scaled(bits), self.y.to_scaled(bits), self.z.to_scaled(bits)]
    }

    #[inline(never)]
    fn zip(self, other: Self, join: fn(Fixed, Fixed) -> Fixed) -> Self {
        Self { x: join(self.x, other.x), y: join(self.y, other.y), z: join(self.z, other.z) }
    }

    pub(in crate::model) fn abs(self) -> Self {
        self.zip(self, |value, _| value.abs())
    }

    pub(in crate::model) fn largest(self) -> Fixed {
        self.x.max(self.y).max(self.z)
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, Fixed::add)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Fixed::sub)
    }
}

impl<T: Into<Fixed>> Mul<T> for Vec3 {
    type Output = Self;

    fn mul(self, factor: T) -> Self {
        let factor = factor.into();
        self.zip(Self::new(factor, factor, factor), Fixed::mul)
    }
}

/// A box whose sides follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest.
    pub max: Vec3,
}

impl Bounds {
    /// The middle.
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * Fixed::ONE.half()
    }

    /// The extent along each axis.
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// What framing goes by. Something that lies flat has no height, and goes by its length.
    pub(in crate::model) fn height(&self) -> Fixed {
        let size = self.size();
        if size.z * 64 < size.largest() { size.largest() } else { size.z }
    }

    /// The smallest box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.zip(other.min, Fixed::min), max: self.max.zip(other.max, Fixed::max) }
    }

    /// The corners. Bits 0, 1 and 2 of a corner's index choose the greater X, Y and Z.
    pub fn corners(&self) -> [Vec3; 8] {
        let mut corners = [Vec3::ZERO; 8];
        for (index, corner) in corners.iter_mut().enumerate() {
            let side = |bit: usize| if index & bit == 0 { &self.min } else { &self.max };
            *corner = Vec3 { x: side(1).x, y: side(2).y, z: side(4).z };
        }
        corners
    }
}

/// Places a model: where its axes point, and where its origin is. `a * b` applies `b` first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// What becomes of one unit along X, Y and Z.
    pub axes: [Vec3; 3],
    /// What becomes of the origin.
    pub origin: Vec3,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self {
        axes: [
            Vec3 { x: Fixed::ONE, ..Vec3::ZERO },
            Vec3 { y: Fixed::ONE, ..Vec3::ZERO },
            Vec3 { z: Fixed::ONE, ..Vec3::ZERO },
        ],
        origin: Vec3::ZERO,
    };

    /// Moves by `offset`.
    pub const fn translation(offset: Vec3) -> Self {
        Self { origin: offset, ..Self::IDENTITY }
    }

    /// Enlarges about the origin.
    pub fn scale(factor: impl Into<Fixed>) -> Self {
        let (factor, [x, y, z]) = (factor.into(), Self::IDENTITY.axes);
        Self { axes: [x * factor, y * factor, z * factor], origin: Vec3::ZERO }
    }

    /// Turns about Z, from X towards Y: anticlockwise, seen from above.
    pub fn yaw(degrees: impl Into<Fixed>) -> Self {
        let ((sin, cos), [_, _, z]) = (degrees.into().sin_cos(), Self::IDENTITY.axes);
        Self { axes: [Vec3::new(cos, sin, 0), Vec3::new(-sin, cos, 0), z], origin: Vec3::ZERO }
    }

    /// Turns about Y, from X towards Z: nose up.
    pub fn pitch(degrees: impl Into<Fixed>) -> Self {
        let ((sin, cos), [_, y, _]) = (degrees.into().sin_cos(), Self::IDENTITY.axes);
        Self { axes: [Vec3::new(cos, 0, sin), y, Vec3::new(-sin, 0, cos)], origin: Vec3::ZERO }
    }

    /// Turns about X, from Y towards Z.
    pub fn roll(degrees: impl Into<Fixed>) -> Self {
        let ((sin, cos), [x, _, _]) = (degrees.into().sin_cos(), Self::IDENTITY.axes);
        Self { axes: [x, Vec3::new(0, cos, sin), Vec3::new(0, -sin, cos)], origin: Vec3::ZERO }
    }

    /// Where `point` ends up.
    #[inline(never)]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.turn(point) + self.origin
    }

    /// The three rows of the 3x4 matrix, as a shader takes them in `vec4` uniforms.
    pub fn to_f32(&self) -> [[f32; 4]; 3] {
        let ([x, y, z], origin) = (self.axes.map(Vec3::to_f32), self.origin.to_f32());
        core::array::from_fn(|row| [x[row], y[row], z[row], origin[row]])
    }

    #[inline(never)]
    pub(in crate::model) fn turn(&self, direction: Vec3) -> Vec3 {
        let [x, y, z] = &self.rows();
        let along = |row: &Vec3| row.dot_in_place(&direction);
        Vec3 { x: along(x), y: along(y), z: along(z) }
    }

    #[inline(never)]
    pub(in crate::model) fn rows(&self) -> [Vec3; 3] {
        let [a, b, c] = &self.axes;
        [Vec3::new(a.x, b.x, c.x), Vec3::new(a.y, b.y, c.y), Vec3::new(a.z, b.z, c.z)]
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline(never)]
    fn mul(self, mut first: Self) -> Self {
        first.axes.iter_mut().for_each(|axis| *axis = self.turn(*axis));
        Self { origin: self.apply(first.origin), ..first }
    }
}
