//! The outline of a sprite that neither side cuts, from where its solid spans start and stop.
//!
//! A place is one number: its high bits count rows upwards, which keeps the spans in order, and its
//! low bits are the pixel's offset on the surface. The outline is the pixel at each end of a span,
//! and wherever the spans differ from themselves moved up by a row.

use core::mem::MaybeUninit;

use super::Layout;
use crate::draw::blit;
use crate::draw::visible::Cut;
use crate::{Sprite, Surface};

const OFFSET_BITS: u32 = 22;

/// `left` is the sprite's first column on the surface, and `rows` the cut of the outline's box.
/// `None` if the sprite is too large or too ragged for this way, and nothing has been drawn.
#[inline(always)]
pub(super) fn draw<L: Layout>(
    surface: &mut Surface<&mut [u8]>,
    layout: L,
    sprite: Sprite<'_>,
    left: usize,
    rows: Cut,
    color: u8,
) -> Option<()> {
    // Box row r, from the bottom, is sprite row r - 1. The rows next to those in sight count too.
    let stored_pitch = surface.pitch();
    let (pitch, height) =
        (stored_pitch.checked_mul(1 << L::SHIFT)?, usize::from(sprite.size().height));
    let first = rows.lost_after.saturating_sub(2);
    let count = (rows.lost_after + rows.length).min(height) - first;
    if pitch.checked_mul(rows.length + 4)? >= 1 << (OFFSET_BITS - 1) {
        return None;
    }
    let (up, mut room) = ((1 << OFFSET_BITS) - pitch as i32, [MaybeUninit::uninit(); _]);
    let spans = blit::spans(sprite, first, count, up, &mut room)?;
    let width = usize::from(surface.size().width);
    let in_sight = surface.bytes_mut().get_mut(rows.start * stored_pitch..)?;
    let pixels = in_sight.get_mut(..(rows.length - 1) * stored_pitch + width)?;
    let first_row = (rows.lost_after + rows.length) as i32 - 2 - first as i32;
    let origin = first_row * pitch as i32 + left as i32 - layout.lead() as i32;
    paint::<L>(pixels, origin, spans, up, color);
    Some(())
}

/// `origin` is the offset in `pixels`, or outside them, of place 0.
#[inline(never)]
fn paint<L: Layout>(pixels: &mut [u8], origin: i32, spans: &[[i32; 2]], up: i32, color: u8) {
    let offset = |place: i32| (place.wrapping_add(origin) as usize) % (1 << OFFSET_BITS);
    let stored_before = |offset: usize| (offset + L::SHIFT as usize) >> L::SHIFT;
    // A row is wholly in sight, or wholly out of it.
    let mut line = |from: i32, length: i32| match pixels
        .get_mut(stored_before(offset(from))..stored_before(offset(from) + length as u16 as usize))
    {
        // Most are so short that a call to `fill` would not repay itself.
        Some([only]) => *only = color,
        Some([first, second]) => (*first, *second) = (color, color),
        Some([first, second, third]) => (*first, *second, *third) = (color, color, color),
        Some(longer @ [_, ..]) => longer.fill(color),
        _ => {}
    };
    let Some((&[mut start, mut stop], rest)) = spans.split_first() else { return };
    let (mut own, mut moved) = (rest.iter(), rest.iter());
    let (mut moved_start, mut moved_stop) = (start + up, stop + up);
    loop {
        // Until both have started, the one that has is solid next to a gap.
        if start != moved_start {
            let (from, length) = match start < moved_start {
                true => (start - up, stop.min(moved_start) - start),
                false => (moved_start, moved_stop.min(start) - moved_start),
            };
            line(from, length);
        }
        // Usually the two end near each other, and neither meets the other's next span.
        if let ([[next, next_stop], ..], [[next_moved, next_moved_stop], ..]) =
            (own.as_slice(), moved.as_slice())
            && (stop - moved_start)
                | (moved_stop - start)
                | (next - moved_stop)
                | (next_moved + up - stop)
                >= 0
        {
            if stop != moved_stop {
                let from = if stop < moved_stop { stop } else { moved_stop - up };
                line(from, (stop - moved_stop).abs());
            }
            (start, stop, moved_start, moved_stop) =
                (*next, *next_stop, next_moved + up, next_moved_stop + up);
            own.next();
            moved.next();
        } else if stop <= moved_stop {
            moved_start = moved_start.max(stop);
            [start, stop] = own.next().copied().unwrap_or([i32::MAX; 2]);
        } else {
            start = start.max(moved_stop);
            let Some(&[next, next_stop]) = moved.next() else { break };
            (moved_start, moved_stop) = (next + up, next_stop + up);
        }
    }
    for &[start, stop] in spans {
        let left = offset(start - 1);
        if L::SHIFT > 0 {
            for end in [left, offset(stop)] {
                if let (0, Some(pixel)) = (end % 2, pixels.get_mut(end / 2)) {
                    *pixel = color;
                }
            }
        } else if let Some([before, .., after]) =
            pixels.get_mut(left..left + (stop - start) as u16 as usize + 2)
        {
            (*before, *after) = (color, color);
        }
    }
}
