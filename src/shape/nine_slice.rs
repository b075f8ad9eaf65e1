//! Panels of any size from one small sprite.
//!
//! Each row of the sprite is stretched once into a line as wide as the panel, and that is copied to
//! every row in which it repeats.

use core::ops::Range;

use crate::draw::for_canvas_and_list;
use crate::palette::blend::{Blends, mix};
use crate::sprite::rows::{Rows, Window};
use crate::sprite::run::Run;
use crate::{Ink, Point, Rect, Size, Sprite, Surface, Trn};

/// A wider panel is drawn in several strips.
const STRIP: u16 = 320;

for_canvas_and_list!(
    impl<'a> Both {
        /// Covers `area` with `sprite`, cut in nine by the edges of its rectangle `middle`.
        ///
        /// The corners stay as they are, and the sides and the middle repeat. If `area` is too small
        /// for the corners, they lose their inner parts.
        pub fn nine_slice(&mut self, sprite: Sprite<'a>, middle: Rect, area: Rect, ink: Ink<'a>) {
            let whole = sprite.size().into();
            let middle = middle.intersect(whole).unwrap_or(whole);
            self.within(area, move |canvas| {
                canvas.paint(|surface, corner| {
                    let Size { width, height } = surface.size();
                    for left in (0..width).step_by(STRIP.into()) {
                        let size = Size::new(STRIP.min(width - left), height);
                        let cut = corner - area.at + Point::new(left.into(), 0);
                        let strip = surface.part_mut(left.into(), 0, size);
                        draw(strip, cut, sprite, middle, area.size, ink);
                    }
                });
            });
        }
    }
);

/// `cut` is where the first pixel of `strip` lies in a panel of `size`.
#[inline(never)]
fn draw(
    mut strip: Surface<&mut [u8]>,
    cut: Point,
    sprite: Sprite<'_>,
    middle: Rect,
    size: Size,
    ink: Ink<'_>,
) {
    let (whole, shown, Rect { at, size: middle }) = (sprite.size(), strip.size(), middle);
    if whole.is_empty() {
        return;
    }
    let across = Axis::new(whole.width, (at.x, middle.width), size.width, cut.x, shown.width);
    let down = Axis::new(whole.height, (at.y, middle.height), size.height, cut.y, shown.height);
    let [mut colors, mut holes] = [Line([0; _]), Line([0; _])];
    for (number, part) in down.parts.iter().enumerate().filter(|(_, part)| part.length() > 0) {
        let end = if matches!(number, 1 | 2) { down.repeated.end } else { 0 };
        let row = usize::from(whole.height) - part.source.end as usize;
        let mut rows = Rows::new(sprite, Window { column: 0, row, width: whole.width.into() });
        for first in (part.start..part.start + part.length()).rev() {
            let mut again = rows;
            let is_solid = colors.stretch(&mut rows, &across, Paint::Colors(ink.trn));
            if !is_solid {
                holes.0.fill(u32::MAX);
                holes.stretch(&mut again, &across, Paint::Zeros);
            }
            let mut y = first;
            while y == first || y < end {
                let row = strip.row_mut(y).unwrap_or_default();
                match (ink.blend, is_solid) {
                    (None, true) => copy(row, &colors),
                    (None, false) => merge(row, &colors, &holes),
                    (Some(table), true) => blend(row, &colors, table),
                    (Some(table), false) => blend_solid(row, &colors, &holes, table),
                }
                y += down.period;
            }
        }
    }
}

/// Along one axis, where the sprite's pixels go among those that show.
struct Axis {
    /// The first side, one period of the middle in up to two pieces, and the last side.
    parts: [Part; 4],
    /// Where the middle shows.
    repeated: Range<i32>,
    period: i32,
}

struct Part {
    source: Range<i32>,
    start: i32,
}

impl Part {
    fn length(&self) -> i32 {
        self.source.end - self.source.start
    }
}

impl Axis {
    /// For a sprite `side` long on a panel `length` long, of which `shown` pixels from `cut` on show.
    #[inline(never)]
    fn new(side: u16, (middle, period): (i32, u16), length: u16, cut: i32, shown: u16) -> Self {
        let [side, period, length, shown] = [side, period, length, shown].map(i32::from);
        let after = (side - middle - period).min((length - middle).max(length / 2));
        let before = middle.min(length - after);
        let [left, right] = [before, length - after].map(|edge| (edge - cut).max(0).min(shown));
        let hidden = (left + cut - before).max(0) as u32;
        let phase = hidden.checked_rem(period as u32).unwrap_or(0) as i32;
        let once = period.min(right - left);
        let first = once.min(period - phase);
        let part = |from: i32, length: i32, start| Part { source: from..from + length, start };
        let parts = [
            part(cut, left, 0),
            part(middle + phase, first, left),
            part(middle, once - first, left + first),
            part(side - length + cut + right, shown - right, right),
        ];
        Self { parts, repeated: left..right, period }
    }
}

