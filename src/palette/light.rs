#[cfg(feature = "alloc")]
use alloc::{boxed::Box, vec::Vec};

use super::Trn;
#[cfg(feature = "alloc")]
use super::{Palette, Rgb, finder::Finder};

/// A TRN for each light level. Level 0 is full light, and draws fastest; higher levels are darker.
#[derive(Clone, Debug)]
pub struct LightRamp(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Static(&'static [Trn]),
    #[cfg(feature = "alloc")]
    Owned(Box<[Trn]>),
}

impl LightRamp {
    /// Full light at every level.
    pub const NONE: Self = Self::from_static(&[]);

    /// Fades `palette` in even steps, from itself at level 0 to black at level `darkest`.
    #[cfg(feature = "alloc")]
    pub fn new(palette: &Palette, darkest: u8) -> Self {
        Self::fading_to(palette, darkest, Rgb::BLACK, |_| false)
    }

    /// Fades to the colour of night or fog. A `reserved` index, such as one that cycles or glows,
    /// stays itself at every level, and no other turns into it.
    #[cfg(feature = "alloc")]
    pub fn fading_to(
        palette: &Palette,
        darkest: u8,
        color: Rgb,
        reserved: impl Fn(u8) -> bool,
    ) -> Self {
        let mut finder = Finder::new(palette, &|index| !reserved(index));
        let level = |level: u8| {
            let amount = (u32::from(level) * 255 / u32::from(darkest)) as u8;
            Trn::from_fn(|index| match reserved(index) {
                true => index,
                false => finder.nearest(palette[index].mix(color, amount)),
            })
        };
        Self::from_trns((1..=darkest).map(level).collect())
    }

    /// Uses tables of your own for level 1 and up.
    #[cfg(feature = "alloc")]
    pub fn from_trns(trns: Vec<Trn>) -> Self {
        Self(Storage::Owned(trns.into()))
    }

    /// Uses tables that were built ahead of time for level 1 and up, without copying them.
    pub const fn from_static(trns: &'static [Trn]) -> Self {
        Self(Storage::Static(trns))
    }

    /// The tables of level 1 and up.
    #[inline]
    pub fn trns(&self) -> &[Trn] {
        match &self.0 {
            Storage::Static(trns) => trns,
            #[cfg(feature = "alloc")]
            Storage::Owned(trns) => trns,
        }
    }
}
