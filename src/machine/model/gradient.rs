//! How depth, light and texture vary over a triangle.

use super::Corner;
use super::brush::Plane;

/// Within 16 pixels of the first corner, weights that are rounded to whole numbers are out by less
/// than the margins of depths and of a ramp this long. They need no 64-bit products.
pub const LONGEST_RAMP_TO_ROUND: usize = 48;

/// Sets the planes of a clockwise triangle of this `area`, from the pixel `left`, `top`: depth, the
/// ramp's level less 1, and U and V as fractions of the texture.
#[inline(always)]
pub fn planes(
    planes: &mut [Plane],
    [a, b, c]: [&Corner; 3],
    area: i32,
    [left, top]: [i32; 2],
    levels: usize,
) {
    // A side times `inverse`, shifted right, is its weight in a step of a sixteenth of a pixel.
    let zeros = area.leading_zeros() & 31;
    let (inverse, shift) =
        ((u32::MAX / ((area as u32) << zeros >> 15 | 0x1_0000)) as i32, 31 - zeros);
    let side = |to: i16, from: i16| i32::from(to) - i32::from(from);
    let [p, q, r, s] = [side(c.y, a.y), side(a.y, b.y), side(a.x, c.x), side(b.x, a.x)];
    let offset = [16 * left - i32::from(a.x), 16 * top - i32::from(a.y)];
    let is_small = ((p + 256) | (q + 256) | (r + 256) | (s + 256)) as u32 <= 511;
    let (half, early, late) = match is_small && levels <= LONGEST_RAMP_TO_ROUND {
        true => (1 << shift >> 1, shift, 0),
        false => (0, 0, shift),
    };
    let weigh = |side: i32| (side.wrapping_mul(inverse) + half) >> early;
    let [p, q, r, s] = [weigh(p), weigh(q), weigh(r), weigh(s)];
    let values = |corner: &Corner| {
        let [u, v] = corner.texcoord;
        [corner.depth.into(), i32::from(corner.shade) - 256, u, v]
    };
    let (a, b, c) = (values(a), values(b), values(c));
    for (plane, index) in planes.iter_mut().zip(0..4) {
        let first = a[index];
        let (b, c) = (b[index].wrapping_sub(first), c[index].wrapping_sub(first));
        let step = |p, q| weighted(b, p, c, q, late);
        let (across, down) = (step(p, q), step(r, s));
        let moved = across.wrapping_mul(offset[0]).wrapping_add(down.wrapping_mul(offset[1]));
        *plane = Plane {
            start: (first << 16).wrapping_add(moved) as u32,
            across: (across << 4) as u32,
            down: (down << 4) as u32,
        };
    }
}

/// Out of line, where the compiler can see that the factors have only 32 bits.
#[inline(never)]
fn weighted(b: i32, p: i32, c: i32, q: i32, shift: u32) -> i32 {
    ((i64::from(b) * i64::from(p)).wrapping_add(i64::from(c) * i64::from(q)) >> (shift & 31)) as i32
}
