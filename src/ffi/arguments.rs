//! Turning what C passes into checked values.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::slice;

use super::status::{Failure, Outcome};
use crate::{Point, Rect, Size};

/// A rectangle of pixels.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pb_rect {
    /// The left column.
    pub x: c_int,
    /// The top row.
    pub y: c_int,
    /// From 0 to 65,535.
    pub width: c_int,
    /// From 0 to 65,535.
    pub height: c_int,
}

impl From<Rect> for pb_rect {
    fn from(Rect { at, size }: Rect) -> Self {
        Self { x: at.x, y: at.y, width: size.width.into(), height: size.height.into() }
    }
}

impl pb_rect {
    pub(super) fn checked(&self) -> Outcome<Rect> {
        Ok(Rect { at: Point::new(self.x, self.y), size: size(self.width, self.height)? })
    }
}

/// The argument `$name`, unless it is null.
macro_rules! need {
    ($name:ident) => {
        match $name {
            Some(value) => value,
            None => return Err($crate::ffi::status::Failure::null(stringify!($name))),
        }
    };
}
pub(super) use need;

#[inline(always)]
pub(super) fn narrow<T: TryFrom<c_int>>(number: c_int, name: &str) -> Outcome<T> {
    number.try_into().map_err(|_| Failure::range(name))
}

#[inline(always)]
pub(super) fn size(width: c_int, height: c_int) -> Outcome<Size> {
    Ok(Size::new(narrow(width, "width")?, narrow(height, "height")?))
}

/// The size of something that takes memory for each pixel or cell.
pub(super) fn modest_size(width: c_int, height: c_int) -> Outcome<Size> {
    for (side, name) in [(width, "width"), (height, "height")] {
        if !(1..=8192).contains(&side) {
            return Err(Failure::argument(name, "is not from 1 to 8,192"));
        }
    }
    size(width, height)
}

/// Refuses any flag but the `known` ones, so that later ones can be given a meaning.
#[inline(always)]
pub(super) fn known_flags(flags: u32, known: u32) -> Outcome<u32> {
    match flags & !known {
        0 => Ok(flags),
        _ => Err(Failure::argument("flags", "has a bit that means nothing here")),
    }
}

/// Checks that `count` items can lie at `start`.
#[inline(always)]
pub(super) fn span<T>(start: *const T, count: usize, name: &str) -> Outcome {
    if start.is_null() {
        Err(Failure::null(name))
    } else if count > isize::MAX as usize / size_of::<T>() || !start.is_aligned() {
        Err(Failure::argument(name, "is misaligned, or its length is impossible"))
    } else {
        Ok(())
    }
}

/// # Safety
/// `start` must be null, or hold `length` bytes for as long as the result is used.
pub(super) unsafe fn borrow(
    start: *const c_void,
    length: usize,
    name: &str,
) -> Outcome<&'static [u8]> {
    span(start.cast::<u8>(), length, name)?;
    // SAFETY: the caller's promise.
    Ok(unsafe { slice::from_raw_parts(start.cast(), length) })
}

/// # Safety
/// `start` must be null, or terminated and there for as long as the result is used.
#[inline(never)]
pub(super) unsafe fn string<'a>(start: *const c_char, name: &str) -> Outcome<&'a str> {
    span(start, 0, name)?;
    // SAFETY: the caller's promise.
    let bytes = unsafe { CStr::from_ptr(start) }.to_bytes();
    str::from_utf8(bytes).map_err(|_| Failure::argument(name, "is not UTF-8"))
}
