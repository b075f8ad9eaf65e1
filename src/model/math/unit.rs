//! Scaling vectors to a length of 1, by table and multiplication alone.

use crate::machine::model::INVERSE_ROOTS;

/// The length of a unit vector or quaternion.
pub const UNIT: i32 = 1 << 30;

#[inline(always)]
fn high(a: u32, b: u32) -> u32 {
    ((u64::from(a) * u64::from(b)) >> 32) as u32
}

/// `(root, shift)` such that `(component << shift) * root >> 29` makes a unit vector of one
/// whose squared length, below 2^62, is `square`.
#[inline(always)]
pub(super) fn inverse_root(square: u64) -> (i32, u32) {
    let zeros = (square << 2).leading_zeros() & 62;
    let x = (square << 2 << zeros >> 32) as u32;
    // Each of Newton's steps doubles the table's 8 good bits.
    let refine = |y: u32| high(y << 1, (3u32 << 28).wrapping_sub(high(high(y, y) << 2, x))) << 2;
    let y = refine(refine(u32::from(INVERSE_ROOTS[x as usize >> 24]) << 14));
    ((y >> 1) as i32, zeros / 2)
}

/// Components of up to 2^30 become those of a vector of length [`UNIT`]. Zero stays zero.
#[inline(never)]
pub fn unit_vector(vector: [i32; 3]) -> [i32; 3] {
    let [x, y, z] = vector;
    let [x, y, z, _] = super::Quaternion([x, y, z, 0]).normalized().0;
    [x, y, z]
}

/// The same direction, with its largest component between 2^28 and 2^29.
#[inline(never)]
pub fn narrow([x, y, z]: [i64; 3]) -> [i32; 3] {
    let zeros = (x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs()).leading_zeros();
    let shift = zeros.clamp(1, 63) - 1;
    [(x << shift >> 34) as i32, (y << shift >> 34) as i32, (z << shift >> 34) as i32]
}

/// The value `amount` / [`UNIT`] of the way from `a` to `b`.
#[inline(always)]
pub fn lerp(a: i32, b: i32, amount: i32) -> i32 {
    a.wrapping_add(((i64::from(b.wrapping_sub(a)) * i64::from(amount)) >> 30) as i32)
}
