//! The tables that light and blend a dungeon, and what they allow its loops to skip.

use alloc::vec::Vec;

use super::DungeonError;
use super::error::refuse;
use super::table::Table;
use crate::machine::strip::{BLACK_BLENDS, Light, Lights, Look, SHADES, Way, blend_place};
use crate::palette::LightRamp;
use crate::palette::ramps::{follows, likely_moves};
use crate::{BlendTable, Ink, Trn};

/// The most colours that are taken to flow when their tables change.
const MOST_FLOWING: usize = 96;

/// A table for each shade, from 0 for the brightest, and the table that fades walls.
///
/// Any tables will do. They are faster where the palette is in ramps of 8, 16 or 32 from bright to
/// dark, and a shade moves each colour along its ramp, and off the end to index 0.
#[repr(C)] // What each band reads is last, and so beside the rest of a `Composer`.
pub struct Shading {
    trns: Vec<Trn>,
    /// The shades that change nothing.
    plain: u32,
    pub(super) ramp_bits: u8,
    /// What stands for each shade in a field of light: its move, if that tells the shades apart.
    pub(super) steps: [u8; SHADES],
    /// From each step to the next, and back.
    pub(super) rises: [u8; 2 * SHADES + 8],
    pub(super) lights: Lights,
    ways_by_pixel: [Way; 4],
    looks: [Look; 256],
    /// The colours that may change at any time, as lava's do, and so go by table.
    is_flowing: [bool; 256],
    /// The colour for a step and a colour.
    pub(super) lit: Table,
    pub(super) blend: Table,
    pub(super) steps_are_moves: bool,
}

impl Shading {
    /// Takes from 1 to 32 tables. Shade 0 is the first, and may change colours too.
    pub fn new(shades: &[Trn], blend: &BlendTable) -> Result<Self, DungeonError> {
        if !(1..=SHADES).contains(&shades.len()) {
            refuse!("there are {} shades, and must be from 1 to {SHADES}", shades.len());
        }
        let mut shading = Self {
            trns: shades.into(),
            plain: 0,
            ramp_bits: 0,
            steps_are_moves: false,
            steps: [0; _],
            rises: [0; _],
            lights: Default::default(),
            ways_by_pixel: Default::default(),
            looks: [Look::ANY; _],
            is_flowing: [false; _],
            lit: Table::new(),
            blend: Table::new(),
        };
        let blends = shading.blend.rows_mut().as_flattened_mut();
        for (at, &mixed) in blend.as_bytes().iter().enumerate() {
            blends[blend_place((at >> 8) as u8, at as u8)] = mixed;
        }
        shading.lit.rows_mut()[BLACK_BLENDS] =
            core::array::from_fn::<_, 256, _>(|under| blend.mix(0, under as u8));
        shading.study();
        Ok(shading)
    }

    /// A shade for each level of `lights`.
    pub fn from_ramp(lights: &LightRamp, blend: &BlendTable) -> Result<Self, DungeonError> {
        Self::new(&[&[Trn::default()], lights.trns()].concat(), blend)
    }

