//! The outline of a sprite that neither side cuts, from where its solid spans start and stop.
//!
//! A place is one number: its high bits count rows upwards, which keeps the spans in order, and its
//! low bits are the pixel's offset on the surface. The outline is the pixel at each end of a span,
//! and wherever the spans differ from themselves moved up by a row.

use core::mem::MaybeUninit;

use crate::draw::blit;
use crate::draw::visible::Cut;
use crate::{Sprite, Surface};

const OFFSET_BITS: u32 = 22;

/// `left` is the sprite's first column on the surface, and `rows` the cut of the outline's box.
/// `None` if the sprite is too large or too ragged for this way, and nothing has been drawn.
#[inline(always)]
pub(super) fn draw(
    surface: &mut Surface<&mut [u8]>,
    sprite: Sprite<'_>,
    left: usize,
    rows: Cut,
    color: u8,
) -> Option<()> {
    // Box row r, from the bottom, is sprite row r - 1. The rows next to those in sight count too.
    let (pitch, height) = (surface.pitch(), usize::from(sprite.size().height));
    let first = rows.lost_after.saturating_sub(2);
    let count = (rows.lost_after + rows.length).min(height) - first;
    if pitch.checked_mul(rows.length + 4)? >= 1 << (OFFSET_BITS - 1) {
        return None;
    }
    let (up, mut room) = ((1 << OFFSET_BITS) - pitch as i32, [MaybeUninit::uninit(); _]);
    let spans = blit::spans(sprite, first, count, up, &mut room)?;
    let width = usize::from(surface.size().width);
    let in_sight = surface.bytes_mut().get_mut(rows.start * pitch..)?;
    let pixels = in_sight.get_mut(..(rows.length - 1) * pitch + width)?;
    let first_row = (rows.lost_after + rows.length) as i32 - 2 - first as i32;
    paint(pixels, first_row * pitch as i32 + left as i32, spans, up, color);
    Some(())
}

/// `origin` is the offset in `pixels`, or outside them, of place 0.
#[inline(never)]
fn paint(pixels: &mut [u8], origin: i32, spans: &[[i32; 2]], up: i32, color: u8) {
    let offset = |place: i32| (place.wrapping_add(origin) as usize) % (1 << OFFSET_BITS);
    let mut line = |from: i32, length: i32| {
        let mut at = offset(from);
        let end = at + length as usize;
        // Most are a pixel or two long, which a call to `fill` would not repay.
        while at < end
            && let Some(pixel) = pixels.get_mut(at)
        {
            *pixel = color;
            at += 1;
        }
    };
    let (mut own, mut moved) = (spans.iter(), spans.iter());
    let Some(&[mut start, mut stop]) = own.next() else { return };
    moved.next();
    let (mut moved_start, mut moved_stop) = (start + up, stop + up);
    loop {
        // Before both have started, the one that has is solid next to a gap.
        if start < moved_start {
            line(start - up, stop.min(moved_start) - start);
            start = moved_start;
        } else if moved_start < start {
            line(moved_start, moved_stop.min(start) - moved_start);
            moved_start = start;
        }
        if stop <= moved_stop {
            moved_start = moved_start.max(stop);
            [start, stop] = own.next().copied().unwrap_or([i32::MAX; 2]);
        } else {
            start = start.max(moved_stop);
            let Some(next) = moved.next() else { break };
            [moved_start, moved_stop] = next.map(|place| place + up);
        }
    }
    for &[start, stop] in spans {
        for side in [start - 1, stop] {
            if let Some(pixel) = pixels.get_mut(offset(side)) {
                *pixel = color;
            }
        }
    }
}
