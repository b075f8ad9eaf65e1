//! The logo and the panel at the foot of the screen.

use pocketblit::format::Image;
use pocketblit::{Point, Rect};

use crate::catalog::interface::{
    HEALTH_AT, MANA_AT, ORB_SIDE, PANEL_SIZE, PORTRAIT_AT, PORTRAIT_SIZE,
};
use crate::colors::{paint, shade};
use crate::math::{from_segment, length, noise};
use crate::ramp::{self, Ramp};

const ORB_RADIUS: f32 = ORB_SIDE as f32 / 2.0;

/// In the order of `catalog::interface`.
pub fn all() -> Vec<Image> {
    let full =
        |ramp| paint(ORB_SIDE, ORB_SIDE, |x, y| orb(x - ORB_RADIUS, y - ORB_RADIUS, ramp, 0.8));
    vec![
        logo(),
        paint(PANEL_SIZE.width, PANEL_SIZE.height, panel),
        full(ramp::RED),
        full(ramp::BLUE),
    ]
}

/// Each letter is strokes through points on a grid 4 wide and 8 tall, as pairs of digits.
fn strokes(letter: char) -> &'static str {
    match letter {
        'E' => "0008 003041 0434 083847",
        'M' => "0800245058",
        'B' => "0008 0020313324 042445473808",
        'R' => "0008 003041433404 2448",
        'D' => "0008 002042462808",
        _ => "0008 003041443505",
    }
}

/// Chiselled gold that glows like embers towards its foot.
fn logo() -> Image {
    let (mut lines, mut left) = (Vec::new(), 8.0);
    for (number, letter) in "EMBERDEEP".chars().enumerate() {
        let (step, rise) = if number == 0 { (5.4, 4.9) } else { (4.2, 3.7) };
        for stroke in strokes(letter).split(' ') {
            let grid = |digit: u8| f32::from(digit - b'0');
            let point = |pair: &[u8]| [left + step * grid(pair[0]), 6.0 + rise * grid(pair[1])];
            let points: Vec<_> = stroke.as_bytes().chunks(2).map(point).collect();
            lines.extend(points.windows(2).map(|ends| (ends[0], ends[1])));
        }
        left += step * if letter == 'M' { 5.0 } else { 4.0 } + 10.0;
    }
    lines.push(([46.0, 45.0], [left - 10.0, 45.0]));
    let height = |x: f32, y: f32| {
        let taper = if x > 38.0 && y > 41.0 { 1.2 + x / 200.0 } else { 0.0 };
        3.3 - taper - lines.iter().map(|&(a, b)| from_segment(x, y, a, b)).fold(99.0, f32::min)
    };
    paint(left as u16, 54, |x, y| {
        let slope = height(x + 0.4, y + 0.6) - height(x - 0.4, y - 0.6);
        let heat = y / 36.0 + 0.22 * noise(x / 3.0, y / 5.0, 999, 1);
        match height(x, y) {
            0.0.. if heat > 0.72 => Some(shade(ramp::FIRE, 1.0 - 0.5 * heat + 0.16 * slope)),
            0.0.. => Some(shade(ramp::GOLD, 0.82 + 0.17 * slope)),
            -1.2.. => Some(shade(ramp::RED, 0.22)),
            _ => (height(x - 1.0, y - 2.0) > -1.2).then_some(ramp::BLACK),
        }
    })
}

/// A glass ball round 0, 0.
fn orb(x: f32, y: f32, ramp: Ramp, brightest: f32) -> Option<u8> {
    let rim = length(x, y) / ORB_RADIUS;
    let swirl = 0.06 * noise(x / 5.0 + y / 4.0, y / 3.0, 99, 2);
    (rim < 1.0).then(|| match length(x + 6.0 + 0.4 * (y + 8.0), (y + 8.0) * 1.4) {
        ..2.2 => shade(ramp::STEEL, 0.4 + brightest),
        ..4.0 => shade(ramp, brightest + 0.15),
        _ => shade(
            ramp,
            (1.0 - 0.035 * length(x + 2.0, y - 2.0) - 0.2 * rim * rim * rim + swirl) * brightest,
        ),
    })
}

fn panel(x: f32, y: f32) -> Option<u8> {
    for at in [HEALTH_AT, MANA_AT] {
        let (x, y) = (x - at.x as f32 - ORB_RADIUS, y - at.y as f32 - ORB_RADIUS);
        match length(x, y) - ORB_RADIUS {
            ..0.0 => return orb(x, y, ramp::STEEL, 0.22),
            gap @ ..2.4 => {
                return Some(shade(ramp::GOLD, 0.56 - (x + y) / 90.0 * (gap - 0.6).signum()));
            }
            ..3.4 => return Some(shade(ramp::STEEL, 0.06)),
            _ => {}
        }
    }
    let portrait = Rect { at: PORTRAIT_AT, size: PORTRAIT_SIZE };
    let wells = [
        (portrait, ramp::GOLD),
        (Rect::new(47, 7, 85, 29), ramp::STEEL),
        (Rect::new(188, 7, 85, 29), ramp::STEEL),
    ];
    let point = Point::new(x as i32, y as i32);
    for (well, trim) in wells {
        let is_within = |right, down| well.contains(point + Point::new(right, down));
        let frame = if trim == ramp::GOLD { [0.8, 0.5] } else { [0.04, 0.48] };
        match () {
            () if is_within(0, 0) => return Some(shade(ramp::STEEL, 0.1)),
            () if is_within(1, 1) => return Some(shade(trim, frame[0])),
            () if is_within(-1, -1) || is_within(1, -1) || is_within(-1, 1) => {
                return Some(shade(trim, frame[1]));
            }
            () => {}
        }
    }
    Some(match point.y {
        0 | 3 => shade(ramp::STEEL, 0.05),
        1 => shade(ramp::GOLD, 0.7 + 0.12 * noise(x / 9.0, 0.0, 99, 3)),
        2 => shade(ramp::GOLD, 0.42),
        _ => shade(ramp::STEEL, 0.33 - y / 400.0 + 0.04 * noise(x / 3.0, y / 2.0, 999, 4)),
    })
}
