//! The one pass that turns untrusted bytes into something that can be drawn without checks.

use super::error::{Cause, ClxError};
use super::frame::BASIC_HEADER;
use super::hint::Hint;
use super::row_table;
use super::run::Run;
use super::unchecked::Frame;

pub(super) const MAX_FILE_BYTES: usize = 256 << 20;
/// Keeps every position in a frame within an `i32`.
const MAX_FRAME_PIXELS: usize = 1 << 30;

/// Checks a whole file. Returns the number of lists if it is a sheet.
pub(super) fn file(bytes: &[u8]) -> Result<Option<u16>, ClxError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ClxError::at(MAX_FILE_BYTES, Cause::TooLarge));
    }
    let first = read(bytes, 0)?;
    let list_size = first.checked_add(1).and_then(|index| word(bytes, index));
    if list_size == Some(bytes.len()) {
        return list(bytes, 0).map(|_| None);
    }
    sheet(bytes, first).map(Some).map_err(|as_sheet| {
        // There is no magic number, but a damaged list still has its first frame after its table.
        let starts_as_list = word(bytes, 1) == first.checked_add(2).and_then(|n| n.checked_mul(4));
        if starts_as_list { list(bytes, 0).err().unwrap_or(as_sheet) } else { as_sheet }
    })
}

fn sheet(bytes: &[u8], table_size: usize) -> Result<u16, ClxError> {
    if table_size == 0 || !table_size.is_multiple_of(4) {
        return Err(ClxError::at(0, Cause::NotAListOrSheet));
    }
    let lists = count(table_size / 4, 0)?;
    // Lists may not share bytes, so that the work here and in `ClxBuf` grows with the file only.
    let mut end = table_size;
    for index in 0..lists {
        let entry = 4 * usize::from(index);
        let checked = read(bytes, entry).and_then(|start| match start < end {
            true => Err(ClxError::at(entry, Cause::BadOffset(start))),
            false => list(bytes, start),
        });
        end = checked.map_err(|error| ClxError { list: Some(index), ..error })?;
    }
    Ok(lists)
}

/// Checks the list at `start`, and returns where it ends.
fn list(bytes: &[u8], start: usize) -> Result<usize, ClxError> {
    let frames = count(read(bytes, start)?, start)?;
    let boundary = |index: usize, earliest: usize| {
        let entry = start + 4 + 4 * index;
        let offset = read(bytes, entry)?;
        match start.saturating_add(offset) {
            at if at < earliest => Err(ClxError::at(entry, Cause::BadOffset(offset))),
            at if at > bytes.len() => Err(ClxError::at(bytes.len(), Cause::Truncated)),
            at => Ok(at),
        }
    };
    let mut at = boundary(0, start + 8 + 4 * usize::from(frames))?;
    for index in 0..frames {
        let checked = boundary(usize::from(index) + 1, at).and_then(|end| {
            let found = frame(bytes.get(at..end).unwrap_or_default());
            found.map(|()| end).map_err(|(offset, cause)| ClxError::at(at + offset, cause))
        });
        at = checked.map_err(|error| ClxError { frame: Some(index), ..error })?;
    }
    Ok(at)
}

pub(super) fn frame(bytes: &[u8]) -> Result<(), (usize, Cause)> {
    let frame =
        Frame::new(bytes).map_err(|header| (0, Cause::BadHeader { header, frame: bytes.len() }))?;
    let (size, (extra, all_runs)) = (frame.size(), frame.extra_and_runs());
    if size.area() > MAX_FRAME_PIXELS {
        return Err((2, Cause::FrameTooLarge(size)));
    }
    let width = usize::from(size.width);
    let (mut runs, mut x, mut pixels_left) = (all_runs, 0, size.area());
    while !runs.is_empty() {
        let offset = bytes.len() - runs.len();
        let run = Run::take(&mut runs).ok_or((offset, Cause::RunPastFrame))?;
        pixels_left =
            pixels_left.checked_sub(run.length()).ok_or((offset, Cause::TooManyPixels))?;
        x += run.length();
        if x > width && !matches!(run, Run::Skip(_)) {
            return Err((offset, Cause::RunCrossesRow));
        }
        if x >= width {
            x = x.checked_rem(width).unwrap_or(0);
        }
    }
    let is_true = || match row_table::read(bytes) {
        Some(table) => table.describes(size, all_runs).is_some(),
        None => Hint::read(extra).describes(size, all_runs),
    };
    match pixels_left {
        0 if is_true() => Ok(()),
        0 => Err((BASIC_HEADER, Cause::FalseHint)),
        missing => Err((bytes.len(), Cause::MissingPixels(missing))),
    }
}

fn read(bytes: &[u8], offset: usize) -> Result<usize, ClxError> {
    let value = bytes.get(offset..).and_then(|rest| word(rest, 0));
    value.ok_or(ClxError::at(bytes.len(), Cause::Truncated))
}

fn count(value: usize, offset: usize) -> Result<u16, ClxError> {
    u16::try_from(value).map_err(|_| ClxError::at(offset, Cause::TooMany(value)))
}

/// The little-endian `u32` that is `index` words into `bytes`.
pub(super) fn word(bytes: &[u8], index: usize) -> Option<usize> {
    bytes.as_chunks().0.get(index).map(|&word| u32::from_le_bytes(word) as usize)
}
