//! Finds where a rectangle of a sprite starts among its runs.

use super::Sprite;
use super::hint::Hint;
pub(crate) use crate::machine::rows::{Rows, Window};

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(crate) fn new(sprite: Sprite<'a>, window: Window) -> Self {
        Self::hinted(sprite, sprite.hint(), window)
    }

    #[inline(always)]
    pub(crate) fn hinted(sprite: Sprite<'a>, hint: Hint<'a>, window: Window) -> Self {
        let (all, sprite_width) = (sprite.runs(), usize::from(sprite.size().width));
        let pixel = window.row * sprite_width + window.column;
        let ((offset, lead), index) = match hint {
            _ if pixel == 0 && window.width == sprite_width => ((0, 0), None),
            Hint::None => ((0, pixel), None),
            Hint::Opaque => ((window.row * (sprite_width + 1), window.column), None),
            Hint::Index(index) => {
                let gap = sprite_width - window.width;
                (index.find(pixel), (gap.wrapping_shr(index.shift) > 0).then_some(index))
            }
        };
        let rest = all.get(offset..).unwrap_or_default();
        Self {
            all,
            rest,
            x: -(lead as isize),
            pixel,
            sprite_width,
            window_width: window.width,
            index,
            allows_look_ahead: sprite.allows_look_ahead(),
        }
    }
}
