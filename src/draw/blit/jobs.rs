//! Clips the sprites that the machine has [`Job`]s for.

use super::{CACHE_BYTES, Screen};
use crate::draw::list::Area;
use crate::draw::visible::Cut;
use crate::machine::rows::RowTable;
use crate::machine::sprite::Colors;
use crate::machine::sprite::jobs::{Band, Job, Placed};
use crate::{Outline, Point, Sprite};

/// A job that is as its type describes, and lies within the area that it was clipped to.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Clipped<'a>(Job<'a>);

pub(in crate::draw) enum Outcome<'a> {
    /// The sprite must be drawn in another way.
    Unsuited,
    Hidden,
    Shown(Clipped<'a>),
}

impl<'a> Clipped<'a> {
    #[inline(always)]
    pub(in crate::draw) fn sprite(
        sprite: Sprite<'a>,
        at: Point,
        area: &Area,
        colors: Colors<'a>,
        is_mirrored: bool,
    ) -> Outcome<'a> {
        let Some(table) = table(sprite) else { return Outcome::Unsuited };
        let mirror = if is_mirrored { Some(sprite.size().width) } else { None };
        let Some(placed) = place(table, at, area, 0, mirror) else { return Outcome::Hidden };
        Outcome::Shown(Self(Job::Sprite { placed, colors, is_mirrored }))
    }

    #[inline(always)]
    pub(in crate::draw) fn outline(
        sprite: Sprite<'a>,
        at: Point,
        area: &Area,
        Outline { color, skip_zero }: Outline,
    ) -> Outcome<'a> {
        let (Some(table), false) = (table(sprite), skip_zero) else { return Outcome::Unsuited };
        let Some(placed) = place(table, at, area, 1, None) else { return Outcome::Hidden };
        Outcome::Shown(Self(Job::Outline { placed, color }))
    }

    /// For a sprite that is copied as it is.
    #[inline(always)]
    pub(in crate::draw) fn opaque(sprite: Sprite<'a>, at: Point, area: &Area) -> Outcome<'a> {
        let size = sprite.size();
        if !(sprite.is_opaque() && size.height < 256 && sprite.allows_prefetch()) {
            return Outcome::Unsuited;
        }
        let Some((columns, rows)) = cut(at, size.width.into(), size.height.into(), area) else {
            return Outcome::Hidden;
        };
        // Each row is one control byte, and then its pixels.
        let full_width = usize::from(size.width);
        let first = rows.lost_after * (full_width + 1) + 1 + columns.lost_before;
        // SAFETY: the cuts lie inside the frame, whose runs are such rows.
        let pixels = unsafe { sprite.runs().get_unchecked(first..) };
        let (top, bottom) = (rows.start, rows.start + rows.length);
        let (x, width) = (columns.start, columns.length);
        Outcome::Shown(Self(Job::Opaque { pixels, full_width, x, top, bottom, width }))
    }

    #[inline(always)]
    pub(in crate::draw) fn job(&self) -> &Job<'a> {
        &self.0
    }
}

/// The rows of `surface`, of which the first is row `top`.
#[inline(always)]
pub(in crate::draw) fn band<'a>(surface: &'a mut Screen<'_>, top: usize) -> Band<'a> {
    let (pitch, rows) = (surface.pitch(), top..top + usize::from(surface.size().height));
    let pixels = surface.bytes_mut();
    Band { is_cached: pixels.len() <= CACHE_BYTES, pixels, pitch, rows }
}

/// Draws the job that `clip` makes for the whole of `surface`, and says whether it made one.
#[inline(always)]
pub(in crate::draw) fn draw<'a>(
    surface: &mut Screen<'_>,
    clip: impl FnOnce(&Area) -> Outcome<'a>,
) -> bool {
    match clip(&Area::whole(surface.size())) {
        Outcome::Unsuited => return false,
        Outcome::Hidden => {}
        // SAFETY: the job is sound, and lies within the surface.
        Outcome::Shown(job) => unsafe { job.0.draw(band(surface, 0)) },
    }
    true
}

#[inline(always)]
fn table(sprite: Sprite<'_>) -> Option<RowTable<'_>> {
    if sprite.allows_prefetch() { sprite.row_table() } else { None }
}

/// What `area` shows of the solid box, grown by `margin`. `mirror` is the width of a mirrored frame.
#[inline(always)]
fn place<'a>(
    table: RowTable<'a>,
    at: Point,
    area: &Area,
    margin: i32,
    mirror: Option<u16>,
) -> Option<Placed<'a>> {
    let (solid, x) = (table.columns(), at.x.wrapping_add(mirror.unwrap_or(0).into()));
    let (first, end) = (solid.start as i32 - margin, solid.end as i32 + margin);
    let corner = Point::new(
        x.wrapping_add(if mirror.is_some() { -end } else { first }),
        at.y.wrapping_add(table.rows_above() as i32 - margin),
    );
    let (columns, rows) = cut(corner, end - first, table.len() as i32 + 2 * margin, area)?;
    let lost = if mirror.is_some() { columns.lost_after } else { columns.lost_before };
    Some(Placed {
        table,
        x,
        top: rows.start,
        bottom: rows.start + rows.length,
        rows_below: rows.lost_after,
        column: first + lost as i32,
        width: columns.length,
    })
}

/// The columns and the rows that `area` shows of a box.
#[inline(always)]
fn cut(at: Point, width: i32, height: i32, area: &Area) -> Option<(Cut, Cut)> {
    let columns = Cut::within(at.x, width, area.left..area.right)?;
    Some((columns, Cut::within(at.y, height, area.top..area.bottom)?))
}
