//! One table for a rectangle, or for the pixels under a sprite.

use crate::draw::{Stored, for_canvas_and_list};
use crate::machine::recolor::remap;
use crate::sprite::rows::{Rows, Window};
use crate::{Flip, Point, Rect, Size, Sprite, Surface, Trn};

for_canvas_and_list!(
    impl<'a> Both {
        /// Puts each pixel of `area` through `trn`.
        pub fn remap(&mut self, area: Rect, trn: &'a Trn) {
            self.within(area, move |canvas| {
                canvas.paint_stored(|mut stored| remap_all(&mut stored.pixels, trn));
            });
        }

        /// Puts through `trn` each pixel that [`Self::draw_flipped`] would cover with `sprite`.
        pub fn remap_under(&mut self, sprite: Sprite<'a>, at: Point, trn: &'a Trn, flip: Flip) {
            self.within(Rect { at, size: sprite.size() }, move |canvas| {
                canvas.paint_stored(|stored| remap_shape(stored, sprite, at, trn, flip));
            });
        }
    }
);

#[inline(never)]
pub(super) fn remap_all(pixels: &mut Surface<&mut [u8]>, trn: &Trn) {
    for y in 0..pixels.size().height {
        remap(pixels.row_mut(y.into()).unwrap_or_default(), trn.as_bytes());
    }
}

/// The stored pixels lie within the box of `sprite`.
#[inline(never)]
fn remap_shape(stored: Stored<'_>, sprite: Sprite<'_>, at: Point, trn: &Trn, flip: Flip) {
    let Stored { mut pixels, first, columns } = stored;
    let (whole, Size { width, height }) = (sprite.size(), pixels.size());
    if width == 0 {
        return;
    }
    let (cut, halved) = (first - at, usize::from(columns.is_even()));
    let (width, height) = (((usize::from(width) - 1) << halved) + 1, usize::from(height));
    let (left, top) = (cut.x as usize, cut.y as usize);
    let (right, bottom) =
        (usize::from(whole.width) - left - width, usize::from(whole.height) - top - height);
    let column = if flip.is_horizontal() { right } else { left };
    let row = if flip.is_vertical() { top } else { bottom };
    let mut rows = Rows::new(sprite, Window { column, row, width });
    for read in 0..height {
        let y = if flip.is_vertical() { read } else { height - 1 - read };
        let row = pixels.row_mut(y as i32).unwrap_or_default();
        rows.read(|piece| {
            let x = if flip.is_horizontal() { width - piece.x - piece.length } else { piece.x };
            let covered = (x + halved) >> halved..(x + piece.length + halved) >> halved;
            remap(row.get_mut(covered).unwrap_or_default(), trn.as_bytes());
        });
    }
}
