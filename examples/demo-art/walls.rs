//! Walls, whose faces are painted flat and then sheared.

use std::collections::BTreeMap;

use pocketblit::Size;
use pocketblit::format::Image;

use crate::catalog::{PERIOD, TILE, WALL_HEIGHT, wall};
use crate::colors::shade;
use crate::floors::diamond;
use crate::math::{hash, length, noise};
use crate::ramp::{self, Ramp};

const WIDTH: i32 = TILE.width as i32 / 2;

/// A ramp and a brightness.
type Paint = (Ramp, f32);

/// The frames of `catalog::wall`.
pub fn all() -> Vec<Image> {
    let in_rows = (0..wall::FACES)
        .flat_map(|face| (0..wall::OUTER.first).flat_map(move |end| [[face, end], [end, face]]));
    let corners = [[wall::OUTER.first; 2], [wall::PILASTER.first; 2]];
    let frames: BTreeMap<_, _> = in_rows
        .chain(corners)
        .map(|[left, right]| (wall::frame(left, right), [left, right]))
        .collect();
    assert!(frames.keys().copied().eq(0..frames.len() as u8), "a frame has no faces");
    frames.into_values().map(whole).collect()
}

fn whole(faces: [u8; 2]) -> Image {
    let top = top();
    Image::from_fn(Size::new(TILE.width, WALL_HEIGHT as u16 + TILE.height), |at| {
        let (side, x) = ((at.x / WIDTH) as usize, at.x % WIDTH);
        let y = at.y - i32::from(TILE.height / 2) - 1 - [x, WIDTH - 1 - x][side] / 2;
        if !(0..WALL_HEIGHT).contains(&y) {
            return top.get(at);
        }
        let (ramp, brightness) = face(faces[side], x, y)?;
        Some(shade(ramp, brightness * [1.0, 0.8][side]))
    })
}

fn top() -> Image {
    diamond(|u, v| {
        let brightness = match (u.min(v), u.max(v)) {
            (_, 0.93..) => 0.38,
            (..0.07, _) => 0.62,
            _ => 0.52 + 0.04 * noise(u * 6.0, v * 6.0, 6, 1),
        };
        Some(shade(ramp::WALL, brightness))
    })
}

fn face(face: u8, x: i32, y: i32) -> Option<Paint> {
    let along = |first: u8| x + i32::from(face - first) * WIDTH;
    let unlit = |(ramp, brightness): Paint| (ramp, 0.82 * brightness);
    Some(match face {
        _ if wall::JOINED.contains(face) => return None,
        _ if wall::CUT.contains(face) => unlit(bricks(x, y)),
        _ if wall::OUTER.contains(face) => unlit(bricks(along(wall::OUTER.first), y)),
        _ if wall::BRICKS.contains(face) => bricks(along(wall::BRICKS.first), y),
        _ => {
            let ornaments = [pilaster, sconce, banner, niche, bars];
            ornaments[usize::from(face - wall::PILASTER.first)](x, y)
                .unwrap_or_else(|| bricks(x, y))
        }
    })
}

/// Courses of stone between a cornice and a plinth. Y counts down from the top.
fn bricks(x: i32, y: i32) -> Paint {
    let rough = 0.04 * noise(x as f32 / 2.0, y as f32 / 1.5, PERIOD * WIDTH / 2, 2);
    let (course, row) = ((y - 4) / 6, (y - 4) % 6);
    let along = x + course * 5 + course % 2 * 3;
    let (brick, column) = (along / WIDTH % PERIOD, along % WIDTH);
    let joint =
        if hash(brick, course, 3) < 0.55 { 6 + (hash(brick, course, 4) * 4.0) as i32 } else { 0 };
    let tone =
        0.6 + 0.16 * hash(brick * 2 + i32::from(column > joint), course, 5) - 0.003 * y as f32;
    let brightness = match y {
        0 => 0.86,
        1 | 2 => 0.7,
        3 => 0.3,
        34 => 0.74,
        35.. if x % WIDTH == 11 => 0.3,
        35.. => 0.56 - 0.05 * (y - 35) as f32,
        _ if row == 5 || column == 0 || column == joint => 0.3,
        _ if row == 0 || column == 1 || column == joint + 1 => tone + 0.09,
        _ if row == 4 => tone - 0.05,
        _ => tone,
    };
    (ramp::WALL, brightness + rough)
}

