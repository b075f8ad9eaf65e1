//! Bands that are shown in parts: some rows are kept from the last frame, and in some, pairs of
//! columns are blended. Only a program that asks for these, or for even columns, links this.

use core::cell::Cell;
use core::ops::Range;

use super::bands::pitch;
use super::{Band, DrawList, RowSet, Show, show_rows};
use crate::draw::even::{blend_pairs, take_even};
use crate::machine::sprite::beside_the_loops;
use crate::palette::blend::Blends;
use crate::{BlendTable, Canvas, Point, Rect, Size, Surface};

/// The rows of a frame that are not simply drawn.
#[derive(Clone, Default)]
pub(super) struct MarkedRows {
    kept: RowSet,
    blended: RowSet,
}

/// A list borrows its marked rows, because it is moved about, and most lists have none.
pub(super) struct Marks<'a> {
    /// `None` for a list that has no bands.
    room: Option<&'a mut MarkedRows>,
    /// Until then, `room` holds those of an earlier frame.
    has_any: bool,
    table: Option<&'a Blends>,
}

impl<'a> Marks<'a> {
    pub(super) fn in_room(room: Option<&'a mut MarkedRows>) -> Self {
        Self { room, has_any: false, table: None }
    }

    #[inline(always)]
    fn rows(&self) -> Option<&MarkedRows> {
        self.room.as_deref().filter(|_| self.has_any)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Drawn,
    Kept,
    Blended,
}

impl MarkedRows {
    #[inline(always)]
    fn kind(&self, row: u16) -> Kind {
        match (self.kept.contains(row), self.blended.contains(row)) {
            (true, _) => Kind::Kept,
            (false, true) => Kind::Blended,
            (false, false) => Kind::Drawn,
        }
    }

    /// The kind of the first of `rows`, and the first row after it that is of another kind.
    #[inline(always)]
    fn first_part(&self, rows: Range<u16>) -> (Kind, u16) {
        let (kind, end) = (self.kind(rows.start), self.kept.first_change(rows.clone()));
        (kind, if kind == Kind::Kept { end } else { self.blended.first_change(rows.start..end) })
    }
}

impl<'a> DrawList<'a> {
    /// Says that `rows` of this frame are as they were in the last one, so that a display which
    /// still has them neither draws nor writes them. Call it for as many ranges as you like.
    ///
    /// Record those rows as usual: the display draws them whenever a buffer lacks them. Rows count
    /// from the top of the frame, whatever the clip. Those from 1,024 on are always drawn.
    pub fn keep_rows(&mut self, rows: Range<u16>) {
        if let Some(marked) = self.start_marking() {
            marked.kept.insert(rows);
        }
    }

    /// In a frame of [even columns](crate::Bands::with_even_columns), draws all the columns of
    /// `rows`, and shows each pair mixed through `table`. That keeps thin text readable. In any
    /// other frame it does nothing.
    ///
    /// Rows count as for [`DrawList::keep_rows`], and those from 1,024 on are never blended. A frame
    /// has one table: the last that it was given.
    pub fn blend_columns(&mut self, rows: Range<u16>, table: &'a BlendTable) {
        self.blend_columns_by(rows, table.as_bytes());
    }

    pub(crate) fn blend_columns_by(&mut self, rows: Range<u16>, table: &'a Blends) {
        if self.columns.is_even()
            && let Some(marked) = self.start_marking()
        {
            marked.blended.insert(rows);
            self.marks.table = Some(table);
        }
    }

    /// The rows that [`DrawList::keep_rows`] has named. Any that are taken out are drawn after all.
    pub(crate) fn kept_rows(&mut self) -> Option<&mut RowSet> {
        let marked = self.marks.room.as_deref_mut().filter(|_| self.marks.has_any)?;
        Some(&mut marked.kept)
    }

    #[inline(always)]
    pub(crate) fn has_marked_rows(&self) -> bool {
        self.marks.rows().is_some()
    }

    /// Draws the kept rows after all.
    #[inline(always)]
    pub(crate) fn keep_no_rows(&mut self) {
        if let Some(kept) = self.kept_rows() {
            *kept = RowSet::default();
        }
    }

