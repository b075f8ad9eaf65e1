//! Draws a row of a tile layer, whose sprites share one clipping.

use super::target;
use crate::draw::visible::Cut;
use crate::machine::prefetch::prefetch;
use crate::machine::sprite as loops;
use crate::sprite::hint::OPAQUE_TAG;
use crate::{Canvas, Ink, Point, Size, Sprite};

/// The header of an opaque frame in the fast form: its length, its size and the tag.
const HEADER: usize = 10;

impl Canvas<'_> {
    /// Draws sprites that stand on the bottom of a row of cells of `size`, whose top is at `y`. Each
    /// comes with its left edge.
    #[inline(never)]
    pub(crate) fn draw_row(&mut self, size: Size, y: i32, tiles: &[(Sprite<'_>, i32)]) {
        let (Point { x: left, y: top }, limit) = (self.bounds().at, self.bounds().size);
        let (width, bottom) = (usize::from(size.width), y.wrapping_add(size.height.into()));
        // Each row is one control byte, and then its pixels.
        let length = HEADER + (width + 1) * usize::from(size.height);
        let words = [HEADER as u32 | (width as u32) << 16, u32::from_le_bytes(OPAQUE_TAG)];
        // The number of columns at which a tile can start and be copied whole.
        let (rows, columns) = match Cut::of(y.wrapping_sub(top), size.height, limit.height) {
            Some(rows) if loops::is_tile_width(width) && self.unrecorded().is_some() => {
                (rows, (usize::from(limit.width) + 1).saturating_sub(width))
            }
            _ => (Cut { start: 0, length: 1, lost_before: 0, lost_after: 0 }, 0),
        };
        let first = HEADER + rows.lost_after * (width + 1) + 1;
        for (index, &(sprite, x)) in tiles.iter().enumerate() {
            let (bytes, column) = (sprite.as_bytes(), x.wrapping_sub(left) as usize);
            let next = tiles.get(index + 1).map_or(bytes, |next| next.0.as_bytes());
            next.first().inspect(|&header| prefetch(header));
            if column < columns
                && bytes.len() == length
                && let Some(&[a, b, c, d, _, _, e, f, g, h]) = bytes.first_chunk::<HEADER>()
                && (u32::from_le_bytes([a, b, c, d]) ^ words[0])
                    | (u32::from_le_bytes([e, f, g, h]) ^ words[1])
                    == 0
                && let Some(surface) = self.unrecorded()
            {
                let both = [bytes, if next.len() < length { bytes } else { next }];
                let target = target(surface, column, rows.start + rows.length - 1, rows.length, -1);
                // SAFETY: the frame has the opaque hint, this width and, by its length, this height,
                // and the next is no shorter. Its columns and `rows` lie inside the surface.
                unsafe { loops::copy_tile_before(both, first, width + 1, target, width) };
            } else {
                next.get(first).inspect(|&pixel| prefetch(pixel));
                let at = Point::new(x, bottom.wrapping_sub(sprite.size().height.into()));
                self.draw(sprite, at, Ink::PLAIN);
            }
        }
    }
}
