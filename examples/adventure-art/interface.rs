//! The title, the panel and the status bar.

use crate::brush::{paste, shade, sketch};
use crate::creatures::{HEART, SUNSTONE};
use crate::paint::Picture;

/// A stroke's start, the point that bends it, and its end, in a letter of 16x24.
type Stroke = [(f32, f32); 3];

fn line(from: (f32, f32), to: (f32, f32)) -> Stroke {
    [from, from, to]
}

fn strokes(letter: char) -> Vec<Stroke> {
    let serif = |x: f32, y: f32| line((x - 2.0, y), (x + 2.0, y));
    match letter {
        'S' => vec![
            line((13.0, 5.0), (13.0, 2.0)),
            [(13.0, 2.0), (2.0, -3.0), (2.0, 6.0)],
            [(2.0, 6.0), (2.0, 10.0), (8.0, 12.0)],
            [(8.0, 12.0), (14.0, 14.0), (14.0, 18.0)],
            [(14.0, 18.0), (14.0, 27.0), (2.0, 22.0)],
            line((2.0, 22.0), (2.0, 19.0)),
        ],
        'U' => vec![
            line((1.5, 0.0), (1.5, 16.0)),
            [(1.5, 16.0), (1.5, 24.0), (8.0, 24.0)],
            [(8.0, 24.0), (14.5, 24.0), (14.5, 16.0)],
            line((14.5, 16.0), (14.5, 0.0)),
            serif(1.5, 0.0),
            serif(14.5, 0.0),
        ],
        'N' => vec![
            line((1.5, 24.0), (1.5, 0.0)),
            line((1.5, 0.0), (14.5, 24.0)),
            line((14.5, 24.0), (14.5, 0.0)),
            serif(1.5, 24.0),
            serif(14.5, 0.0),
        ],
        'T' => vec![
            line((0.0, 0.0), (16.0, 0.0)),
            line((0.0, 0.0), (0.0, 3.0)),
            line((16.0, 0.0), (16.0, 3.0)),
            line((8.0, 0.0), (8.0, 24.0)),
            serif(8.0, 24.0),
        ],
        'O' => [(0.0, 0.0), (16.0, 0.0), (0.0, 24.0), (16.0, 24.0)]
            .map(|corner| [(8.0, corner.1), corner, (corner.0, 12.0)])
            .into(),
        _ => vec![
            line((2.5, 0.0), (2.5, 24.0)),
            line((0.5, 0.0), (14.0, 0.0)),
            line((14.0, 0.0), (14.0, 3.0)),
            line((2.5, 11.0), (10.0, 11.0)),
            line((0.5, 24.0), (14.0, 24.0)),
            line((14.0, 24.0), (14.0, 21.0)),
        ],
    }
}

/// Letters from a broad pen, in gold with a bevel.
fn logo() -> Picture {
    let mut dabs = Vec::new();
    for (letter, place) in "SUNSTONE".chars().zip(0u8..) {
        for [from, bend, to] in strokes(letter) {
            for t in (0..=40u8).map(|step| f32::from(step) / 40.0) {
                let mix =
                    |a: f32, b: f32, c: f32| (a + (b - a) * t) * (1.0 - t) + (b + (c - b) * t) * t;
                dabs.push((
                    8.0 + 25.0 * f32::from(place) + mix(from.0, bend.0, to.0),
                    6.0 + mix(from.1, bend.1, to.1),
                ));
            }
        }
    }
    let ink = Picture::from_fn(208, 41, |x, y| {
        let covers = |&(u, v): &(f32, f32)| {
            ((x as f32 - u) / 3.1).powi(2) + ((y as f32 - v) / 2.1).powi(2) < 1.0
        };
        dabs.iter().any(covers).into()
    });
    let is_ink = |x, y| ink.at(x, y) != 0;
    let gold = ink.map(|x, y, _| match is_ink(x, y) {
        true if !is_ink(x, y - 1) || !is_ink(x - 1, y) && y < 20 => b'W',
        true if !is_ink(x, y + 1) || !is_ink(x + 1, y) => b'o',
        true => shade(b"wyyYYo", (y - 4) as f32 / 31.0 + ((x + y) % 2) as f32 * 0.04),
        false if (1..4).any(|drop| is_ink(x, y - drop)) => b'R',
        false => 0,
    });
    gold.outlined_in(b'x').outlined().with(|canvas| {
        paste(canvas, 136, 12, &sketch(SUNSTONE).outlined_in(b'x'));
    })
}

/// Its middle is the 4x4 pixels from 6, 6.
fn panel() -> Picture {
    let corner = sketch("..kkkk .kyYYY kywYoo kYYokk kYokkU kYokUu");
    Picture::from_fn(16, 16, |x, y| corner.at(1 + x.min(15 - x).min(5), 1 + y.min(15 - y).min(5)))
}

pub fn all() -> [(&'static str, Picture); 7] {
    let heart = sketch(HEART).outlined();
    [
        ("logo", logo()),
        ("panel", panel()),
        ("lost-heart", heart.recolored(b"WprR", b"TUUu")),
        ("heart", heart),
        ("sunstone", sketch(SUNSTONE).outlined()),
        ("cursor", sketch("y... yy.. yYY. yYYo YYo. Yo.. o...").outlined()),
        ("more", sketch("yyyYYYo .yYYYo. ..YYo.. ...o...").outlined()),
    ]
}
