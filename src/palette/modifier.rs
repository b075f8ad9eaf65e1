use core::ops::{Deref, Index, IndexMut, RangeInclusive};

use super::colors::scale;
use super::{Palette, Rgb};

/// An effect on a palette's colours. An `amount` runs from 0, no change, to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Modifier {
    /// Moves every colour towards this one, by this amount.
    Fade(Rgb, u8),
    /// Multiplies every colour by this one, as coloured glass does, by this amount.
    Tint(Rgb, u8),
    /// Adds this amount of this light to every colour.
    Flash(Rgb, u8),
    /// Rotates a range of entries, for water or fire. It does nothing if `last` is below `first`.
    Cycle {
        /// The range's first index.
        first: u8,
        /// The range's last index.
        last: u8,
        /// How many places each colour moves towards `last`. A frame counter will do.
        steps: i32,
    },
}

/// A palette that can change. It reads as a [`Palette`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PaletteMut(Palette);

impl PaletteMut {
    /// Starts as a copy of `palette`.
    pub const fn new(palette: &Palette) -> Self {
        Self(Palette::new(*palette.colors()))
    }

    /// Changes the colours as they now are, so modifiers add up. It allocates nothing.
    pub fn apply(&mut self, modifier: Modifier) {
        let colors = &mut self.0.0;
        match modifier {
            Modifier::Fade(_, 0) | Modifier::Tint(_, 0) | Modifier::Flash(_, 0) => {}
            Modifier::Fade(to, amount) => colors.iter_mut().for_each(|c| *c = c.mix(to, amount)),
            Modifier::Tint(color, amount) => {
                let glass = Rgb::WHITE.mix(color, amount);
                colors.iter_mut().for_each(|c| *c = c.combine(glass, scale));
            }
            Modifier::Flash(color, amount) => {
                let light = Rgb::BLACK.mix(color, amount);
                colors.iter_mut().for_each(|c| *c = c.combine(light, u8::saturating_add));
            }
            Modifier::Cycle { first, last, steps } => {
                let before = *colors;
                let length = (i32::from(last) - i32::from(first) + 1).max(1);
                let mut to = first.wrapping_add(steps.rem_euclid(length) as u8);
                for from in first..=last {
                    colors[usize::from(to)] = before[usize::from(from)];
                    to = if to == last { first } else { to.wrapping_add(1) };
                }
            }
        }
    }

    /// As [`PaletteMut::apply`], but the entries in `kept`, such as a status bar's, stay as they are.
    pub fn apply_except(&mut self, modifier: Modifier, kept: RangeInclusive<u8>) {
        let before = self.0.clone();
        self.apply(modifier);
        kept.for_each(|index| self[index] = before[index]);
    }

    /// The colours as they now are, for good.
    pub const fn freeze(self) -> Palette {
        self.0
    }
}

impl Deref for PaletteMut {
    type Target = Palette;

    fn deref(&self) -> &Palette {
        &self.0
    }
}

impl Index<u8> for PaletteMut {
    type Output = Rgb;

    fn index(&self, index: u8) -> &Rgb {
        &self.0[index]
    }
}

impl IndexMut<u8> for PaletteMut {
    fn index_mut(&mut self, index: u8) -> &mut Rgb {
        &mut self.0.0[usize::from(index)]
    }
}
