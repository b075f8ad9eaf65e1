//! The twins of `jobs.s`.

use core::ops::Range;

use super::{Band, Chain, Chains, Colors, Job, Packed, Placed, Store, walk};
use crate::machine::run::Run;
use crate::machine::sprite::portable::colored_span;

pub const CAN_ADD: bool = false;

pub fn pack(_: &Job<'_>, _is_cached: bool) -> Option<(Packed, usize)> {
    None
}

pub fn add(_: &mut Store, _: &mut [Chain], _: &[u8], _: [i32; 2], _: Colors<'_>, _: bool) -> bool {
    false
}

/// # Safety
/// As for its namesake in `super`.
pub unsafe fn run(chains: Chains<'_>, context: *mut (), _: *mut u8, _: usize, rows: Range<usize>) {
    // SAFETY: the caller's promise.
    unsafe { walk(chains, rows.end, |header| ((*header).run)(header, context)) }
}

pub fn draw(job: &Job<'_>, band: Band<'_>) {
    let Range { start: top, end: bottom } = job.rows();
    for y in top.max(band.rows.start)..bottom.min(band.rows.end) {
        let row = band.pixels.get_mut((y - band.rows.start) * band.pitch..).unwrap_or_default();
        let number = bottom - 1 - y;
        match *job {
            Job::Sprite { placed, colors, is_mirrored } => {
                for (start, pixels) in placed.table.spans(placed.rows_below + number) {
                    let shown = placed.cut(start..start + pixels.len() as i32);
                    let from = pixels.get((shown.start - start) as usize..).unwrap_or_default();
                    let x = placed.x + if is_mirrored { -shown.end } else { shown.start };
                    let to = part(row, x, shown.len());
                    colored_span(to, Run::Literal(from), is_mirrored, colors);
                }
            }
            Job::Outline { placed, color } => outline(placed, number, row, color),
            Job::Opaque { pixels, full_width, x, width, .. } => {
                let from = pixels.get(number * (full_width + 1)..).unwrap_or_default();
                part(row, x as i32, width).iter_mut().zip(from).for_each(|(to, from)| *to = *from);
            }
        }
    }
}

impl Placed<'_> {
    fn cut(&self, columns: Range<i32>) -> Range<i32> {
        columns.start.max(self.column)..columns.end.min(self.column + self.width as i32)
    }
}

fn part(row: &mut [u8], x: i32, length: usize) -> &mut [u8] {
    row.get_mut(x as usize..).and_then(|rest| rest.get_mut(..length)).unwrap_or_default()
}

/// Paints row `number`, counted up from the lowest that shows.
fn outline(placed: Placed<'_>, number: usize, row: &mut [u8], color: u8) {
    let spans = |back| {
        let spans = placed.table.spans((placed.rows_below + number).wrapping_sub(back));
        spans.filter(|span| !span.1.is_empty()).map(|(x, pixels)| x..x + pixels.len() as i32)
    };
    let mut paint = |columns| {
        let shown = placed.cut(columns);
        part(row, placed.x + shown.start, shown.len()).fill(color);
    };
    let widened = spans(1).map(|own| own.start - 1..own.end + 1);
    for mut near in widened.chain(spans(0)).chain(spans(2)) {
        for own in spans(1) {
            paint(near.start..near.end.min(own.start));
            near.start = near.start.max(own.end);
        }
        paint(near);
    }
}
