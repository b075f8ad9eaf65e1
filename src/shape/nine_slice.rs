//! Panels of any size from one small sprite.

use core::ops::Range;

use crate::draw::for_canvas_and_list;
use crate::sprite::run::{Run, Span};
use crate::{Ink, Point, Rect, Size, Sprite, Surface};

for_canvas_and_list!(
    impl<'a> Both {
        /// Covers `area` with `sprite`, cut in nine by the edges of its rectangle `middle`.
        ///
        /// The corners stay as they are, and the sides and the middle repeat. If `area` is too small
        /// for the corners, they lose their inner parts.
        pub fn nine_slice(&mut self, sprite: Sprite<'a>, middle: Rect, area: Rect, ink: Ink<'a>) {
            self.within(area, move |canvas| {
                canvas.paint(|surface, corner| {
                    draw(surface, corner - area.at, sprite, middle, area.size, ink)
                });
            });
        }
    }
);

/// `cut` is where the first pixel of `surface` lies in a panel of `size`.
#[inline(never)]
fn draw(
    surface: &mut Surface<&mut [u8]>,
    cut: Point,
    sprite: Sprite<'_>,
    middle: Rect,
    size: Size,
    ink: Ink<'_>,
) {
    let (whole, shown) = (sprite.size(), surface.size());
    if shown.is_empty() {
        return;
    }
    let Rect { at, size: middle } = middle.intersect(whole.into()).unwrap_or(whole.into());
    let columns = slices(whole.width, (at.x, middle.width), size.width, cut.x, shown.width);
    let rows = slices(whole.height, (at.y, middle.height), size.height, cut.y, shown.height);
    for Span { x, y, run } in sprite.spans() {
        for slice in &rows {
            slice.copies(y as i32..y as i32 + 1, |y, _| {
                let row = surface.row_mut(y as i32).unwrap_or_default();
                columns.iter().for_each(|slice| draw_run(row, slice, x as i32, run, ink));
            });
        }
    }
}

/// Along one axis, a part of the sprite and the visible pixels over which it repeats.
struct Slice {
    source: Range<i32>,
    /// Where the first copy that shows starts.
    start: i32,
    visible: Range<i32>,
}

/// For a sprite `side` long on a panel `length` long, of which `shown` pixels from `cut` on show.
#[inline(never)]
fn slices(side: u16, middle: (i32, u16), length: u16, cut: i32, shown: u16) -> [Slice; 3] {
    let (side, length) = (i32::from(side), i32::from(length));
    let middle = middle.0..middle.0 + i32::from(middle.1);
    let after = (side - middle.end).min((length - middle.start).max(length / 2));
    let before = middle.start.min(length - after);
    let slice = |source: Range<i32>, start: i32, end: i32| {
        let visible = (start - cut).max(0)..(end - cut).min(shown.into());
        let hidden = (visible.start - (start - cut)) as u32;
        let phase = hidden.checked_rem(source.len() as u32).unwrap_or(0);
        Slice { source, start: visible.start - phase as i32, visible }
    };
    [
        slice(0..before, 0, before),
        slice(middle, before, length - after),
        slice(side - after..side, length - after, length),
    ]
}

impl Slice {
    /// Calls `draw` for each visible copy of the sprite's pixels `part`, with where it starts, and
    /// which of them it has.
    #[inline(always)]
    fn copies(&self, part: Range<i32>, mut draw: impl FnMut(usize, Range<usize>)) {
        let Self { source, start, visible } = self;
        let (first, end) = (part.start.max(source.start), part.end.min(source.end));
        let mut shift = start - source.start;
        while first < end && first + shift < visible.end {
            let (left, right) =
                ((first + shift).max(visible.start), (end + shift).min(visible.end));
            if left < right {
                let offset = shift + part.start;
                draw(left as usize, (left - offset) as usize..(right - offset) as usize);
            }
            shift += source.end - source.start;
        }
    }
}

/// Draws what `slice` has of the run that starts in the sprite's column `x`.
#[inline(never)]
fn draw_run(row: &mut [u8], slice: &Slice, x: i32, run: Run<'_>, ink: Ink<'_>) {
    let (columns, Slice { source, visible, .. }) = (x..x + run.length() as i32, slice);
    let is_flat = source.len() == 1 || matches!(run, Run::Fill { .. });
    if is_flat && columns.start <= source.start && source.end <= columns.end && ink.blend.is_none()
    {
        let color = ink.apply(run.pixel((source.start - x) as usize).unwrap_or(0), 0);
        return super::pixels::fill_span(row, visible.start, visible.end, color);
    }
    slice.copies(columns, |left, part| {
        for (pixel, offset) in row.get_mut(left..).unwrap_or_default().iter_mut().zip(part) {
            *pixel = ink.apply(run.pixel(offset).unwrap_or(0), *pixel);
        }
    });
}
