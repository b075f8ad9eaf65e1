//! The fox, the beetle, and the small things.

use pocketblit::{Point, Rect};

use crate::aseprite::{Document, Play, Tag};
use crate::paint::{Picture, stamp};

const HEAD: &str = "
    .b.......b...
    .Ob.....ob...
    .Opo...opo...
    .Opolllllo...
    OOolllllllo..
    Oooooooooooo.
    Ooooooooooooo
    Owooooooooook
    wwwwoooowwwww
    .wwwwwwwwwww.
    ...wwwwwww...";
const BODY: &str = "SssssssS .Sssssss .OoowwsS .Oowwwwo .OOowwwo ..OOooo.";
const TAILS: [&str; 3] = [
    "ww..... www.... wwlo... wlloo.. .loooo. .OooooO ..OOOOO",
    "....... ....... wwwl... wwlloo. .wloooo ..OoooO ...OOOO",
    "....... ....... ....... .wllooo wwloooO wwwOOOO .ww....",
];
const OPEN_EYES: &str = "k...k k...k";
const SHUT_EYES: &str = "..... kk..kk";

/// `feet` are how far each is ahead and off the ground.
fn fox(bob: i32, tail: usize, eyes: &str, feet: [(i32, i32); 2]) -> Picture {
    let picture = Picture::new(26, 24, |canvas| {
        stamp(canvas, 3, 13 + bob, TAILS[tail]);
        stamp(canvas, 13 + feet[1].0, 19 - feet[1].1, "OO OO bb bbb");
        stamp(canvas, 9, 14 + bob, BODY);
        stamp(canvas, 10 + feet[0].0, 19 - feet[0].1, "oo Oo DD DDD");
        stamp(canvas, 7, 3 + bob, HEAD);
        stamp(canvas, 12, 8 + bob, eyes);
    });
    picture.outlined()
}

fn tag(
    name: &'static str,
    play: Play,
    duration_ms: u16,
    frames: impl IntoIterator<Item = Picture>,
) -> Tag {
    Tag { name, play, duration_ms, frames: frames.into_iter().collect() }
}

pub fn hero() -> Document {
    const STRIDE: [(i32, i32); 6] = [(3, 1), (2, 0), (0, 0), (-2, 1), (-1, 2), (2, 2)];
    let idle = [(0, 0, OPEN_EYES), (0, 1, OPEN_EYES), (1, 1, OPEN_EYES), (1, 0, SHUT_EYES)];
    let run =
        |i: usize| fox([0, 0, -1][i % 3], 1 + i / 3, OPEN_EYES, [STRIDE[i], STRIDE[(i + 3) % 6]]);
    let tags = vec![
        tag(
            "idle",
            Play::PingPong,
            200,
            idle.map(|(bob, tail, eyes)| fox(bob, tail, eyes, [(0, 0), (1, 0)])),
        ),
        tag("run", Play::Loop, 70, (0..6).map(run)),
        tag("jump", Play::Once, 100, [fox(-1, 2, OPEN_EYES, [(-2, 0), (3, 3)])]),
        tag("fall", Play::Once, 100, [fox(-1, 0, OPEN_EYES, [(-1, 2), (2, 0)])]),
        tag("hurt", Play::Once, 100, [fox(0, 0, SHUT_EYES, [(-3, 1), (4, 1)])]),
    ];
    Document { pivot: Point::new(13, 23), tags }
}

pub fn beetle() -> Document {
    const SHELL: &str = "
        ...rrrrr......w.
        ..rppprrrr....w.
        .rpWprrRRrr..ww.
        .rpprrrRRrrTTw..
        rrrrRrrrrrRTWWT.
        rrrRRRrrrrRTWkT.
        RrrrRrrrrRRTTTT.
        RRRRRRRRRRUUTT..";
    let step = |(bob, legs): (i32, &str)| {
        let picture = Picture::new(20, 14, |canvas| {
            stamp(canvas, 3, 10, legs);
            stamp(canvas, 2, 2 + bob, SHELL);
        });
        picture.outlined()
    };
    let (apart, under) = (".U...U..U .t...t..t t...t....t", ".U...U..U .t...t..t .t....t.t");
    let frames = [(0, apart), (1, under), (0, under), (1, apart)].map(step);
    Document { pivot: Point::new(10, 13), tags: vec![tag("walk", Play::Loop, 120, frames)] }
}

