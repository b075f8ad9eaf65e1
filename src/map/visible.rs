//! Finds the tiles that show, without looking at the others.

use core::ops::Range;

use super::Grid;
use super::grid::{Layout, floor_div};
use crate::{Point, Rect, Size};

/// Farther than any tile, and near enough to double and add sizes to.
const FAR: i32 = 3 << 28;

/// Visible tiles at one height on the screen, in the order of drawing.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub first: Point,
    /// The top-left corner of the first tile's box on the screen.
    pub at: Point,
    pub count: i32,
    /// Each tile is this many columns and rows from the one before, and `pitch` pixels to its right.
    pub stride: Point,
    pub pitch: i32,
}

impl Row {
    #[inline(always)]
    pub(super) fn tiles(mut self) -> impl Iterator<Item = (Point, Point)> {
        (0..self.count).map(move |_| self.take_first())
    }

    #[inline(always)]
    fn take_first(&mut self) -> (Point, Point) {
        let tile = (self.first, self.at);
        self.skip(1);
        tile
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, tiles: i32) {
        self.first.x += tiles * self.stride.x;
        self.first.y += tiles * self.stride.y;
        self.at.x = self.at.x.wrapping_add(tiles * self.pitch);
        self.count -= tiles;
    }

    fn reversed(self) -> Self {
        let mut last = self;
        last.skip(self.count - 1);
        Self { count: self.count, stride: -self.stride, pitch: -self.pitch, ..last }
    }
}

/// The bands that have a row. `filter_map` would be a call and a copy for each.
struct Rows<Find> {
    bands: Range<i32>,
    row: Find,
}

impl<Find: Fn(i32) -> Option<Row>> Rows<Find> {
    /// A closure can be marked `inline` only as an argument.
    fn new(bands: Range<i32>, row: Find) -> Self {
        Self { bands, row }
    }
}

impl<Find: Fn(i32) -> Option<Row>> Iterator for Rows<Find> {
    type Item = Row;

    #[inline(always)]
    fn next(&mut self) -> Option<Row> {
        loop {
            if let Some(row) = (self.row)(self.bands.next()?) {
                return Some(row);
            }
        }
    }
}

/// The tiles of `rows`, none of which is empty. `flat_map` would cost what `filter_map` does.
struct Tiles<Rows> {
    row: Row,
    rows: Rows,
}

impl<Rows: Iterator<Item = Row>> Iterator for Tiles<Rows> {
    type Item = (Point, Point);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.row.count == 0 {
            self.row = self.rows.next()?;
        }
        Some(self.row.take_first())
    }
}

impl Grid {
    /// Each tile of a map of `size` tiles, drawn at `at`, whose sprite can reach into `view`; and
    /// the top-left corner of that tile's box on the screen.
    ///
    /// They come back to front, so walls and monsters drawn in this order overlap rightly. The time
    /// depends on `view`, not on `size`.
    #[inline(always)]
    pub fn visible(
        self,
        size: Size,
        at: Point,
        view: Rect,
    ) -> impl Iterator<Item = (Point, Point)> {
        Tiles { row: Row::default(), rows: self.visible_rows(size, at, view) }
    }

    #[inline(always)]
    pub(super) fn visible_rows(
        self,
        size: Size,
        at: Point,
        view: Rect,
    ) -> impl Iterator<Item = Row> {
        let (largest, corner, layout) = (self.largest_sprite(), view.at - at, self.layout);
        let left = corner.x.clamp(-FAR, FAR);
        let top = corner.y.clamp(-FAR, FAR) - i32::from(self.cell().height);
        let (width, height) = (i32::from(size.width), i32::from(size.height));
        // The first slot or band that starts past a pixel. The ends are not included.
        let past = |pixel: i32, pitch: u16| floor_div(2 * pixel + 1, pitch.into()) + 1;
        let first_slot = past(left - i32::from(largest.width), self.pitch.width);
        let end_slot = past(left + i32::from(view.size.width) - 1, self.pitch.width);
        let reach = i32::from(view.size.height) + i32::from(largest.height);
        let bands = match layout {
            _ if view.size.is_empty() => 0,
            Layout::Square | Layout::OddRows | Layout::EvenRows => height,
            Layout::Isometric => height + width - 1,
            Layout::OddColumns | Layout::EvenColumns => 2 * height,
        };
        let first_band = past(top, self.pitch.height).max(0);
        let end_band = bands.min(past(top + reach - 1, self.pitch.height));
        Rows::new(
            first_band..end_band,
            #[inline(always)]
            move |band: i32| {
                let band =
                    if self.order.is_vertical() { first_band + end_band - 1 - band } else { band };
                // Tile number `i` of the band is in slot `lead + i`, or `lead + 2 * i`.
                let (lead, origin, stride, tiles) = match layout {
                    Layout::Square => (0, (0, band), (1, 0), 0..width),
                    Layout::Isometric => {
                        (-band, (0, band), (1, -1), (band - height + 1).max(0)..width.min(band + 1))
                    }
                    Layout::OddRows | Layout::EvenRows => {
                        (layout.shift(band), (0, band), (1, 0), 0..width)
                    }
                    Layout::OddColumns | Layout::EvenColumns => {
                        let x = layout.shift(band);
                        (x, (x, band >> 1), (2, 0), 0..(width + 1 - x) >> 1)
                    }
                };
                let halved = i32::from(layout != Layout::Square);
                let first = ((first_slot - lead + halved) >> halved).max(tiles.start);
                let end = ((end_slot - lead + halved) >> halved).min(tiles.end);
                (first < end).then(|| {
                    let row = Row {
                        first: Point::new(origin.0 + first * stride.0, origin.1 + first * stride.1),
                        at: at + self.pixel(lead + (first << halved), band),
                        count: end - first,
                        stride: Point::new(stride.0, stride.1),
                        pitch: i32::from(self.pitch.width) << halved >> 1,
                    };
                    if self.order.is_horizontal() { row.reversed() } else { row }
                })
            },
        )
    }
}
