//! Clips a command, and hands it to the machine's loops, which check nothing.
//!
//! They rely on a [`Surface`] holding all its rows, a [`Sprite`] having been checked, and a
//! [`Cut`] lying inside both.
#![allow(unsafe_code)]

pub(super) mod jobs;
mod prepared;
mod tiles;

pub(super) use prepared::{Bookmark, Uncut};

use super::Ink;
use super::list::Area;
use super::visible::Cut;
use crate::machine::sprite::{self as loops, Colors, Target};
use crate::sprite::rows::Rows;
use crate::{Flip, Point, Size, Sprite, Surface, Trn};

/// A surface whose storage is no longer than this is taken to stay in the cache, as a band does.
const CACHE_BYTES: usize = 16 << 10;

type Screen<'a> = Surface<&'a mut [u8]>;

/// Pixels of which every other column is stored.
pub(super) struct Halved<'s, 'a> {
    pub stored: &'s mut Screen<'a>,
    /// With the columns that are left out.
    pub size: Size,
    /// 1 if the first column is left out, and otherwise 0.
    pub lead: usize,
}

impl Halved<'_, '_> {
    /// The part of `size` that the stored pixels have room for: all of it, unless there are none.
    #[inline(always)]
    fn limit(&self) -> Size {
        let stored = self.stored.size();
        let room = 2 * usize::from(stored.width) + self.lead % 2;
        Size::new(room.min(self.size.width.into()) as u16, stored.height)
    }

    /// As [`target`], from the first stored column at or after column `x`, and the lead there.
    #[inline(always)]
    fn target(&mut self, x: usize, y: usize, rows: usize, direction: isize) -> (Target<'_>, usize) {
        let lead = self.lead % 2;
        (target(self.stored, (x + 1 - lead) / 2, y, rows, direction), (x + lead) % 2)
    }
}

impl<'a> Ink<'a> {
    #[inline(always)]
    pub(super) fn colors(self) -> Colors<'a> {
        Colors::Tables(self.trn.map(Trn::as_bytes), self.blend)
    }
}

/// `rows` rows from column `x` of row `y`, going down the surface for a `direction` of 1, or up.
#[inline(always)]
fn target<'a>(
    surface: &'a mut Screen<'_>,
    x: usize,
    y: usize,
    rows: usize,
    direction: isize,
) -> Target<'a> {
    let pitch = surface.pitch();
    let step = direction.wrapping_mul(pitch as isize);
    let pixels = surface.bytes_mut();
    Target { is_cached: pixels.len() <= CACHE_BYTES, pixels, first: y * pitch + x, step, rows }
}

/// Sets every pixel of `surface`.
#[inline(never)]
pub(super) fn fill(surface: &mut Screen<'_>, color: u8) {
    let Size { width, height } = surface.size();
    if height > 0 {
        // SAFETY: these are the surface's own rows.
        unsafe { loops::fill(target(surface, 0, 0, height.into(), 1), width.into(), color) };
    }
}

/// Copies what the two have in common, from their top-left corners.
#[inline(never)]
pub(super) fn copy(surface: &mut Screen<'_>, source: Surface<&[u8]>) {
    /// Rows are copied in strips, so a block of them must stay in the cache.
    const BLOCK_ROWS: usize = 8;
    let (from, to, pitch) = (source.size(), surface.size(), source.pitch());
    let (width, height) = (from.width.min(to.width), usize::from(from.height.min(to.height)));
    let mut y = 0;
    while y < height && width > 0 {
        let target = target(surface, 0, y, BLOCK_ROWS.min(height - y), 1);
        // SAFETY: the block is not empty, and lies inside both surfaces.
        unsafe { loops::copy(source.bytes(), y * pitch, pitch, target, width.into()) };
        y += BLOCK_ROWS;
    }
}

/// Draws a sprite as it is stored. The commonest case takes the least arithmetic: one that has a row
/// table, and that neither side cuts.
#[inline(always)]
pub(super) fn unflipped(
    surface: &mut Screen<'_>,
    sprite: Sprite<'_>,
    at: Point,
    colors: Colors<'_>,
) {
    let Some(table) = sprite.row_table() else { return any_runs(surface, sprite, at, colors) };
    if !(is_between_sides(surface, sprite, at.x) && sprite.allows_prefetch()) {
        return any_runs(surface, sprite, at, colors);
    }
    let top = at.y.wrapping_add(table.rows_above() as i32);
    if let Some(rows) = Cut::of(top, table.len() as i32, surface.size().height) {
        let target = target(surface, at.x as usize, rows.start + rows.length - 1, rows.length, -1);
        // SAFETY: every column is on the surface, and `rows` lies inside it and the table.
        unsafe { loops::draw_spans(table, rows.lost_after, target, colors) };
    }
}

/// Whether `sprite` has columns, and all are on the surface if the first is at `x`.
#[inline(always)]
fn is_between_sides(surface: &Screen<'_>, sprite: Sprite<'_>, x: i32) -> bool {
    let width = i32::from(sprite.size().width);
    let room = i32::from(surface.size().width).wrapping_sub(x);
    // One test for all the ways in which something can be negative.
    (x | room | room.wrapping_sub(width) | (width - 1)) >= 0
}

#[inline(never)]
fn any_runs(surface: &mut Screen<'_>, sprite: Sprite<'_>, at: Point, colors: Colors<'_>) {
    if !(is_between_sides(surface, sprite, at.x) && sprite.allows_look_ahead()) {
        Bookmark::new(sprite).draw(surface, Area::whole(surface.size()), at, colors, Flip::None);
    } else if let Some(rows) = Cut::of(at.y, sprite.size().height, surface.size().height) {
        let source = Rows::whole(sprite, rows.lost_after);
        let target = target(surface, at.x as usize, rows.start + rows.length - 1, rows.length, -1);
        // SAFETY: every column is on the surface, and `rows` lies inside it and the sprite.
        unsafe { loops::draw_whole(source, target, colors) };
    }
}

/// Copies `sprite` as a rectangle, if it [is opaque](Sprite::is_opaque), and says whether it is.
#[inline(always)]
pub(super) fn opaque(surface: &mut Screen<'_>, sprite: Sprite<'_>, at: Point) -> bool {
    let (size, limit) = (sprite.size(), surface.size());
    let Some(runs) = sprite.opaque_rows(size) else { return false };
    if let Some(rows) = Cut::of(at.y, size.height, limit.height)
        && let Some(columns) = Cut::of(at.x, size.width, limit.width)
    {
        // SAFETY: the runs are opaque rows of that size, and both cuts lie inside it and the surface.
        unsafe { copy_opaque(surface, runs, size, columns, rows) };
    }
    true
}

/// # Safety
/// `runs` must be the opaque rows of a sprite of `size`, and the cuts be of it to the surface.
#[inline(always)]
unsafe fn copy_opaque(surface: &mut Screen<'_>, runs: &[u8], size: Size, columns: Cut, rows: Cut) {
    // Each row is one control byte, and then its pixels.
    let pitch = usize::from(size.width) + 1;
    let first = rows.lost_after * pitch + 1 + columns.lost_before;
    let target = target(surface, columns.start, rows.start + rows.length - 1, rows.length, -1);
    // SAFETY: the caller's promise.
    unsafe { loops::copy(runs, first, pitch, target, columns.length) };
}
