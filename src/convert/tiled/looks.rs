//! Tint, opacity and blend modes, which the device draws through tables of palette indices.

use std::collections::BTreeSet;
use std::vec::Vec;

use super::blend::{Blend, MODES};
use super::document::{Fault, Node};
use super::frames::Frames;
use super::level::Level;
use super::write::Writer;
use crate::convert::colors::{Colors, Survey};
use crate::convert::make_palette;
use crate::convert::picture::Pixels;
use crate::convert::sorted;
use crate::format::Image;
use crate::{Palette, Point, Rgb, Size};

/// Opacities are rounded to this many parts, so that close ones share a table of 64 KiB.
const OPACITY_STEPS: u8 = 16;
/// How many colours stand for a layer, when guessing what translucent ones will make.
const TYPICAL_COLORS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Look {
    /// What red, green and blue are multiplied by.
    tint: [f64; 3],
    opacity: f64,
    mode: &'static str,
}

impl Look {
    pub(super) const PLAIN: Self = Self { tint: [1.0; 3], opacity: 1.0, mode: MODES[0] };

    /// The look of `layer`, in a group that has this one.
    pub(super) fn and(self, layer: Node<'_>) -> Result<Self, Fault> {
        let (tint, alpha) = layer.color("tintcolor")?.unwrap_or((Rgb::new(255, 255, 255), 255));
        let part = |level: u8| f64::from(level) / 255.0;
        Ok(Self {
            tint: [0, 1, 2]
                .map(|channel| self.tint[channel] * part([tint.r, tint.g, tint.b][channel])),
            opacity: self.opacity * layer.number("opacity", 1.0)?.clamp(0.0, 1.0) * part(alpha),
            mode: MODES[layer.choice("mode", &MODES)?],
        })
    }

    /// Rounded down, as in Tiled.
    pub(super) fn alpha(self) -> u8 {
        (self.opacity * 255.0) as u8
    }

    fn tint(self) -> Option<[u8; 3]> {
        Some(self.tint.map(|part| (part * 255.0).round() as u8)).filter(|&tint| tint != [255; 3])
    }

    /// Its blend table, if it needs one.
    fn blend(self) -> Option<Blend> {
        let steps = (self.opacity * f64::from(OPACITY_STEPS)).round() as u8;
        let alpha = steps.max(1).saturating_mul(u8::MAX / OPACITY_STEPS + 1);
        let is_plain = alpha == u8::MAX && self.mode == Self::PLAIN.mode;
        (!is_plain && self.alpha() > 0).then_some(Blend { alpha, mode: self.mode })
    }
}

fn tinted(color: Rgb, [r, g, b]: [u8; 3]) -> Rgb {
    let scale = |level: u8, by: u8| ((u16::from(level) * u16::from(by) + 127) / 255) as u8;
    Rgb::new(scale(color.r, r), scale(color.g, g), scale(color.b, b))
}

/// Asks the palette for the colours that the level's tinted and translucent layers make.
pub(super) fn wish(level: &Level, frames: &Frames, survey: &mut Survey) {
    let is_plain = |look: Look| look.tint().is_none() && look.blend().is_none();
    // A hidden layer is often a guide that no game draws, so it makes do with the colours there are.
    let layers: Vec<_> = level.layers.iter().filter(|layer| layer.is_visible()).collect();
    let last = layers.iter().rposition(|layer| !is_plain(layer.look()));
    let mut under: Vec<_> = level.background.into_iter().collect();
    for layer in &layers[..last.map_or(0, |last| last + 1)] {
        let shown: BTreeSet<u16> =
            sorted::tree(layer.frames().flat_map(|frame| frames.shown_for(frame)));
        let pixels = shown.iter().flat_map(|&frame| frames.get(frame).image.pixels()).flatten();
        let (tint, blend) = (layer.look().tint(), layer.look().blend());
        let pixels = pixels.map(|&color| tint.map_or(color, |tint| tinted(color, tint)));
        if tint.is_some() {
            pixels.clone().for_each(|color| survey.wish(color, 1));
        }
        let mut typical = make_palette(pixels.clone(), TYPICAL_COLORS);
        if let Some(blend) = blend {
            let mixes = |over| under.iter().map(move |&under| blend.apply(under, over));
            typical = typical.into_iter().flat_map(mixes).collect();
            let weight = pixels.count().div_ceil(typical.len().max(1));
            typical.iter().for_each(|&color| survey.wish(color, weight as u64));
        }
        under = make_palette(under.into_iter().chain(typical), 2 * TYPICAL_COLORS);
    }
}

/// The tints and blends that have a table, in the file's order.
pub(super) struct Tables {
    tints: Vec<[u8; 3]>,
    blends: Vec<Blend>,
}

impl Tables {
    pub(super) fn of(levels: &[Level]) -> Self {
        let looks = || levels.iter().flat_map(|level| &level.layers).map(|layer| layer.look());
        Self {
            tints: sorted::distinct(looks().filter_map(Look::tint)),
            blends: sorted::distinct(looks().filter_map(Look::blend)),
        }
    }

    pub(super) fn tint(&self, look: Look) -> Option<usize> {
        self.tints.binary_search(&look.tint()?).ok()
    }

    pub(super) fn blend(&self, look: Look) -> Option<usize> {
        self.blends.binary_search(&look.blend()?).ok()
    }

    pub(super) fn write(&self, palette: &Palette, colors: &mut Colors, out: &mut Writer) {
        let color = |index: i32| palette[index as u8];
        out.part(|out| {
            for &tint in &self.tints {
                out.0.extend(nearest(colors, Size::new(256, 1), |at| tinted(color(at.x), tint)));
            }
        });
        out.part(|out| {
            for &blend in &self.blends {
                out.0.extend(nearest(colors, Size::new(256, 256), |at| {
                    blend.apply(color(at.y), color(at.x))
                }));
            }
        });
    }
}

/// The index for each colour of a table, row by row.
pub(super) fn nearest(colors: &mut Colors, size: Size, color: impl Fn(Point) -> Rgb) -> Vec<u8> {
    let (indices, ..) = colors.index(Pixels::True(Image::from_fn(size, |at| Some(color(at)))));
    indices.pixels().iter().map(|index| index.unwrap_or(0)).collect()
}
