//! Outlines: by spans where that is possible, and otherwise by bits.

mod bits;
mod spans;

use super::Outline;
use super::visible::Cut;
use crate::{Point, Sprite, Surface};

#[inline(never)]
pub(super) fn draw(
    surface: &mut Surface<&mut [u8]>,
    sprite: Sprite<'_>,
    at: Point,
    outline: Outline,
) {
    let (size, limit) = (sprite.size(), surface.size());
    // The outline's box is one pixel larger than the sprite on every side.
    let grown =
        |at: i32, length: u16, limit| Cut::of(at.wrapping_sub(1), i32::from(length) + 2, limit);
    let Some(columns) = grown(at.x, size.width, limit.width) else { return };
    let Some(rows) = grown(at.y, size.height, limit.height).filter(|_| !size.is_empty()) else {
        return;
    };
    let is_simple = columns.lost_before + columns.lost_after == 0 && !outline.skip_zero;
    if !is_simple || spans::draw(surface, sprite, columns.start + 1, rows, outline.color).is_none()
    {
        bits::draw(surface, sprite, columns, rows, outline);
    }
}
