//! The camera and one placed model together.

use super::Camera;
use crate::machine::model::{Corner, GUARD, Lens, apply};
use crate::model::math::Matrix;
use crate::model::math::REACH_BITS;
use crate::model::mesh::Extent;
use crate::model::{Fixed, Transform, Vec3};

/// Near, far, and the four sides.
pub const PLANES: u32 = 6;

pub struct Projection {
    pub lens: Lens,
    /// Whether the placement turns clockwise into anticlockwise.
    pub mirrored: bool,
}

impl Projection {
    /// For points with `bits` bits after the point that lie within or near `extent`.
    #[inline(never)]
    pub fn new(camera: &Camera, placement: &Transform, extent: &Extent, bits: u32) -> Self {
        let w =
            if camera.perspective { Fixed::ONE } else { camera.near.abs().max(camera.far.abs()) };
        let mut lens = Transform::scale(camera.zoom * w / GUARD);
        lens.axes[2] = Transform::IDENTITY.axes[2];
        let whole = lens * (camera.view * *placement);

        let bounds = extent.to_bounds(bits);
        let least_reach = Fixed::from_scaled(1 << REACH_BITS, bits);
        let reach = bounds.min.abs().largest().max(bounds.max.abs().largest()).max(least_reach);
        let [x, y, z] = whole.axes;
        let farthest = ((x.abs() + y.abs() + z.abs()) * reach + whole.origin.abs()).largest();
        let farthest = if camera.perspective { farthest } else { farthest.max(w) };
        // That distance takes 28 bits, which leaves room for vertices outside the extent.
        let shift = farthest.0.leading_zeros() as i32 - 4;

        let mut matrix = Matrix::default();
        let columns = [x, y, z, whole.origin];
        for (index, column) in columns.iter().enumerate() {
            let column = column.to_scaled(if index < 3 { shift + 24 - bits as i32 } else { shift });
            matrix.0.iter_mut().zip(column).for_each(|(row, value)| row[index] = value);
        }
        let [a, b, c] = placement.axes.map(Vec3::normalized);
        let across = Vec3::new(b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x);
        let near = camera.near.to_scaled(shift);
        let near = if camera.perspective { near.max(256) } else { near };
        let constant_w = if camera.perspective { 0 } else { w.to_scaled(shift).max(1) };
        Self {
            lens: Lens::new(matrix.0, [near, camera.far.to_scaled(shift)], constant_w),
            mirrored: a.dot(across) < Fixed::ZERO,
        }
    }

    /// A point of the model in the lens's space.
    pub fn apply(&self, point: [i32; 3]) -> [i32; 3] {
        apply(&self.lens.matrix, point)
    }

    /// How far inside `plane` a point is; negative outside.
    #[inline(never)]
    pub fn distance(&self, plane: u32, &[x, y, z]: &[i32; 3]) -> i64 {
        let w = i64::from(self.lens.w(z));
        match plane {
            0 => i64::from(z) - i64::from(self.lens.near),
            1 => i64::from(self.lens.far) - i64::from(z),
            2 => w - i64::from(x),
            3 => w + i64::from(x),
            4 => w - i64::from(y),
            _ => w + i64::from(y),
        }
    }

    /// A bit for each plane that a point is outside.
    #[inline(never)]
    pub fn outside(&self, point: &[i32; 3]) -> i16 {
        (0..PLANES)
            .fold(0, |bits, plane| bits | i16::from(self.distance(plane, point) < 0) << plane)
    }

    /// Whether nothing near `extent` can show within `half` pixels across and down of the middle.
    #[inline(never)]
    pub fn hides(&self, extent: &Extent, half: [i32; 2]) -> bool {
        // A limb swings outside the boxes of the frames on either side of it.
        let sizes = extent.min.iter().zip(&extent.max).map(|(min, max)| max.abs_diff(*min));
        let margin = (sizes.fold(0, u32::max) / 2) as i32;
        let mut grown = *extent;
        grown.min.iter_mut().for_each(|value| *value = value.saturating_sub(margin));
        grown.max.iter_mut().for_each(|value| *value = value.saturating_add(margin));
        // Shrinking W to the window, rather than stretching X and Y, cannot overflow.
        let outside = |corner| {
            let [x, y, z] = self.apply(corner);
            let side = |value: i32, half: i32| {
                let (value, limit) = (
                    i64::from(value) * i64::from(GUARD),
                    i64::from(self.lens.w(z)) * i64::from(half),
                );
                u8::from(value > limit) | u8::from(-value > limit) << 1
            };
            u8::from(z < self.lens.near)
                | u8::from(z > self.lens.far) << 1
                | side(x, half[0]) << 2
                | side(y, half[1]) << 4
        };
        grown.corners().fold(0xFF, |all, corner| all & outside(corner)) != 0
    }

    /// Places a point that clipping has left inside every plane, but for rounding.
    #[inline(never)]
    pub fn place_clipped(&self, &[x, y, z]: &[i32; 3], corner: &mut Corner) {
        let z = z.min(self.lens.far).max(self.lens.near);
        let w = self.lens.w(z).max(1);
        self.lens.place_inside([x.min(w).max(-w), y.min(w).max(-w), z], corner);
    }
}
