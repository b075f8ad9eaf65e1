//! Writes a few pixels to many places, a word at a time.

use core::ops::Range;

use crate::palette::blend::{Blends, mix};

/// The fewest columns that [`fill`] takes.
pub(super) const FILL_CHUNK: usize = 16;

/// Evenly spaced columns, rows, or offsets among pixels.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub first: usize,
    pub step: usize,
    pub count: usize,
}

impl Places {
    pub(super) const fn at(only: i32) -> Self {
        Self { first: only as usize, step: 0, count: 1 }
    }

    /// Those before `end`. `first` is not negative.
    #[inline(always)]
    pub(super) fn up_to(first: i32, end: i32, step: i32) -> Self {
        let count = match end - first {
            ..=0 => 0,
            room if room <= step => 1,
            room => 1 + (room as usize - 1).checked_div(step as usize).unwrap_or(0),
        };
        Self { first: first as usize, step: step as usize, count }
    }

    #[inline(always)]
    pub(super) fn times(self, pitch: usize) -> Self {
        Self { first: self.first.wrapping_mul(pitch), step: self.step.wrapping_mul(pitch), ..self }
    }

    #[inline(always)]
    fn each(&self, offset: usize, mut visit: impl FnMut(usize)) {
        let mut at = self.first.wrapping_add(offset);
        for _ in 0..self.count {
            visit(at);
            at = at.wrapping_add(self.step);
        }
    }
}

/// Copies `colors` to each of `rows`, from the column `x` on.
#[inline(always)]
pub(super) fn put(target: &mut [u8], rows: Places, x: usize, colors: &[u8]) {
    in_words(target, rows, x, colors, |to, from| *to = from, |to, from| *to = from);
}

/// Draws `colors` from each of `columns` on, in each of `rows`.
#[inline(never)]
pub(super) fn stamp(
    target: &mut [u8],
    rows: Places,
    columns: Places,
    colors: &[u8],
    blend: Option<&Blends>,
) {
    rows.each(0, |row| match blend {
        None => put(target, columns, row, colors),
        Some(table) => {
            let mix = |new: u8, old: u8| mix(table, new, old);
            let four = |to: &mut [u8; 4], [a, b, c, d]: [u8; 4]| {
                (to[0], to[1], to[2], to[3]) =
                    (mix(a, to[0]), mix(b, to[1]), mix(c, to[2]), mix(d, to[3]));
            };
            in_words(target, columns, row, colors, four, |[to], [from]| *to = mix(from, *to));
        }
    });
}

/// Writes `colors` at `offset` from each of `places`.
#[inline(always)]
fn in_words(
    target: &mut [u8],
    places: Places,
    offset: usize,
    colors: &[u8],
    four: impl Fn(&mut [u8; 4], [u8; 4]),
    one: impl Fn(&mut [u8; 1], [u8; 1]),
) {
    let (fours, rest) = colors.as_chunks();
    in_chunks(target, places, offset, fours, four);
    in_chunks(target, places, offset + 4 * fours.len(), rest.as_chunks().0, one);
}

#[inline(always)]
fn in_chunks<const N: usize>(
    target: &mut [u8],
    places: Places,
    mut offset: usize,
    chunks: &[[u8; N]],
    write: impl Fn(&mut [u8; N], [u8; N]),
) {
    for &chunk in chunks {
        places.each(offset, |at| {
            if let Some(to) = target.get_mut(at..).and_then(|it| it.first_chunk_mut()) {
                write(to, chunk);
            }
        });
        offset += N;
    }
}

/// Repeats the little-endian `word` over `columns`, in each of `rows`.
#[inline(never)]
pub(super) fn fill(target: &mut [u8], rows: Places, columns: Range<usize>, word: u32) {
    let length = columns.end.wrapping_sub(columns.start);
    let from = |x: usize| word.rotate_right(8 * x as u32);
    let chunk = |word: u32| {
        let pair = u64::from(word) << 32 | u64::from(word);
        (u128::from(pair) << 64 | u128::from(pair)).to_le_bytes()
    };
    rows.each(columns.start, |at| {
        let Some(row) = target.get_mut(at..at.wrapping_add(length)) else { return };
        let (before, aligned, _) = bytemuck::pod_align_to_mut::<u8, [u32; 4]>(row);
        let most = from(before.len()).to_le();
        for [a, b, c, d] in aligned {
            (*a, *b, *c, *d) = (most, most, most, most);
        }
        // The ends overlap the aligned words, which is cheaper than byte loops.
        if let Some(to) = row.first_chunk_mut() {
            *to = word.to_le_bytes();
        }
        if let Some(to) = row.last_chunk_mut() {
            *to = chunk(from(length));
        }
    });
}
