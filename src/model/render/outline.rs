//! A bit for each pixel that a model covers, and the outline round those.

use alloc::vec::Vec;

use crate::Size;
use crate::machine::model::{Depths, Span, Strips, Target, Window};

/// Covers a stage and one pixel round it, since pixels just outside have outlines inside.
/// It is all clear between outlines.
#[derive(Clone, Debug)]
pub struct Silhouette {
    words: Vec<u32>,
    pitch: usize,
}

impl Silhouette {
    pub fn new(size: Size) -> Self {
        // A spare word in each row keeps its end from touching the next row's start.
        let pitch = (usize::from(size.width) + 2) / 32 + 2;
        Self { words: alloc::vec![0; pitch * (usize::from(size.height) + 2)], pitch }
    }

    /// Sets `spans`, which start at row `top`.
    #[inline(never)]
    pub fn cover(&mut self, top: usize, spans: &[Span]) {
        for (row, &[from, to]) in (top..).zip(spans) {
            let (mut column, end) = (i32::from(from), i32::from(to));
            while column < end {
                let length = (end - column).min(32 - (column & 31));
                if let Some(word) = self.words.get_mut(row * self.pitch + (column >> 5) as usize) {
                    *word |= u32::MAX >> (32 - length) << (column & 31);
                }
                column += length;
            }
        }
    }

    /// Sets the pixels that have a depth, in a `part` of `window` that has been painted.
    #[inline(never)]
    pub fn cover_depths(&mut self, window: &Window, part: &Window, depths: &Depths<'_>) {
        let (left, width) = ((part.left - window.left) as usize, (part.right - part.left) as usize);
        for row in part.top..part.bottom {
            let first = depths.place(part.left, row);
            let mut cells = depths.cells.get(first..first + width).unwrap_or_default();
            let mut bit = 32 * (row - window.top) as usize * self.pitch + left;
            while !cells.is_empty() {
                let (some, rest) = cells.split_at(cells.len().min(32 - bit % 32));
                let bits = some.iter().rfold(0, |bits, &depth| bits << 1 | u32::from(depth != 0));
                if let Some(word) = self.words.get_mut(bit / 32) {
                    *word |= bits << (bit % 32);
                }
                (cells, bit) = (rest, bit + some.len());
            }
        }
    }

    /// Paints the outline of what was set within `touched`, clears that, and marks the outline in
    /// `strips`. `target` is `window` without its border.
    #[inline(never)]
    pub fn paint(
        &mut self,
        [window, touched]: [&Window; 2],
        (target, pitch): (&mut Target<'_>, usize),
        strips: &mut Strips,
        color: u8,
    ) {
        let (rows, width) =
            (touched.top - window.top..touched.bottom - window.top, window.right - window.left - 2);
        let columns =
            (touched.left - window.left - 1).max(0) >> 5..((touched.right - window.left) >> 5) + 1;
        let word = |index: usize| self.words.get(index).copied().unwrap_or(0);
        for row in (rows.start - 1).max(1)..(rows.end + 1).min(window.bottom - window.top - 1) {
            let (mut first, mut last) = (width, -1);
            for column in columns.clone() {
                let index = row as usize * self.pitch + column as usize;
                let solid = word(index);
                let beside =
                    solid << 1 | solid >> 1 | word(index - 1) >> 31 | word(index + 1) << 31;
                let mut edge =
                    (beside | word(index - self.pitch) | word(index + self.pitch)) & !solid;
                while edge != 0 {
                    let x = 32 * column + edge.trailing_zeros() as i32 - 1;
                    if (0..width).contains(&x) {
                        target.set((row - 1) as usize * pitch + x as usize, color);
                        (first, last) = (first.min(x), x);
                    }
                    edge &= edge - 1;
                }
            }
            if first <= last {
                let (left, top) = (window.left + 1, window.top + row);
                strips.mark(&Window {
                    left: left + first,
                    right: left + last + 1,
                    top,
                    bottom: top + 1,
                });
            }
        }
        if !rows.is_empty() {
            let words = self
                .words
                .get_mut(rows.start as usize * self.pitch..rows.end as usize * self.pitch);
            words.unwrap_or_default().fill(0);
        }
    }
}
