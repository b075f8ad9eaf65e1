//! The pictures behind a level. Each repeats sideways.

use pocketblit::math::Fixed;
use pocketblit::{Point, Rect};

use crate::levels::Theme;
use crate::paint::{Picture, noise, stamp};

const WIDTH: i32 = 320;
const PEAKS_WIDTH: i32 = 240;
const WOODS_WIDTH: i32 = 140;

pub struct Backdrop {
    pub name: &'static str,
    pub top: i32,
    pub parallax: &'static str,
    /// What Tiled multiplies its colours by.
    pub tint: Option<&'static str>,
    pub picture: Picture,
}

pub fn of(theme: Theme) -> [Backdrop; 4] {
    let layers = match theme {
        Theme::Meadow => [
            ("day-sky", sky(b"012345")),
            ("day-clouds", clouds()),
            ("peaks", peaks()),
            ("day-woods", woods(*b"xXZ", false)),
        ],
        Theme::Ruins => [
            ("dusk-sky", sky(b"6789:;<")),
            ("dusk-stars", stars()),
            ("peaks", peaks()),
            ("dusk-woods", woods(*b"qQz", true)),
        ],
    };
    let mut places = [(0, "0"), (8, "0.0625"), (80, "0.1875"), (128, "0.5")].into_iter();
    layers.map(|(name, picture)| {
        let (top, parallax) = places.next().unwrap_or_default();
        let tint = matches!((theme, name), (Theme::Ruins, "peaks")).then_some("#d48cc4");
        Backdrop { name, top, parallax, tint, picture }
    })
}

/// Bands of colour, each of which starts in thin lines. A row is as long as one run can be.
fn sky(colors: &[u8]) -> Picture {
    let height = 168 / colors.len() as i32;
    Picture::from_fn(63, 168, |_, y| {
        let is_early = [1, 2, 5].contains(&(height - 1 - y % height));
        colors[((y / height) as usize + usize::from(is_early)).min(colors.len() - 1)]
    })
}

fn clouds() -> Picture {
    Picture::new(WIDTH as u16, 80, |canvas| {
        for (x, base, size) in [(50, 40, 12), (150, 72, 7), (235, 28, 9), (292, 62, 5)] {
            for (lift, color) in [(0, b'C'), (3, b'W')] {
                let mut above =
                    canvas.clip(Rect::new(0, 0, WIDTH as u16, (base - lift / 2) as u16));
                for (along, radius) in [(-9, 2), (-5, 3), (0, 5), (5, 4), (10, 2)] {
                    let center = Point::new(
                        x + along * size / 4 - lift / 2,
                        base - radius * size / 8 - lift,
                    );
                    above.fill_circle(center, radius * size / 4 - lift / 3, color);
                }
            }
        }
    })
}

fn stars() -> Picture {
    Picture::new(WIDTH as u16, 96, |canvas| {
        for i in 0..60 {
            let star = [".e. eWe .e.", "W", "e", "n", "t", "e", "t"][i as usize % 7];
            stamp(canvas, noise(i, 1) % (WIDTH - 3), noise(i, 2) % 92, star);
        }
        canvas.fill_circle(Point::new(104, 44), 17, b'w');
        for (x, y, radius) in [(98, 38, 3), (111, 48, 4), (100, 52, 2), (109, 35, 1)] {
            canvas.fill_circle(Point::new(x, y), radius, b'C');
        }
    })
}

/// How far `x` is to the right of the nearest copy of `from`.
fn offset(x: i32, from: i32) -> i32 {
    (x - from + PEAKS_WIDTH / 2).rem_euclid(PEAKS_WIDTH) - PEAKS_WIDTH / 2
}

fn wave(x: i32, width: i32, cycles: i32, height: i32) -> i32 {
    (Fixed::ratio(360 * x * cycles, width).sin_cos().0 * height).round()
}

fn peaks() -> Picture {
    let [snow, shaded_snow, rock, shaded_rock, haze] = *b"WCiIJ";
    Picture::from_fn(PEAKS_WIDTH as u16, 112, |x, y| {
        let jag = |at: i32| (at.rem_euclid(16) - 8).abs() / 2;
        let covers = |&(peak, top): &(i32, i32)| {
            y >= top + offset(x, peak).abs() * 7 / 8 + jag(x - peak + 8) / 2
        };
        match [(122, 38), (54, 4), (186, 16)].into_iter().find(covers) {
            _ if y > 74 + wave(x, PEAKS_WIDTH, 2, 4) + wave(x, PEAKS_WIDTH, 5, 2) => haze,
            Some((peak, top)) => {
                let is_lit = offset(x, peak) < jag(y - top + 8) * 2 - (y - top) / 4;
                let colors = if y < 24 + top / 2 + jag(3 * x / 2) * 2 {
                    [shaded_snow, snow]
                } else {
                    [shaded_rock, rock]
                };
                colors[usize::from(is_lit)]
            }
            None => 0,
        }
    })
}

fn woods([light, middle, dark]: [u8; 3], has_pines: bool) -> Picture {
    let wave = |x, cycles, height| wave(x, WOODS_WIDTH, cycles, height);
    let hill = |x: i32| 44 + wave(x, 1, 7) + wave(x + 40, 2, 3);
    Picture::new(WOODS_WIDTH as u16, 112, |canvas| {
        for (tree, copy) in (0..WOODS_WIDTH / 20)
            .flat_map(|tree| [-WOODS_WIDTH, 0, WOODS_WIDTH].map(|copy| (tree, copy)))
        {
            let (x, size) = (tree * 20 + noise(tree, 3) % 14 + copy, 6 + noise(tree, 4) % 6);
            let foot = Point::new(x, hill(x));
            canvas.fill(Rect::new(x - 1, foot.y - 9, 2, 12), dark);
            if has_pines {
                for tier in 0..3 {
                    let (base, half) =
                        (foot - Point::new(0, 3 + tier * size * 2 / 3), size - tier * 2);
                    let [tip, left, right] = [(0, -size - 2), (-half, 0), (half, 0)]
                        .map(|(x, y)| base + Point::new(x, y));
                    canvas.fill_polygon(&[tip, left, right], middle);
                    canvas.fill_polygon(&[tip, base, right], light);
                }
            } else if tree % 5 != 3 {
                canvas.fill_circle(foot - Point::new(0, size + 4), size, middle);
                canvas.fill_circle(foot - Point::new(2, size + 6), size - 3, light);
            } else {
                canvas.fill_circle(foot - Point::new(0, 4), 6, middle);
            }
        }
        for x in 0..WOODS_WIDTH {
            let near = 66 + wave(x + 90, 1, 6) - wave(x, 5, 5).abs();
            for (top, color) in [(hill(x), light), (hill(x) + 3, middle), (near, dark)] {
                canvas.fill(Rect::new(x, top, 1, 112), color);
            }
        }
    })
}
