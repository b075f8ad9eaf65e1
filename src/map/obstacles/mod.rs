//! What a box cannot walk through, as one bit for each pixel of a map.

mod shapes;
mod slide;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use crate::{Point, Rect};

/// The side of a block, which is the bits in one of its rows.
const SIDE: i32 = 16;
/// Bit 0 of a row is its leftmost pixel.
type Block = [u16; SIDE as usize];
/// The numbers of the two blocks that many cells share.
const OPEN: u32 = 0;
const SOLID: u32 = 1;

/// The solid pixels of a level. Everything outside its bounds is solid too.
///
/// Shapes are painted into it once, so a test costs the same however many there were.
#[derive(Clone)]
pub struct Obstacles {
    bounds: Rect,
    columns: usize,
    /// For each square of the bounds, row after row, the number of its block.
    cells: Vec<u32>,
    blocks: Vec<Block>,
}

impl Obstacles {
    /// An area with nothing in it.
    pub fn new(bounds: Rect) -> Self {
        let cells = |pixels: u16| usize::from(pixels).div_ceil(SIDE as usize);
        let columns = cells(bounds.size.width);
        Self {
            bounds,
            columns,
            cells: alloc::vec![OPEN; columns * cells(bounds.size.height)],
            blocks: alloc::vec![[0; _], [u16::MAX; _]],
        }
    }

    /// Makes `area` solid, as for a gate that closes. It may allocate.
    pub fn block(&mut self, area: Rect) {
        self.set(area, SOLID);
    }

    /// Opens `area`, whatever made it solid. It may allocate.
    pub fn clear(&mut self, area: Rect) {
        self.set(area, OPEN);
    }

    /// Whether any pixel of `area` is solid.
    pub fn touches(&self, area: Rect) -> bool {
        self.count(area, 1) > 0
    }

    /// How many pixels of `area` are solid. It may stop counting once there are `enough`.
    #[inline(never)]
    fn count(&self, area: Rect, enough: u32) -> u32 {
        let (columns, rows) = self.within(area);
        let mut count = (area.size.area() - columns.len() * rows.len()) as u32;
        for (row, lines) in split(rows) {
            for (column, pixels) in split(columns.clone()) {
                if count >= enough {
                    return count;
                }
                let number = self.cells.get(row * self.columns + column).map_or(OPEN, |&it| it);
                if number != OPEN
                    && let Some(block) = self.blocks.get(number as usize)
                {
                    let mask = mask(pixels);
                    for line in block.get(lines.clone()).unwrap_or_default() {
                        if line & mask != 0 {
                            count += (line & mask).count_ones();
                        }
                    }
                }
            }
        }
        count
    }

    /// Makes the pixels of `area` as they are in the shared block `wanted`.
    #[inline(never)]
    fn set(&mut self, area: Rect, wanted: u32) {
        let (columns, rows) = self.within(area);
        for (row, lines) in split(rows) {
            for (column, pixels) in split(columns.clone()) {
                let (cell, mask) = (&mut self.cells[row * self.columns + column], mask(pixels));
                if *cell <= SOLID {
                    if *cell == wanted || (mask == u16::MAX && lines.len() == SIDE as usize) {
                        *cell = wanted;
                        continue;
                    }
                    self.blocks.push(self.blocks[*cell as usize]);
                    *cell = self.blocks.len() as u32 - 1;
                }
                for line in &mut self.blocks[*cell as usize][lines.clone()] {
                    *line = if wanted == SOLID { *line | mask } else { *line & !mask };
                }
            }
        }
    }

    /// The columns and rows of `area` that are in the bounds, counted from their corner.
    #[inline(always)]
    fn within(&self, area: Rect) -> (Range<usize>, Range<usize>) {
        let Point { x, y } = area.at - self.bounds.at;
        let along = |start: i32, length: u16, room: u16| {
            let limited = |pixel: i32| pixel.max(0).min(room.into()) as usize;
            limited(start)..limited(start.min(room.into()) + i32::from(length))
        };
        let (size, room) = (area.size, self.bounds.size);
        (along(x, size.width, room.width), along(y, size.height, room.height))
    }
}

/// Cuts a range of pixels at the blocks' edges. Gives each block's place, and the part in it.
#[inline(always)]
fn split(mut pixels: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    const LENGTH: usize = SIDE as usize;
    core::iter::from_fn(
        #[inline(always)]
        move || {
            let (place, start) = (pixels.start / LENGTH, pixels.start % LENGTH);
            let end = LENGTH.min(start + pixels.len());
            pixels.start += end - start;
            (end > start).then_some((place, start..end))
        },
    )
}

#[inline(always)]
fn mask(pixels: Range<usize>) -> u16 {
    (1u32.wrapping_shl(pixels.end as u32) - 1u32.wrapping_shl(pixels.start as u32)) as u16
}

impl fmt::Debug for Obstacles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Obstacles").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
