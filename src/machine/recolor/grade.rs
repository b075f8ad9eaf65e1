//! Looks each pixel up in the table of its cell's brightness. There is no assembly: the compiler
//! does nearly as well, as long as no array's `map` becomes a loop.

use super::Table;

/// A table for each brightness.
pub(crate) type Grades<'a> = [&'a Table; 64];

#[inline(always)]
fn look_up(pixels: &mut [u8; 4], first: &Table, second: &Table, third: &Table, fourth: &Table) {
    let (a, b, c, d) = (pixels[0], pixels[1], pixels[2], pixels[3]);
    (pixels[0], pixels[1], pixels[2], pixels[3]) =
        (first[a as usize], second[b as usize], third[c as usize], fourth[d as usize]);
}

#[inline(always)]
fn table<'a>(grades: &Grades<'a>, brightness: u8) -> &'a Table {
    grades[usize::from(brightness) % grades.len()]
}

/// Each pixel is a cell.
#[inline(never)]
pub(crate) fn grade(pixels: &mut [u8], cells: &[u8], grades: &Grades<'_>) {
    let of = |cell: u8| table(grades, cell);
    let (fours, rest) = pixels.as_chunks_mut();
    let last = cells.get(4 * fours.len()..).unwrap_or_default();
    for (four, &[a, b, c, d]) in fours.iter_mut().zip(cells.as_chunks().0) {
        look_up(four, of(a), of(b), of(c), of(d));
    }
    rest.iter_mut().zip(last).for_each(|(pixel, &cell)| *pixel = of(cell)[usize::from(*pixel)]);
}

/// Each two pixels are a cell, the first with `left` and the second with `right`.
#[inline(never)]
pub(crate) fn grade_pairs(pixels: &mut [u8], cells: &[u8], left: &Grades<'_>, right: &Grades<'_>) {
    let (left, right) = (|cell: u8| table(left, cell), |cell: u8| table(right, cell));
    let (eights, rest) = pixels.as_chunks_mut::<8>();
    let last = cells.get(4 * eights.len()..).unwrap_or_default();
    for (eight, &[a, b, c, d]) in eights.iter_mut().zip(cells.as_chunks().0) {
        let [first, second] = bytemuck::cast_mut::<_, [[u8; 4]; 2]>(eight);
        look_up(first, left(a), right(a), left(b), right(b));
        look_up(second, left(c), right(c), left(d), right(d));
    }
    for (x, pixel) in rest.iter_mut().enumerate() {
        let cell = last.get(x / 2).copied().unwrap_or(0);
        *pixel = if x % 2 == 0 { left(cell) } else { right(cell) }[usize::from(*pixel)];
    }
}
