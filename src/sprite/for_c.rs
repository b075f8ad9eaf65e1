//! What only the C library needs: lone frames, and writing pixels into runs with little code.
#![allow(unsafe_code)]

use alloc::boxed::Box;

use super::frame::BASIC_HEADER;
use super::run::{MAX_LITERAL, MAX_SKIP, Run};
use super::unchecked::Frame;
use super::{ClxBuf, ClxError, Sprite, check};
use crate::{Point, Rect, Size, Surface, Trn};

impl<'a> Sprite<'a> {
    /// Checks one frame, with no file round it.
    pub(crate) fn of_frame(bytes: &'a [u8]) -> Result<Self, ClxError> {
        check::frame(bytes).map_err(|(at, cause)| ClxError::at(at, cause))?;
        // SAFETY: it has just passed.
        Ok(unsafe { Self::of_checked_frame(bytes) })
    }

    /// # Safety
    /// `bytes` must pass `check::frame`.
    #[inline(always)]
    pub(crate) unsafe fn of_checked_frame(bytes: &'a [u8]) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Self::from_checked(Frame::new_unchecked(bytes)) }
    }
}

impl ClxBuf {
    pub(crate) fn into_bytes(self) -> Box<[u8]> {
        self.bytes
    }
}

/// A CLX list of the `count` cells of `size` in `picture`, left to right and then down. They must
/// lie within it, and be at most 65,535. It has only skips and literals, as the fast form mostly does.
pub(crate) fn grid(
    picture: Surface<&[u8]>,
    size: Size,
    count: usize,
    transparent: Option<u8>,
) -> Box<[u8]> {
    // The first pass only measures, so that nothing has to grow or shrink.
    let mut file = Box::default();
    loop {
        let (mut pen, mut at) = (Pen { file: &mut file, length: 4 * count + 8 }, Point::ZERO);
        pen.set_word(0, count);
        for frame in 1..count + 1 {
            pen.set_word(frame, pen.length);
            let header = [BASIC_HEADER as u16, size.width, size.height].map(u16::to_le_bytes);
            pen.push(header.as_flattened());
            for pixels in picture.region(Rect { at, size }).rows().rev() {
                row(pixels, transparent, &mut pen);
            }
            at.x += i32::from(size.width);
            if at.x >= picture.size().width.into() {
                at = Point::new(0, at.y + i32::from(size.height));
            }
        }
        pen.set_word(count + 1, pen.length);
        if pen.length == pen.file.len() {
            return file;
        }
        file = bytemuck::zeroed_slice_box(pen.length);
    }
}

/// Counts all bytes, and stores those that fit.
struct Pen<'a> {
    file: &'a mut [u8],
    length: usize,
}

impl Pen<'_> {
    #[inline(never)]
    fn set(&mut self, start: usize, bytes: &[u8]) {
        if let Some(place) = self.file.get_mut(start..).and_then(|it| it.get_mut(..bytes.len())) {
            place.copy_from_slice(bytes);
        }
    }

    fn set_word(&mut self, index: usize, value: usize) {
        self.set(4 * index, &(value as u32).to_le_bytes());
    }

    fn push(&mut self, bytes: &[u8]) {
        self.set(self.length, bytes);
        self.length += bytes.len();
    }
}

fn row(mut pixels: &[u8], transparent: Option<u8>, pen: &mut Pen<'_>) {
    let is_solid = |&pixel: &u8| Some(pixel) != transparent;
    while let Some(solid) = pixels.first().map(is_solid) {
        let alike = pixels.iter().take_while(|pixel| is_solid(pixel) == solid);
        let length = alike.take(if solid { MAX_LITERAL } else { MAX_SKIP }).count();
        let Some((run, rest)) = pixels.split_at_checked(length) else { return };
        pen.push(&[if solid { (length as u8).wrapping_neg() } else { length as u8 }]);
        pen.push(if solid { run } else { &[] });
        pixels = rest;
    }
}

/// Maps the colours in a frame's `runs`. Their lengths stay, and so its hint stays true.
pub(crate) fn recolor(mut runs: &mut [u8], trn: &Trn) {
    loop {
        let mut rest = &*runs;
        let Some(length) = Run::take(&mut rest).map(|_| runs.len() - rest.len()) else { return };
        let Some(([_, colors @ ..], rest)) = runs.split_at_mut_checked(length) else { return };
        colors.iter_mut().for_each(|color| *color = trn[*color]);
        runs = rest;
    }
}
