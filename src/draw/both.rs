//! Drawing that is written once, for both a canvas and a draw list.

use crate::{Canvas, DrawList, Point, Rect, Size};

/// Gives [`Canvas`] and [`DrawList`] the same methods. `'a` is how long a list borrows an argument.
/// Their bodies may call whatever both have, such as `draw`, `clip`, `within` and `around`.
macro_rules! for_canvas_and_list {
    (impl<'a> Both {
        $($(#[$attribute:meta])* $visibility:vis fn $name:ident $arguments:tt $body:block)*
    }) => {
        #[allow(clippy::extra_unused_lifetimes, clippy::needless_lifetimes)]
        impl $crate::Canvas<'_> {
            $($(#[$attribute])* $visibility fn $name<'a> $arguments $body)*
        }

        #[allow(clippy::needless_lifetimes)]
        impl<'a> $crate::DrawList<'a> {
            $($(#[$attribute])* $visibility fn $name $arguments $body)*
        }
    };
}
pub(crate) use for_canvas_and_list;

impl Canvas<'_> {
    /// Runs `job` at once, clipped to `area`.
    #[inline(always)]
    pub(crate) fn within(&mut self, area: Rect, mut job: impl FnMut(&mut Canvas<'_>)) {
        job(&mut self.clip(area));
    }

    /// Runs `job`, which draws only in the box that has these two pixels at opposite corners.
    #[inline(always)]
    pub(crate) fn around(
        &mut self,
        one: Point,
        other: Point,
        mut job: impl FnMut(&mut Canvas<'_>),
    ) {
        // Clipping pays only where it spares a copy of the pixels.
        match self.is_direct() {
            true => job(self),
            false => self.within(span(one, other, self.bounds()), job),
        }
    }
}

impl<'a> DrawList<'a> {
    /// As [`Canvas::within`], for each band.
    #[inline(always)]
    pub(crate) fn within(&mut self, area: Rect, job: impl FnMut(&mut Canvas<'_>) + 'a) {
        self.paint(area, job);
    }

    /// As [`Canvas::around`], for each band.
    #[inline(always)]
    pub(crate) fn around(
        &mut self,
        one: Point,
        other: Point,
        job: impl FnMut(&mut Canvas<'_>) + 'a,
    ) {
        self.paint(span(one, other, self.bounds()), job);
    }
}

/// The box that has two pixels at opposite corners, without what is above or left of `visible`.
#[inline(never)]
fn span(one: Point, other: Point, visible: Rect) -> Rect {
    let along = |one: i32, other: i32, least: i32| {
        let (start, last) = (one.min(other).max(least), one.max(other));
        let length = (last.wrapping_sub(start) as u32).min(u32::from(u16::MAX) - 1) as u16 + 1;
        (start, if last < start { 0 } else { length })
    };
    let (x, width) = along(one.x, other.x, visible.at.x);
    let (y, height) = along(one.y, other.y, visible.at.y);
    Rect { at: Point::new(x, y), size: Size::new(width, height) }
}
