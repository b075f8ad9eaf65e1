//! Sprites of which a draw list has worked out, once, what each band would otherwise work out again.

use super::{Halved, Screen, target};
use crate::draw::list::Area;
use crate::draw::visible::{Cut, Visible};
use crate::machine::sprite::{self as loops, Colors, Target, beside_the_loops};
use crate::sprite::hint::Hint;
use crate::sprite::rows::Rows;
use crate::{Flip, Point, Size, Sprite};

/// A sprite that has columns, allows a look ahead, and is meant to lie between the sides
/// of the frame.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Uncut<'a> {
    sprite: Sprite<'a>,
    x: u16,
    y: i16,
}

impl<'a> Uncut<'a> {
    #[inline(always)]
    pub(in crate::draw) fn new(sprite: Sprite<'a>, x: u16, y: i16) -> Option<Self> {
        (sprite.size().width > 0 && sprite.allows_look_ahead()).then_some(Self { sprite, x, y })
    }

    /// Draws on `band`, whose first row is row `top` of the frame.
    #[inline(always)]
    pub(in crate::draw) fn draw(self, band: &mut Screen<'_>, top: i32, colors: Colors<'_>) {
        let Some((target, row)) = self.place(band, top) else { return };
        let source = Rows::whole(self.sprite, row);
        // SAFETY: `new` checked the sprite, and `place` that those rows of it lie on the band.
        unsafe { loops::draw_whole(source, target, colors) };
    }

    /// As [`Uncut::draw`], on a band of even columns.
    #[inline(always)]
    pub(in crate::draw) fn draw_even(self, mut band: Halved<'_, '_>, top: i32, colors: Colors<'_>) {
        let (size, limit, x) = (self.sprite.size(), band.limit(), usize::from(self.x));
        let width = usize::from(size.width);
        let rows = Cut::of(i32::from(self.y).wrapping_sub(top), size.height, limit.height);
        let Some(rows) = rows.filter(|_| x + width <= limit.width.into()) else { return };
        let source = Rows::whole(self.sprite, rows.lost_after);
        let (target, lead) = band.target(x, rows.start + rows.length - 1, rows.length, -1);
        // SAFETY: the sprite has columns, all within the limit, and `rows` lies inside both.
        unsafe { loops::draw_even(source, target, colors, false, lead) };
    }

    /// The rows that show, from the bottom up, and how many of the sprite's are below them.
    #[inline(always)]
    fn place<'b>(self, band: &'b mut Screen<'_>, top: i32) -> Option<(Target<'b>, usize)> {
        let (size, limit, pitch, x) =
            (self.sprite.size(), band.size(), band.pitch(), usize::from(self.x));
        let rows = Cut::of(i32::from(self.y).wrapping_sub(top), size.height, limit.height)?;
        let target = Target {
            pixels: band.bytes_mut(),
            first: (rows.start + rows.length - 1) * pitch + x,
            step: (pitch as isize).wrapping_neg(),
            rows: rows.length,
            is_cached: true,
        };
        (x + usize::from(size.width) <= limit.width.into()).then_some((target, rows.lost_after))
    }
}

/// A sprite, and one of its runs from which to read on. Without one, each band would read a sprite
/// that has no index from its bottom row up.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Bookmark<'a> {
    sprite: Sprite<'a>,
    /// Where that run is among the runs, and among the pixels.
    offset: usize,
    pixel: usize,
}

impl<'a> Bookmark<'a> {
    /// Whether reading the sprite once more, to mark where each band starts, is likely to pay.
    #[inline(always)]
    pub(in crate::draw) fn may_pay(sprite: Sprite<'_>) -> bool {
        sprite.as_bytes().len() > 1024
            && matches!(sprite.hint(), Hint::None)
            && sprite.row_table().is_none()
    }

    pub(in crate::draw) fn new(sprite: Sprite<'a>) -> Self {
        Self { sprite, offset: 0, pixel: 0 }
    }

    /// Moves on to the run in which row `row`, from the bottom, starts.
    #[inline(never)]
    pub(in crate::draw) fn move_to(&mut self, row: u16) {
        let size = self.sprite.size();
        let pixel = usize::from(row) * usize::from(size.width);
        if (self.pixel..size.area()).contains(&pixel)
            && self.sprite.allows_look_ahead()
            && let Some(runs) = self.sprite.runs().get(self.offset..)
        {
            // SAFETY: the mark is at a run of a checked sprite, and `pixel` is in it from there on.
            let (offset, lead) = unsafe { loops::seek(runs, pixel - self.pixel) };
            (self.offset, self.pixel) = (self.offset + offset, pixel - lead);
        }
    }

    beside_the_loops!(
        canvas,
        /// Draws what lies `within` that part of the surface.
        pub(in crate::draw) fn draw(
            &self,
            surface: &mut Screen<'_>,
            within: Area,
            at: Point,
            colors: Colors<'_>,
            flip: Flip,
        ) {
            let Some((source, visible)) = self.cut(surface.size(), within, at, flip) else {
                return;
            };
            let target = target(surface, visible.x, visible.y, visible.rows, visible.y_step);
            // SAFETY: `visible` lies inside the sprite and the surface, and the mark is true.
            unsafe { loops::draw(source, target, colors, flip.is_horizontal()) };
        }
    );

    /// As [`Bookmark::draw`], on even columns.
    #[inline(always)]
    pub(in crate::draw) fn draw_even(
        &self,
        mut surface: Halved<'_, '_>,
        within: Area,
        at: Point,
        colors: Colors<'_>,
        flip: Flip,
    ) {
        let Some((source, visible)) = self.cut(surface.limit(), within, at, flip) else { return };
        let (target, lead) = surface.target(visible.x, visible.y, visible.rows, visible.y_step);
        // SAFETY: `visible` lies inside the sprite and the limit, and the mark is true.
        unsafe { loops::draw_even(source, target, colors, flip.is_horizontal(), lead) };
    }

    /// The runs that show `within` that part of a surface of the size `limit`, and where.
    #[inline(always)]
    fn cut(&self, limit: Size, within: Area, at: Point, flip: Flip) -> Option<(Rows<'a>, Visible)> {
        let Area { left, top, right, bottom } = within;
        let size = Size::new(
            right.min(limit.width).saturating_sub(left),
            bottom.min(limit.height).saturating_sub(top),
        );
        let at = Point::new(at.x.wrapping_sub(left.into()), at.y.wrapping_sub(top.into()));
        let visible = Visible::of(self.sprite.size(), at, size, flip)?;
        let mut source = Rows::new(self.sprite, visible.window);
        if let (Some(lead), Some(rest)) =
            (source.pixel.checked_sub(self.pixel), source.all.get(self.offset..))
            && lead < source.x.unsigned_abs()
        {
            (source.rest, source.x) = (rest, -(lead as isize));
        }
        let (x, y) = (visible.x + usize::from(left), visible.y + usize::from(top));
        Some((source, Visible { x, y, ..visible }))
    }
}
