//! Trees, rocks, water and fire.

use pocketblit::{Point, Rect};

use crate::brush::{Ball, chance, paste, shade, sketch};
use crate::paint::{Picture, noise, stamp};

/// Clumps of leaves that fill a ball. Lower clumps lie over higher ones.
fn foliage(width: u16, height: u16, clump: f32, ramp: &[u8]) -> Picture {
    let center = (f32::from(width) / 2.0, f32::from(height) / 2.0);
    let crown = Ball { center, radii: (center.0 - clump - 1.0, center.1 - clump - 1.0) };
    let mut clumps = Vec::new();
    for (ring, count) in [(1.0, 9), (0.45, 4)] {
        for step in 0..count {
            let turn = (step as f32 + 0.1 + chance(step, count) * 0.3) / count as f32;
            let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
            let (u, v) = (cos * ring, sin * ring);
            let center = (center.0 + u * crown.radii.0, center.1 + v * crown.radii.1);
            let radius = clump * (1.3 - 0.3 * ring);
            clumps.push((Ball { center, radii: (radius, radius * 0.9) }, u * 0.1 + v * 0.2));
        }
    }
    clumps.sort_by(|a, b| a.0.center.1.total_cmp(&b.0.center.1));
    Picture::from_fn(width, height, |x, y| {
        // Each pair of columns hangs a little, as leaves do.
        let leaf = y - [0, 1, 1, 0][((x + y / 3 * 2) % 4) as usize];
        let lit = |(ball, depth): &(Ball, f32)| Some(ball.darkness(x, leaf)? * 0.85 + depth + 0.12);
        clumps.iter().rev().find_map(lit).map_or(0, |darkness| shade(ramp, darkness))
    })
}

const TRUNK: &str = "
    .BBBBBBB... .BBBBBBB... ..BBBBBB... ..bBBBBB... ..DbbbBB... ..DbbbbB... ..DbBbbB...
    ..DbBbbB... .DDbbbbBB.. DDbbBbbbBB. Db..bB..bB.";

pub fn tree(ramp: &[u8], line: u8) -> Picture {
    Picture::new(44, 50, |canvas| {
        paste(canvas, 16, 37, &sketch(TRUNK).outlined_in(b'j'));
        paste(canvas, 0, 0, &foliage(44, 41, 8.0, ramp).outlined_in(line));
    })
}

pub fn apple_tree() -> Picture {
    tree(b"fgGHJ", b'j').with(|canvas| {
        for (x, y) in [(9, 17), (19, 9), (30, 14), (16, 26), (27, 25), (35, 22)] {
            stamp(canvas, x, y, "pr. rrR .R.");
        }
    })
}

pub fn pine() -> Picture {
    let needles = Picture::from_fn(32, 52, |x, y| {
        let across = x as f32 - 15.5;
        let tier = |&(top, bottom, half): &(i32, i32, f32)| {
            let hem = bottom - [0, 1, 2, 1][x as usize % 4] - (across.abs() / 4.0) as i32;
            let down = (y - top) as f32 / (bottom - top - 4) as f32;
            let darkness = 0.78 + across / half * 0.38 - down * 0.5 + chance(x, y / 3) * 0.14;
            let darkness = if y == hem { darkness + 0.45 } else { darkness };
            (y <= hem && across.abs() < half * down.min(1.0)).then(|| shade(b"GHJJj", darkness))
        };
        [(1, 16, 7.0), (6, 26, 10.0), (13, 36, 12.5), (21, 46, 15.0)]
            .iter()
            .find_map(tier)
            .unwrap_or(0)
    });
    Picture::new(32, 52, |canvas| {
        let trunk = sketch(".BBBB. .BBBB. .bBBB. .DbbB. .DbbB. DbbbBB");
        paste(canvas, 12, 44, &trunk.outlined_in(b'j'));
        paste(canvas, 0, 0, &needles.outlined_in(b'j'));
    })
}

pub fn bush() -> Picture {
    foliage(22, 18, 4.5, b"fgGHJ").outlined_in(b'j')
}

pub fn rose_bush() -> Picture {
    bush().with(|canvas| {
        for (x, y) in [(4, 6), (10, 3), (15, 7), (8, 10), (14, 11)] {
            stamp(canvas, x, y, "iI IP");
        }
    })
}

