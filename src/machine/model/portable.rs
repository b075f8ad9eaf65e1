//! The safe twins of the assembly.

use super::brush::Plane;
use super::{Brush, Corner, INVERSE_ROOTS, Lens, NORMAL_BITS, Paint, Rows, Run, apply, high};

/// A 3x3 matrix times a vector, shifted right by `SHIFT`: 1 to 32.
#[inline(always)]
pub fn product<const SHIFT: u32>(rows: [[i32; 3]; 3], vector: [i32; 3]) -> [i32; 3] {
    let dot = |row: [i32; 3]| {
        let term = |i: usize| i64::from(row[i]) * i64::from(vector[i]);
        (term(0).wrapping_add(term(1)).wrapping_add(term(2)) >> SHIFT) as i32
    };
    [dot(rows[0]), dot(rows[1]), dot(rows[2])]
}

fn linear(rows: &Rows) -> [[i32; 3]; 3] {
    rows.map(|[a, b, c, _]| [a, b, c])
}

/// Sets `both` to the map that applies `first`, then `second`.
pub fn chain(both: &mut Rows, first: &Rows, second: &Rows) {
    for index in 0..4 {
        let column = first.map(|row| row[index]);
        let column =
            if index < 3 { product::<24>(linear(second), column) } else { apply(second, column) };
        both.iter_mut().zip(column).for_each(|(row, value)| row[index] = value);
    }
}

/// Sets `sum` to that of two maps, each times its weight / 2^28.
pub fn blend(sum: &mut Rows, a: &Rows, b: &Rows, weights: &[i32; 2]) {
    let terms = a.as_flattened().iter().zip(b.as_flattened());
    for (sum, (&a, &b)) in sum.as_flattened_mut().iter_mut().zip(terms) {
        *sum = (high(a, weights[0]) + high(b, weights[1])) << 4;
    }
}

fn map<T: Copy>(from: &[T], to: &mut [T], count: usize, map: impl Fn(T) -> T) {
    if let (Some(from), Some(to)) = (from.get(..count), to.get_mut(..count)) {
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = map(from));
    }
}

/// Moves the first `count` positions, which have at most 23 bits and a sign.
pub fn move_positions(rows: &Rows, from: &[[i32; 3]], to: &mut [[i32; 3]], count: usize) {
    map(from, to, count, |[x, y, z]| {
        let [x, y, z] = product::<32>(linear(rows), [x << 8, y << 8, z << 8]);
        [x.wrapping_add(rows[0][3]), y.wrapping_add(rows[1][3]), z.wrapping_add(rows[2][3])]
    });
}

/// For factors of up to 2^15.
fn times([a, b, c]: [i32; 3], [x, y, z]: [i16; 3]) -> i32 {
    a * i32::from(x) + b * i32::from(y) + c * i32::from(z)
}

/// Turns the first `count` normals by a rigid map, which keeps their lengths.
pub fn turn_normals(rows: &Rows, from: &[[i16; 3]], to: &mut [[i16; 3]], count: usize) {
    let [a, b, c] = linear(rows).map(|row| row.map(|value| value >> 10));
    map(from, to, count, |normal| {
        let turned = |row| (times(row, normal) >> NORMAL_BITS) as i16;
        [turned(a), turned(b), turned(c)]
    });
}

/// Maps the first `count` normals by factors of up to 2^15, and scales each to a length of 1.
pub fn skew_normals(rows: &[[i32; 3]; 3], from: &[[i16; 3]], to: &mut [[i16; 3]], count: usize) {
    map(from, to, count, |normal| {
        let skewed = |row| times(row, normal) >> 15;
        let (x, y, z) = (skewed(rows[0]), skewed(rows[1]), skewed(rows[2]));
        let square = (x * x + y * y + z * z) as u32;
        let zeros = square.leading_zeros() & 30;
        let root = i32::from(INVERSE_ROOTS[(square << zeros) as usize >> 24]) << (zeros / 2) >> 1;
        [((x * root) >> 16) as i16, ((y * root) >> 16) as i16, ((z * root) >> 16) as i16]
    });
}

/// Places and shades the first `count` points, and says whether all are inside every plane. Of the others, the
/// X is -1, and the Y and depth mean nothing.
pub fn place(
    lens: &Lens,
    positions: &[[i32; 3]],
    normals: &[[i16; 3]],
    corners: &mut [Corner],
    count: usize,
) -> bool {
    let mut all_inside = true;
    for ((&position, &normal), corner) in positions.iter().zip(normals).zip(corners).take(count) {
        corner.shade = lens.lamp.shade(normal);
        let [x, y, z] = apply(&lens.matrix, position);
        let w = lens.w(z) as u32;
        let is_between = |value: i32| (value as u32).wrapping_add(w) <= w << 1;
        if z >= lens.near && z <= lens.far && is_between(x) && is_between(y) {
            lens.place_inside([x, y, z], corner);
        } else {
            (corner.x, all_inside) = (-1, false);
        }
    }
    all_inside
}

pub(super) fn fill(brush: &mut Brush<'_>, corners: &[Corner], triangles: Run<'_>) {
    let mut planes = [Plane::default(); 4];
    for triangle in triangles.list() {
        if let Some((top, rows)) = brush.prepare(corners, triangle, &mut planes) {
            (0..rows).for_each(|below| paint_span(brush, &planes, top, below));
        }
    }
}

fn paint_span(brush: &mut Brush<'_>, planes: &[Plane; 4], top: i32, below: usize) {
    let Some(&[from, to]) = brush.scanner.spans.get(below) else { return };
    let (window, row) = (brush.scanner.window, top + below as i32);
    let (pixels, depths) =
        ((row - window.top) as usize * brush.pitch, brush.depths.place(window.left, row));
    for column in from..to {
        let value = |index: usize| {
            let Plane { start, across, down } = planes[index];
            let moved = across.wrapping_mul(column.into());
            start.wrapping_add(moved).wrapping_add(down.wrapping_mul(below as u32))
        };
        let depth = (value(0) >> 16) as u16;
        let nearest = brush.depths.cells.get_mut(depths + usize::from(column));
        let Some(nearest) = nearest.filter(|nearest| depth > **nearest) else { continue };
        *nearest = depth;
        let color = match brush.paint {
            Paint::Color(color) => color,
            Paint::Texture(texels, across, down) => {
                let place = value(3) >> (32 - down) << across | value(2) >> (32 - across);
                texels.get(place as usize).copied().unwrap_or(0)
            }
        };
        let trn = brush.trns.get(value(1) as usize >> 24);
        let lit = trn.map_or(color, |trn| trn[usize::from(color)]);
        brush.target.set(pixels + usize::from(column), lit);
    }
}
