//! Looks pixels up in place. Each loop loads four things before it uses one, which on MIPS hides the
//! load delay, and that is enough to need no assembly.

type Table = [u8; 256];

/// For each brightness of a cell, the tables of its left and its right pixel.
pub(crate) type Grades<'a> = [[&'a Table; 2]; 64];

#[inline(always)]
fn look_up(pixels: &mut [u8; 4], tables: [&Table; 4]) {
    let [a, b, c, d] = [pixels[0], pixels[1], pixels[2], pixels[3]].map(usize::from);
    (pixels[0], pixels[1], pixels[2], pixels[3]) =
        (tables[0][a], tables[1][b], tables[2][c], tables[3][d]);
}

#[inline(always)]
fn tables<'a>(grades: &Grades<'a>, brightness: u8) -> [&'a Table; 2] {
    grades[usize::from(brightness) % grades.len()]
}

/// Puts `pixels` through `table`.
#[inline(never)]
pub(crate) fn remap(pixels: &mut [u8], table: &Table) {
    let (fours, rest) = pixels.as_chunks_mut();
    let (sixteens, fours) = fours.as_chunks_mut();
    for [a, b, c, d] in sixteens {
        look_up(a, [table; 4]);
        look_up(b, [table; 4]);
        look_up(c, [table; 4]);
        look_up(d, [table; 4]);
    }
    fours.iter_mut().for_each(|four| look_up(four, [table; 4]));
    rest.iter_mut().for_each(|pixel| *pixel = table[usize::from(*pixel)]);
}

/// Each pixel is the left one of a cell.
#[inline(never)]
pub(crate) fn grade(pixels: &mut [u8], cells: &[u8], grades: &Grades<'_>) {
    let left = |cell: u8| tables(grades, cell)[0];
    let (fours, rest) = pixels.as_chunks_mut();
    let last = cells.get(4 * fours.len()..).unwrap_or_default();
    for (four, &[a, b, c, d]) in fours.iter_mut().zip(cells.as_chunks().0) {
        look_up(four, [left(a), left(b), left(c), left(d)]);
    }
    rest.iter_mut().zip(last).for_each(|(pixel, &cell)| *pixel = left(cell)[usize::from(*pixel)]);
}

/// Each two pixels are a cell. If `is_cut`, the first cell has only its right pixel.
#[inline(never)]
pub(crate) fn grade_pairs(pixels: &mut [u8], is_cut: bool, cells: &[u8], grades: &Grades<'_>) {
    let (pixels, cells) = match (pixels, cells) {
        ([pixel, pixels @ ..], [cell, cells @ ..]) if is_cut => {
            *pixel = tables(grades, *cell)[1][usize::from(*pixel)];
            (pixels, cells)
        }
        whole => whole,
    };
    let (eights, rest) = pixels.as_chunks_mut::<8>();
    let last = cells.get(4 * eights.len()..).unwrap_or_default();
    for (eight, &[a, b, c, d]) in eights.iter_mut().zip(cells.as_chunks().0) {
        let [first, second] = bytemuck::cast_mut::<_, [[u8; 4]; 2]>(eight);
        let [a, b, c, d] =
            [tables(grades, a), tables(grades, b), tables(grades, c), tables(grades, d)];
        look_up(first, [a[0], a[1], b[0], b[1]]);
        look_up(second, [c[0], c[1], d[0], d[1]]);
    }
    for (pair, &cell) in rest.chunks_mut(2).zip(last) {
        for (pixel, table) in pair.iter_mut().zip(tables(grades, cell)) {
            *pixel = table[usize::from(*pixel)];
        }
    }
}
