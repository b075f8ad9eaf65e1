//! From rows of indices to a display's memory. That memory is uncached, so each line is written
//! once, in whole words and in order, and is never read.

mod turned;

use bytemuck::{cast_slice, cast_slice_mut, try_cast_slice, try_cast_slice_mut};

use super::colors::Format;
use super::layout;
use crate::backend::options::built_for;
use crate::draw::Band;
use crate::machine::present::{self, ColorTable};
use crate::machine::sprite::beside_the_loops;
use crate::{Rect, Size, Surface};

/// How a display's buffer is laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: Size,
    pub format: Format,
    pub pitch: usize,
}

impl Shape {
    /// With no gap between lines.
    pub fn packed(size: Size, format: Format) -> Self {
        Self { size, format, pitch: usize::from(size.width) * usize::from(format.bytes) }
    }

    pub fn length(self) -> usize {
        self.pitch * usize::from(self.size.height)
    }
}

/// Writes one frame into a buffer, and leaves the border round it as it is.
pub(super) struct Painter {
    frame: Size,
    /// Where the frame goes, as the player sees the panel.
    picture: Rect,
    shape: Shape,
    /// How far clockwise the picture is turned in the buffer.
    quarter_turns: u8,
    /// Whether the buffer holds the frame's own bytes, and no others.
    is_plain_copy: bool,
}

/// Only a build for a turned screen carries that code.
const CAN_TURN: bool = built_for::QUARTER_TURNS != 0 || cfg!(test);
/// The RG99 has a hardware palette, and a small game has the screen's own size.
const IS_SMALL: bool = cfg!(feature = "small");

/// The most pixels of a line that are made in RAM at a time.
const STRETCH: usize = 320;

/// Part of a line.
struct Stretch {
    indices: [u32; STRETCH / 4],
    pixels: [u32; STRETCH],
}

impl Stretch {
    fn new() -> Self {
        Self { indices: [0; _], pixels: [0; _] }
    }
}

/// Which column of a frame each of the picture's shows: the one under its middle.
#[derive(Clone, Copy)]
struct Columns {
    /// The frame's columns for one of the picture's.
    step: u32,
    /// As many as there is room for, which keeps an enlargement exact.
    fraction_bits: u32,
}

impl Columns {
    fn source_of(self, column: u32) -> usize {
        (column.wrapping_mul(self.step).wrapping_add(self.step / 2) >> self.fraction_bits) as usize
    }
}

impl Painter {
    pub fn new(frame: Size, is_halved: bool, shape: Shape, quarter_turns: u8) -> Self {
        let is_plain_copy = shape.format.is_indexed()
            && shape.size == frame
            && shape.pitch == usize::from(frame.width)
            && quarter_turns == 0;
        let picture = layout::picture(frame, layout::turned(shape.size, quarter_turns), is_halved);
        Self { frame, picture, shape, quarter_turns, is_plain_copy }
    }

    fn columns(&self) -> Columns {
        let width = u32::from(self.frame.width);
        let fraction_bits = (width | 1).leading_zeros();
        // Just under, so that a middle that lies between two columns takes the earlier.
        let step =
            (width << fraction_bits).saturating_sub(1) / u32::from(self.picture.size.width).max(1);
        Columns { step, fraction_bits }
    }

    /// The picture's line at which a row of the frame starts, and the remainder of that division.
    fn first_line(&self, row: u32) -> (u32, u32) {
        let height = u32::from(self.frame.height).max(1);
        let place = row * u32::from(self.picture.size.height) + height / 2;
        (place / height, place % height)
    }

    beside_the_loops!(
        band,
        /// As [`Painter::paint`]. Where the band is only copied, it is cleared on the way.
        pub fn paint_band(&self, band: &mut Band<'_>, table: &ColorTable, buffer: &mut [u8]) {
            if self.copy_band(band, buffer).is_none() {
                self.paint(band.top, band.rows.view(), table, buffer);
            }
        }
    );

    /// `None` unless the display's rows are laid out as the band's are.
    fn copy_band(&self, band: &mut Band<'_>, buffer: &mut [u8]) -> Option<()> {
        let (Shape { size, pitch, .. }, rows) = (self.shape, band.rows.size());
        (self.is_plain_copy && rows.width == size.width && pitch == band.rows.pitch())
            .then_some(())?;
        let from = try_cast_slice_mut(band.rows.bytes_mut().get_mut(..rows.area())?).ok()?;
        let to = buffer.get_mut(usize::from(band.top) * pitch..)?.get_mut(..rows.area())?;
        let to = try_cast_slice_mut(to).ok()?;
        match band.refill.take() {
            Some(color) => present::take(from, u32::from(color) * 0x0101_0101, to),
            None => present::copy(from, to),
        }
        Some(())
    }

