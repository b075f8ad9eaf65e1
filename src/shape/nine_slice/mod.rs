//! Panels of any size from one small sprite.
//!
//! Each stretch of solid pixels in the sprite is read once, and stamped on every place where it shows.

mod slice;
mod stamp;

use core::ops::Range;

use crate::draw::for_canvas_and_list;
use crate::machine::recolor::remap;
use crate::sprite::rows::{Rows, Window};
use crate::sprite::run::{MAX_LITERAL, Run};
use crate::{Ink, Point, Rect, Sprite, Surface};
use slice::Slice;
use stamp::{FILL_CHUNK, Places, fill, put, stamp};

for_canvas_and_list!(
    impl<'a> Both {
        /// Covers `area` with `sprite`, cut in nine by the edges of its rectangle `middle`.
        ///
        /// The corners stay as they are, and the sides and the middle repeat. If `area` is too small
        /// for the corners, they lose their inner parts.
        pub fn nine_slice(&mut self, sprite: Sprite<'a>, middle: Rect, area: Rect, ink: Ink<'a>) {
            let whole = sprite.size().into();
            let panel =
                Panel { sprite, middle: middle.intersect(whole).unwrap_or(whole), area, ink };
            self.within(area, move |canvas| canvas.paint(|pixels, at| panel.draw(pixels, at)));
        }
    }
);

#[derive(Clone, Copy)]
struct Panel<'a> {
    sprite: Sprite<'a>,
    /// Within the sprite.
    middle: Rect,
    area: Rect,
    ink: Ink<'a>,
}

/// Draws a row of the sprite on the rows that show it.
struct Painter<'a> {
    target: &'a mut [u8],
    rows: Places,
    columns: [Slice; 3],
    ink: Ink<'a>,
}

impl Panel<'_> {
    /// `pixels` lie within the area, with the first at `corner`.
    #[inline(never)]
    fn draw(&self, pixels: &mut Surface<&mut [u8]>, corner: Point) {
        let Self { sprite, middle: Rect { at, size: middle }, area, ink } = *self;
        let (whole, shown, pitch) = (sprite.size(), pixels.size(), pixels.pitch());
        if shown.is_empty() || middle.is_empty() {
            return;
        }
        let (cut, size) = (corner - area.at, area.size);
        let columns =
            Slice::three(whole.width, (at.x, middle.width), size.width, cut.x, shown.width);
        let down =
            Slice::three(whole.height, (at.y, middle.height), size.height, cut.y, shown.height);
        let mut painter = Painter { target: pixels.bytes_mut(), rows: Places::at(0), columns, ink };
        let mut colors = [0; MAX_LITERAL];
        for slice in down.iter().filter(|slice| !slice.visible.is_empty()) {
            let row = usize::from(whole.height) - slice.source.end as usize;
            let mut rows = Rows::new(sprite, Window { column: 0, row, width: whole.width.into() });
            for y in slice.source.clone().rev() {
                painter.rows = slice.copies_of(y).times(pitch);
                painter.draw_row(&mut rows, &mut colors);
            }
        }
    }
}

impl Painter<'_> {
    /// Joins runs that touch in `colors`, since the middle is quickest when it is all in one stretch.
    #[inline(never)]
    fn draw_row(&mut self, rows: &mut Rows<'_>, colors: &mut [u8; MAX_LITERAL]) {
        let (mut start, mut length, width) = (0, 0, rows.window_width);
        rows.read(|piece| {
            let run = piece.run();
            match run {
                _ if self.rows.count == 0 => return,
                Run::Literal(all) if all.len() == width && self.ink.trn.is_none() => {
                    return self.draw_stretch(all, 0);
                }
                _ if piece.x == start + length && length + piece.length <= colors.len() => {}
                _ => {
                    self.draw_joined(colors, start, length);
                    (start, length) = (piece.x, 0);
                }
            }
            let pixels = colors.get_mut(length..length + piece.length).unwrap_or_default();
            length += piece.length;
            match run {
                Run::Literal(all) => pixels.iter_mut().zip(all).for_each(|(to, &from)| *to = from),
                fill => pixels.fill(fill.pixel(0).unwrap_or(0)),
            }
        });
        self.draw_joined(colors, start, length);
    }

    #[inline(always)]
    fn draw_joined(&mut self, colors: &mut [u8], x: usize, length: usize) {
        if let Some(colors @ [_, ..]) = colors.get_mut(..length) {
            self.ink.trn.inspect(|trn| remap(colors, trn.as_bytes()));
            self.draw_stretch(colors, x as i32);
        }
    }

    /// `colors` start in the sprite's column `x`.
    #[inline(never)]
    fn draw_stretch(&mut self, colors: &[u8], x: i32) {
        let [before, middle, after] = &self.columns;
        for side in [before, after] {
            if let Some((part, left)) = side.share(colors, x) {
                match self.ink.blend {
                    None => put(self.target, self.rows, left as usize, part),
                    blend => stamp(self.target, self.rows, Places::at(left), part, blend),
                }
            }
        }
        let Some((part, left)) = middle.share(colors, x) else { return };
        let Range { start, end } = middle.visible;
        let is_flat = part.len() == middle.source.len() && self.ink.blend.is_none();
        match word_of(part).filter(|_| is_flat && end - start >= FILL_CHUNK as i32) {
            Some(word) => {
                let word = word.rotate_right(8 * (start - left) as u32);
                fill(self.target, self.rows, start as usize..end as usize, word);
            }
            None => self.repeat(part, left),
        }
    }

    /// Draws a part of the middle from `left` on: a copy that is cut, whole ones, and another cut one.
    #[inline(never)]
    fn repeat(&mut self, part: &[u8], mut left: i32) {
        let [_, Slice { source, visible, .. }, _] = &self.columns;
        let (period, length) = (source.end - source.start, part.len() as i32);
        while left < visible.end {
            let (skipped, room) = ((visible.start - left).max(0), visible.end - left);
            let columns = match skipped == 0 && room >= length {
                true => Places::up_to(left, visible.end - length + 1, period),
                false => Places::at(left + skipped),
            };
            let shown = part.get(skipped as usize..length.min(room) as usize).unwrap_or_default();
            stamp(self.target, self.rows, columns, shown, self.ink.blend);
            left += period * columns.count as i32;
        }
    }
}

/// The little-endian word that `pattern` fills, if it goes into one evenly.
#[inline(always)]
fn word_of(pattern: &[u8]) -> Option<u32> {
    match *pattern {
        [a] => Some(u32::from(a) * 0x0101_0101),
        [a, b] => Some(u32::from(u16::from_le_bytes([a, b])) * 0x0001_0001),
        _ => pattern.as_array().map(|&four| u32::from_le_bytes(four)),
    }
}
