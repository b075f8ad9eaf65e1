//! Floor tiles, painted as functions of the place on the ground, in tiles.

use pocketblit::format::Image;

use crate::catalog::{PERIOD, TILE, floor};
use crate::colors::{paint, shade};
use crate::math::{angle, from_segment, hash, length, noise, turn};
use crate::ramp::{self, Ramp};

/// How far one pixel down the screen moves on both axes of the ground.
const ROW: f32 = 1.0 / TILE.height as f32;

/// The lists of `catalog::floor`.
pub fn all() -> Vec<Vec<Image>> {
    let clean = clean();
    let strewn = |floors: &[Image], over: &dyn Fn(f32, f32, i32) -> Option<u8>| {
        let strew = |(floor, number): (&Image, i32)| {
            let over = diamond(|u, v| over(u, v, number));
            Image::from_fn(TILE, |at| over.get(at).or(floor.get(at)))
        };
        floors.iter().zip(0..).map(strew).collect::<Vec<_>>()
    };
    let paving = &clean[..floor::CARPET.first.into()];
    let littered = (0..floor::LITTERED.length.into())
        .map(|list: i32| strewn(paving, &|u, v, number| litter(u, v, (3 * number + 4 * list) % 8)));
    let bloody = (0..floor::BLOODY.length.into())
        .map(|list: i32| strewn(&clean, &|u, v, number| blood(u, v, (number + 2 * list) % 5)));
    [clean.clone()].into_iter().chain(littered).chain(bloody).collect()
}

fn clean() -> Vec<Image> {
    let mut frames = Vec::new();
    let mut patch = |side: i32, ground: &dyn Fn(f32, f32) -> Option<u8>| {
        frames.extend((0..side * side).map(|number| {
            diamond(|u, v| ground(u + (number % side) as f32, v + (number / side) as f32))
        }));
    };
    patch(PERIOD, &|u, v| Some(paving(u, v, flagstone, |stone| 0.62 + 0.12 * hash(stone, 0, 1))));
    patch(PERIOD, &|u, v| Some(paving(u, v, cobble, |stone| 0.58 + 0.14 * hash(stone, 0, 2))));
    patch(PERIOD, &|u, v| Some(paving(u, v, checker, checker_tone)));
    patch(3, &|u, v| Some(carpet(u, v)));
    patch(3, &|u, v| Some(runes(u - 1.5, v - 1.5)));
    patch(3, &|u, v| Some(stairs(u, v)));
    patch(3, &|u, v| seal(u, v).or(Some(stairs(u, v))));
    frames
}

/// One tile, from a function of the place within it. Its top row is empty, as the dungeon's
/// diamonds have it, which lets two floors cover a quarter of a cell with no gap to clear.
pub fn diamond(ground: impl Fn(f32, f32) -> Option<u8>) -> Image {
    paint(TILE.width, TILE.height, |x, y| {
        let (across, y) = (x / f32::from(TILE.width) - 0.5, y - 0.5);
        let (u, v) = (y * ROW + across, y * ROW - across);
        ((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v)).then(|| ground(u, v))?
    })
}

/// Noise that repeats with the floor, with `detail` features to a tile.
fn grain(u: f32, v: f32, detail: i32, seed: i32) -> f32 {
    noise(u * detail as f32, v * detail as f32, PERIOD * detail, seed)
}

/// Stones with a dark joint below and a bright edge above. `stone` numbers the one at a place.
fn paving(u: f32, v: f32, stone: fn(f32, f32) -> i32, tone: fn(i32) -> f32) -> u8 {
    let here = stone(u, v);
    let ends = |rows: f32| stone(u + rows * ROW, v + rows * ROW) != here;
    let wear = 0.035 * grain(u, v, 2, here) + 0.03 * grain(u, v, 7, 3);
    let pit = if grain(u, v, 11, 4) > 0.78 { -0.08 } else { 0.0 };
    let brightness = match () {
        () if ends(1.0) => 0.38 + wear,
        () if ends(-1.0) => tone(here) + 0.08 + wear,
        () if ends(2.0) => tone(here) - 0.04 + wear,
        () => tone(here) + wear + pit,
    };
    shade(ramp::FLOOR, brightness)
}

