//! Rewrites frames into the fast form: fewer, longer runs, and a [`Hint`] or a row table in
//! the header.

use alloc::vec::Vec;
use core::convert::Infallible;

use super::frame::BASIC_HEADER;
use super::hint::{Hint, INDEX_TAG, MAX_INDEXED_BYTES, OPAQUE_TAG, index_entries};
use super::run::{MAX_LITERAL, MAX_SKIP, Run};
use super::{Clx, Sprite, regular, row_table, write};

/// Starting a run costs about as much as copying this many pixels, cache misses included.
const SHORTEST_FILL: usize = 14;
/// One index entry for about this many bytes of runs.
const BYTES_PER_BLOCK: usize = 32;
/// What fits a header, whose size is a `u16`.
const MAX_BLOCKS: usize = 16_000;

/// A file whose frames have at most this many bytes on average may double.
const SMALL_FRAME_BYTES: usize = 512;
/// What unpacking a frame's fills may add beyond doubling it: so much for a row table, and a tile of
/// 32x32 for a rectangle. Fetching more would cost more than the fills do.
const MOST_UNPACKED: [usize; 2] = [256, 1024];

/// The most that `length` bytes of `frames` frames grow to: twice if those are small, and otherwise
/// just under one and a half times.
fn limit(length: usize, frames: usize) -> usize {
    let is_small = length / SMALL_FRAME_BYTES < frames;
    length + if is_small { length } else { length / 2 - length / 32 }
}

/// The room in which frames of `length` bytes surely fit, with an index.
fn least_room(length: usize) -> usize {
    length + length / 4
}

/// The fast form of `clx`, in a buffer that never has to grow.
pub(crate) fn file(clx: Clx<'_>) -> Vec<u8> {
    let bytes = clx.as_bytes();
    let limit = limit(bytes.len(), clx.lists().map(|it| usize::from(it.len())).sum());
    let mut out = Vec::with_capacity(limit + 1);
    let list = |index: usize, out: &mut Vec<u8>| {
        let list = clx.list(index as u16).unwrap_or_default();
        write::list(out, list.len().into(), |number, out| {
            // A frame may take what the file has to spare, which a flat tile needs.
            let sprite = list.get(number as u16).unwrap_or_default();
            let end = sprite.as_bytes().as_ptr_range().end.addr();
            let kept = least_room(bytes.as_ptr_range().end.addr() - end);
            frame(sprite, limit.saturating_sub(out.len() + kept), out);
            Ok::<_, Infallible>(())
        })
    };
    let Ok(()) = match clx.is_sheet() {
        true => write::sheet(&mut out, clx.lists().len(), list),
        false => list(0, &mut out),
    };
    out
}

/// Appends the fast form of `sprite`, in at most `room` bytes, which is at least [`least_room`].
fn frame(sprite: Sprite<'_>, room: usize, out: &mut Vec<u8>) {
    let (start, size, runs, bytes) = (out.len(), sprite.size(), sprite.runs(), sprite.as_bytes());
    if sprite.is_opaque() || sprite.row_table().is_some() {
        return out.extend_from_slice(bytes);
    }
    let [table_room, rectangle_room] = MOST_UNPACKED.map(|most| room.min(2 * bytes.len() + most));
    write::frame_header(out, size);
    let as_rectangle = BASIC_HEADER + OPAQUE_TAG.len() + size.area() + usize::from(size.height);
    if as_rectangle <= rectangle_room && usize::from(size.width) <= MAX_LITERAL && is_opaque(runs) {
        out.extend(OPAQUE_TAG);
        end_header(out, start);
        return merge_runs(sprite, out, |_, _| true);
    }
    if size.width <= row_table::LARGEST.width && size.height <= row_table::LARGEST.height {
        out.resize(start + table_room, 0);
        if let Some(length) = regular::write(sprite, &mut out[start..]) {
            return out.truncate(start + length);
        }
    }
    out.truncate(start);
    if !matches!(sprite.hint(), Hint::None) {
        return out.extend_from_slice(bytes);
    }

    let room = room.min(limit(bytes.len(), 1));
    write::frame_header(out, size);
    let shift = block_shift(size.area(), runs.len());
    if let Some(shift) = shift {
        out.extend(INDEX_TAG);
        out.push(shift as u8);
        out.resize(out.len() + 4 * size.area().div_ceil(1 << shift), 0);
        end_header(out, start);
    }
    let header_end = out.len();
    // The longer a fill, the more room it must leave, so that short ones are unpacked first.
    merge_runs(sprite, out, |length, Progress { written, unread }| {
        let reserve = unread / 32 * length;
        length < SHORTEST_FILL && written + 1 + length + unread + reserve <= start + room
    });
    if let Some(shift) = shift {
        let (header, runs) = out.split_at_mut(header_end);
        let slots = header[start + BASIC_HEADER + 4..].as_chunks_mut().0;
        slots.iter_mut().zip(index_entries(runs, shift)).for_each(|(slot, entry)| *slot = entry);
    }
}

