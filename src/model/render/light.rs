//! Turns normals into levels of a light ramp.

use crate::machine::model::Lamp;
use crate::model::math::{narrow, unit_vector};
use crate::model::{Fixed, Transform, Vec3};

/// One light from far away, and the light that reaches every face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// In the camera's space if it follows the camera, and otherwise in the world's.
    towards: Vec3,
    follows_camera: bool,
    ambient: Fixed,
}

impl Light {
    /// A light that lies in the direction `towards`. Faces turned from it get `ambient`, from 0,
    /// the ramp's darkest level, to 1, full light.
    pub fn new(towards: Vec3, ambient: Fixed) -> Self {
        Self { towards, follows_camera: false, ambient: ambient.max(Fixed::ZERO).min(Fixed::ONE) }
    }
}

/// From above the camera's left shoulder, wherever the camera is, with an ambient light of 3/8.
impl Default for Light {
    fn default() -> Self {
        Self { towards: Vec3::new(-2, -3, -5), follows_camera: true, ambient: Fixed(3 << 29) }
    }
}

impl Light {
    /// This light in the space of a model, for a ramp with so many levels.
    #[inline(never)]
    pub(super) fn lamp(&self, view: &Transform, placement: &Transform, levels: usize) -> Lamp {
        let turned_back = |by: &Transform, direction: Vec3| {
            let [x, y, z] = &by.axes;
            Vec3::new(x.dot(direction), y.dot(direction), z.dot(direction)).normalized()
        };
        let towards =
            if self.follows_camera { turned_back(view, self.towards) } else { self.towards };
        let darkest = (Fixed::ONE - self.ambient) * levels.min(255) as i32;
        Lamp {
            towards: (turned_back(placement, towards) * darkest).to_scaled(8),
            darkest: darkest.to_scaled(8),
        }
    }
}

/// The shade of the face whose corners run clockwise.
#[inline(never)]
pub(super) fn shade_face(lamp: &Lamp, [a, b, c]: [&[i32; 3]; 3]) -> u16 {
    let side = |to: &[i32; 3], axis: usize| i64::from(to[axis].wrapping_sub(a[axis]));
    let cross =
        |i: usize, j: usize| (side(c, i) * side(b, j)).wrapping_sub(side(c, j) * side(b, i));
    let [x, y, z] = unit_vector(narrow([cross(1, 2), cross(2, 0), cross(0, 1)]));
    lamp.shade([(x >> 16) as i16, (y >> 16) as i16, (z >> 16) as i16])
}
