//! Which of a frame's columns are stored.

use core::fmt;

use super::even;
use crate::{Point, Size, Surface};

/// All the columns of a frame, or only the even ones. Naming [`Columns::EVEN`] is what links the
/// code for those into a program.
#[derive(Clone, Copy, Default)]
pub(crate) struct Columns(pub(super) Option<&'static even::Loops>);

impl Columns {
    pub(crate) const ALL: Self = Self(None);
    pub(crate) const EVEN: Self = Self(Some(&even::LOOPS));

    #[inline(always)]
    pub(crate) fn is_even(self) -> bool {
        self.0.is_some()
    }

    /// The caller's columns from one stored column to the next.
    #[inline(always)]
    pub(crate) fn step(self) -> i32 {
        1 + i32::from(self.is_even())
    }

    /// What is stored of a frame of `size`.
    #[inline(always)]
    pub(crate) fn shown_size(self, size: Size) -> Size {
        if self.is_even() { Size { width: size.width.div_ceil(2), ..size } } else { size }
    }
}

impl fmt::Debug for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_even() { "Even" } else { "All" })
    }
}

/// A canvas's pixels as they lie in memory.
pub(crate) struct Stored<'a> {
    pub pixels: Surface<&'a mut [u8]>,
    /// The caller's coordinates of the top-left stored pixel.
    pub first: Point,
    pub columns: Columns,
}

impl Stored<'_> {
    /// The pixel at the caller's point `at`, if it is stored here.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, at: Point) -> Option<&mut u8> {
        self.pixels.get_mut(place(at, self.first, self.columns)?)
    }
}

/// Where the caller's point `at` is among stored pixels that start at `first`, unless its column is
/// left out. A point so far out that it wraps round is out of sight on the other side too.
#[inline(always)]
pub(super) fn place(at: Point, first: Point, columns: Columns) -> Option<Point> {
    let (x, halved) = (at.x.wrapping_sub(first.x), columns.step() - 1);
    (x & halved == 0).then_some(Point::new(x >> halved, at.y.wrapping_sub(first.y)))
}
