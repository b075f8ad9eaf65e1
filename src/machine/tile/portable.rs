//! The twin of the assembly.

use super::{Move, Target};

pub fn light_before(
    [source, _]: [&[u8]; 2],
    mut from: usize,
    Target { pixels, first: mut to, step, rows, .. }: Target<'_>,
    width: usize,
    table: &[u8; 256],
    _: Option<Move>,
) {
    for _ in 0..rows {
        let row = pixels.get_mut(to..to.wrapping_add(width)).unwrap_or_default();
        for (pixel, &color) in row.iter_mut().zip(source.get(from..).unwrap_or_default()) {
            *pixel = table[usize::from(color)];
        }
        (from, to) = (from + width + 1, to.wrapping_add_signed(step));
    }
}
