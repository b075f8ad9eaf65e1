//! The ways to draw a sprite.

use crate::palette::LightRamp;
use crate::palette::blend::Blends;
use crate::{BlendTable, Trn};

/// What happens to each solid pixel on its way to the surface: first the TRN, then the blend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink<'a> {
    pub(crate) trn: Option<&'a Trn>,
    pub(crate) blend: Option<&'a Blends>,
}

impl<'a> Ink<'a> {
    /// Copies the pixels as they are. The fastest.
    pub const PLAIN: Self = Self { trn: None, blend: None };

    /// Recolours the pixels.
    pub const fn remap(trn: &'a Trn) -> Self {
        Self { trn: Some(trn), blend: None }
    }

    /// Mixes the pixels half and half with what is under them.
    pub const fn blend(table: &'a BlendTable) -> Self {
        Self::PLAIN.and_blend(table)
    }

    /// This ink's colours, mixed half and half with what is under them.
    pub const fn and_blend(self, table: &'a BlendTable) -> Self {
        Self { blend: Some(table.as_bytes()), ..self }
    }

    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        self.trn.is_none() && self.blend.is_none()
    }

    /// The pixel that results from drawing `source` over `target`.
    #[allow(dead_code, reason = "not every build has a use for it")]
    #[inline(always)]
    pub(crate) fn apply(self, source: u8, target: u8) -> u8 {
        let source = self.trn.map_or(source, |trn| trn[source]);
        self.blend.map_or(source, |table| crate::palette::blend::mix(table, source, target))
    }
}

/// How to outline a sprite. A palette index converts to the outline of that colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub(crate) color: u8,
    pub(crate) skip_zero: bool,
}

impl Outline {
    /// An outline round every opaque pixel.
    pub const fn new(color: u8) -> Self {
        Self { color, skip_zero: false }
    }

    /// Takes index 0 for transparent, so that the outline leaves out the sprite's shadow.
    pub const fn skip_zero(self) -> Self {
        Self { skip_zero: true, ..self }
    }
}

impl From<u8> for Outline {
    fn from(color: u8) -> Self {
        Self::new(color)
    }
}

impl LightRamp {
    /// The ink that draws at `level`. A level past the darkest is the darkest.
    #[inline]
    pub fn ink(&self, level: u8) -> Ink<'_> {
        let trns = self.trns();
        let index = usize::from(level).min(trns.len()).wrapping_sub(1);
        trns.get(index).map_or(Ink::PLAIN, Ink::remap)
    }
}