    fn start_marking(&mut self) -> Option<&mut MarkedRows> {
        let marked = self.marks.room.as_deref_mut()?;
        if !core::mem::replace(&mut self.marks.has_any, true) {
            *marked = MarkedRows::default();
            self.show_band = Some(show_in_parts);
        }
        Some(marked)
    }

    /// Draws as many of `rows` as fit the band's memory at full width, blends them there, and says
    /// where they end.
    #[inline(never)]
    fn show_blended(
        &mut self,
        number: usize,
        rows: Range<u16>,
        table: &Blends,
        show: Show<'_, '_>,
    ) -> u16 {
        let (width, wide_pitch) = (self.size().width, pitch(self.size()));
        let (narrow_width, narrow_pitch) = (self.band.size().width, self.band.pitch());
        let memory = self.band.bytes_mut();
        let room = memory.len().checked_div(wide_pitch).unwrap_or(0);
        let height = rows.len().min(room).max(1) as u16;
        let wide = Surface::or_empty(&mut *memory, Size::new(width, height), wide_pitch);
        let mut canvas = Canvas::new(wide, None);
        canvas.fill_all(self.background);
        canvas.move_origin(Point::new(0, rows.start.into()));
        self.queue.run(number, &mut canvas);

        let cells = Cell::from_mut(memory).as_slice_of_cells();
        for y in 0..usize::from(height) {
            let from = row(cells, y * wide_pitch, width);
            blend_pairs(row(cells, y * narrow_pitch, narrow_width), from, table);
        }
        self.show_unfilled(rows.start, height, show);
        rows.start + height
    }

    /// Shows `rows` of the whole frame in RAM, which has every column.
    #[inline(never)]
    fn show_from_frame(&mut self, rows: Range<u16>, table: Option<&Blends>, show: Show<'_, '_>) {
        let height = rows.len() as u16;
        let mut frame = self.frame.pixels_mut();
        let mut wide = frame.region_mut(Rect::new(0, rows.start.into(), u16::MAX, height));
        if !self.columns.is_even() {
            return show(&mut Band { top: rows.start, rows: wide, refill: None });
        }
        for y in 0..height.into() {
            let (Some(to), Some(from)) = (self.band.row_mut(y), wide.row_mut(y)) else { break };
            match table {
                Some(table) => blend_pairs(cells(to), cells(from), table),
                None => take_even(to, from),
            }
        }
        self.show_unfilled(rows.start, height, show);
    }

    /// Shows the band's first rows, without asking for them to be cleared.
    fn show_unfilled(&mut self, top: u16, height: u16, show: Show<'_, '_>) {
        let rows = self.band.part_mut(0, 0, Size { height, ..self.band.size() });
        show(&mut Band { top, rows, refill: None });
        self.cleared_rows = 0;
    }
}

beside_the_loops!(
    parts,
    /// Shows band `number`, which has `rows`.
    pub(in crate::draw) fn show_in_parts(
        list: &mut DrawList<'_>,
        number: usize,
        mut rows: Range<u16>,
        show: Show<'_, '_>,
    ) {
        while !rows.is_empty() {
            let marks = list.marks.rows();
            let (kind, mut bottom) =
                marks.map_or((Kind::Drawn, rows.end), |it| it.first_part(rows.clone()));
            let table = list.marks.table.filter(|_| kind == Kind::Blended);
            let part = rows.start..bottom;
            match table {
                _ if kind == Kind::Kept => list.queue.pass(number, bottom),
                _ if list.is_on_canvas => list.show_from_frame(part, table, show),
                Some(table) => bottom = list.show_blended(number, part, table, show),
                None => show_rows(list, number, part, bottom - rows.start, show),
            }
            rows.start = bottom;
        }
    }
);

fn cells(row: &mut [u8]) -> &[Cell<u8>] {
    Cell::from_mut(row).as_slice_of_cells()
}

fn row(cells: &[Cell<u8>], start: usize, width: u16) -> &[Cell<u8>] {
    cells.get(start..start + usize::from(width)).unwrap_or_default()
}