pub fn stump() -> Picture {
    let rows = "
        ...cccccc... ..cddDDddd.. ..cdDccDdD.. ..DddDDddb.. ..DbDDDDbB.. ..DbbBbbbB.. .DDbbBbbBBB.
        Db.bbB.bB.bB";
    sketch(rows).outlined_in(b'B')
}

pub fn reeds() -> Picture {
    sketch(
        "...b...... ...B...b.. b..B...B.. B..H...B.. B..H.f.H.. H.fH.G.H.f H.GH.G.HG. .HGHGH.HG. .HHJGHHJH. ..JJHJJJ..",
    )
}

pub fn smoke(frame: i32) -> Picture {
    Picture::new(20, 28, |canvas| {
        for height in [frame, frame + 8, frame + 16] {
            let center = Point::new(5 + height * height / 60, 26 - height);
            let radius = [1, 2, 3, 3, 2, 1][height as usize / 4];
            canvas.fill_circle(center + Point::new(0, 1), radius, b'e');
            canvas.fill_circle(center, radius, b'W');
        }
    })
}

pub fn rock() -> Picture {
    let rows = "
        .....eeeet...... ...eeeeeettt.... ..eeeeeettttT... .eeeeetttttTTT.. .eetttttttTTTT..
        ettttttTtTTTTUU. ettttTTUTTTTUUU. tttTTTTUTTeetUU. tTTTTTUUTettTTUU .TUUUUUUUtTTTUUU
        ..UUUUUUUUUUUUU.";
    sketch(rows).outlined_in(b'u')
}

pub fn flowers(petal: u8) -> Vec<Picture> {
    let frame = |sway| {
        let picture = Picture::new(16, 14, |canvas| {
            for (x, y) in [(1, 3), (9, 0), (7, 7)] {
                stamp(canvas, x, y + 4, "H.H.H .HHH.");
                stamp(canvas, x + sway, y + sway, ".*. *Y* .*. .H.");
            }
        });
        picture.recolored(b"*", &[petal])
    };
    vec![frame(0), frame(1)]
}

pub fn tall_grass() -> Picture {
    sketch(
        "...f....f... f..g..f.g... g..G..g.G..f .G.G.fG.G.g. .G.HgGHGH.G. .HGHGHHGHGH. ..HHHJHHHH..",
    )
}

pub fn lily() -> Picture {
    sketch("...i.i..... ..gIiIgg... .gGPIPGGg.. gGGGGGGGGG. gGGGG..GGH. .HGGH...H.. ..QQQQ.QQ..")
}

pub fn mushrooms() -> Picture {
    let rows = "
        ..mmmm...... .mWmmmM..... mmmmmWMM.... MMMMMMNN.mm. ..NeeN..mWmM ...et...MMNN ...et....et.
        ...et....et.";
    sketch(rows).outlined_in(b'u')
}

pub fn bones() -> Picture {
    sketch(".wwww........ wwwwwe....w.. wkwwke...wwe. wwweee..we... .wewe.wwe.... .3333..e33...")
}

/// Pointed columns, each given as its middle, half its width and its height.
fn spikes(width: u16, height: u16, spikes: &[(f32, f32, f32)], tip: f32, ramp: &[u8]) -> Picture {
    Picture::new(width, height, |canvas| {
        for &(middle, half, tall) in spikes {
            let spike = Picture::from_fn(width, height, |x, y| {
                let up = f32::from(height) - 1.5 - y as f32;
                let lean = (middle - f32::from(width) / 2.0) * up / 24.0;
                let room = half * ((tall - up) / (tall * tip)).min(1.0);
                let across = (x as f32 + 0.5 - middle - lean) / room;
                let is_inside = room > 0.0 && across.abs() <= 1.0 && up > across.abs() - 0.6;
                if is_inside { shade(ramp, 0.6 + across * 0.45 - up / tall * 0.3) } else { 0 }
            });
            paste(canvas, 0, 0, &spike.outlined_in(b'u'));
        }
    })
}

pub fn crystals(ramp: &[u8]) -> Picture {
    let columns = [(13.0, 4.0, 24.0), (8.0, 2.6, 14.0), (18.0, 2.6, 16.0), (13.5, 2.0, 7.0)];
    spikes(26, 27, &columns, 0.3, ramp)
}

