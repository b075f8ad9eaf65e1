use super::unit::inverse_root;
use super::{UNIT, lerp};
use crate::machine::model::high;

/// X, Y, Z and W. A rotation when its length is [`UNIT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quaternion(pub [i32; 4]);

/// Within this cosine, a straight line strays from the arc by less than 0.004 degrees.
const NEARLY_PARALLEL: i32 = (1 << 28) / 1000 * 995;

impl Quaternion {
    /// The high word of the dot product.
    #[inline(always)]
    fn dot(&self, other: &Self) -> i32 {
        let term = |i: usize| high(self.0[i], other.0[i]);
        term(0).wrapping_add(term(1)).wrapping_add(term(2)).wrapping_add(term(3))
    }

    #[inline(always)]
    fn square(&self) -> i64 {
        let term = |i: usize| i64::from(self.0[i]) * i64::from(self.0[i]);
        term(0).wrapping_add(term(1)).wrapping_add(term(2)).wrapping_add(term(3))
    }

    /// For a length below 2^31. Zero stays zero, which turns nothing.
    #[inline(never)]
    pub fn normalized(&self) -> Self {
        let (root, shift) = inverse_root(self.square() as u64);
        let scale = |i: usize| ((i64::from(self.0[i] << shift) * i64::from(root)) >> 29) as i32;
        Self([scale(0), scale(1), scale(2), scale(3)])
    }

    /// From components with 26 bits after the point to a length within 0.1% of [`UNIT`], which
    /// is near enough to interpolate. A file's rotations nearly always have that length already.
    #[inline(always)]
    pub fn widened(&self) -> Self {
        let [x, y, z, w] = self.0;
        match self.dot(self).wrapping_sub(1 << 20) {
            -2048..2048 => Self([x << 4, y << 4, z << 4, w << 4]),
            _ => Self([x, y, z, w]).normalized(),
        }
    }

    #[inline(always)]
    fn chord(&self, to: &Self, amount: i32) -> Self {
        let mix = |i: usize| lerp(self.0[i], to.0[i], amount);
        Self([mix(0), mix(1), mix(2), mix(3)])
    }

    /// The rotation `amount` / [`UNIT`] of the way along the shortest arc, at an even pace. Its
    /// length may be 0.2% short.
    ///
    /// Halving the arc until it is nearly straight needs no trigonometry, and neighbouring frames
    /// are seldom far enough apart to need any halving.
    #[inline(always)]
    pub fn slerp(mut self, mut to: Self, mut amount: i32) -> Self {
        let cosine = self.dot(&to);
        if cosine < 0 {
            let [x, y, z, w] = to.0;
            to = Self([-x, -y, -z, -w]);
        }
        if cosine.abs() < NEARLY_PARALLEL {
            (self, to, amount) = self.narrow_arc(to, amount);
        }
        self.chord(&to, amount)
    }

    #[inline(never)]
    fn narrow_arc(self, to: Self, mut amount: i32) -> (Self, Self, i32) {
        let (mut from, mut to) = (self.normalized(), to.normalized());
        for _ in 0..4 {
            let middle = from.chord(&to, UNIT / 2).normalized();
            if amount < UNIT / 2 {
                (to, amount) = (middle, 2 * amount);
            } else {
                (from, amount) = (middle, 2 * (amount - UNIT / 2));
            }
            if from.dot(&to) >= NEARLY_PARALLEL {
                break;
            }
        }
        (from, to, amount)
    }
}

#[cfg(test)]
#[allow(clippy::float_arithmetic)]
mod tests {
    use super::*;

    fn about_z(degrees: f64) -> Quaternion {
        let (sin, cos) = (degrees.to_radians() / 2.0).sin_cos();
        Quaternion([0, 0, (sin * 1e7) as i32, (cos * 1e7) as i32]).normalized()
    }

    #[test]
    fn any_length_becomes_one() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let shift = rng.u32(2..30);
            let unit = Quaternion([(); 4].map(|()| rng.i32(..) >> shift | 1)).normalized();
            assert!((unit.square() as f64 / 2f64.powi(60) - 1.0).abs() < 2e-7, "{unit:?}");
        }
    }

    #[test]
    fn slerp_takes_the_short_way_at_an_even_pace() {
        for (to, way) in [(8.0, 8.0), (40.0, 40.0), (179.0, 179.0), (200.0, -160.0)] {
            for step in 0..=16 {
                let [_, _, z, w] = about_z(0.0).slerp(about_z(to), UNIT / 16 * step).0;
                let degrees = 2.0 * f64::from(z).atan2(w.into()).to_degrees();
                assert!((degrees - way * f64::from(step) / 16.0).abs() < 0.004, "{to} {step}");
            }
        }
    }
}
