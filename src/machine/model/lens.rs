//! From a model's space to the screen.
//!
//! Screen coordinates count sixteenths of a pixel over a square of 2048 pixels, with the middle of
//! the view at its centre, and pixels' centres at multiples of 16. So they are never negative, and
//! products of two fit in 32 bits. Only triangles that leave the square need clipping sideways.

use super::{Rows, high};

/// The column and row of the pixel just below and right of the view's middle.
pub const MIDDLE: i32 = 1024;
/// How many pixels from the middle the side planes are.
pub const GUARD: i32 = 1000;
/// The bits after the point in a normal.
pub const NORMAL_BITS: u32 = 14;

/// The X and Y of the view's middle.
pub(super) const CENTER: i32 = 16 * MIDDLE - 8;
/// The depth of the far plane.
pub(super) const FARTHEST: i32 = 768;
pub(super) const NUMERATOR: u32 = (16 * GUARD as u32) << 17;

/// A vertex on the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub struct Corner {
    /// Negative if the vertex is outside a plane.
    pub x: i16,
    /// For a vertex that is outside, a bit for each plane that it is outside.
    pub y: i16,
    /// Greater is nearer. It stays clear of both ends, so that interpolation cannot wrap it.
    pub depth: u16,
    pub shade: u16,
    /// With 16 bits after the point.
    pub texcoord: [i32; 2],
}

impl Corner {
    pub fn new(texcoord: [i32; 2]) -> Self {
        Self { texcoord, ..Self::default() }
    }

    #[inline(always)]
    pub fn outside(&self) -> i16 {
        self.y & (self.x >> 15)
    }
}

/// A light in one model's space. A shade is a ramp's level with 8 bits after the point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lamp {
    /// As long as `darkest`.
    pub towards: [i32; 3],
    pub darkest: i32,
}

impl Lamp {
    /// Half a level is added, which rounds it, and keeps interpolation's errors within the ramp.
    #[inline(always)]
    pub fn shade(&self, [x, y, z]: [i16; 3]) -> u16 {
        let [a, b, c] = self.towards;
        let lit = (a * i32::from(x) + b * i32::from(y) + c * i32::from(z)) >> NORMAL_BITS;
        ((self.darkest - lit.max(0)).max(0) + 128) as u16
    }
}

/// Divides by one positive number with one 32-bit division, to 15 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Divisor {
    pub shift: u32,
    pub factor: i32,
}

impl Divisor {
    #[inline(always)]
    fn new(by: i32) -> Self {
        let zeros = by.leading_zeros();
        let top = (by as u32).wrapping_shl(zeros) >> 16 | 0x8000;
        Self { shift: zeros.wrapping_sub(1), factor: (NUMERATOR / top) as i32 }
    }

    /// For a value no greater than the divisor: their ratio times 16 x [`GUARD`] x 2^`bits`.
    #[inline(always)]
    fn ratio(&self, value: i32, bits: u32) -> i32 {
        high(value.wrapping_shl(self.shift), self.factor << bits)
    }
}

/// The camera, the light and one placed model together, in units that suit that model's distance.
///
/// `matrix` gives X, Y and Z such that the side planes are where X or Y equals plus or minus W,
/// which is Z in perspective and a constant otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lens {
    pub matrix: Rows,
    pub lamp: Lamp,
    pub near: i32,
    pub far: i32,
    /// W for an orthographic camera, and 0 in perspective.
    pub(super) constant_w: i32,
    /// By the distance between the near and far planes.
    pub(super) by_range: Divisor,
}

impl Lens {
    pub fn new(matrix: Rows, [near, far]: [i32; 2], constant_w: i32) -> Self {
        let by_range = Divisor::new(far.wrapping_sub(near));
        Self { matrix, lamp: Lamp::default(), near, far, constant_w, by_range }
    }

    #[inline(always)]
    pub fn w(&self, z: i32) -> i32 {
        if self.constant_w == 0 { z } else { self.constant_w }
    }

    /// Places a point that is inside every plane.
    #[inline(always)]
    pub fn place_inside(&self, [x, y, z]: [i32; 3], corner: &mut Corner) {
        let divisor = Divisor::new(self.w(z));
        corner.x = (divisor.ratio(x, 0) + CENTER) as i16;
        corner.y = (divisor.ratio(y, 0) + CENTER) as i16;
        let depth = match self.constant_w {
            0 => divisor.ratio(self.near, 2),
            _ => self.by_range.ratio(self.far.wrapping_sub(z), 2),
        };
        corner.depth = (depth + FARTHEST) as u16;
    }
}
