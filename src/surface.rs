//! Rectangles of palette indices, in memory that is owned or borrowed.

cfg_select! {
    feature = "alloc" => {
        mod owned;
        pub use owned::Bitmap;
    }
    _ => {}
}

use core::fmt;
use core::ops::{Index, IndexMut, Range};

use crate::{Point, Rect, Size};

/// The CRC-32 of every checksum that is printed or stored.
pub(crate) static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// Rows of 8-bit palette indices, top row first, stored in `Bytes`: a slice, an array or a box.
///
/// The storage holds every row, and rows are `pitch` bytes apart and do not overlap.
#[derive(Clone, Copy, Debug)]
pub struct Surface<Bytes> {
    bytes: Bytes,
    size: Size,
    pitch: usize,
}

impl<Bytes: AsRef<[u8]>> Surface<Bytes> {
    /// Wraps memory whose rows start `pitch` bytes apart. The last row needs no padding.
    pub fn wrap(bytes: Bytes, size: Size, pitch: usize) -> Result<Self, SurfaceError> {
        let length = bytes.as_ref().len();
        match extent(size, pitch) {
            Some(needed) if needed <= length => Ok(Self { bytes, size, pitch }),
            _ => Err(SurfaceError { size, pitch, length }),
        }
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The distance in bytes from one row to the next.
    pub fn pitch(&self) -> usize {
        self.pitch
    }

    /// The same pixels, borrowed.
    pub fn view(&self) -> Surface<&[u8]> {
        Surface::or_empty(self.bytes.as_ref(), self.size, self.pitch)
    }

    /// The part of `area` that lies on the surface.
    pub fn region(&self, area: Rect) -> Surface<&[u8]> {
        let (start, size) = self.locate(area);
        Surface::or_empty(self.bytes.as_ref().get(start..).unwrap_or_default(), size, self.pitch)
    }

    /// Row `y`, without its padding.
    pub fn row(&self, y: i32) -> Option<&[u8]> {
        self.bytes.as_ref().get(self.row_range(y)?)
    }

    /// Every row, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[u8]> + ExactSizeIterator {
        (0..i32::from(self.size.height)).map(|y| self.row(y).unwrap_or_default())
    }

    /// The pixel at `point`, if that is on the surface.
    pub fn get(&self, point: Point) -> Option<u8> {
        self.row(point.y)?.get(usize::try_from(point.x).ok()?).copied()
    }

    /// The CRC-32 of the pixels, top row first: what a scene's checksum lines hold.
    pub fn checksum(&self) -> u32 {
        let mut digest = CRC.digest();
        self.rows().for_each(|row| digest.update(row));
        digest.finalize()
    }

    /// Checks the length again, because `AsRef` is free to answer differently each time.
    pub(crate) fn or_empty(bytes: Bytes, size: Size, pitch: usize) -> Self {
        let fits = extent(size, pitch).is_some_and(|needed| needed <= bytes.as_ref().len());
        Self { bytes, size: if fits { size } else { Size::default() }, pitch }
    }

    fn row_range(&self, y: i32) -> Option<Range<usize>> {
        let start = ((y as u32) < self.size.height.into()).then(|| y as usize * self.pitch)?;
        Some(start..start + usize::from(self.size.width))
    }

    /// The first byte and the size of the part of `area` that lies on the surface.
    fn locate(&self, area: Rect) -> (usize, Size) {
        let Rect { at, size } = area.intersect(self.size.into()).unwrap_or_default();
        (at.y as usize * self.pitch + at.x as usize, size)
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> Surface<Bytes> {
    /// The part of `area` that lies on the surface.
    pub fn region_mut(&mut self, area: Rect) -> Surface<&mut [u8]> {
        let (start, size) = self.locate(area);
        let bytes = self.bytes.as_mut().get_mut(start..).unwrap_or_default();
        Surface::or_empty(bytes, size, self.pitch)
    }

    /// Row `y`, without its padding.
    pub fn row_mut(&mut self, y: i32) -> Option<&mut [u8]> {
        let range = self.row_range(y)?;
        self.bytes.as_mut().get_mut(range)
    }

    /// The pixel at `point`, if that is on the surface.
    pub fn get_mut(&mut self, point: Point) -> Option<&mut u8> {
        self.row_mut(point.y)?.get_mut(usize::try_from(point.x).ok()?)
    }
}

impl<'a> Surface<&'a [u8]> {
    /// The storage from the top-left pixel on.
    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }
}

impl Surface<&mut [u8]> {
    /// A surface with no pixels.
    pub(crate) fn empty() -> Self {
        Self { bytes: &mut [], size: Size::default(), pitch: 0 }
    }

