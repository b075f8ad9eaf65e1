//! Draws a row of a tile layer, whose sprites share one clipping.

use super::target;
use crate::draw::visible::Cut;
use crate::machine::prefetch::prefetch;
use crate::machine::sprite::{self as loops, beside_the_loops};
use crate::machine::tile::light_before;
use crate::palette::LightRamp;
use crate::sprite::opaque::{HEADER, opaque_length};
use crate::{Canvas, Ink, Point, Rect, Size, Sprite};

impl Canvas<'_> {
    /// The rows that show of cells of `size` whose top is at `y`, and the number of columns at
    /// which one can start and be written whole.
    #[inline(always)]
    fn room_for_tiles(&mut self, size: Size, y: i32) -> (Cut, usize) {
        let limit = self.direct().map_or(Size::default(), |surface| surface.size());
        let width = usize::from(size.width);
        match Cut::of(y.wrapping_sub(self.bounds().at.y), size.height, limit.height) {
            Some(rows) if loops::is_tile_width(width) => {
                (rows, (usize::from(limit.width) + 1).saturating_sub(width))
            }
            _ => (Cut { start: 0, length: 1, lost_before: 0, lost_after: 0 }, 0),
        }
    }

    beside_the_loops!(
        tiles,
        /// Draws sprites that stand on the bottom of a row of cells of `size`, whose top is at `y`. Each
        /// comes with its left edge. `known_size` is that of their file, or empty.
        pub(crate) fn draw_row(
            &mut self,
            size: Size,
            known_size: Size,
            y: i32,
            tiles: &[(Sprite<'_>, i32)],
        ) {
            let (left, (rows, columns)) = (self.bounds().at.x, self.room_for_tiles(size, y));
            let (width, bottom) = (usize::from(size.width), y.wrapping_add(size.height.into()));
            let (length, is_known) = (opaque_length(size), size == known_size);
            let first = HEADER + rows.lost_after * (width + 1) + 1;
            for (index, &(sprite, x)) in tiles.iter().enumerate() {
                let (bytes, column) = (sprite.as_bytes(), x.wrapping_sub(left) as usize);
                let next = tiles.get(index + 1).map_or(bytes, |next| next.0.as_bytes());
                if column < columns
                    && bytes.len() == length
                    && (is_known || sprite.opaque_rows(size).is_some())
                    && let Some(surface) = self.direct()
                {
                    if !is_known || next.len() != length {
                        next.first().inspect(|&header| prefetch(header));
                    }
                    let both = [bytes, if next.len() < length { bytes } else { next }];
                    let target =
                        target(surface, column, rows.start + rows.length - 1, rows.length, -1);
                    // SAFETY: by their lengths, both frames hold rows of this size after a header. The
                    // tile's columns and `rows` lie inside the surface.
                    unsafe { loops::copy_tile_before(both, first, width + 1, target, width) };
                } else {
                    next.get(first).inspect(|&pixel| prefetch(pixel));
                    let at = Point::new(x, bottom.wrapping_sub(sprite.size().height.into()));
                    self.draw(sprite, at, Ink::PLAIN);
                }
            }
        }
    );

    /// As [`Canvas::draw_row`], with each sprite at its own of `levels`.
    #[inline(never)]
    pub(crate) fn draw_lit_row(
        &mut self,
        size: Size,
        y: i32,
        tiles: &[(Sprite<'_>, i32)],
        levels: &[u8],
        lights: &LightRamp,
    ) {
        let (left, (rows, columns)) = (self.bounds().at.x, self.room_for_tiles(size, y));
        let (width, bottom) = (usize::from(size.width), y.wrapping_add(size.height.into()));
        let (length, first) = (opaque_length(size), HEADER + rows.lost_after * (width + 1) + 1);
        let mut index = 0;
        while let (Some(&(sprite, x)), Some(&level)) = (tiles.get(index), levels.get(index)) {
            if let Some(color) = lights.flat_color(level) {
                let rest = tiles.get(index..).zip(levels.get(index..)).unwrap_or_default();
                index += self.draw_flat(size, y, rest, color);
                continue;
            }
            index += 1;
            let (bytes, column) = (sprite.as_bytes(), x.wrapping_sub(left) as usize);
            let (next, ink) =
                (tiles.get(index).map_or(bytes, |it| it.0.as_bytes()), lights.ink(level));
            next.first().inspect(|&header| prefetch(header));
            if column < columns
                && bytes.len() == length
                && sprite.opaque_rows(size).is_some()
                && let Some(trn) = ink.trn
                && let Some(surface) = self.direct()
            {
                let both = [bytes, if next.len() < length { bytes } else { next }];
                let target = target(surface, column, rows.start + rows.length - 1, rows.length, -1);
                let (table, shortcut) = (trn.as_bytes(), lights.shortcut(level));
                // SAFETY: by their lengths, both frames hold rows of this size after a header. The
                // tile's columns and `rows` lie inside the surface.
                unsafe { light_before(both, first, target, width, table, shortcut) };
            } else {
                let at = Point::new(x, bottom.wrapping_sub(sprite.size().height.into()));
                self.draw(sprite, at, ink);
            }
        }
    }

    /// Draws the first of `tiles` in `color`, and returns how many it drew. Opaque ones that follow
    /// at the same level with no gap are one fill.
    #[inline(never)]
    fn draw_flat(
        &mut self,
        size: Size,
        y: i32,
        (tiles, levels): (&[(Sprite<'_>, i32)], &[u8]),
        color: u8,
    ) -> usize {
        let (Some(&(first, left)), Some(&level)) = (tiles.first(), levels.first()) else {
            return 1;
        };
        let (mut count, mut width) = (0, 0_u16);
        while let Some(&(sprite, x)) = tiles.get(count)
            && levels.get(count) == Some(&level)
            && x == left.wrapping_add(width.into())
            && sprite.opaque_rows(size).is_some()
            && let Some(wider) = width.checked_add(size.width)
        {
            (count, width) = (count + 1, wider);
        }
        if count > 0 {
            self.fill(Rect::new(left, y, width, size.height), color);
        } else {
            let rise = i32::from(first.size().height) - i32::from(size.height);
            self.stencil(first, Point::new(left, y.wrapping_sub(rise)), color);
        }
        count.max(1)
    }
}