fn flagstone(u: f32, v: f32) -> i32 {
    const SLABS: [&[u8; 8]; 8] = [
        b"aabbbcca",
        b"aabbbcca",
        b"ddeeffgg",
        b"hheeffgg",
        b"hhiijjjk",
        b"lliijjjk",
        b"llmmnook",
        b"ppmmnooq",
    ];
    let half = |value: f32, seed| {
        ((value * 2.0 + 0.09 * grain(u, v, 4, seed)).floor() as i32 & 7) as usize
    };
    SLABS[half(v, 5)][half(u, 6)].into()
}

fn cobble(u: f32, v: f32) -> i32 {
    const COUNT: i32 = 2 * PERIOD;
    let (u, v) = (u * 2.0, v * 2.0);
    let near = (0..9).map(|n| (u.floor() as i32 + n % 3 - 1, v.floor() as i32 + n / 3 - 1));
    let stones = near.map(|(x, y)| {
        let number = x.rem_euclid(COUNT) + COUNT * y.rem_euclid(COUNT);
        let middle = |corner: i32, seed| corner as f32 + 0.2 + 0.6 * hash(number, 0, seed);
        (length(middle(x, 7) - u, middle(y, 8) - v), number)
    });
    stones.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |(_, number)| number)
}

fn checker(u: f32, v: f32) -> i32 {
    (u.floor() as i32).rem_euclid(PERIOD) + PERIOD * (v.floor() as i32).rem_euclid(PERIOD)
}

fn checker_tone(stone: i32) -> f32 {
    0.56 + 0.17 * ((stone + stone / PERIOD) % 2) as f32 + 0.04 * hash(stone, 0, 9)
}

/// How far a place is from the edge of a patch of 3x3 tiles.
fn inset(u: f32, v: f32) -> f32 {
    1.5 - (u - 1.5).abs().max((v - 1.5).abs())
}

/// The middle tiles repeat, so it can be laid at any size.
fn carpet(u: f32, v: f32) -> u8 {
    let weave = 0.03 * noise(u * 8.0, v * 8.0, 8, 10);
    let lozenge = (u.fract() - 0.5).abs() + (v.fract() - 0.5).abs();
    match inset(u, v) {
        ..0.07 => shade(ramp::RED, 0.2),
        ..0.2 => shade(ramp::RED, 0.42 + weave),
        ..0.33 => shade(ramp::GOLD, 0.68 + 2.0 * weave),
        ..0.45 => shade(ramp::RED, 0.3),
        1.0.. if lozenge < 0.14 => shade(ramp::GOLD, 0.6),
        _ if (0.36..0.5).contains(&lozenge) => shade(ramp::RED, 0.41 + weave),
        _ => shade(ramp::RED, 0.5 + weave),
    }
}

/// A magic circle round 0, 0. Its colours cycle, so the light runs round it.
fn runes(u: f32, v: f32) -> u8 {
    let (radius, around) = (length(u, v), angle(u, v) + 0.5);
    let corner = |number: i32| {
        let (sine, cosine) = turn(number as f32 / 6.0 + 0.125);
        [1.08 * cosine, 1.08 * sine]
    };
    let square = |number| from_segment(u, v, corner(number), corner(number + 3)) < 0.035;
    let spoke = (0..3).any(square) && (0.45..1.0).contains(&radius);
    if (radius - 1.12).abs() < 0.045 || (radius - 0.42).abs() < 0.04 || spoke {
        return magic(around * 24.0 + radius * 6.0);
    }
    match radius {
        ..1.24 => shade(ramp::FLOOR, 0.4 + 0.04 * grain(u, v, 6, 11)),
        ..1.42 if (around * 16.0).fract() > 0.1 => {
            shade(ramp::FLOOR, 0.74 + 0.05 * grain(u, v, 6, 11))
        }
        ..1.48 => shade(ramp::FLOOR, 0.3),
        _ => shade(ramp::FLOOR, 0.58 + 0.05 * grain(u, v, 6, 11)),
    }
}

