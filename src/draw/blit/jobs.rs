//! Clips the outlines that the machine has a job for.

use super::Screen;
use crate::draw::list::Area;
use crate::draw::visible::Cut;
use crate::machine::rows::RowTable;
use crate::machine::sprite::jobs::{Band, OutlineJob};
use crate::{Outline, Point, Sprite};

/// An outline that suits an [`OutlineJob`].
#[derive(Clone, Copy)]
pub(in crate::draw) struct QuickOutline<'a> {
    /// Of a frame that allows a prefetch.
    table: RowTable<'a>,
    color: u8,
}

impl<'a> QuickOutline<'a> {
    #[inline(always)]
    pub(in crate::draw) fn new(sprite: Sprite<'a>, outline: Outline) -> Option<Self> {
        let table = sprite.row_table()?;
        (sprite.allows_prefetch() && !outline.skip_zero)
            .then_some(Self { table, color: outline.color })
    }

    /// The part that `area` shows, if any does, for the sprite's corner at `at`.
    #[inline(always)]
    pub(in crate::draw) fn cut(self, at: Point, area: &Area) -> Option<OutlineJob<'a>> {
        let Self { table, color } = self;
        let (first, end) = (table.columns().start as i32 - 1, table.columns().end as i32 + 1);
        let (x, y) = (at.x.wrapping_add(first), at.y.wrapping_add(table.rows_above() as i32 - 1));
        let columns = Cut::within(x, end - first, area.left..area.right)?;
        let rows = Cut::within(y, table.len() as i32 + 2, area.top..area.bottom)?;
        Some(OutlineJob {
            table,
            x: at.x,
            top: rows.start,
            bottom: rows.start + rows.length,
            rows_below: rows.lost_after,
            column: first + columns.lost_before as i32,
            width: columns.length,
            color,
        })
    }

    #[inline(always)]
    pub(in crate::draw) fn draw(self, surface: &mut Screen<'_>, at: Point) {
        if let Some(job) = self.cut(at, &Area::whole(surface.size())) {
            // SAFETY: the job was cut from the outline to the surface.
            unsafe { job.draw(band(surface, 0)) };
        }
    }
}

/// The rows of `surface`, of which the first is row `top`.
#[inline(always)]
pub(in crate::draw) fn band<'a>(surface: &'a mut Screen<'_>, top: usize) -> Band<'a> {
    let (pitch, rows) = (surface.pitch(), top..top + usize::from(surface.size().height));
    Band { pixels: surface.bytes_mut(), pitch, rows }
}