/// A row of a strip.
struct Line([u32; STRIP as usize / 4]);

#[derive(Clone, Copy)]
enum Paint<'a> {
    Colors(Option<&'a Trn>),
    Zeros,
}

impl Line {
    fn bytes(&self) -> &[u8; STRIP as usize] {
        bytemuck::cast_ref(&self.0)
    }

    /// Paints the solid pixels of the sprite's next row, and says whether they cover all that shows.
    #[inline(never)]
    fn stretch(&mut self, rows: &mut Rows<'_>, axis: &Axis, paint: Paint<'_>) -> bool {
        let line: &mut [u8; STRIP as usize] = bytemuck::cast_mut(&mut self.0);
        let mut missing: i32 = axis.parts.iter().map(Part::length).sum();
        rows.read(|piece| {
            let (x, run) = (piece.x as i32, piece.run());
            for Part { source, start } in &axis.parts {
                let (from, to) = (source.start.max(x), source.end.min(x + piece.length as i32));
                if from < to {
                    missing -= to - from;
                    let pixels = line.get_mut((start + from - source.start) as usize..);
                    let run = run.part((from - x) as usize, (to - from) as usize);
                    paint.apply(pixels.unwrap_or_default(), run);
                }
            }
        });
        let Range { start, end } = axis.repeated;
        repeat(
            line.get_mut(start as usize..end as usize).unwrap_or_default(),
            axis.period as usize,
        );
        missing == 0
    }
}

impl Paint<'_> {
    #[inline(always)]
    fn apply(self, pixels: &mut [u8], run: Run<'_>) {
        for (offset, pixel) in pixels.iter_mut().enumerate().take(run.length()) {
            let color = run.pixel(offset).unwrap_or(0);
            *pixel = match self {
                Self::Colors(trn) => trn.map_or(color, |trn| trn[color]),
                Self::Zeros => 0,
            };
        }
    }
}

/// Fills `line` with copies of its first `period` pixels.
#[inline(always)]
fn repeat(line: &mut [u8], period: usize) {
    let mut done = period.max(1);
    while let Some((from, to @ [_, ..])) = line.split_at_mut_checked(done) {
        let length = from.len().min(to.len());
        to[..length].copy_from_slice(&from[..length]);
        done *= 2;
    }
}

#[inline(never)]
fn copy(row: &mut [u8], colors: &Line) {
    let (fours, rest) = row.as_chunks_mut::<4>();
    let last = colors.bytes().get(4 * fours.len()..).unwrap_or_default();
    let (sixteens, fours) = fours.as_chunks_mut::<4>();
    let words = colors.0.get(4 * sixteens.len()..).unwrap_or_default();
    for (to, &[a, b, c, d]) in sixteens.iter_mut().zip(colors.0.as_chunks().0) {
        *to = [a.to_ne_bytes(), b.to_ne_bytes(), c.to_ne_bytes(), d.to_ne_bytes()];
    }
    fours.iter_mut().zip(words).for_each(|(to, from)| *to = from.to_ne_bytes());
    rest.iter_mut().zip(last).for_each(|(to, &from)| *to = from);
}

/// `holes` has all the bits of each pixel that is to stay.
#[inline(never)]
fn merge(row: &mut [u8], colors: &Line, holes: &Line) {
    let (fours, rest) = row.as_chunks_mut::<4>();
    let last = colors.bytes().iter().zip(holes.bytes()).skip(4 * fours.len());
    for (to, (&from, &hole)) in fours.iter_mut().zip(colors.0.iter().zip(&holes.0)) {
        *to = (from ^ (from ^ u32::from_ne_bytes(*to)) & hole).to_ne_bytes();
    }
    rest.iter_mut().zip(last).for_each(|(to, (&from, &hole))| *to = from ^ (from ^ *to) & hole);
}

#[inline(never)]
fn blend(row: &mut [u8], colors: &Line, table: &Blends) {
    let (fours, rest) = row.as_chunks_mut::<4>();
    let last = colors.bytes().get(4 * fours.len()..).unwrap_or_default();
    for (to, &[a, b, c, d]) in fours.iter_mut().zip(colors.bytes().as_chunks().0) {
        (to[0], to[1], to[2], to[3]) = (
            mix(table, a, to[0]),
            mix(table, b, to[1]),
            mix(table, c, to[2]),
            mix(table, d, to[3]),
        );
    }
    rest.iter_mut().zip(last).for_each(|(to, &from)| *to = mix(table, from, *to));
}

#[inline(never)]
fn blend_solid(row: &mut [u8], colors: &Line, holes: &Line, table: &Blends) {
    let mut mixed = Line([0; _]);
    let bytes: &mut [u8; STRIP as usize] = bytemuck::cast_mut(&mut mixed.0);
    let Some(bytes) = bytes.get_mut(..row.len()) else { return };
    bytes.copy_from_slice(row);
    blend(bytes, colors, table);
    merge(row, &mixed, holes);
}
