//! Any outline, worked out 32 pixels at a time from three rows of bits that say what is solid.

use super::Layout;
use crate::draw::Outline;
use crate::draw::visible::Cut;
use crate::sprite::rows::{Rows, Window};
use crate::sprite::run::Run;
use crate::{Sprite, Surface};

/// A power of two, so that a mask keeps every index in range.
const WORDS: usize = 16;
/// Wider outlines are drawn in strips. A strip also reads one column on each side, and ends with a
/// spare word, so that every word has a right neighbour.
const STRIP: usize = 32 * (WORDS - 1) - 2;

/// One word, lowest bit leftmost, of each of three rows.
#[derive(Clone, Copy, Default)]
struct Column {
    /// The row being read.
    above: u32,
    /// The row being painted.
    level: u32,
    below: u32,
    /// The bits that may be painted.
    visible: u32,
}

#[inline(never)]
pub(super) fn draw(
    surface: &mut Surface<&mut [u8]>,
    layout: impl Layout,
    sprite: Sprite<'_>,
    columns: Cut,
    rows: Cut,
    outline: Outline,
) {
    let mut done = 0;
    while done < columns.length {
        let width = STRIP.min(columns.length - done);
        let strip =
            Strip { x: columns.start + done, column: columns.lost_before + done, width, rows };
        strip.draw(surface, layout, sprite, outline);
        done += width;
    }
}

/// Visible columns of the outline's box, which is one pixel larger than the sprite on every side.
struct Strip {
    /// The first one's place on the surface.
    x: usize,
    /// The first one's place in the box.
    column: usize,
    width: usize,
    rows: Cut,
}

impl Strip {
    #[inline(never)]
    fn draw<L: Layout>(
        &self,
        surface: &mut Surface<&mut [u8]>,
        layout: L,
        sprite: Sprite<'_>,
        outline: Outline,
    ) {
        // Bit 1 is the strip's first column. Box column c is sprite column c - 1, and so for rows.
        let Self { x, column, width, rows } = *self;
        let (left, first_bit) = (column.saturating_sub(2), 2usize.saturating_sub(column));
        let right = (column + width).min(sprite.size().width.into());
        let bottom = rows.lost_after.saturating_sub(2);
        let mut reader =
            Rows::new(sprite, Window { column: left, row: bottom, width: right - left });

        let mut columns = [Column::default(); WORDS];
        let words = (width + 2).div_ceil(32);
        let stored =
            if L::SHIFT == 0 { u32::MAX } else { 0xAAAA_AAAA >> ((x + layout.lead()) % 2) };
        for_words(&mut columns, 1, width, |column, bits| column.visible = bits & stored);

        // Reading sprite row r completes the neighbours of box row r. The first two may be unseen.
        let pitch = surface.pitch() << L::SHIFT;
        let pixels = surface.bytes_mut();
        let mut bit_one = ((rows.start + rows.length - 1) * pitch + x).wrapping_sub(layout.lead());
        for row in bottom..rows.lost_after + rows.length {
            reader.read(|piece| {
                let start = first_bit + piece.x;
                match outline.skip_zero {
                    false => mark(&mut columns, start, piece.length),
                    true => mark_nonzero(&mut columns, start, piece.run()),
                }
            });
            if row < rows.lost_after {
                columns.iter_mut().take(words).for_each(Column::move_down);
            } else {
                paint::<L>(&mut columns, words, pixels, bit_one, outline.color);
                bit_one = bit_one.wrapping_sub(pitch);
            }
        }
    }
}

impl Column {
    #[inline(always)]
    fn move_down(&mut self) {
        (self.above, self.level, self.below) = (0, self.above, self.level);
    }
}

#[inline(always)]
fn mark(columns: &mut [Column; WORDS], start: usize, length: usize) {
    for_words(columns, start, length, |column, bits| column.above |= bits);
}

#[inline(always)]
fn mark_nonzero(columns: &mut [Column; WORDS], mut start: usize, run: Run<'_>) {
    let pixels = match run {
        Run::Literal(pixels) => pixels,
        Run::Fill { length, color: 1.. } => return mark(columns, start, length),
        _ => return,
    };
    for solid in pixels.split(|&pixel| pixel == 0) {
        if !solid.is_empty() {
            mark(columns, start, solid.len());
        }
        start += solid.len() + 1;
    }
}

/// Calls `set` with each word's share of the `length` bits, at least one, from bit `start` on.
#[inline(always)]
fn for_words(
    columns: &mut [Column; WORDS],
    start: usize,
    length: usize,
    set: impl Fn(&mut Column, u32),
) {
    let last = start + length - 1;
    let (mut word, mut bits) = (start / 32, u32::MAX << (start % 32));
    while word != last / 32 {
        set(&mut columns[word % WORDS], bits);
        (word, bits) = (word + 1, u32::MAX);
    }
    set(&mut columns[word % WORDS], bits & u32::MAX >> (!last % 32));
}

/// Paints the outline of the middle row, whose bit 1 is `pixels[bit_one]`, and moves the rows down.
#[inline(always)]
fn paint<L: Layout>(
    columns: &mut [Column; WORDS],
    words: usize,
    pixels: &mut [u8],
    bit_one: usize,
    color: u8,
) {
    let (mut from_left, mut top_bit, mut level) = (0, bit_one.wrapping_add(30), columns[0].level);
    for word in 0..words.min(WORDS - 1) {
        let (next, column) = (columns[word + 1].level, &mut columns[word]);
        let beside = level << 1 | level >> 1 | from_left | next << 31;
        let mut edge = (column.above | column.below | beside) & !level & column.visible;
        (column.above, column.level, column.below) = (0, column.above, level);
        while edge != 0 {
            let back = edge.leading_zeros();
            edge ^= 1 << 31 >> back;
            if let Some(pixel) = pixels.get_mut(top_bit.wrapping_sub(back as usize) >> L::SHIFT) {
                *pixel = color;
            }
        }
        (from_left, top_bit, level) = (level >> 31, top_bit + 32, next);
    }
}
