//! Holds the assembly to its twins. Off MIPS, only the bounds that are checked here mean anything.

use core::cell::Cell;
use std::vec;
use std::vec::Vec;

use fastrand::Rng;

use super::*;

fn numbers<const N: usize>(rng: &mut Rng, bits: u32) -> [i32; N] {
    [(); N].map(|()| rng.i32(..) >> (31 - bits))
}

fn rows(rng: &mut Rng, bits: u32) -> Rows {
    [(); 3].map(|()| numbers(rng, bits))
}

fn normals(rng: &mut Rng) -> Vec<[i16; 3]> {
    (0..40).map(|_| numbers(rng, 13).map(|value| value as i16)).collect()
}

/// Runs a loop and its twin on copies of `$start`, which each calls `$out`.
macro_rules! assert_twins {
    ($out:ident = $start:expr => $name:ident $arguments:tt) => {{
        let [actual, expected] = [true, false].map(|is_actual| {
            let mut $out = $start.clone();
            if is_actual { loops::$name $arguments } else { portable::$name $arguments };
            $out
        });
        assert_eq!(actual, expected);
        actual
    }};
}

#[test]
fn the_product_matches_its_twin() {
    assert_eq!(product::<24>([[1 << 24, 2 << 24, -3 << 24]; 3], [5, 7, 11]), [-14; 3]);
    let rng = &mut Rng::with_seed(8);
    for _ in 0..1000 {
        let [a, b, c, vector] = [(); 4].map(|()| numbers(rng, 31));
        assert_eq!(product::<24>([a, b, c], vector), portable::product::<24>([a, b, c], vector));
        assert_eq!(product::<32>([a, b, c], vector), portable::product::<32>([a, b, c], vector));
    }
}

#[test]
fn matrices_and_skinning_match_their_twins() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let (a, b, weights, count) =
            (rows(rng, 31), rows(rng, 31), numbers(rng, 28), rng.usize(..40));
        assert_twins!(out = a => chain(&mut out, &a, &b));
        assert_twins!(out = a => blend(&mut out, &a, &b, &weights));
        let from: Vec<[i32; 3]> = (0..40).map(|_| numbers(rng, 23)).collect();
        let moved = assert_twins!(out = from => move_positions(&a, &from, &mut out, count));
        assert_eq!(moved[count..], from[count..]);
        let (rigid, skew, from) = (rows(rng, 24), [(); 3].map(|()| numbers(rng, 15)), normals(rng));
        assert_twins!(out = from => turn_normals(&rigid, &from, &mut out, count));
        assert_twins!(out = from => skew_normals(&skew, &from, &mut out, count));
    }
}

#[test]
fn placing_matches_its_twin() {
    let (rng, mut inside) = (&mut Rng::with_seed(2), 0);
    for round in 0..400 {
        let mut matrix = rows(rng, 24);
        matrix[2][3] = rng.i32(0..1 << 27);
        let constant_w = if round % 2 == 0 { 0 } else { rng.i32(1..1 << 27) };
        let mut lens =
            Lens::new(matrix, [rng.i32(256..1 << 25), rng.i32(1 << 25..1 << 28)], constant_w);
        lens.lamp = Lamp { towards: numbers(rng, 12), darkest: rng.i32(0..1 << 12) };
        let positions: Vec<_> = (0..40).map(|_| numbers(rng, 24)).collect();
        let (normals, count) = (normals(rng), rng.usize(..=40));
        let [actual, expected] = [loops::place, portable::place].map(|place| {
            let mut corners = [Corner::new([3, 4]); 40];
            let all_inside = place(&lens, &positions, &normals, &mut corners, count);
            corners.iter_mut().filter(|at| at.x < 0).for_each(|at| (at.y, at.depth) = (0, 0));
            (all_inside, corners)
        });
        assert_eq!(actual, expected);
        inside += actual.1.iter().filter(|corner| corner.x > 0).count();
    }
    assert!((2000..7000).contains(&inside), "{inside}");
}

#[test]
fn a_window_outside_the_square_gets_no_brush() {
    for (left, top) in [(i32::MIN, 1), (1, i32::MIN), (0, 1), (1, 0), (1, 1)] {
        let window = Window { left, top, right: 2, bottom: 2 };
        let (mut pixels, mut cells, mut strips) = ([0; 16], [0; 16], Strips::new());
        let depths = Depths { cells: &mut cells, pitch: 0, corner: [1; 2], strips: &mut strips };
        let brush = Brush::new(window, (Target::Pixels(&mut pixels), 0), depths, &mut [], &[]);
        assert_eq!(brush.is_some(), (left, top) == (1, 1), "{window:?}");
    }
}

#[test]
fn triangles_match_their_twin_and_stay_in_the_window() {
    const PITCH: usize = 80;
    let (rng, mut painted) = (&mut Rng::with_seed(3), 0);
    let texels: Vec<_> = (1..=32).collect();
    let trns: Vec<_> = (0..60).map(|_| [(); 256].map(|()| rng.u8(1..))).collect();
    for round in 0..240 {
        let (left, top) = (rng.i32(1000..1010), rng.i32(1000..1020));
        let window =
            Window { left, top, right: left + rng.i32(1..60), bottom: top + rng.i32(1..40) };
        let (mut corners, reach) = (Vec::new(), [40, 150, 900][round % 3]);
        for _ in 0..30 {
            let (x, y) = (rng.i16(15900..17100), rng.i16(15900..17000));
            corners.extend([(); 3].map(|()| Corner {
                x: if rng.u8(..) == 0 { -1 } else { x + rng.i16(-reach..reach) },
                y: y + rng.i16(-reach..reach),
                depth: rng.u16(..),
                shade: rng.u16(..5000),
                texcoord: numbers(rng, 18),
            }));
        }
        let triangles = Triangles::new((0..30).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect());
        let paint = if rng.bool() { Paint::Color(7) } else { Paint::Texture(&texels, 3, 2) };
        let (is_tagged, trns) = (rng.bool(), &trns[..[0, 16, 60][rng.usize(..3)]]);
        let [actual, expected] = [loops::fill, portable::fill].map(|fill| {
            let (mut pixels, cells) = (vec![0; PITCH * 42], vec![Cell::new(0); PITCH * 42]);
            let (mut lines, mut strips) = (vec![u32::MAX; PITCH * 30], Strips::new());
            let depths = bytemuck::cast_slice_mut(&mut lines);
            let depths =
                Depths { cells: depths, pitch: PITCH, corner: [1000; 2], strips: &mut strips };
            let target = match is_tagged {
                true => Target::Tagged(&cells[PITCH..], 9),
                false => Target::Pixels(&mut pixels[PITCH..]),
            };
            let mut spans = [[0; 2]; 41];
            let mut brush = Brush::new(window, (target, PITCH), depths, &mut spans, trns).unwrap();
            brush.set_paint(paint);
            fill(&mut brush, &corners, triangles.run(0..30).unwrap());
            let both =
                pixels.iter().zip(&cells).map(|(&pixel, cell)| u16::from(pixel) | cell.get());
            (both.collect::<Vec<_>>(), lines)
        });
        assert!(actual == expected, "round {round}");
        for (place, _) in actual.0.iter().enumerate().filter(|&(_, &pixel)| pixel != 0) {
            let (x, y) = (left + (place % PITCH) as i32, top + (place / PITCH) as i32 - 1);
            assert!(x < window.right && (top..window.bottom).contains(&y), "round {round}");
            painted += 1;
        }
    }
    assert!(painted > 20_000, "{painted}");
}
