//! Single pixels and rows.

use crate::draw::for_canvas_and_list;
use crate::{Canvas, DrawList, Point, Rect, Size, Surface};

for_canvas_and_list!(
    impl<'a> Both {
        /// Sets the pixel at `at`.
        pub fn set_pixel(&mut self, at: Point, color: u8) {
            self.around(at, at, move |canvas| {
                canvas
                    .paint_stored(|mut stored| _ = stored.get_mut(at).map(|pixel| *pixel = color));
            });
        }
    }
);

impl Canvas<'_> {
    /// The pixels of row `y` that are within [`Canvas::bounds`], from its left edge. A canvas of
    /// [even columns](Surface::even_columns) gives only those.
    pub fn row(&self, y: i32) -> Option<&[u8]> {
        let Rect { at, size } = self.bounds();
        let y = u16::try_from(y.checked_sub(at.y)?).ok().filter(|&y| y < size.height)?;
        let pixels = self.pixels();
        pixels.bytes().get(usize::from(y) * pixels.pitch()..)?.get(..pixels.size().width.into())
    }

    /// Sets the pixels from `at` rightwards, up to 65,535 of them.
    pub fn set_row(&mut self, at: Point, colors: &[u8]) {
        if let Ok(row) = Surface::wrap(colors, row_size(colors), colors.len()) {
            self.copy(row, at);
        }
    }
}

impl<'a> DrawList<'a> {
    /// As [`Canvas::set_row`]. It takes a slice, or an array that the list then holds.
    pub fn set_row(&mut self, at: Point, colors: impl AsRef<[u8]> + Copy + 'a) {
        let area = Rect { at, size: row_size(colors.as_ref()) };
        self.paint(area, move |canvas| canvas.set_row(at, colors.as_ref()));
    }
}

fn row_size(colors: &[u8]) -> Size {
    Size::new(colors.len().try_into().unwrap_or(u16::MAX), 1)
}

/// Sets the columns from `left` up to `right`, as far as `row` has them.
#[inline(never)]
pub(super) fn fill_span(row: &mut [u8], left: i32, right: i32, color: u8) {
    let columns = left.max(0) as usize..(right.max(0) as usize).min(row.len());
    row.get_mut(columns).unwrap_or_default().fill(color);
}
