//! Holds the assembly to its twins, on rows that no dungeon would make.

use std::boxed::Box;
use std::vec::Vec;

use fastrand::Rng;

use super::super::Way::*;
use super::super::{
    BLACK_BLENDS, Entry, Fields, LEVELS, Light, Look, STARTED, Way, blend_place, portable,
};
use super::*;

/// Lights layers at random, and notes each strip that does not fit.
#[derive(Clone, Debug, PartialEq)]
struct Witness {
    random: Rng,
    written: Vec<(i32, Strip)>,
}

fn light(random: &mut Rng, is_floor: bool) -> Light {
    let ways = [Copy, Move, MoveButZero, LookUp, MoveEach, MoveEachButZero, LookUpEach];
    let floors = [Way::Floor, FloorButZero, FloorEach, FloorEachButZero];
    let way = if is_floor { random.choice(floors) } else { random.choice(ways) };
    Light { way: way.unwrap(), amount: random.u8(..) }
}

impl Helper for Witness {
    fn light(&mut self, layers: &mut [Layer], _: &mut Fields, column: usize) -> bool {
        for layer in &mut *layers {
            layer.light =
                light(&mut self.random, matches!(layer.light.way, Way::Floor | FloorButZero));
        }
        !(column + layers.len()).is_multiple_of(5)
    }

    fn write(&mut self, strip: &Strip, _: &mut Lane<'_>, left: i32) {
        self.written.push((left, *strip));
    }

    fn read(&mut self, strip: &mut Strip, _: &mut Lane<'_>, left: i32) {
        strip.fill(left as u32);
    }
}

fn seam(random: &mut Rng) -> Seam {
    let mut masks = [[0; 64]; 2];
    for at in (0..64).step_by(4) {
        let (kind, mask) = (random.usize(..4), (random.u32(..) & 0x0101_0101) * 255);
        masks[0][at..at + 4].fill([0, !0, mask, 0][kind]);
        masks[1][at..at + 4].fill([0, 0, !mask, !0][kind]);
    }
    Seam::new(&masks[0], &masks[1])
}

fn entry(random: &mut Rng) -> Entry {
    Entry {
        pixels: random.u32(..250),
        mask: [random.u32(..250), u32::MAX][usize::from(random.u8(..) < 9)],
        blocks: [random.u16(..), 0, 1, 0x8000, 0x8001, !0][random.usize(..6)],
        ragged: random.u16(..) | [0, !0, random.u16(..)][random.usize(..3)],
        look: Look::new(random.u8(..33), random.u8(..4)),
        hides: random.u8(..16) & random.u8(..),
    }
}

#[test]
fn the_assembly_draws_a_row_as_its_twin_does() {
    let random = &mut Rng::with_seed(1);
    let [mut lit, blend] = [(); 2].map(|()| Box::<Pairs>::new([0; _].map(|_| random.u8(..))));
    for under in 0..=255 {
        lit[BLACK_BLENDS << 8 | usize::from(under)] = blend[blend_place(under, 0)];
    }
    let (lit, blend) = (&lit, &blend);
    let pool = &[0; 300].map(|_| random.u32(..));
    let pool = &core::array::from_fn::<_, 300, _>(|at| if at % 50 < 12 { 0 } else { pool[at] });
    for round in 0..1000 {
        let stride = random.usize(4..7);
        let sites = (0..LEVELS * stride).map(|_| Site {
            floor: random.u16(..7),
            standing: [random.u16(..12), random.u16(..12)],
            shade_and_ways: random.u8(..128),
            marks: random.u8(..),
        });
        let sites: &Vec<_> = &sites.collect();
        let slots = &[(); 6].map(|()| {
            let few = random.u32(..) & random.u32(..) & random.u32(..);
            Cell::new(
                [0, STARTED, few, few % 64, few % 64 | STARTED, random.u32(..)][random.usize(..6)],
            )
        });
        let row = Row {
            slots,
            column: random.usize(..4),
            row: round,
            sites,
            stride,
            courses: &[(); 20].map(|()| Course([entry(random), entry(random)])),
            floors: &[(); 6].map(|()| super::Floor {
                course: random.u16(..20),
                levels: random.u8(..4),
                is_diamond: false,
            }),
            halves: &Halves {
                seams: [seam(random), seam(random)],
                start: random.u32(..99),
                words: 8,
            },
            has_halves: random.u8(..4) > 0,
            wanted: [(); 3].map(|()| [!0, !0, 0x00ff, 0xeee0, 0][random.usize(..5)]),
            pool,
            lights: &[(); _].map(|()| [(); _].map(|()| light(random, false))),
            lit,
            blend,
            rules: Rules {
                ramp_bits: random.u8(3..6),
                floor_levels: random.u8(..4),
                floors_black_from: random.u8(..33),
                blends_black_to_black: random.bool(),
                is_by_pixel: random.bool(),
                is_on_black: random.bool(),
            },
            left: random.i32(-40..9),
            step: 32,
            shift: random.u32(..2),
        };
        let mut work = Workspace::new();
        work.fields.as_flattened_mut().fill_with(|| random.u32(..));
        let pixels: Vec<u8> = (0..1600).map(|_| random.u8(..)).collect();
        let row_step = [1, 4][random.usize(..2)];
        let [top, bottom] = [0..10, 6..20].map(|rows| random.usize(rows) / row_step * row_step);
        let pitch = random.usize(90..100);
        let drawn = |is_assembly| {
            let (mut work, mut pixels) = (work.clone(), pixels.clone());
            let mut witness = Witness { random: Rng::with_seed(round as u64), written: Vec::new() };
            let lane = &mut Lane::new(&mut pixels[round % 4..], pitch, 90, top..bottom);
            match is_assembly {
                true => draw_row(&mut work, &row, lane, &mut witness),
                false => portable::draw_row(&mut work, &row, lane, &mut witness),
            }
            // The assembly writes a strip only after it has listed the next.
            witness.written.sort_by_key(|strip| strip.0);
            (pixels, witness)
        };
        assert!(drawn(true) == drawn(false), "round {round}");
    }
}

#[test]
fn the_assembly_adds_up_and_copies_columns_as_its_twin_does() {
    let mut random = Rng::with_seed(2);
    for _ in 0..100 {
        let rows = [[0; 5]; 17].map(|row| row.map(|_| random.u32(..)));
        let mut ours = (Changes(rows), [0; 64]);
        let mut twins = ours.clone();
        add_up(&mut ours.0, &mut ours.1);
        portable::add_up(&mut twins.0, &mut twins.1);
        assert_eq!(ours, twins);

        let (column, x, pitch) = (random.usize(..18), random.usize(..9), random.usize(16..21));
        let copied = |copy: fn(&Strip, usize, &mut Lane<'_>, usize) -> bool| {
            let mut pixels = [7; 290];
            (copy(&ours.1, column, &mut Lane::new(&mut pixels, pitch, 16, 0..0), x), pixels)
        };
        assert_eq!(copied(copy_down::<1>), copied(portable::copy_down::<1>));
        assert_eq!(copied(copy_down::<4>), copied(portable::copy_down::<4>));
    }
}