    /// The ink that draws at `shade`.
    #[inline]
    pub fn ink(&self, shade: u8) -> Ink<'_> {
        let shade = shade.min(self.darkest());
        let trn = self.trns.get(usize::from(shade)).filter(|_| self.plain >> (shade % 32) & 1 == 0);
        trn.map_or(Ink::PLAIN, Ink::remap)
    }

    #[inline(always)]
    pub(super) fn darkest(&self) -> u8 {
        (self.trns.len() as u8).wrapping_sub(1)
    }

    /// Returns whether the art must be studied again.
    pub(super) fn replace(&mut self, shades: &[Trn]) -> bool {
        let mut changed = [false; 256];
        for ((old, new), step) in self.trns.iter_mut().zip(shades).zip(self.steps) {
            let pairs = old.as_bytes().iter().zip(new.as_bytes());
            changed.iter_mut().zip(pairs).for_each(|(changed, (old, new))| *changed |= old != new);
            old.clone_from(new);
            self.lit.rows_mut()[usize::from(step)] = *new.as_bytes();
        }
        let is_known = changed.iter().zip(&self.is_flowing).all(|(&is, &was)| was || !is);
        if is_known {
            return false;
        }
        // A few colours that change will go on changing. Many are a new light.
        let is_new = changed.iter().filter(|&&changed| changed).count() > MOST_FLOWING;
        let each = self.is_flowing.iter_mut().zip(changed);
        each.for_each(|(is_flowing, changed)| *is_flowing = !is_new && (*is_flowing || changed));
        self.study();
        true
    }

    fn study(&mut self) {
        let fit = |bits| {
            let moves = likely_moves(&self.trns, bits);
            let ramped = (0..=255).filter(|&color| follows(&self.trns, bits, &moves, color));
            (ramped.count(), bits, moves)
        };
        // Of those that fit as well, the last is taken.
        let best = [3, 5, 4].map(fit).into_iter().max_by_key(|fit| fit.0).unwrap_or_default();
        let (_, bits, moves) = best;
        let steps_are_moves = moves.iter().take(self.trns.len()).is_sorted_by(|a, b| a < b);
        self.steps =
            if steps_are_moves { moves } else { core::array::from_fn(|shade| shade as u8) };
        for (rises, steps) in
            self.rises.as_chunks_mut().0.iter_mut().zip(self.steps.array_windows())
        {
            let [step, next]: [u8; 2] = *steps;
            *rises = [next.wrapping_sub(step), step.wrapping_sub(next)];
        }
        self.ways_by_pixel = match steps_are_moves {
            true => [Way::LookUpEach, Way::MoveEach, Way::MoveEachButZero, Way::MoveEach],
            false => [Way::LookUpEach; 4],
        };
        (self.ramp_bits, self.steps_are_moves, self.plain) = (bits, steps_are_moves, 0);
        let each = self.trns.iter().zip(self.steps).zip(moves).zip(&mut self.lights);
        for (shade, (((trn, step), amount), lights)) in each.enumerate() {
            let is_plain =
                (0..=255).all(|color| trn[color] == color) && !self.is_flowing.contains(&true);
            self.plain |= u32::from(is_plain) << shade;
            self.lit.rows_mut()[usize::from(step)] = *trn.as_bytes();
            *lights = [Way::LookUp, Way::Move, Way::MoveButZero, Way::Move].map(|way| match way {
                _ if is_plain => Light::default(),
                Way::LookUp => Light { way, amount: step },
                _ => Light { way, amount },
            });
        }
        for (color, look) in (0..=255).zip(&mut self.looks) {
            let moves = follows(&self.trns, bits, &moves, color);
            let last_lit = self.trns.iter().rposition(|trn| trn[color] != 0);
            let moves_but_zero =
                if color == 0 { last_lit.is_none() } else { moves && color <= 128 };
            let ways =
                (u8::from(moves) * Look::MOVES) | (u8::from(moves_but_zero) * Look::MOVES_BUT_ZERO);
            *look = match self.is_flowing[usize::from(color)] {
                true => Look::new(SHADES as u8, 0),
                false => Look::new(last_lit.map_or(0, |shade| shade as u8 + 1), ways),
            };
        }
    }

    pub(super) fn look_of(&self, colors: &[u8; 16]) -> Look {
        colors.iter().fold(Look::ANY, |look, &color| look.and(self.looks[usize::from(color)]))
    }

    /// The cheapest way to give colours that have `look` one shade.
    #[inline(always)]
    pub(super) fn light(&self, look: Look, shade: u8) -> Light {
        self.lights[usize::from(shade) % SHADES][usize::from(look.ways())]
    }

    /// The same for a `field` of [`Shading::steps`].
    #[inline(always)]
    pub(super) fn light_by_pixel(&self, look: Look, field: u8) -> Light {
        Light { way: self.ways_by_pixel[usize::from(look.ways())], amount: field }
    }
}

impl core::fmt::Debug for Shading {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Shading").field("shades", &self.trns.len()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ramps_of_any_usual_length_are_lit_by_arithmetic_and_other_colours_by_table() {
        for length in [8, 16, 32] {
            let shade = |by: u8| {
                Trn::from_fn(|color| match color {
                    0 => 0,
                    200.. => color,
                    _ if color % length + by < length => color + by,
                    _ => 0,
                })
            };
            let shades = [0, 1, 3, length].map(shade);
            let shading = Shading::new(&shades, &BlendTable::from_static(&[0; _])).unwrap();
            let light = |a, b| {
                let colors = core::array::from_fn(|at| if at == 5 { a } else { b });
                shading.light(shading.look_of(&colors), 2)
            };
            assert_eq!(1 << shading.ramp_bits, length);
            assert_eq!(light(3, 150), Light { way: Way::Move, amount: 3 });
            assert_eq!(light(0, 100), Light { way: Way::MoveButZero, amount: 3 });
            assert_eq!(light(0, 150).way, Way::LookUp);
            assert_eq!(light(3, 210).way, Way::LookUp);
        }
    }
}