/// The distance from the middle of a face, in pixels.
fn off_middle(x: i32) -> f32 {
    (x as f32 - 7.5).abs()
}

fn pilaster(x: i32, y: i32) -> Option<Paint> {
    let half = if (7..32).contains(&y) { 4.0 } else { 6.0 };
    let brightness = match y {
        _ if off_middle(x) > half + 1.0 => return None,
        _ if off_middle(x) > half => 0.24,
        0 | 4 | 32 => 0.9,
        3 | 7 | 35 => 0.45,
        8..32 => [0.84, 0.72, 0.54][(x as usize + 2) % 3] - 0.004 * y as f32,
        _ => 0.72,
    };
    Some((ramp::WALL, brightness + 0.03 * hash(x, y, 6)))
}

fn sconce(x: i32, y: i32) -> Option<Paint> {
    let side = if x < 8 { 0.12 } else { -0.05 };
    match y {
        17..=19 if off_middle(x) < (21 - y) as f32 - 1.0 => Some((ramp::GOLD, 0.6 + side)),
        20..=26 if off_middle(x) < 1.0 => Some((ramp::WOOD, 0.45 + side)),
        23..=24 if off_middle(x) < 3.0 => Some((ramp::STEEL, 0.28 + side)),
        _ => {
            let glow = 1.0 - length(off_middle(x) / 8.0, (y - 14) as f32 / 13.0);
            (glow > 0.0).then(|| (ramp::WALL, bricks(x, y).1 + 0.45 * glow))
        }
    }
}

fn banner(x: i32, y: i32) -> Option<Paint> {
    let (off, hem) = (off_middle(x), 32.0 - off_middle(x));
    let fold = [0.06, 0.02, -0.07, -0.02][x as usize % 4];
    let emblem = off * 1.5 + (y as f32 - 16.0).abs();
    match y {
        5 if off < 7.0 => Some((ramp::GOLD, 0.7)),
        ..6 => None,
        _ if off > 6.0 || y as f32 > hem + 1.0 => None,
        _ if off > 5.0 || y as f32 > hem => Some((ramp::WALL, 0.2)),
        _ if y as f32 > hem - 2.0 || (2.5..5.5).contains(&emblem) => {
            Some((ramp::GOLD, 0.76 + fold))
        }
        _ => Some((ramp::RED, 0.56 + fold)),
    }
}

/// A recess with a round head, in which `inside` stands.
fn arch(x: i32, y: i32, inside: Option<Paint>) -> Option<Paint> {
    match (length(off_middle(x), (14 - y).max(0) as f32), y) {
        (7.0.., _) | (_, 29..) => None,
        (_, 27) => Some((ramp::WALL, 0.85)),
        (_, 28) => Some((ramp::WALL, 0.3)),
        (5.0.., _) => Some((ramp::WALL, if y % 4 == 0 { 0.5 } else { 0.75 })),
        _ => inside.or(Some((ramp::WALL, 0.1))),
    }
}

fn niche(x: i32, y: i32) -> Option<Paint> {
    const SKULL: [&[u8; 6]; 7] =
        [b".8987.", b"899876", b"811811", b"711711", b"787176", b".7776.", b".7.65."];
    let cell = SKULL.get((y - 20) as usize).and_then(|row| row.get((x - 5) as usize));
    let bone = cell.filter(|cell| cell.is_ascii_digit());
    arch(x, y, bone.map(|digit| (ramp::BONE, f32::from(digit - b'0') / 10.0)))
}

fn bars(x: i32, y: i32) -> Option<Paint> {
    arch(x, y, (x % 3 == 1 || y == 15 || y == 23).then_some((ramp::STEEL, 0.42)))
}
