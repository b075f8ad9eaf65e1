//! Products of 32-bit numbers, summed in 64 bits.

use super::product;

/// The rows of an affine map, whose factors have 24 bits after the point.
pub type Rows = [[i32; 4]; 3];

/// 2^15 / sqrt(x) for x in the middle of each 256th of 0 to 1. Only those from 1/4 up are used.
pub static INVERSE_ROOTS: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 64;
    while index < 256 {
        table[index] = ((1u64 << 39) / (2 * index as u64 + 1)).isqrt() as u16;
        index += 1;
    }
    table
};

/// Where a map takes a point.
#[inline(never)]
pub fn apply(rows: &Rows, point: [i32; 3]) -> [i32; 3] {
    let [[a, b, c, right], [d, e, f, down], [g, h, i, ahead]] = *rows;
    let [x, y, z] = product::<24>([[a, b, c], [d, e, f], [g, h, i]], point);
    [x.wrapping_add(right), y.wrapping_add(down), z.wrapping_add(ahead)]
}

/// The high word of a product.
#[inline(always)]
pub fn high(a: i32, b: i32) -> i32 {
    ((i64::from(a) * i64::from(b)) >> 32) as i32
}
