//! The outline of any sprite. One that has a row table is quicker as a job of the machine's.

mod bits;

use super::Outline;
use super::visible::Cut;
use crate::{Point, Size, Sprite, Surface};

/// How a surface stores its columns. Both ways count offsets as if it had them all.
pub(super) trait Layout: Copy {
    /// What an offset is shifted right by, to find its stored pixel.
    const SHIFT: u32;

    /// The columns before the first stored one.
    fn lead(self) -> usize;
}

#[derive(Clone, Copy)]
pub(super) struct AllColumns;

impl Layout for AllColumns {
    const SHIFT: u32 = 0;

    fn lead(self) -> usize {
        0
    }
}

#[derive(Clone, Copy)]
pub(super) struct EvenColumns {
    pub lead: usize,
}

impl Layout for EvenColumns {
    const SHIFT: u32 = 1;

    fn lead(self) -> usize {
        self.lead
    }
}

/// `limit` is the size of `surface` with any columns that it leaves out.
#[inline(never)]
pub(super) fn draw(
    surface: &mut Surface<&mut [u8]>,
    layout: impl Layout,
    limit: Size,
    sprite: Sprite<'_>,
    at: Point,
    outline: Outline,
) {
    let size = sprite.size();
    // The outline's box is one pixel larger than the sprite on every side.
    let grown =
        |at: i32, length: u16, limit| Cut::of(at.wrapping_sub(1), i32::from(length) + 2, limit);
    let Some(columns) = grown(at.x, size.width, limit.width) else { return };
    let Some(rows) = grown(at.y, size.height, limit.height).filter(|_| !size.is_empty()) else {
        return;
    };
    bits::draw(surface, layout, sprite, columns, rows, outline);
}
