//! Looks pixels up in place: assembly on MIPS, and safe Rust, which gives the same pixels, elsewhere.

cfg_select! {
    target_arch = "mips" => {
        mod mips;
        pub(crate) use mips::{grade_cells, remap};
    }
    _ => {
        mod portable;
        pub(crate) use portable::{grade_cells, remap};
    }
}

type Table = [u8; 256];

/// A table for each brightness below [`BRIGHTNESSES`], and for what [`DITHER`] adds.
pub(crate) type Grades<'a> = [&'a Table; BRIGHTNESSES + 3];
const BRIGHTNESSES: usize = 64;

/// What each pixel of a cell adds to the cell's brightness, by row and then by column.
pub(crate) const DITHER: [[usize; 2]; 2] = [[0, 2], [3, 1]];

/// Looks `pixel` up in the table of `brightness`, with `dither` added.
#[inline(always)]
pub(crate) fn graded(pixel: u8, brightness: u8, dither: usize, grades: &Grades<'_>) -> u8 {
    grades[usize::from(brightness) % BRIGHTNESSES + dither % 4][usize::from(pixel)]
}

/// Grades pixels that have a cell each. Four at a time hides most of the load delay.
#[inline(never)]
pub(crate) fn grade_singles(pixels: &mut [u8], cells: &[u8], dither: usize, grades: &Grades<'_>) {
    let graded = |pixel: u8, cell: u8| graded(pixel, cell, dither, grades);
    let (fours, rest) = pixels.as_chunks_mut();
    let last = cells.get(4 * fours.len()..).unwrap_or_default();
    for ([a, b, c, d], &[e, f, g, h]) in fours.iter_mut().zip(cells.as_chunks().0) {
        (*a, *b, *c, *d) = (graded(*a, e), graded(*b, f), graded(*c, g), graded(*d, h));
    }
    rest.iter_mut().zip(last).for_each(|(pixel, &cell)| *pixel = graded(*pixel, cell));
}
