//! The palettes, and painting by ramp and brightness.

use pocketblit::format::Image;
use pocketblit::{Palette, Rgb, Size};

use crate::catalog::DEPTHS;
use crate::math::mix;
use crate::ramp::{self, BLACK, Kind, Ramp};

/// Shadows lean to blue and highlights to yellow, so that light reads as firelight.
const NIGHT: u32 = 0x020208;

/// The floor and the wall of each depth: crypt, drowned halls, sanctum, forge.
const STONE: [[[u32; 5]; 2]; DEPTHS] = [
    [
        [0x14162a, 0x323044, 0x65544f, 0xa8865e, 0xefd29a],
        [0x12182e, 0x2c3550, 0x5a5c6e, 0x9c9188, 0xeadcb8],
    ],
    [
        [0x0a1a22, 0x1c3838, 0x43604a, 0x86945c, 0xdcdc9c],
        [0x0a1626, 0x193444, 0x3a5e60, 0x79967f, 0xd0e2b4],
    ],
    [
        [0x10122a, 0x262c4a, 0x4c5270, 0x948c94, 0xecdcc4],
        [0x160c24, 0x322044, 0x604464, 0xab7c88, 0xf4d2b0],
    ],
    [
        [0x181420, 0x383038, 0x6a5048, 0xb07c50, 0xf8c888],
        [0x200c18, 0x4c2028, 0x843c30, 0xc47040, 0xfcc880],
    ],
];

const LIT: [(Ramp, [u32; 5]); 9] = [
    (ramp::STEEL, [0x161c32, 0x38466a, 0x6c80a4, 0xb2c2d8, 0xffffff]),
    (ramp::BONE, [0x241c2c, 0x564850, 0x98846e, 0xd6c49c, 0xfffae0]),
    (ramp::WOOD, [0x1c1018, 0x40241e, 0x6e4226, 0xa46c36, 0xdca860]),
    (ramp::SKIN, [0x281422, 0x5c2e34, 0x9c5842, 0xd4925e, 0xffd8a0]),
    (ramp::RED, [0x26081c, 0x5e0e26, 0xa41c28, 0xe44830, 0xffa878]),
    (ramp::GREEN, [0x0a1c20, 0x1a4428, 0x3e7a2c, 0x80b43c, 0xdcf084]),
    (ramp::BLUE, [0x0c1038, 0x162874, 0x2452bc, 0x4c94ec, 0xb8e8ff]),
    (ramp::PURPLE, [0x180c30, 0x38185c, 0x662c90, 0xa456c0, 0xeca8ec]),
    (ramp::GOLD, [0x2a1614, 0x64381a, 0xac7020, 0xecb434, 0xfff8b0]),
];

pub fn palette(depth: usize) -> Palette {
    let mut colors = [Rgb::new(0, 0, 0); 256];
    let mut spread = |ramp: Ramp, stops: &[u32]| {
        for color in ramp.first..=ramp.last() {
            colors[usize::from(color)] = gradient(stops, brightness(ramp, color));
        }
    };
    let stone = [ramp::FLOOR, ramp::WALL].into_iter().zip(STONE[depth]);
    for (ramp, stops) in stone.chain(LIT) {
        spread(ramp, &[[NIGHT].as_slice(), &stops].concat());
    }
    spread(ramp::FIRE, &[0x701010, 0xd03010, 0xf87818, 0xffc838, 0xfffce0]);
    spread(ramp::MAGIC, &[0x1c48b0, 0x38a0f0, 0xc8f8ff, 0x38a0f0, 0x2058c0]);
    colors[usize::from(BLACK)] = gradient(&[NIGHT; 2], 0.0);
    Palette::new(colors)
}

fn gradient(stops: &[u32], part: f32) -> Rgb {
    let along = part * (stops.len() - 1) as f32;
    let stop = (along as usize).min(stops.len() - 2);
    let [r, g, b] = [16, 8, 0].map(|shift| {
        let [from, to] = [stop, stop + 1].map(|stop| f32::from((stops[stop] >> shift) as u8));
        mix(from, to, along - stop as f32).round() as u8
    });
    Rgb::new(r, g, b)
}

/// A blend table that mixes brightness along the ramps, and so suits the palette of every depth.
/// What is behind a wall keeps its own hue, so that a fight there can still be followed.
pub fn blend_table() -> Vec<u8> {
    let locate = |color: u8| Ramp::of(color).map(|ramp| (ramp, brightness(ramp, color)));
    let blend = |source: u8, target: u8| match (locate(source), locate(target)) {
        // Fire never fades, and shines through a wall.
        (None, _) if source != BLACK => source,
        (_, None) if target != BLACK => target,
        (None, None) => BLACK,
        (None, Some((back, far))) => shade(back, 0.45 * far),
        (Some((front, near)), None) => shade(front, 0.55 * near),
        (Some((_, near)), Some((back, far))) if back.kind == Kind::Stone => {
            shade(back, mix(near, far, 0.45))
        }
        (Some((_, near)), Some((back, far))) => shade(back, mix(near, far, 0.7).min(1.2 * far)),
    };
    (0..=255).flat_map(|target| (0..=255).map(move |source| blend(source, target))).collect()
}

fn brightness(ramp: Ramp, color: u8) -> f32 {
    ramp.brightness(color) as f32 / 1000.0
}

/// The colour of `ramp` at a brightness from 0 to 1.
pub fn shade(ramp: Ramp, brightness: f32) -> u8 {
    ramp.nearest((1000.0 * brightness).round() as u32)
}

/// A picture from a function of the middle of each pixel.
pub fn paint(width: u16, height: u16, pixel: impl Fn(f32, f32) -> Option<u8>) -> Image {
    Image::from_fn(Size::new(width, height), |at| pixel(at.x as f32 + 0.5, at.y as f32 + 0.5))
}