pub fn things() -> Document {
    let coin = |width: u16| {
        let picture = Picture::new(32, 48, |canvas| {
            let left = 16 - i32::from(width / 2);
            canvas.fill_ellipse(Rect::new(left, 34, width, 12), b'Y');
            canvas.fill_ellipse(Rect::new(left, 34, width - 1, 11), b'y');
            if width > 4 {
                stamp(canvas, 15, 37, "YY Yo Yo Yo Yo oo");
                stamp(canvas, left + 1, 36, ".W W. W.");
            }
        });
        picture.outlined()
    };
    let sparkle = |age: i32| {
        Picture::new(32, 48, |canvas| {
            for (x, y) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
                let star = if age < 3 { ".y. yWy .y." } else { "... .y." };
                stamp(canvas, 15 + x * (2 + age), 38 - 2 * age + y * (2 + age), star);
            }
        })
    };
    let flag = |phase: i32| {
        let picture = Picture::new(32, 48, |canvas| {
            for x in 0..13 {
                let wave = (x / 2 + 6 - phase) as usize % 6;
                let top = 7 + x / 3 + if x < 2 { 0 } else { [0, 1, 1, 0, -1, -1][wave] };
                let color = if (2..4).contains(&wave) { b'R' } else { b'r' };
                canvas.fill(Rect::new(17 + x, top, 1, (12 - x * 2 / 3) as u16), color);
            }
            (5..46).for_each(|y| stamp(canvas, 15, y, "we"));
            stamp(canvas, 14, 2, ".yy. yWyY yyYY .YY.");
            stamp(canvas, 12, 45, ".eeeeet. eettttTT tttTTTTT");
        });
        picture.outlined()
    };
    let heart = Picture::new(32, 48, |canvas| {
        stamp(
            canvas,
            12,
            39,
            ".rr...rr. rWprrrrrR rprrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R....",
        );
    });
    let tags = vec![
        tag("coin", Play::PingPong, 90, [10, 8, 6, 2].map(coin)),
        tag("sparkle", Play::Once, 50, (0..5).map(sparkle)),
        tag("flag", Play::Loop, 100, (0..6).map(flag)),
        tag("heart", Play::Loop, 100, [heart.outlined()]),
    ];
    Document { pivot: Point::new(16, 48), tags }
}

pub fn panel() -> Picture {
    let rows =
        "..kkkkk.. .kwwwwwk. kwcccccwk kwcUUUcwk kwcUUUcwk kwcUUUcwk kdcccccdk .kdddddk. ..kkkkk..";
    Picture::new(9, 9, |canvas| stamp(canvas, 0, 0, rows))
}

pub fn logo() -> Picture {
    const O: &str = ".####. ##..## ##..## ##..## ##..## ##..## .####.";
    const T: &str = "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..";
    const F: &str = "###### ##.... ##.... #####. ##.... ##.... ##....";
    const X: &str = "##..## ##..## .####. ..##.. .####. ##..## ##..##";
    const R: &str = "#####. ##..## ##..## #####. ##.##. ##..## ##..##";
    let word = Picture::new(51, 11, |canvas| {
        for (letter, place) in [F, O, X, T, R, O, T].into_iter().zip(0..) {
            stamp(canvas, 1 + 7 * place, 1 + place % 2, letter);
        }
    });
    let is_ink = |x: i32, y: i32| word.at(x / 2, y / 2) != 0;
    let shaded = Picture::from_fn(102, 22, |x, y| match (is_ink(x, y), is_ink(x, y - 1)) {
        (true, false) => b'w',
        (true, true) => b"yyllo"[(y / 4).min(4) as usize],
        _ if is_ink(x, y - 1) || is_ink(x, y - 2) => b'O',
        _ => 0,
    });
    shaded.outlined()
}

pub fn icon() -> Picture {
    let head = Picture::new(16, 16, |canvas| {
        stamp(canvas, 2, 2, HEAD);
        stamp(canvas, 7, 7, OPEN_EYES);
    });
    let head = head.outlined();
    Picture::from_fn(32, 32, |x, y| head.at(x / 2, y / 2))
}
