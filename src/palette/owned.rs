//! Tables that are built or loaded at run time.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::blend::slot;
use super::finder::Finder;
use super::light::Moves;
use super::{LightRamp, Palette, Rgb, Trn};
use crate::BlendTable;

/// A table that was built ahead of time, or one on the heap.
#[derive(Debug)]
pub(super) enum Storage<T: ?Sized + 'static> {
    Static(&'static T),
    Owned(Box<T>),
}

impl<T: ?Sized> Storage<T> {
    #[inline(always)]
    pub(super) const fn get(&self) -> &T {
        match self {
            Self::Static(table) => table,
            Self::Owned(table) => table,
        }
    }
}

impl<T: ?Sized> Clone for Storage<T>
where
    Box<T>: Clone,
{
    fn clone(&self) -> Self {
        match self {
            Self::Static(table) => Self::Static(table),
            Self::Owned(table) => Self::Owned(table.clone()),
        }
    }
}

impl BlendTable {
    /// Maps each pair to the colour nearest to its mean, rounded down, and an index paired with
    /// itself to itself.
    pub fn new(palette: &Palette) -> Self {
        let mut table: Box<[u8; 256 * 256]> = bytemuck::zeroed_box();
        let mut finder = Finder::new(palette, &|_| true);
        for a in 0..=255 {
            table[slot(a, a)] = a;
            for b in 0..a {
                let mixed = finder.nearest(palette[a].combine(palette[b], u8::midpoint));
                table[slot(a, b)] = mixed;
                table[slot(b, a)] = mixed;
            }
        }
        Self(Storage::Owned(table))
    }

    /// Takes over a table that was read from a file.
    pub fn from_box(bytes: Box<[u8; 256 * 256]>) -> Self {
        Self(Storage::Owned(bytes))
    }
}

impl LightRamp {
    /// Fades `palette` in even steps, from itself at level 0 to black at level `darkest`.
    pub fn new(palette: &Palette, darkest: u8) -> Self {
        Self::fading_to(palette, darkest, Rgb::BLACK, |_| false)
    }

    /// Fades to the colour of night or fog. A `reserved` index, such as one that cycles or glows,
    /// stays itself at every level, and no other turns into it.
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
    pub fn from_trns(trns: Vec<Trn>) -> Self {
        let mut ramp = Self::from_storage(Storage::Owned(trns.into()));
        ramp.moves = Moves::of(ramp.trns());
        ramp
    }
}
