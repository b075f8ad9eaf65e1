//! Draws a row of a tile layer, whose sprites share one clipping.

use super::target;
use crate::draw::visible::Cut;
use crate::machine::prefetch::prefetch;
use crate::machine::sprite as loops;
use crate::{Canvas, Ink, Point, Size, Sprite};

/// The header of an opaque frame in the fast form: its length, its size and the tag.
const HEADER: usize = 10;

/// The bytes of such a frame. Each row is one control byte, and then its pixels.
#[inline(always)]
fn opaque_length(size: Size) -> usize {
    ((usize::from(size.width) + 1) * usize::from(size.height)).wrapping_add(HEADER)
}

#[allow(dead_code, reason = "only the converter has a use for it")]
impl crate::Clx<'_> {
    /// The size of the first frame, if every frame that is as long as an opaque one of that size is
    /// such a one, and otherwise an empty size. Drawing then need not fetch those frames' headers.
    pub(crate) fn size_told_by_length(self) -> Size {
        let list = self.list(0).unwrap_or_default();
        let size = list.get(0).unwrap_or_default().size();
        let misleads = |frame: Sprite<'_>| {
            frame.as_bytes().len() == opaque_length(size) && frame.opaque_rows(size).is_none()
        };
        if list.iter().any(misleads) { Size::default() } else { size }
    }
}

impl Canvas<'_> {
    /// Draws sprites that stand on the bottom of a row of cells of `size`, whose top is at `y`. Each
    /// comes with its left edge. `told` is the `size_told_by_length` of their file, or empty.
    #[inline(never)]
    pub(crate) fn draw_row(&mut self, size: Size, told: Size, y: i32, tiles: &[(Sprite<'_>, i32)]) {
        let Point { x: left, y: top } = self.bounds().at;
        let limit = self.direct().map_or(Size::default(), |surface| surface.size());
        let (width, bottom) = (usize::from(size.width), y.wrapping_add(size.height.into()));
        let (length, is_told) = (opaque_length(size), size == told);
        // The number of columns at which a tile can start and be copied whole.
        let (rows, columns) = match Cut::of(y.wrapping_sub(top), size.height, limit.height) {
            Some(rows) if loops::is_tile_width(width) => {
                (rows, (usize::from(limit.width) + 1).saturating_sub(width))
            }
            _ => (Cut { start: 0, length: 1, lost_before: 0, lost_after: 0 }, 0),
        };
        let first = HEADER + rows.lost_after * (width + 1) + 1;
        for (index, &(sprite, x)) in tiles.iter().enumerate() {
            let (bytes, column) = (sprite.as_bytes(), x.wrapping_sub(left) as usize);
            let next = tiles.get(index + 1).map_or(bytes, |next| next.0.as_bytes());
            if column < columns
                && bytes.len() == length
                && (is_told || sprite.opaque_rows(size).is_some())
                && let Some(surface) = self.direct()
            {
                if !is_told || next.len() != length {
                    next.first().inspect(|&header| prefetch(header));
                }
                let both = [bytes, if next.len() < length { bytes } else { next }];
                let target = target(surface, column, rows.start + rows.length - 1, rows.length, -1);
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
}
