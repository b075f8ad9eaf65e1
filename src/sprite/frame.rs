use super::hint::Hint;
use super::row_table;
use super::rows::{Rows, Window};
use super::run::{Span, Spans};
use super::unchecked::Frame;
use crate::machine::rows::RowTable;
use crate::machine::sprite::{may_fetch_past, may_look_past};
use crate::{Point, Rect, Size};

/// The header size, width and height that start every frame.
pub(crate) const BASIC_HEADER: usize = 6;

/// One picture of a CLX file, borrowed. The default sprite has no pixels.
///
/// Its header is whole, its runs cover exactly width x height pixels, no opaque run crosses a row,
/// and any hint or row table in its header is true. Drawing relies on that.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    frame: Frame<'a>,
}

impl Default for Sprite<'_> {
    fn default() -> Self {
        Self { frame: Frame::EMPTY }
    }
}

impl<'a> Sprite<'a> {
    /// # Safety
    /// `frame` must pass `check::frame`.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(super) unsafe fn from_checked(frame: Frame<'a>) -> Self {
        Self { frame }
    }

    /// The width and height, transparent margins included.
    #[inline(always)]
    pub fn size(self) -> Size {
        self.frame.size()
    }

    /// The palette index at `point`, or `None` where the sprite is transparent or absent.
    pub fn get(self, point: Point) -> Option<u8> {
        let size = self.size();
        if !Rect::from(size).contains(point) {
            return None;
        }
        let row = usize::from(size.height) - 1 - point.y as usize;
        let mut found = None;
        Rows::new(self, Window { column: point.x as usize, row, width: 1 })
            .read(|piece| found = piece.run().pixel(0));
        found
    }

    /// Whether `point`, counted from the sprite's top-left corner, is on a solid pixel.
    pub fn hits(self, point: Point) -> bool {
        self.get(point).is_some()
    }

    /// The smallest rectangle that holds every solid pixel, if there is one.
    pub fn solid_bounds(self) -> Option<Rect> {
        let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, 0, 0);
        for Span { x, y, run } in self.spans() {
            (left, right) = (left.min(x), right.max(x + run.length()));
            (top, bottom) = (y, bottom.max(y + 1));
        }
        let size = Size::new(right.checked_sub(left)? as u16, (bottom - top) as u16);
        Some(Rect { at: Point::new(left as i32, top as i32), size })
    }

    /// Every solid pixel and its palette index: left to right, bottom row first.
    pub fn pixels(self) -> impl Iterator<Item = (Point, u8)> + 'a {
        self.spans().flat_map(|span| {
            (0..).map_while(move |i| {
                Some((Point::new((span.x + i) as i32, span.y as i32), span.run.pixel(i)?))
            })
        })
    }

    pub(crate) fn spans(self) -> Spans<'a> {
        let size = self.size();
        Spans::new(self.runs(), size.width, usize::from(size.height).saturating_sub(1))
    }

    /// The frame as the file holds it.
    #[inline(always)]
    pub(crate) fn as_bytes(self) -> &'a [u8] {
        self.frame.bytes()
    }

    /// Whether its file is known to go on for as far as any loop fetches.
    #[inline(always)]
    pub(crate) fn is_followed(self) -> bool {
        self.frame.is_followed()
    }

    /// Whether the fastest loops may read it, since what follows it is mapped.
    #[inline(always)]
    pub(crate) fn allows_look_ahead(self) -> bool {
        self.frame.is_followed() || may_look_past(self.as_bytes())
    }

    /// As [`Sprite::allows_look_ahead`], as far as the readers of a row table prefetch.
    #[inline(always)]
    pub(crate) fn allows_prefetch(self) -> bool {
        self.frame.is_followed() || may_fetch_past(self.as_bytes())
    }

    #[inline(always)]
    pub(crate) fn row_table(self) -> Option<RowTable<'a>> {
        row_table::read(self.as_bytes())
    }

    /// Whether it has [`Hint::Opaque`].
    #[inline(always)]
    pub(crate) fn is_opaque(self) -> bool {
        matches!(self.hint(), Hint::Opaque)
    }

    /// The runs, if the sprite has this size and [`Hint::Opaque`].
    #[inline(always)]
    pub(crate) fn opaque_rows(self, size: Size) -> Option<&'a [u8]> {
        let ((extra, runs), both) = (self.frame.extra_and_runs(), |size: Size| {
            u32::from(size.width) | u32::from(size.height) << 16
        });
        (both(self.size()) == both(size) && matches!(Hint::read(extra), Hint::Opaque))
            .then_some(runs)
    }

    /// Whether it may have a hint or a row table.
    #[inline(always)]
    pub(crate) fn has_long_header(self) -> bool {
        !self.frame.extra_and_runs().0.is_empty()
    }

    #[inline(always)]
    pub(crate) fn hint(self) -> Hint<'a> {
        Hint::read(self.frame.extra_and_runs().0)
    }

    #[inline(always)]
    pub(crate) fn runs(self) -> &'a [u8] {
        self.frame.extra_and_runs().1
    }
}
