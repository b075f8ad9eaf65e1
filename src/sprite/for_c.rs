//! What only the C library needs: lone frames, and writing pixels into runs with little code.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::convert::Infallible;

use super::run::{MAX_LITERAL, MAX_SKIP, Run};
use super::unchecked::Frame;
use super::{ClxBuf, ClxError, Sprite, check, write};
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
) -> Vec<u8> {
    let (mut out, mut at) = (Vec::new(), Point::ZERO);
    let Ok(()) = write::list(&mut out, count, |_, out| {
        write::frame_header(out, size);
        picture.region(Rect { at, size }).rows().rev().for_each(|it| row(it, transparent, out));
        at.x += i32::from(size.width);
        if at.x >= picture.size().width.into() {
            at = Point::new(0, at.y + i32::from(size.height));
        }
        Ok::<_, Infallible>(())
    });
    out
}

fn row(mut pixels: &[u8], transparent: Option<u8>, out: &mut Vec<u8>) {
    let is_solid = |&pixel: &u8| Some(pixel) != transparent;
    while let Some(solid) = pixels.first().map(is_solid) {
        let alike = pixels.iter().take_while(|pixel| is_solid(pixel) == solid);
        let length = alike.take(if solid { MAX_LITERAL } else { MAX_SKIP }).count();
        let Some((run, rest)) = pixels.split_at_checked(length) else { return };
        if solid {
            out.push((length as u8).wrapping_neg());
            out.extend_from_slice(run);
        } else {
            out.push(length as u8);
        }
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
