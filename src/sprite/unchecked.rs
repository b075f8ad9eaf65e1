//! Finds a sprite's parts without repeating the checks that its file has passed. They would be a
//! third of the cost of drawing a glyph.
//!
//! `check` is the safe twin: it reads the same fields with every bound checked, and debug builds
//! check each step here again.
#![allow(unsafe_code)]

use core::fmt;
use core::marker::PhantomData;
use core::ptr::NonNull;

use super::frame::BASIC_HEADER;
use crate::machine::sprite::FETCH_AHEAD;
use crate::{Size, Sprite};

/// A frame that holds its whole header, which is at least [`BASIC_HEADER`] bytes long.
///
/// It is a `&[u8]` and one bit, in two words so that it travels in registers.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    start: NonNull<u8>,
    /// Twice the length, and 1 more if [`Frame::is_followed`].
    packed: usize,
    bytes: PhantomData<&'a [u8]>,
}

// SAFETY: it stands for a `&[u8]`.
unsafe impl Send for Frame<'_> {}
// SAFETY: as above.
unsafe impl Sync for Frame<'_> {}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bytes().fmt(f)
    }
}

impl<'a> Frame<'a> {
    pub(super) const EMPTY: Self = Self::of(&[BASIC_HEADER as u8, 0, 0, 0, 0, 0], false);

    #[inline(always)]
    const fn of(bytes: &'a [u8], is_followed: bool) -> Self {
        let (start, packed) =
            (NonNull::from_ref(bytes).cast(), 2 * bytes.len() + is_followed as usize);
        Self { start, packed, bytes: PhantomData }
    }

    /// # Safety
    /// `bytes` must hold their whole header.
    #[allow(dead_code, reason = "only the C library has a use for it")]
    #[inline(always)]
    pub(super) unsafe fn new_unchecked(bytes: &'a [u8]) -> Self {
        Self::of(bytes, false)
    }

    /// The error is the header's claimed size.
    pub(super) fn new(bytes: &'a [u8]) -> Result<Self, usize> {
        let header = bytes.first_chunk().map_or(BASIC_HEADER, |&n| u16::from_le_bytes(n).into());
        if (BASIC_HEADER..=bytes.len()).contains(&header) {
            Ok(Self::of(bytes, false))
        } else {
            Err(header)
        }
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> &'a [u8] {
        // SAFETY: this is the slice that `of` took apart.
        unsafe { core::slice::from_raw_parts(self.start.as_ptr(), self.packed / 2) }
    }

    /// Whether its file goes on for at least [`FETCH_AHEAD`] bytes.
    #[inline(always)]
    pub(super) fn is_followed(self) -> bool {
        self.packed & 1 != 0
    }

    #[inline(always)]
    pub(super) fn size(self) -> Size {
        // SAFETY: bytes 2 to 5 are in the header.
        let both = unsafe { word(self.bytes(), 2) };
        Size::new(both as u16, (both >> 16) as u16)
    }

    /// The header past its first six bytes, and the runs.
    #[inline(always)]
    pub(super) fn extra_and_runs(self) -> (&'a [u8], &'a [u8]) {
        // SAFETY: the frame starts with the header's size, which `new` or `check` found in range.
        unsafe {
            let (header, runs) = self.bytes().split_at_unchecked(word(self.bytes(), 0) & 0xFFFF);
            (header.get_unchecked(BASIC_HEADER..), runs)
        }
    }
}

/// The bytes of a checked file, from the start of one of its lists on.
#[derive(Clone, Copy, Debug)]
pub(super) struct List<'a>(&'a [u8]);

impl<'a> List<'a> {
    pub(super) const EMPTY: Self = Self(&[0; 4]);

    /// List `index` of `file`.
    ///
    /// # Safety
    /// `file` must pass `check::file` with the result `sheet`.
    #[inline(always)]
    pub(super) unsafe fn of_checked(
        file: &'a [u8],
        sheet: Option<u16>,
        index: u16,
    ) -> Option<Self> {
        match sheet {
            None => (index == 0).then_some(Self(file)),
            // SAFETY: a checked sheet starts with an offset for each list, which is in the file.
            Some(lists) if index < lists => unsafe {
                Some(Self(file.get_unchecked(word(file, 4 * usize::from(index))..)))
            },
            Some(_) => None,
        }
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        // SAFETY: a checked list starts with its count.
        unsafe { word(self.0, 0) }
    }

    #[inline(always)]
    pub(super) fn get(self, index: usize) -> Option<Sprite<'a>> {
        if index >= self.len() {
            return None;
        }
        // SAFETY: after the count come count + 1 offsets, ascending and in the file, and between
        // each two lies a checked frame.
        unsafe {
            let (start, end) = (word(self.0, 4 * index + 4), word(self.0, 4 * index + 8));
            let is_followed = self.0.len() - end >= FETCH_AHEAD;
            Some(Sprite::from_checked(Frame::of(self.0.get_unchecked(start..end), is_followed)))
        }
    }
}

/// # Safety
/// `bytes` must hold four bytes from `offset` on.
#[inline(always)]
unsafe fn word(bytes: &[u8], offset: usize) -> usize {
    debug_assert!(offset + 4 <= bytes.len());
    // SAFETY: the caller's promise.
    u32::from_le(unsafe { bytes.as_ptr().add(offset).cast::<u32>().read_unaligned() }) as usize
}
