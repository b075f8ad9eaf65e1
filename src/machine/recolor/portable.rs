use super::{DITHER, Grades, Table, graded};

/// Puts `pixels` through `table`.
pub(crate) fn remap(pixels: &mut [u8], table: &Table) {
    pixels.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
}

/// Grades as many cells of 2x2 pixels as all three slices have.
pub(crate) fn grade_cells(rows: [&mut [[u8; 2]]; 2], cells: &[u8], grades: &Grades<'_>) {
    let [upper, lower] = rows;
    for ((upper, lower), &cell) in upper.iter_mut().zip(lower).zip(cells) {
        for (pixel, &dither) in upper.iter_mut().chain(lower).zip(DITHER.as_flattened()) {
            *pixel = graded(*pixel, cell, dither, grades);
        }
    }
}
