//! Where a row of strips lands on a canvas, and the copying of those that do not land whole.

use core::ops::Range;

use super::shape::Plane;
use crate::draw::Stored;
use crate::machine::strip::{
    BLOCK, Blocks, Lane, SIDE, Strip, beside_the_assembly, blocks_in, byte_of, copy_down,
};

pub(super) struct Place {
    /// The stored pixels in a row of the canvas.
    width: usize,
    /// 1 where the canvas, or the strips, have every other column.
    pub shift: usize,
    strip_shift: usize,
    /// The strips' pixels in a row, and their rows that land.
    strip_width: usize,
    pub rows: Range<usize>,
}

impl Place {
    /// For strips of `plane` from the caller's row `top`, if any of their rows land.
    #[inline(always)]
    pub fn of<'a>(
        canvas: &'a mut Stored<'_>,
        top: i32,
        plane: &Plane,
        strip_shift: usize,
    ) -> Option<(Self, Lane<'a>)> {
        let (size, pitch) = (canvas.pixels.size(), canvas.pixels.pitch());
        let above = canvas.first.y - top;
        let (start, end) =
            (above.max(0), (above + i32::from(size.height)).min(plane.height as i32));
        if start >= end {
            return None;
        }
        let (rows, width) = (start as usize..end as usize, usize::from(size.width));
        let shift = canvas.columns.is_even().into();
        let whole = if plane.width == SIDE && shift == strip_shift { rows.clone() } else { 0..0 };
        let bytes = canvas.pixels.bytes_mut().get_mut((start - above) as usize * pitch..)?;
        let place = Self { width, shift, strip_shift, strip_width: plane.width, rows };
        Some((place, Lane::new(bytes, pitch, width, whole)))
    }

    /// The blocks that land of the first of `count` strips, which is at `left`, of most, and of the
    /// last. They are `step` apart.
    #[inline(always)]
    pub fn blocks(&self, left: i32, step: i32, count: usize) -> [Blocks; 3] {
        let most = blocks_in(self.strip_width, self.rows.clone());
        let columns = |pixels: i32| (pixels >> self.strip_shift).clamp(0, SIDE as i32) as usize;
        let hidden = blocks_in(columns(-left) & !(BLOCK - 1), 0..SIDE);
        let end = (self.width << self.shift) as i32 - left - step * (count as i32 - 1);
        [most & !hidden, most, most & blocks_in(columns(end + 1), 0..SIDE)]
    }

    beside_the_assembly! { row,
    /// `left` is how far the strip's first pixel is from the canvas's, in the caller's columns.
    pub fn write(&self, strip: &Strip, lane: &mut Lane<'_>, left: i32) {
        let is_whole = self.rows == (0..SIDE);
        self.each_column(left, |column, x, is_word| match is_word {
            _ if !is_whole => self.write_some_rows(strip, lane, column, x, is_word),
            true => _ = copy_down::<BLOCK>(strip, column, lane, x),
            false => _ = copy_down::<1>(strip, column, lane, x),
        });
    }
    }

    beside_the_assembly! { row,
    pub fn read(&self, strip: &mut Strip, lane: &mut Lane<'_>, left: i32) {
        self.each_column(left, |column, x, is_word| match is_word {
            true => self.down(lane, column, x, |at, run| strip[at / 4 % 64] = u32::from_ne_bytes(*run)),
            false => self.down(lane, column, x, |at, &mut [pixel]| bytemuck::cast_mut::<_, [u8; 256]>(strip)[at % 256] = pixel),
        });
    }
    }

    #[inline(never)]
    fn write_some_rows(
        &self,
        strip: &Strip,
        lane: &mut Lane<'_>,
        column: usize,
        x: usize,
        is_word: bool,
    ) {
        let bytes: &[u8; 256] = bytemuck::cast_ref(strip);
        match is_word {
            true => self.down(lane, column, x, |at, run| *run = strip[at / 4 % 64].to_ne_bytes()),
            false => self.down(lane, column, x, |at, run| *run = [bytes[at % 256]]),
        }
    }

    /// Calls `visit` with each column of the strip that lands, the canvas's column, and whether a
    /// block's width lands from there on, all at once.
    #[inline(always)]
    fn each_column(&self, left: i32, mut visit: impl FnMut(usize, usize, bool)) {
        let mut column = (-left).max(0) as usize >> self.strip_shift;
        while column < self.strip_width {
            let from_first = left + (column << self.strip_shift) as i32;
            let x = (from_first >> self.shift) as usize;
            if x as isize >= self.width as isize {
                return;
            } else if from_first < 0 || from_first as usize & self.shift != 0 {
                column += 1;
            } else if self.shift == self.strip_shift
                && column.is_multiple_of(BLOCK)
                && column + BLOCK <= self.strip_width
                && x + BLOCK <= self.width
            {
                visit(column, x, true);
                column += BLOCK;
            } else {
                visit(column, x, false);
                column += 1;
            }
        }
    }

    /// `visit` takes the number of a row's first byte in the strip, and the canvas's pixels.
    #[inline(always)]
    fn down<const WIDTH: usize>(
        &self,
        lane: &mut Lane<'_>,
        column: usize,
        mut at: usize,
        mut visit: impl FnMut(usize, &mut [u8; WIDTH]),
    ) {
        let ((bytes, pitch), first) = (lane.rows(), byte_of(column, 0));
        for row in self.rows.clone() {
            let Some(run) = bytes.get_mut(at..).and_then(<[u8]>::first_chunk_mut::<WIDTH>) else {
                return;
            };
            visit(first | byte_of(0, row), run);
            at += pitch;
        }
    }
}