/// A colour that cycles, so many steps along.
fn magic(steps: f32) -> u8 {
    let Ramp { first, length, .. } = ramp::MAGIC;
    first + steps as u8 % length
}

const RIM: f32 = 0.35;

/// Follows the line of sight into the well, until it meets a step or a side.
fn stairs(u: f32, v: f32) -> u8 {
    let rough = 0.04 * grain(u, v, 7, 12);
    match inset(u, v) {
        ..0.07 => return shade(ramp::FLOOR, 0.3),
        ..RIM if (u + 0.25).fract().min((v + 0.25).fract()) < 0.06 => {
            return shade(ramp::WALL, 0.5);
        }
        ..RIM => return shade(ramp::WALL, 0.8 + rough),
        _ => {}
    }
    let tread = |u: f32| 3.0 * (((u - RIM) * 3.2).floor() + 1.0);
    let mut depth = 0.0;
    loop {
        let (u, v) = (u - depth * ROW, v - depth * ROW);
        let gloom = 1.0 - depth / 26.0;
        if v < RIM {
            return shade(ramp::WALL, (if depth % 5.0 < 1.0 { 0.3 } else { 0.45 } + rough) * gloom);
        } else if depth >= tread(u) {
            let riser = depth - tread(u) > 0.3;
            return shade(ramp::WALL, (if riser { 0.36 } else { 0.82 } + rough) * gloom);
        }
        depth += 0.25;
    }
}

fn seal(u: f32, v: f32) -> Option<u8> {
    let bar = |value: f32| ((value - 1.5) * 2.2 + 0.08).rem_euclid(1.0) < 0.16;
    let glow = magic(length(u - 1.5, v - 1.5) * 7.0);
    (inset(u, v) >= RIM && (bar(u) || bar(v))).then_some(glow)
}

/// Bones, rubble, moss and cracks, two of each.
fn litter(u: f32, v: f32, kind: i32) -> Option<u8> {
    let spot = |number: i32| [1, 2].map(|axis| 0.2 + 0.6 * hash(number, axis, kind + 20));
    let from = |u, v, first: i32, second: i32| from_segment(u, v, spot(first), spot(second));
    let raised = |is_on: &dyn Fn(f32, f32) -> bool, ramp, brightness: f32| match (
        is_on(u, v),
        is_on(u - ROW, v - ROW),
    ) {
        (true, covered) => Some(shade(ramp, brightness - if covered { 0.16 } else { 0.0 })),
        (false, below) => below.then(|| shade(ramp::FLOOR, 0.25)),
    };
    let stone = |u, v, number: i32| from(u, v, number, number) < 0.15 - 0.02 * number as f32;
    let bone = |u, v| from(u, v, 1, 2).min(from(u, v, 3, 4)) < 0.04 || stone(u, v, 0);
    let patchy = 0.5 * noise(u * 6.0, v * 6.0, 99, kind) + 0.9 - 2.4 * length(u - 0.5, v - 0.5);
    match kind / 2 {
        0 => raised(&bone, ramp::BONE, 0.82),
        1 => raised(&|u, v| (0..6).any(|number| stone(u, v, number)), ramp::WALL, 0.76),
        2 => (patchy > 0.1)
            .then(|| shade(ramp::GREEN, 0.36 + 0.12 * noise(u * 14.0, v * 14.0, 99, 1))),
        _ => (0..3).any(|n| from(u, v, n, n + 1) < 0.03).then(|| shade(ramp::FLOOR, 0.3)),
    }
}

fn blood(u: f32, v: f32, seed: i32) -> Option<u8> {
    let depth =
        0.5 * noise(u * 6.0, v * 6.0, 99, seed + 30) + 0.85 - 2.2 * length(u - 0.5, v - 0.5);
    (depth > 0.1).then(|| shade(ramp::RED, if depth > 0.3 { 0.42 } else { 0.3 }))
}
