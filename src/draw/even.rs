//! Drawing on a canvas that stores only the even columns of its frame.

use core::cell::Cell;

use super::blit::{self, Bookmark, Uncut};
use super::list::{self, Area};
use super::{Canvas, DrawList, Outline, outline};
use crate::machine::sprite::Colors;
use crate::palette::blend::{Blends, mix};
use crate::{Flip, Point, Size, Sprite, Surface};

/// The stack that full-width pixels take, for drawing that has no loop for even columns.
const SCRATCH_BYTES: usize = 4096;
/// Even, so that each strip of a wider canvas starts on a stored column.
const WIDEST_STRIP: u16 = 1024;

/// Draws on pixels, and is told the caller's coordinates of the top-left one.
pub(super) type Job<'a> = dyn FnMut(&mut Surface<&mut [u8]>, Point) + 'a;

/// The canvas reaches this module only through these pointers, so a program that never asks for
/// even columns links none of it. Sprites' points count from the corner of the canvas's bounds.
pub(super) struct Loops {
    pub window: for<'c> fn(&'c mut Canvas<'_>, Area, Point) -> Canvas<'c>,
    pub sprite: fn(&mut Canvas<'_>, &Bookmark<'_>, Area, Point, Colors<'_>, Flip),
    pub outline: fn(&mut Canvas<'_>, Sprite<'_>, Point, Outline),
    pub copy: fn(&mut Canvas<'_>, Surface<&[u8]>),
    pub paint: fn(&mut Canvas<'_>, &mut Job<'_>),
    pub add_uncut: for<'a> fn(&mut DrawList<'a>, Sprite<'a>, Point, Colors<'a>) -> bool,
    pub show_band: list::ShowBand,
}

pub(super) static LOOPS: Loops = Loops {
    window,
    sprite,
    outline,
    copy,
    paint,
    add_uncut: list::add_uncut_even,
    show_band: list::show_in_parts,
};

fn window<'c>(canvas: &'c mut Canvas<'_>, area: Area, shift: Point) -> Canvas<'c> {
    canvas.clip(area.into()).with_zero_at(shift)
}

fn sprite(
    canvas: &mut Canvas<'_>,
    sprite: &Bookmark<'_>,
    within: Area,
    at: Point,
    colors: Colors<'_>,
    flip: Flip,
) {
    sprite.draw_even(canvas.halved(), within, at, colors, flip);
}

/// Draws on a band, which has all its columns if its rows are blended.
#[inline(always)]
pub(super) fn draw_uncut(band: &mut Canvas<'_>, sprite: Uncut<'_>, colors: Colors<'_>) {
    #[inline(never)]
    fn at_full_width(band: &mut Canvas<'_>, sprite: Uncut<'_>, colors: Colors<'_>) {
        band.draw_uncut(sprite, colors);
    }
    if band.is_direct() {
        return at_full_width(band, sprite, colors);
    }
    let top = band.bounds().at.y;
    sprite.draw_even(band.halved(), top, colors);
}

fn outline(canvas: &mut Canvas<'_>, sprite: Sprite<'_>, at: Point, outline: Outline) {
    let blit::Halved { stored, size, lead } = canvas.halved();
    if !stored.size().is_empty() {
        outline::draw(stored, outline::EvenColumns { lead }, size, sprite, at, outline);
    }
}

/// `source` is as large as the canvas's bounds.
fn copy(canvas: &mut Canvas<'_>, source: Surface<&[u8]>) {
    let blit::Halved { stored, lead, .. } = canvas.halved();
    for (y, from) in (0..).zip(source.rows()) {
        take_even(stored.row_mut(y).unwrap_or_default(), from.get(lead..).unwrap_or_default());
    }
}

/// Runs `job` on full-width copies of the canvas, a few rows at a time, and keeps their even columns.
fn paint(canvas: &mut Canvas<'_>, job: &mut Job<'_>) {
    let origin = canvas.bounds().at;
    let blit::Halved { stored, size, lead } = canvas.halved();
    let mut scratch = [0; SCRATCH_BYTES];
    // The job gets an odd first column too, since it may keep something for each, as a model's depths.
    for left in (0..size.width.into()).step_by(WIDEST_STRIP.into()) {
        let width = WIDEST_STRIP.min(size.width - left as u16);
        let pitch = usize::from(width.max(1)).next_multiple_of(2);
        let (rows, mut top) = ((SCRATCH_BYTES / pitch.max(2)) as u16, 0);
        while top < size.height {
            let height = rows.min(size.height - top);
            let shown = Size::new(width.saturating_sub(lead as u16).div_ceil(2), height);
            let mut narrow = stored.part_mut(left / 2, top.into(), shown);
            let mut wide = Surface::or_empty(&mut scratch[..], Size::new(width, height), pitch);
            for (y, from) in (0..).zip(narrow.rows()) {
                spread(
                    wide.row_mut(y).and_then(|row| row.get_mut(lead..)).unwrap_or_default(),
                    from,
                );
            }
            job(&mut wide, origin + Point::new(left as i32, top.into()));
            for (y, from) in (0..).zip(wide.rows()) {
                take_even(
                    narrow.row_mut(y).unwrap_or_default(),
                    from.get(lead..).unwrap_or_default(),
                );
            }
            top += height;
        }
    }
}

/// Copies `from` to the even columns of `to`.
#[inline(never)]
fn spread(to: &mut [u8], from: &[u8]) {
    let ((eights, rest), (fours, last)) = (to.as_chunks_mut::<8>(), from.as_chunks::<4>());
    let last = fours.get(eights.len()).map_or(last, |four| four);
    for (to, &[a, b, c, d]) in eights.iter_mut().zip(fours) {
        (to[0], to[2], to[4], to[6]) = (a, b, c, d);
    }
    rest.iter_mut().step_by(2).zip(last).for_each(|(to, &from)| *to = from);
}

/// Copies the even columns of `from` to `to`.
#[inline(never)]
pub(super) fn take_even(to: &mut [u8], from: &[u8]) {
    let ((fours, last), (eights, rest)) = (to.as_chunks_mut::<4>(), from.as_chunks::<8>());
    let mut fours = fours.iter_mut();
    for (&[a, _, b, _, c, _, d, _], to) in eights.iter().zip(&mut fours) {
        (to[0], to[1], to[2], to[3]) = (a, b, c, d);
    }
    let last = fours.next().map_or(last, |four| four);
    last.iter_mut().zip(rest.iter().step_by(2)).for_each(|(to, &from)| *to = from);
}

/// Mixes each pair of columns of `from` into one of `to`. A last column with no partner is copied.
/// The rows may overlap, if `to` starts no later.
#[inline(never)]
pub(super) fn blend_pairs(to: &[Cell<u8>], from: &[Cell<u8>], table: &Blends) {
    let mixed = |even: &Cell<u8>, odd: &Cell<u8>| mix(table, odd.get(), even.get());
    let (eights, rest) = from.as_chunks::<8>();
    for (to, [a, b, c, d, e, f, g, h]) in to.as_chunks::<4>().0.iter().zip(eights) {
        let (first, second, third, fourth) = (mixed(a, b), mixed(c, d), mixed(e, f), mixed(g, h));
        to[0].set(first);
        to[1].set(second);
        to[2].set(third);
        to[3].set(fourth);
    }
    for (to, pair) in to.iter().skip(4 * eights.len()).zip(rest.chunks(2)) {
        match pair {
            [even, odd] => to.set(mixed(even, odd)),
            _ => to.set(pair.first().map_or(0, Cell::get)),
        }
    }
}