fn end_header(out: &mut [u8], start: usize) {
    let length = (out.len() - start) as u16;
    out[start..start + 2].copy_from_slice(&length.to_le_bytes());
}

fn is_opaque(mut runs: &[u8]) -> bool {
    !runs.is_empty()
        && core::iter::from_fn(|| Run::take(&mut runs)).all(|run| !matches!(run, Run::Skip(_)))
}

/// The size of the index's blocks, as a power of two, if the frame is worth indexing.
fn block_shift(area: usize, run_bytes: usize) -> Option<u32> {
    let blocks = (run_bytes / BYTES_PER_BLOCK).min(MAX_BLOCKS);
    let worth_it = blocks >= 5 && area > 0 && limit(run_bytes, 0) < MAX_INDEXED_BYTES / 2;
    worth_it.then(|| area.div_ceil(blocks).next_power_of_two().trailing_zeros())
}

struct Progress {
    written: usize,
    unread: usize,
}

/// Appends the sprite's runs, joining neighbours of one kind. Fills that `unpack` accepts, by
/// length, become literal pixels.
#[inline(always)]
fn merge_runs(sprite: Sprite<'_>, out: &mut Vec<u8>, unpack: impl Fn(usize, Progress) -> bool) {
    let (mut runs, width) = (sprite.runs(), usize::from(sprite.size().width));
    let mut x = 0;
    // The last control byte written, and how many more pixels it can count of each kind.
    let (mut control, mut skip_room, mut literal_room) = (0, 0, 0);
    while let Some(run) = Run::take(&mut runs) {
        let length = run.length();
        match run {
            Run::Skip(_) => {
                if length > skip_room {
                    (control, skip_room, literal_room) = (out.len(), MAX_SKIP, 0);
                    out.push(0);
                }
                if length > 0 {
                    out[control] += length as u8;
                    skip_room -= length;
                }
            }
            Run::Fill { .. }
                if !unpack(length, Progress { written: out.len(), unread: runs.len() }) =>
            {
                run.write(out);
                (skip_room, literal_room) = (0, 0);
            }
            _ => {
                if length > literal_room {
                    (control, skip_room, literal_room) = (out.len(), 0, MAX_LITERAL);
                    out.push(0);
                }
                out[control] = out[control].wrapping_sub(length as u8);
                literal_room -= length;
                match run {
                    #[expect(
                        clippy::map_clone,
                        reason = "`copied` calls memcpy, which short runs do not repay"
                    )]
                    Run::Literal(pixels) => out.extend(pixels.iter().map(|&pixel| pixel)),
                    Run::Fill { color, .. } => out.extend((0..length).map(|_| color)),
                    Run::Skip(_) => {}
                }
            }
        }
        x += length;
        if x >= width {
            (x, literal_room) = (x.checked_rem(width).unwrap_or(0), 0);
        }
    }
}
