use super::{Quaternion, Transform, Vec3};
use crate::machine::model::{self as machine, Rows, high, product};

/// A factor of 1 in a [`Matrix`].
pub const ONE: i32 = 1 << 24;

/// The base pose's coordinates stay within this many bits, which leaves animations room to move
/// 256 times as far.
pub const REACH_BITS: u32 = 22;

/// The rows of an affine map. The last column is in the same units as the points.
///
/// Sums wrap. Loading refuses a model that would make them, with [`Matrix::checked_after`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Matrix(pub Rows);

impl Matrix {
    pub const IDENTITY: Self = Self([[ONE, 0, 0, 0], [0, ONE, 0, 0], [0, 0, ONE, 0]]);

    /// Scales, then rotates, then translates.
    #[inline(never)]
    pub fn compose(translation: &[i32; 3], rotation: &Quaternion, scale: &[i32; 3]) -> Self {
        let [x, y, z, w] = rotation.0;
        // Twice the product, in 27 bits.
        let twice = high;
        let (xx, yy, zz) = (twice(x, x), twice(y, y), twice(z, z));
        let (xy, xz, yz) = (twice(x, y), twice(x, z), twice(y, z));
        let (wx, wy, wz) = (twice(w, x), twice(w, y), twice(w, z));
        let one = 1 << 27;
        let row = |a: i32, b: i32, c: i32, offset: i32| {
            let times =
                |factor: i32, i: usize| ((i64::from(factor) * i64::from(scale[i])) >> 27) as i32;
            [times(a, 0), times(b, 1), times(c, 2), offset]
        };
        Self([
            row(one - yy - zz, xy - wz, xz + wy, translation[0]),
            row(xy + wz, one - xx - zz, yz - wx, translation[1]),
            row(xz - wy, yz + wx, one - xx - yy, translation[2]),
        ])
    }

    /// The rows without their translation.
    #[inline(always)]
    pub fn linear(&self) -> [[i32; 3]; 3] {
        let [[a, b, c, _], [d, e, f, _], [g, h, i, _]] = self.0;
        [[a, b, c], [d, e, f], [g, h, i]]
    }

    #[inline(always)]
    fn column(&self, index: usize) -> [i32; 3] {
        [self.0[0][index & 3], self.0[1][index & 3], self.0[2][index & 3]]
    }

    pub fn apply(&self, point: [i32; 3]) -> [i32; 3] {
        machine::apply(&self.0, point)
    }

    /// Becomes the map that applies `first`, then `second`. Returning it would cost a copy.
    #[inline(always)]
    pub fn chain(&mut self, first: &Self, second: &Self) {
        machine::chain(&mut self.0, &first.0, &second.0);
    }

    /// The map that applies `first`, then this one.
    pub fn after(&self, first: &Self) -> Self {
        let mut both = Self::IDENTITY;
        both.chain(first, self);
        both
    }

    /// As [`Matrix::after`], unless that would overflow, or would when applied to a model's vertex.
    #[inline(never)]
    pub fn checked_after(&self, first: &Self) -> Option<Self> {
        let mut both = Self::IDENTITY;
        for (row, own) in both.0.iter_mut().zip(&self.0) {
            let mut reach = 0;
            for (index, value) in row.iter_mut().enumerate() {
                let terms = own.iter().zip(&first.0);
                let mut sum: i64 =
                    terms.map(|(&a, b)| (i64::from(a) * i64::from(b[index])) >> 24).sum();
                if index == 3 {
                    sum += i64::from(own[3]);
                }
                *value = sum.try_into().ok()?;
                reach += sum.abs() >> if index == 3 { 0 } else { 24 - REACH_BITS };
            }
            i32::try_from(reach).ok()?;
        }
        Some(both)
    }

    /// Becomes the sum of two maps, each times its weight / 2^28.
    #[inline(always)]
    pub fn blend(&mut self, [a, b]: [&Self; 2], weights: [i32; 2]) {
        machine::blend(&mut self.0, &a.0, &b.0, &weights);
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for ([a, b, c, d], &[e, f, g, h]) in self.0.iter_mut().zip(&other.0) {
            (*a, *b, *c, *d) =
                (a.wrapping_add(e), b.wrapping_add(f), c.wrapping_add(g), d.wrapping_add(h));
        }
    }

    /// Whether it so nearly keeps lengths and angles that it turns a normal to within 0.4 degrees.
    #[inline(never)]
    pub fn is_rigid(&self) -> bool {
        const SLACK: i32 = 1 << 8;
        let rows = self.linear();
        let ([xx, xy, xz], [_, yy, yz]) =
            (product::<32>(rows, rows[0]), product::<32>(rows, rows[1]));
        let [x, y, z] = rows[2];
        let zz = high(x, x).wrapping_add(high(y, y)).wrapping_add(high(z, z));
        let near = |value: i32, expected: i32| value.wrapping_add(SLACK - expected) as u32;
        let lengths = near(xx, 1 << 16) | near(yy, 1 << 16) | near(zz, 1 << 16);
        lengths | near(xy, 0) | near(xz, 0) | near(yz, 0) < 2 * SLACK as u32
    }

    /// The rows of the map for normals: the inverse transposed, times some positive factor that
    /// brings its largest entry to between 2^14 and 2^15.
    #[inline(never)]
    pub fn for_normals(&self) -> [[i32; 3]; 3] {
        #[inline(always)]
        fn bits(row: [i32; 3]) -> u32 {
            let magnitude = |value: i32| (value ^ (value >> 31)) as u32;
            magnitude(row[0]) | magnitude(row[1]) | magnitude(row[2])
        }
        #[inline(always)]
        fn cross(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
            let term = |i: usize, j: usize| high(a[i], b[j]);
            [term(1, 2) - term(2, 1), term(2, 0) - term(0, 2), term(0, 1) - term(1, 0)]
        }
        let [[a, b, c, _], [d, e, f, _], [g, h, i, _]] = self.0;
        let up =
            (bits([a, b, c]) | bits([d, e, f]) | bits([g, h, i]) | 1).leading_zeros().max(2) - 2;
        let raise = |a: i32, b: i32, c: i32| [a << up, b << up, c << up];
        let (x, y, z) = (raise(a, b, c), raise(d, e, f), raise(g, h, i));
        let (p, q, r) = (cross(y, z), cross(z, x), cross(x, y));
        let mirrored = high(x[0], p[0]) + high(x[1], p[1]) + high(x[2], p[2]) < 0;
        let down = 17u32.saturating_sub((bits(p) | bits(q) | bits(r)).leading_zeros());
        let sign = if mirrored { -1 } else { 1 };
        let lower =
            |[a, b, c]: [i32; 3]| [(a >> down) * sign, (b >> down) * sign, (c >> down) * sign];
        [lower(p), lower(q), lower(r)]
    }

    /// The same map for points that have `bits` bits after the point.
    pub fn to_transform(self, bits: u32) -> Transform {
        let axis = |index| Vec3::from_scaled(self.column(index), 24);
        Transform {
            axes: [axis(0), axis(1), axis(2)],
            origin: Vec3::from_scaled(self.column(3), bits),
        }
    }
}
