//! Along one axis of a panel, where the sprite's pixels go among those that show.

use core::ops::Range;

use super::stamp::Places;

/// A part of the sprite, and the visible pixels over which it repeats.
pub(super) struct Slice {
    /// Empty if nothing is visible.
    pub source: Range<i32>,
    /// Where the first copy that shows starts.
    pub start: i32,
    pub visible: Range<i32>,
}

impl Slice {
    /// For a sprite `side` long on a panel `length` long, of which `shown` pixels from `cut` on show.
    #[inline(never)]
    pub(super) fn three(
        side: u16,
        middle: (i32, u16),
        length: u16,
        cut: i32,
        shown: u16,
    ) -> [Self; 3] {
        let (side, length) = (i32::from(side), i32::from(length));
        let middle = middle.0..middle.0 + i32::from(middle.1);
        let after = (side - middle.end).min((length - middle.start).max(length / 2));
        let before = middle.start.min(length - after);
        let place = |edge: i32| (edge - cut).max(0).min(shown.into());
        let (left, right) = (place(before), place(length - after));
        let phase = ((left + cut - before) as u32).checked_rem(middle.len() as u32).unwrap_or(0);
        let (first, last) = (cut, side - length + cut + right);
        [
            Self { source: first..first + left, start: 0, visible: 0..left },
            Self {
                source: if left < right { middle } else { 0..0 },
                start: left - phase as i32,
                visible: left..right,
            },
            Self {
                source: last..last + i32::from(shown) - right,
                start: right,
                visible: right..shown.into(),
            },
        ]
    }

    /// What it has of `colors`, which start at the sprite's pixel `at`, and where the first copy goes.
    #[inline(always)]
    pub(super) fn share<'c>(&self, colors: &'c [u8], at: i32) -> Option<(&'c [u8], i32)> {
        let (from, to) = (self.source.start.max(at), self.source.end.min(at + colors.len() as i32));
        let part = colors.get((from - at) as usize..(to - at) as usize).filter(|_| from < to)?;
        Some((part, self.start + from - self.source.start))
    }

    /// Where the sprite's pixel `at` shows.
    #[inline(always)]
    pub(super) fn copies_of(&self, at: i32) -> Places {
        let (first, period) = (self.start + at - self.source.start, self.source.len() as i32);
        let first = if first < self.visible.start { first + period } else { first };
        Places::up_to(first, self.visible.end, period)
    }
}
