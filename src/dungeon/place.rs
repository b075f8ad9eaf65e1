//! Moves a finished strip to its place on the canvas, or back.

use core::ops::Range;

use crate::draw::Stored;
use crate::machine::strip::{self, BLOCK, SIDE, Strip, byte_of};

/// The rows of a canvas that a row of strips lands on.
pub(super) struct Rows<'a> {
    /// From the first pixel of the first row.
    bytes: &'a mut [u8],
    pitch: usize,
    /// The stored pixels in a row.
    width: usize,
    /// The caller's x of the first.
    first: i32,
    /// 1 where the canvas, or the strips, have every other column.
    shift: usize,
    strip_shift: usize,
    /// The strips' rows that land here.
    pub rows: Range<usize>,
}

/// Where a strip is in [`Rows`].
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The caller's x of the strip's first pixel.
    pub left: i32,
    /// The strip's pixels in a row.
    pub width: usize,
}

impl<'a> Rows<'a> {
    /// For strips that have `height` rows from the caller's `top`, if any of those land.
    #[inline(always)]
    pub fn of(
        canvas: &'a mut Stored<'_>,
        top: i32,
        height: usize,
        strip_shift: usize,
    ) -> Option<Self> {
        let (size, pitch) = (canvas.pixels.size(), canvas.pixels.pitch());
        let above = canvas.first.y - top;
        let rows = above.max(0)..(above + i32::from(size.height)).min(height as i32);
        if rows.is_empty() {
            return None;
        }
        Some(Self {
            bytes: canvas.pixels.bytes_mut().get_mut((rows.start - above) as usize * pitch..)?,
            pitch,
            width: size.width.into(),
            first: canvas.first.x,
            shift: canvas.columns.is_even().into(),
            strip_shift,
            rows: rows.start as usize..rows.end as usize,
        })
    }

    #[inline(always)]
    pub fn write(&mut self, strip: &Strip, place: Place) {
        let x = ((place.left - self.first) >> self.shift) as usize;
        let is_whole = place.width == SIDE && x < self.width && x + SIDE <= self.width;
        if is_whole
            && self.shift == self.strip_shift
            && (self.rows.start | self.rows.end) % BLOCK == 0
        {
            let (first, target) = (self.rows.start / BLOCK, self.bytes.get_mut(x..));
            let count = self.rows.end / BLOCK - first;
            strip::copy_out(strip, first, count, target.unwrap_or_default(), self.pitch);
        } else {
            self.write_part(strip, place);
        }
    }

    #[inline(never)]
    fn write_part(&mut self, strip: &Strip, place: Place) {
        let bytes: &[u8; 256] = bytemuck::cast_ref(strip);
        self.each_run(place, |at, run| match run {
            [_, _, _, _] => run.copy_from_slice(&strip[at / 4 % 64].to_ne_bytes()),
            [pixel] => *pixel = bytes[at % 256],
            _ => {}
        });
    }

    #[inline(never)]
    pub fn read(&mut self, strip: &mut Strip, place: Place) {
        self.each_run(place, |at, run| match *run {
            [a, b, c, d] => strip[at / 4 % 64] = u32::from_ne_bytes([a, b, c, d]),
            [pixel] => bytemuck::cast_mut::<_, [u8; 256]>(strip)[at % 256] = pixel,
            _ => {}
        });
    }

    /// Calls `visit` with each word or byte of the strip that lands: its first byte's number, and
    /// the canvas's pixels.
    #[inline(always)]
    fn each_run(&mut self, place: Place, mut visit: impl FnMut(usize, &mut [u8])) {
        let mut column = 0;
        while column < place.width {
            let from_first = place.left - self.first + (column << self.strip_shift) as i32;
            let x = (from_first >> self.shift) as usize;
            if x >= self.width || from_first as usize & self.shift != 0 {
                column += 1;
            } else if self.shift == self.strip_shift
                && column % BLOCK == 0
                && column + BLOCK <= place.width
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
        let (bytes, pitch, first) = (&mut *self.bytes, self.pitch, byte_of(column, 0));
        for row in self.rows.clone() {
            let Some(run) = bytes.get_mut(at..).and_then(<[u8]>::first_chunk_mut::<WIDTH>) else {
                return;
            };
            visit(first | byte_of(0, row), run);
            at += pitch;
        }
    }
}
