//! Clipping.

use core::ops::Range;

use crate::sprite::rows::Window;
use crate::{Flip, Point, Size};

/// The part of a sprite that lands on the surface. Never empty, and inside both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visible {
    pub window: Window,
    pub rows: usize,
    /// The surface's leftmost column that shows the window.
    pub x: usize,
    /// The surface's row that shows the window's first row.
    pub y: usize,
    /// What the next row of the window adds to `y`: -1, or 1 when flipped.
    pub y_step: isize,
}

impl Visible {
    #[inline(always)]
    pub(super) fn of(sprite: Size, at: Point, surface: Size, flip: Flip) -> Option<Self> {
        let columns = Cut::of(at.x, sprite.width, surface.width)?;
        let rows = Cut::of(at.y, sprite.height, surface.height)?;
        let column = if flip.is_horizontal() { columns.lost_after } else { columns.lost_before };
        let (row, y, y_step) = match flip.is_vertical() {
            true => (rows.lost_before, rows.start, 1),
            false => (rows.lost_after, rows.start + rows.length - 1, -1),
        };
        let window = Window { column, row, width: columns.length };
        Some(Self { window, rows: rows.length, x: columns.start, y, y_step })
    }
}

/// An interval cut to its limits. Never empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub start: usize,
    pub length: usize,
    pub lost_before: usize,
    pub lost_after: usize,
}

impl Cut {
    #[inline(always)]
    pub(super) fn of(at: i32, length: impl Into<i32>, limit: u16) -> Option<Self> {
        Self::within(at, length.into(), 0..limit)
    }

    #[inline(always)]
    pub(super) fn within(at: i32, length: i32, limits: Range<u16>) -> Option<Self> {
        // An end past `i32::MAX` wraps to far below 0, and is out of sight either way.
        let whole_end = at.wrapping_add(length);
        let (start, end) = (at.max(limits.start.into()), whole_end.min(limits.end.into()));
        (start < end).then(|| Self {
            start: start as usize,
            length: (end - start) as usize,
            lost_before: (start - at) as usize,
            lost_after: (whole_end - end) as usize,
        })
    }
}
