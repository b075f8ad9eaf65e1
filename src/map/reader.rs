//! The fields that map and tileset files are made of.
//!
//! A number is 4 little-endian bytes, and a block is its length and then its bytes. A record of
//! version 2 is one of version 1 followed by a block of further fields.

use crate::{Point, Size};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub is_version_1: bool,
}

impl<'a> Reader<'a> {
    #[inline(never)]
    pub(super) fn number(&mut self) -> Option<i32> {
        let (bytes, rest) = self.bytes.split_first_chunk()?;
        self.bytes = rest;
        Some(i32::from_le_bytes(*bytes))
    }

    pub(super) fn point(&mut self) -> Option<Point> {
        Some(Point::new(self.number()?, self.number()?))
    }

    pub(super) fn size(&mut self) -> Option<Size> {
        self.number().map(size)
    }

    #[inline(never)]
    pub(super) fn block(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.try_into().ok()?;
        self.bytes.split_off(..length)
    }

    /// A block of fields.
    pub(super) fn part(&mut self) -> Option<Self> {
        Some(Self { bytes: self.block()?, ..*self })
    }

    /// The further fields of a record. Version 1 has none, so each needs a default.
    pub(super) fn further(&mut self) -> Option<Self> {
        if self.is_version_1 { Some(Self::default()) } else { self.part() }
    }

    #[inline(never)]
    pub(super) fn text(&mut self) -> Option<&'a str> {
        str::from_utf8(self.block()?).ok()
    }

    pub(super) fn records<T>(
        mut self,
        read: impl Fn(&mut Self) -> Option<T> + Clone,
    ) -> impl Iterator<Item = T> + Clone {
        core::iter::from_fn(move || read(&mut self))
    }

    /// Whether this is whole records and nothing else.
    pub(super) fn holds(mut self, record: impl Fn(&mut Self) -> bool) -> bool {
        while !self.bytes.is_empty() {
            if !record(&mut self) {
                return false;
            }
        }
        true
    }
}

/// The width is the number's low half.
pub(super) fn size(sides: i32) -> Size {
    Size::new(sides as u16, (sides >> 16) as u16)
}

/// Finds a frame's record without a search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ByFrame<'a> {
    first: u16,
    /// Where the record of each frame from `first` on starts. It is past the end if there is none.
    starts: &'a [[u8; 4]],
    pub records: Reader<'a>,
}

impl<'a> ByFrame<'a> {
    pub(super) fn read(from: &mut Reader<'a>) -> Option<Self> {
        let (first, starts) = (from.number()? as u16, from.block()?.as_chunks().0);
        Some(Self { first, starts, records: from.part()? })
    }

    #[inline(always)]
    pub(super) fn get(&self, frame: u16) -> Option<Reader<'a>> {
        let start = self.starts.get(usize::from(frame.wrapping_sub(self.first)))?;
        let bytes = self.records.bytes.get(u32::from_le_bytes(*start) as usize..)?;
        Some(Reader { bytes, is_version_1: false })
    }
}
