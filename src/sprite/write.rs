//! Writes runs, and the tables round CLX frames.

use alloc::vec::Vec;

use super::frame::BASIC_HEADER;
use super::run::{FIRST_LITERAL, MAX_FILL, MAX_LITERAL, MAX_SKIP, Run};
use crate::Size;

impl Run<'_> {
    /// Appends the run, as several if it is too long for one control byte, or none if it is empty.
    pub(crate) fn write(self, out: &mut Vec<u8>) {
        let pieces = |length: usize, most: usize| {
            (0..length).step_by(most).map(move |done| most.min(length - done) as u8)
        };
        match self {
            Self::Skip(length) => out.extend(pieces(length, MAX_SKIP)),
            Self::Fill { length, color } => {
                pieces(length, MAX_FILL).for_each(|n| out.extend([FIRST_LITERAL - n, color]));
            }
            Self::Literal(pixels) => {
                for piece in pixels.chunks(MAX_LITERAL) {
                    out.push((piece.len() as u8).wrapping_neg());
                    out.extend_from_slice(piece);
                }
            }
        }
    }
}

/// Appends a list of `count` frames. `frame` is called with each number, and appends that frame.
pub(crate) fn list<E>(
    out: &mut Vec<u8>,
    count: usize,
    frame: impl FnMut(usize, &mut Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let start = out.len();
    out.extend((count as u32).to_le_bytes());
    indexed(out, start, count, count + 1, frame)?;
    store_offset(out, start + 4 + 4 * count, start);
    Ok(())
}

/// Appends a sheet of `count` lists. `list` is called with each number, and appends that list.
pub(crate) fn sheet<E>(
    out: &mut Vec<u8>,
    count: usize,
    list: impl FnMut(usize, &mut Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let start = out.len();
    indexed(out, start, count, count, list)?;
    // Every reader takes a file for a list if this word happens to equal its size.
    let file = out.get(start..).unwrap_or_default();
    if super::check::word(file, 4 * count + 1) == Some(file.len()) {
        out.push(0);
    }
    Ok(())
}

/// Appends the 6-byte header of a frame. Its runs come next.
pub(crate) fn frame_header(out: &mut Vec<u8>, size: Size) {
    for field in [BASIC_HEADER as u16, size.width, size.height] {
        out.extend(field.to_le_bytes());
    }
}

/// Appends a table of `entries` offsets from `start`, then the `count` items that it points at.
fn indexed<E>(
    out: &mut Vec<u8>,
    start: usize,
    count: usize,
    entries: usize,
    mut item: impl FnMut(usize, &mut Vec<u8>) -> Result<(), E>,
) -> Result<(), E> {
    let table = out.len();
    out.resize(table + 4 * entries, 0);
    (0..count).try_for_each(|index| {
        store_offset(out, table + 4 * index, start);
        item(index, out)
    })
}

/// Stores at `entry` how far the end of `out` is from `start`.
pub(super) fn store_offset(out: &mut [u8], entry: usize, start: usize) {
    let offset = (out.len() - start) as u32;
    out[entry..entry + 4].copy_from_slice(&offset.to_le_bytes());
}