    /// Writes the frame's rows from `top` on.
    pub fn paint(&self, top: u16, rows: Surface<&[u8]>, table: &ColorTable, buffer: &mut [u8]) {
        let (frame, pitch) = (self.frame, self.shape.pitch);
        let rows = rows.region(Rect::new(0, -i32::from(top), frame.width, frame.height));
        if CAN_TURN && self.quarter_turns != 0 {
            return self.paint_turned(top, rows, table, buffer);
        }
        let (bytes, width) = (usize::from(self.shape.format.bytes), usize::from(rows.size().width));
        let (Rect { at, size }, (line, remainder)) = (self.picture, self.first_line(top.into()));
        let start = (at.y as usize + line as usize) * pitch + at.x as usize * bytes;
        let lines = buffer.get_mut(start..).unwrap_or_default();

        // With no gaps on either side, all the rows are one long one.
        let is_solid = size == frame && rows.pitch() == width && pitch == width * bytes;
        let all = rows.bytes().get(..rows.size().area()).filter(|_| is_solid);
        if all.and_then(|all| self.write_words(all, table, lines)).is_none() {
            self.paint_each_row(rows, remainder, table, lines);
        }
    }

    /// A row gets several lines if the picture is enlarged, and may get none if it is shrunk.
    #[inline(never)]
    fn paint_each_row(
        &self,
        rows: Surface<&[u8]>,
        mut remainder: u32,
        table: &ColorTable,
        mut lines: &mut [u8],
    ) {
        let (size, pitch, mut stretch) =
            (self.picture.size, self.shape.pitch.max(1), Stretch::new());
        for row in rows.rows() {
            let mut length = 0;
            remainder += u32::from(size.height);
            while let Some(rest) = remainder.checked_sub(self.frame.height.max(1).into()) {
                (remainder, length) = (rest, length + pitch);
            }
            let own;
            (own, lines) = lines.split_at_mut(length.min(lines.len()));
            let is_same_width = size.width == self.frame.width;
            let write = |line| is_same_width && self.write_words(row, table, line).is_some();
            if !own.chunks_mut(pitch).all(write) {
                self.write_scaled(row, &mut stretch, table, own);
            }
        }
    }

    /// The tuned way. `None` unless both sides are aligned whole words.
    fn write_words(&self, row: &[u8], table: &ColorTable, line: &mut [u8]) -> Option<()> {
        let bytes = usize::from(self.shape.format.bytes);
        let words = try_cast_slice_mut(line.get_mut(..row.len() * bytes)?).ok()?;
        match bytes {
            1 => present::copy(try_cast_slice(row).ok()?, words),
            _ if IS_SMALL => return None,
            2 => present::to_halves(row, table, words),
            4 => present::to_words(row, table, words),
            _ => return None,
        }
        Some(())
    }

    /// The way for any width: stretches are made in RAM, and copied to each of `lines`.
    fn write_scaled(
        &self,
        row: &[u8],
        stretch: &mut Stretch,
        table: &ColorTable,
        lines: &mut [u8],
    ) {
        let (width, columns) = (usize::from(self.picture.size.width), self.columns());
        let mut done = 0;
        while done < width {
            let count = (width - done).min(STRETCH);
            if !IS_SMALL && width == 2 * row.len() && width % 4 == 0 {
                let pairs = row.get(done / 2..).unwrap_or_default().as_chunks().0;
                for (word, &[first, second]) in stretch.indices.iter_mut().zip(pairs) {
                    let spread = u32::from(first) | u32::from(second) << 16;
                    *word = spread | spread << 8;
                }
            } else {
                let indices = cast_slice_mut(&mut stretch.indices).iter_mut().take(count);
                for (index, column) in indices.zip(done as u32..) {
                    *index = row.get(columns.source_of(column)).copied().unwrap_or(0);
                }
            }
            let lines = lines.get_mut(done * usize::from(self.shape.format.bytes)..);
            self.write_stretch(stretch, count, table, lines.unwrap_or_default());
            done += count;
        }
    }

    /// Writes the stretch's first `count` indices at the start of each of `lines`.
    fn write_stretch(
        &self,
        stretch: &mut Stretch,
        count: usize,
        table: &ColorTable,
        lines: &mut [u8],
    ) {
        let bytes = usize::from(self.shape.format.bytes);
        let indices = cast_slice(&stretch.indices).get(..(count + 3) & !3).unwrap_or_default();
        let pixels = cast_slice_mut(&mut stretch.pixels);
        if self.write_words(indices, table, pixels).is_none() {
            for (number, &index) in indices.iter().enumerate() {
                // A whole word goes in, and the next pixel overwrites what is too much.
                if let Some(word) =
                    pixels.get_mut(number * bytes..).and_then(<[u8]>::first_chunk_mut)
                {
                    *word = table[0][usize::from(index)].to_le_bytes();
                }
            }
        }
        let pixels = pixels.get(..count * bytes).unwrap_or_default();
        for line in lines.chunks_mut(self.shape.pitch.max(1)) {
            let Some(line) = line.get_mut(..pixels.len()) else { return };
            match (try_cast_slice(pixels), try_cast_slice_mut(line)) {
                (Ok(from), Ok(to)) if !IS_SMALL => present::copy(from, to),
                _ => line.copy_from_slice(pixels),
            }
        }
    }
}

#[cfg(test)]
mod tests;