pub fn stalagmites() -> Picture {
    spikes(22, 27, &[(10.0, 5.5, 25.0), (15.0, 3.5, 13.0), (6.0, 3.0, 8.0)], 0.95, b"etTU")
}

pub fn flame(frame: usize) -> Picture {
    sketch(
        [
            "...r.... ...or... ..roo... ..oYor.r .roYYor. .oYyyYo. roYywYor roYwwYor .oYwwYo.",
            ".....r.. r...ro.. ...roo.. ..roYor. .roYYor. .oYYyYo. roYyyYor roYwwYor .oYwwYo.",
            "..r..... ........ ..ro.r.. .rooror. .roYoor. roYyYYo. roYwyYor .oYwwYor .oYwwYo.",
        ][frame],
    )
}

pub fn waterfall(frame: i32) -> Picture {
    Picture::new(52, 104, |canvas| {
        for (x, y) in (0..94).flat_map(|y| (0..52).map(move |x| (x, y))) {
            let from_side = x.min(51 - x) - 2 - i32::from(y < 52 && (y + 2) % 16 < 8);
            let streak = (y + noise(x / 2, 0) - frame * 4).rem_euclid(16);
            let color = match (y - (from_side / 6).min(2), streak) {
                _ if from_side < 0 => continue,
                _ if from_side == 0 => [b'H', b'Q'][usize::from(y > 54)],
                (..52, 0..3) if noise(x / 2, 1) % 3 == 0 && x % 2 == 0 => b'A',
                (..52, _) if from_side < 3 => b'A',
                (..52, _) => b'q',
                (52..54, _) | (_, 0..3) => b'a',
                (54..58, _) | (_, 3..11) => b'A',
                _ => b'q',
            };
            canvas.set_pixel(Point::new(x, y), color);
        }
        for (color, drop) in [(b'A', 3), (b'a', 1), (b'W', -1)] {
            for puff in 0..8 {
                let swell = [0, 1, 2, 1][((puff * 3 + frame) % 4) as usize];
                let center = Point::new(5 + 6 * puff, 94 + drop + puff % 2 - swell / 2);
                canvas.fill_circle(center, 2 + swell + drop.min(1), color);
            }
        }
    })
}

/// What the sun leaves on grass.
pub fn shadow(width: u16, height: u16) -> Picture {
    Picture::new(width, height, |canvas| {
        canvas.fill_ellipse(Rect::new(0, 0, width, height), b'G');
        canvas.fill_ellipse(Rect::new(3, 1, width - 6, height - 3), b'H');
    })
}

/// An arch of stones round a dark way in.
pub fn cave_mouth() -> Picture {
    let arch = Picture::from_fn(44, 38, |x, y| {
        let (u, v) = (x as f32 - 21.5, (y as f32 - 21.0).min(0.0));
        let (radius, stone) =
            (u.hypot(v), if v < 0.0 { v.atan2(u) * 16.0 } else { y as f32 - 21.0 });
        let along = stone.rem_euclid(7.2);
        match radius {
            _ if y == 37 => 0,
            ..10.0 if y > 33 => b"uU3b"[(y - 33) as usize % 4],
            ..10.0 => b'k',
            ..12.5 => b'u',
            ..20.0 if along < 1.1 => b'U',
            ..14.0 => b'T',
            ..20.0 => shade(b"ettT", (20.0 - radius) / 9.0 + u / 50.0 + along / 30.0),
            _ => 0,
        }
    });
    arch.outlined_in(b'B').with(|canvas| {
        stamp(canvas, 7, 3, "...ggf.. .gfgGGg. gGGHGHH. GH.H..H. H..G.... G..H.... H.......");
        stamp(canvas, 29, 5, "fgg... GGHgg. .H.HGG ....HG .....H .....G");
    })
}

/// The daylight that falls in at a cave's door.
pub fn daylight() -> Picture {
    Picture::from_fn(48, 56, |x, y| {
        let (across, dither) = ((x as f32 - 23.5).abs(), ((x + y) % 2) as f32 * 0.09);
        let darkness = (55 - y) as f32 / 56.0 + (across / 24.0).powi(3) * 0.8 + dither;
        shade(b"wwccd11\0", darkness * 0.95)
    })
}
