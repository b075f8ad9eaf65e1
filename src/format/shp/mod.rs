//! Westwood's two SHP formats. In both, index 0 is transparent and every frame has the same size.

mod dawn;
mod lcw;
mod sun;
mod xor;

use alloc::vec::Vec;

use super::error::refuse;
use super::{FormatError, Record};
use crate::{ClxBuf, Size};

/// As many as in 4096x4096.
const MAX_FRAME_PIXELS: usize = 1 << 24;
const MAX_FILE_PIXELS: u64 = 1 << 28;

/// Converts an SHP file of Tiberian Dawn and Red Alert, or of Tiberian Sun, to one list.
///
/// Every frame gets the size of the file's canvas, so all are drawn at the same point.
pub fn parse_shp(bytes: &[u8]) -> Result<ClxBuf, FormatError> {
    Ok(ClxBuf::new(&shortest(bytes)?)?)
}

pub(crate) fn is_tiberian_sun(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0, 0])
}

/// The file as the shortest CLX.
pub(crate) fn shortest(bytes: &[u8]) -> Result<Vec<u8>, FormatError> {
    match if is_tiberian_sun(bytes) { sun::to_clx(bytes) } else { dawn::to_clx(bytes) } {
        Err(_) if is_dune(bytes) => refuse!("this is Dune II's kind of SHP, which is not read"),
        result => result,
    }
}

/// A count of frames comes before their offsets, of 2 or 4 bytes, and one more for the file's end.
fn is_dune(bytes: &[u8]) -> bool {
    let Ok(count @ 1..) = Reader(bytes).word() else { return false };
    let short = Reader::at(bytes, 2 + 2 * count).word();
    let long = Reader::at(bytes, 2 + 4 * count).take::<u32>().map(|end| end as usize);
    [short, long].into_iter().flatten().any(|end| end == bytes.len() || end == bytes.len() - 2)
}

fn check_limits(size: Size, frames: u16) -> Result<(), FormatError> {
    if size.area() > MAX_FRAME_PIXELS || size.area() as u64 * u64::from(frames) > MAX_FILE_PIXELS {
        refuse!(
            "{frames} frames of {size} are past the limit of {MAX_FRAME_PIXELS} pixels in a frame \
             and {MAX_FILE_PIXELS} in a file; is this an SHP file?"
        );
    }
    Ok(())
}

fn solid(index: u8) -> Option<u8> {
    (index != 0).then_some(index)
}

/// The bytes that have not been read yet.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn at(file: &'a [u8], offset: usize) -> Self {
        Self(file.get(offset..).unwrap_or_default())
    }

    #[inline]
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], FormatError> {
        self.0.split_off(..count).ok_or_else(|| FormatError::new("the SHP file is cut short"))
    }

    #[inline]
    fn take<T: Record>(&mut self) -> Result<T, FormatError> {
        self.bytes(T::BYTES).map(T::from_bytes)
    }

    fn byte(&mut self) -> Result<u8, FormatError> {
        self.take()
    }

    fn word(&mut self) -> Result<usize, FormatError> {
        self.take::<u16>().map(usize::from)
    }
}

/// Stops a frame from spending the whole file on commands that do nothing.
fn check_progress(commands: usize, area: usize) -> Result<(), FormatError> {
    if commands > 2 * area + 16 {
        refuse!("it has far more commands than pixels");
    }
    Ok(())
}
