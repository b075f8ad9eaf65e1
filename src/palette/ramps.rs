//! Finds out whether light tables move colours along ramps, which arithmetic does four at a time.

use super::Trn;
use super::light::{Moves, SHADES};

impl Moves {
    /// What `trns` do, if they move at least the colours from 32 to 127.
    pub(super) fn of(trns: &[Trn]) -> Option<Self> {
        [4, 3, 5].into_iter().find_map(|ramp_bits| {
            let by = likely_moves(trns, ramp_bits);
            let stray = (0..128).rfind(|&color| !follows(trns, ramp_bits, &by, color));
            let lowest = stray.map_or(0, |color| color + 1);
            (lowest <= 32).then_some(Self { by, ramp_bits, lowest })
        })
    }
}

/// The moves that suit most of the ramps' first colours at every shade, were ramps `1 << bits` long.
pub(crate) fn likely_moves(trns: &[Trn], bits: u8) -> [u8; SHADES] {
    let firsts = (1..=255 >> bits).map(|ramp: u8| ramp << bits);
    let moves_of = |first: u8| {
        let mut moves = [0; SHADES];
        for (by, trn) in moves.iter_mut().zip(trns) {
            *by = trn[first].wrapping_sub(first).min(1 << bits);
        }
        moves
    };
    let suited = |moves: &_| firsts.clone().filter(|&it| follows(trns, bits, moves, it)).count();
    // A ramp's next colour tells a true ramp from a first colour that only suits itself.
    let candidates = firsts.clone().map(|first| (first, moves_of(first)));
    let ramps = candidates.filter(|(first, moves)| follows(trns, bits, moves, first + 1));
    ramps.map(|ramp| ramp.1).max_by_key(suited).unwrap_or_default()
}

/// Whether moving `color` gives what every table gives, with no carry into the next pixel.
pub(crate) fn follows(trns: &[Trn], bits: u8, moves: &[u8; SHADES], color: u8) -> bool {
    trns.iter().zip(moves).all(|(trn, &by)| {
        let lit = |moved: u8| if moved >> bits == color >> bits { moved } else { 0 };
        color.checked_add(by).map(lit) == Some(trn[color])
    })
}

#[cfg(test)]
mod tests {
    use crate::palette::{LightRamp, Palette, Trn};

    #[test]
    fn only_tables_that_move_colours_along_ramps_get_arithmetic() {
        for length in [8, 16, 32] {
            let moved = |by: u8| {
                Trn::from_fn(|color| match color {
                    1..200 if color % length + by < length => color + by,
                    _ => 0,
                })
            };
            let lights = LightRamp::from_trns([1, 3, length].map(moved).into());
            let found = lights.shortcut(2).unwrap();
            assert_eq!((found.by, 1 << found.ramp_bits, found.lowest), (3, length, 1));
            assert_eq!([2, 3, 9].map(|level| lights.flat_color(level)), [None, Some(0), Some(0)]);
        }
        assert!(LightRamp::new(&Palette::default(), 4).shortcut(2).is_none());
    }
}
