//! A draw list's clip rectangle and origin.

use core::ops::Range;

use crate::machine::sprite::jobs::Sight;
use crate::{Point, Rect, Size};

/// A part of the frame, in the frame's own coordinates. It may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::draw) struct Area {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Area {
    pub(in crate::draw) fn whole(size: Size) -> Self {
        Self { left: 0, top: 0, right: size.width, bottom: size.height }
    }

    pub(super) fn rows(self) -> Range<u16> {
        self.top..self.bottom
    }
}

impl From<Area> for Rect {
    fn from(Area { left, top, right, bottom }: Area) -> Self {
        Self::new(left.into(), top.into(), right - left, bottom - top)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub area: Area,
    /// What turns the caller's points into the frame's. Small.
    pub shift: Point,
    /// Whether `area` is the whole frame.
    pub is_whole: bool,
    /// The rows that a box may take and be cut by nothing but the frame's own top and bottom.
    pub free_rows: (i16, i16),
}

impl View {
    pub(super) fn whole(size: Size, shift: Point) -> Self {
        Self { area: Area::whole(size), shift, is_whole: true, free_rows: (i16::MIN, i16::MAX) }
    }

    /// The rows that show of the box of `size` at the frame's point `at`, if some do, and nothing
    /// cuts it but the frame's own top and bottom.
    #[inline(always)]
    pub(super) fn uncut(&self, at: Point, size: Size) -> Option<Range<u16>> {
        let Area { left, top, right, bottom } = self.area;
        let end =
            Point::new(at.x.wrapping_add(size.width.into()), at.y.wrapping_add(size.height.into()));
        let (highest, lowest) = (i32::from(self.free_rows.0), i32::from(self.free_rows.1));
        let rows = at.y.max(top.into())..end.y.min(bottom.into());
        // One test for all the ways in which something can be negative.
        let across =
            at.x | at.x.wrapping_sub(left.into()) | end.x | i32::from(right).wrapping_sub(end.x);
        let down = at.y.wrapping_sub(highest) | lowest.wrapping_sub(end.y);
        ((across | down) >= 0 && rows.start < rows.end)
            .then_some(rows.start as u16..rows.end as u16)
    }

    #[inline(always)]
    pub(super) fn sight(&self) -> Sight {
        let Self { area: Area { left, top, right, bottom }, shift, .. } = *self;
        Sight { shift: [shift.x, shift.y], area: [left, top, right, bottom] }
    }

    pub(super) fn bounds(&self) -> Rect {
        let Rect { at, size } = self.area.into();
        Rect { at: at - self.shift, size }
    }

    /// A point so far out that it wraps round is out of sight on the other side too.
    #[inline(always)]
    pub(super) fn place(&self, at: Point) -> Point {
        Point::new(at.x.wrapping_add(self.shift.x), at.y.wrapping_add(self.shift.y))
    }

    /// What shows of the box of `size` at the frame's point `at`, if anything does.
    #[inline(always)]
    pub(super) fn cut(&self, at: Point, size: Size) -> Option<Area> {
        let Area { left, top, right, bottom } = self.area;
        // An end past `i32::MAX` wraps to far below 0, and is out of sight either way.
        let right = at.x.wrapping_add(size.width.into()).min(right.into());
        let bottom = at.y.wrapping_add(size.height.into()).min(bottom.into());
        let (left, top) = (at.x.max(left.into()), at.y.max(top.into()));
        (left < right && top < bottom).then_some(Area {
            left: left as u16,
            top: top as u16,
            right: right as u16,
            bottom: bottom as u16,
        })
    }

    /// What shows of the caller's rectangle, if anything does.
    #[inline(never)]
    pub(super) fn visible(&self, area: Rect) -> Option<Area> {
        self.cut(self.place(area.at), area.size)
    }

    pub(super) fn clip(&self, to: Rect) -> Self {
        let Some(area) = self.visible(to) else {
            return Self { area: Area::default(), shift: Point::ZERO, is_whole: false, ..*self };
        };
        let edge =
            |new: u16, old, free| if new == old { free } else { new.min(i16::MAX as u16) as i16 };
        let free_rows = (
            edge(area.top, self.area.top, self.free_rows.0),
            edge(area.bottom, self.area.bottom, self.free_rows.1),
        );
        Self { area, is_whole: self.is_whole && area == self.area, free_rows, ..*self }
    }

    pub(super) fn region(&self, to: Rect) -> Self {
        let clipped = self.clip(to);
        let is_empty = clipped.area == Area::default();
        Self { shift: if is_empty { Point::ZERO } else { self.place(to.at) }, ..clipped }
    }
}
