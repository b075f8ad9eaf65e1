//! Moves a finished strip to its place on the canvas, or back.

use core::ops::Range;

use super::pool::BLANK;
use crate::draw::Stored;
use crate::machine::strip::{self, BLOCK, Lane, SIDE, Strip, byte_of};

/// The rows of a canvas that a row of strips lands on.
pub(super) struct Rows<'a> {
    lane: Lane<'a>,
    /// The stored pixels in a row.
    width: usize,
    /// The caller's x of the first.
    first: i32,
    /// 1 where the canvas, or the strips, have every other column.
    shift: usize,
    strip_shift: usize,
    /// The strips' pixels in a row, and their rows that land here.
    strip_width: usize,
    pub rows: Range<usize>,
}

impl<'a> Rows<'a> {
    /// For strips of `width` and `height` from the caller's row `top`, if any of those rows land.
    #[inline(always)]
    pub fn of(
        canvas: &'a mut Stored<'_>,
        top: i32,
        (strip_width, height): (usize, usize),
        strip_shift: usize,
    ) -> Option<Self> {
        let (size, pitch) = (canvas.pixels.size(), canvas.pixels.pitch());
        let above = canvas.first.y - top;
        let (start, end) = (above.max(0), (above + i32::from(size.height)).min(height as i32));
        if start >= end {
            return None;
        }
        let (rows, width) = (start as usize..end as usize, usize::from(size.width));
        let shift = canvas.columns.is_even().into();
        let is_whole =
            strip_width == SIDE && shift == strip_shift && (rows.start | rows.end) % BLOCK == 0;
        let bytes = canvas.pixels.bytes_mut().get_mut((start - above) as usize * pitch..)?;
        let blocks = if is_whole { rows.start / BLOCK..rows.end / BLOCK } else { 0..0 };
        let (lane, first) = (Lane::new(bytes, pitch, width, blocks), canvas.first.x);
        Some(Self { lane, width, first, shift, strip_shift, strip_width, rows })
    }

    /// `left` is the caller's x of the strip's first pixel.
    #[inline(always)]
    pub fn write(&mut self, strip: &Strip, left: i32) {
        if !strip::copy_out(strip, &mut self.lane, ((left - self.first) >> self.shift) as usize) {
            self.write_part(strip, left);
        }
    }

    #[inline(never)]
    pub fn write_last(&mut self, strip: &Strip, left: i32) {
        self.write(strip, left);
    }

    #[inline(always)]
    pub fn write_black(&mut self, left: i32) {
        self.write_last(&BLANK, left);
    }

    #[inline(never)]
    pub fn read(&mut self, strip: &mut Strip, left: i32) {
        if !strip::copy_in(strip, &mut self.lane, ((left - self.first) >> self.shift) as usize) {
            self.read_part(strip, left);
        }
    }

    #[inline(never)]
    fn write_part(&mut self, strip: &Strip, left: i32) {
        let bytes: &[u8; 256] = bytemuck::cast_ref(strip);
        self.each_run(left, |at, run| match run {
            [_, _, _, _] => run.copy_from_slice(&strip[at / 4 % 64].to_ne_bytes()),
            [pixel] => *pixel = bytes[at % 256],
            _ => {}
        });
    }

    #[inline(never)]
    fn read_part(&mut self, strip: &mut Strip, left: i32) {
        self.each_run(left, |at, run| match *run {
            [a, b, c, d] => strip[at / 4 % 64] = u32::from_ne_bytes([a, b, c, d]),
            [pixel] => bytemuck::cast_mut::<_, [u8; 256]>(strip)[at % 256] = pixel,
            _ => {}
        });
    }

    /// Calls `visit` with each word or byte of the strip that lands: its first byte's number, and
    /// the canvas's pixels.
    #[inline(always)]
    fn each_run(&mut self, left: i32, mut visit: impl FnMut(usize, &mut [u8])) {
        let mut column = 0;
        while column < self.strip_width {
            let from_first = left - self.first + (column << self.strip_shift) as i32;
            let x = (from_first >> self.shift) as usize;
            if x >= self.width || from_first as usize & self.shift != 0 {
                column += 1;
            } else if self.shift == self.strip_shift
                && column % BLOCK == 0
                && column + BLOCK <= self.strip_width
                && x + BLOCK <= self.width
            {
                self.down::<BLOCK>(column, x, &mut visit);
                column += BLOCK;
            } else {
                self.down::<1>(column, x, &mut visit);
                column += 1;
            }
        }
    }

    #[inline(always)]
    fn down<const WIDTH: usize>(
        &mut self,
        column: usize,
        mut at: usize,
        visit: &mut impl FnMut(usize, &mut [u8]),
    ) {
        let ((bytes, pitch), first) = (self.lane.rows(), byte_of(column, 0));
        for row in self.rows.clone() {
            let Some(run) = bytes.get_mut(at..).and_then(<[u8]>::first_chunk_mut::<WIDTH>) else {
                return;
            };
            visit(first | byte_of(0, row), run);
            at += pitch;
        }
    }
}