    /// What the surface has of these columns and rows, and where that starts, unless it is empty.
    #[inline(always)]
    pub(crate) fn within_mut(
        &mut self,
        columns: Range<i32>,
        rows: Range<i32>,
    ) -> Option<(Surface<&mut [u8]>, Point)> {
        let (left, right) = (columns.start.max(0), columns.end.min(self.size.width.into()));
        let (top, bottom) = (rows.start.max(0), rows.end.min(self.size.height.into()));
        if left >= right || top >= bottom {
            return None;
        }
        let (size, pitch) = (Size::new((right - left) as u16, (bottom - top) as u16), self.pitch);
        let bytes = self.bytes.get_mut(top as usize * pitch + left as usize..)?;
        Some((Surface { bytes, size, pitch }, Point::new(left, top)))
    }

    /// The rectangle of `size` at `x`, `y` if it lies on the surface, and otherwise nothing.
    #[inline(always)]
    pub(crate) fn part_mut(&mut self, x: usize, y: usize, size: Size) -> Surface<&mut [u8]> {
        let fits = |start: usize, length: u16, limit: u16| {
            length > 0 && limit.checked_sub(length).is_some_and(|room| start <= room.into())
        };
        let pitch = self.pitch;
        if fits(x, size.width, self.size.width)
            && fits(y, size.height, self.size.height)
            && let Some(bytes) = self.bytes.get_mut(y * pitch + x..)
        {
            return Surface { bytes, size, pitch };
        }
        Surface { bytes: &mut [], size: Size::default(), pitch }
    }

    /// The same pixels, for a shorter time.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Surface<&mut [u8]> {
        Surface { bytes: self.bytes, size: self.size, pitch: self.pitch }
    }

    /// The storage from the top-left pixel on. Bytes between rows belong to someone else.
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.bytes
    }
}

/// Panics outside the surface, as a slice does. [`Surface::get`] does not.
impl<Bytes: AsRef<[u8]>> Index<Point> for Surface<Bytes> {
    type Output = u8;

    fn index(&self, point: Point) -> &u8 {
        let pixel = self.row(point.y).and_then(|row| row.get(point.x as usize));
        pixel.expect("the point is outside the surface")
    }
}

impl<Bytes: AsRef<[u8]> + AsMut<[u8]>> IndexMut<Point> for Surface<Bytes> {
    fn index_mut(&mut self, point: Point) -> &mut u8 {
        self.get_mut(point).expect("the point is outside the surface")
    }
}

/// The bytes from the first pixel to the last, or `None` if rows would overlap.
fn extent(size: Size, pitch: usize) -> Option<usize> {
    let width = usize::from(size.width);
    if pitch < width {
        return None;
    }
    match size.height.checked_sub(1) {
        None => Some(0),
        Some(last_row) => pitch.checked_mul(last_row.into())?.checked_add(width),
    }
}

/// The memory given to [`Surface::wrap`] cannot hold the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceError {
    size: Size,
    pitch: usize,
    length: usize,
}

impl fmt::Display for SurfaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, pitch, length } = *self;
        if pitch < size.width.into() {
            write!(f, "a pitch of {pitch} is less than the width of a {size} surface")
        } else {
            write!(f, "{length} bytes cannot hold a {size} surface with a pitch of {pitch}")
        }
    }
}

impl core::error::Error for SurfaceError {}
