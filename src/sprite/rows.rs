//! Finds where a rectangle of a sprite starts among its runs.

use super::Sprite;
use super::hint::Hint;
pub(crate) use crate::machine::rows::{Rows, Window};
use crate::machine::sprite::beside_the_loops;

impl<'a> Rows<'a> {
    beside_the_loops!(
        canvas,
        pub(crate) fn new(sprite: Sprite<'a>, window: Window) -> Self {
            let mut rows = Self::from_start(sprite, window);
            let Self { all, pixel, sprite_width, .. } = rows;
            let (offset, lead) = match sprite.hint() {
                Hint::Opaque => (window.row * (sprite_width + 1), window.column),
                Hint::Index(index) => {
                    let gap = sprite_width - window.width;
                    rows.index = (gap.wrapping_shr(index.shift) > 0).then_some(index);
                    index.find(pixel)
                }
                Hint::None => {
                    let Some(table) = sprite.row_table() else { return rows };
                    let (offset, row) = table.find(sprite.size().height, window.row);
                    (offset, pixel - row * sprite_width)
                }
            };
            (rows.rest, rows.x) = (all.get(offset..).unwrap_or_default(), -(lead as isize));
            rows
        }
    );

    /// For all the columns from `row` up, in the fewest instructions if there is nothing to look up.
    #[inline(always)]
    pub(crate) fn whole(sprite: Sprite<'a>, row: usize) -> Self {
        let window = Window { column: 0, row, width: sprite.size().width.into() };
        let mut rows = Self::from_start(sprite, window);
        if row > 0 && sprite.has_long_header() {
            Self { rest: rows.rest, x: rows.x, .. } = Self::new(sprite, window);
        }
        rows
    }

    #[inline(always)]
    fn from_start(sprite: Sprite<'a>, window: Window) -> Self {
        let (all, sprite_width) = (sprite.runs(), usize::from(sprite.size().width));
        let pixel = window.row * sprite_width + window.column;
        Self {
            all,
            rest: all,
            x: -(pixel as isize),
            pixel,
            sprite_width,
            window_width: window.width,
            index: None,
            allows_look_ahead: sprite.allows_look_ahead(),
        }
    }
}
