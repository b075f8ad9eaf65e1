//! What the villagers made.

use pocketblit::{Canvas, Rect};

use crate::brush::{Ball, paste, shade, sketch};
use crate::nature::flame;
use crate::paint::{Picture, noise, stamp};

/// Rows of rounded shingles, with a hip at each end. `ramp` has four colours.
fn roof(width: u16, height: u16, ramp: &[u8]) -> Picture {
    let (last, bottom) = (i32::from(width) - 1, i32::from(height) - 1);
    let shingles = Picture::from_fn(width, height, |x, y| {
        let (inset, from_side) = (1 + (bottom - y) / 4, x.min(last - x));
        let (row, down) = ((y + 1) / 5, (y + 1) % 5);
        let (column, across) = ((x + row * 3) / 6, (x + row * 3) % 6);
        let hip = from_side - (inset + y / 5);
        let tone = match () {
            _ if from_side < inset || y == 0 || y == bottom => return 0,
            _ if y < 4 => [0, 1, 3][y as usize - 1],
            _ if hip == 1 => 2 * usize::from(x > last / 2),
            _ if down == 4 || (across == 0 && down > 1) => 2,
            _ if down < 3 && across > 1 && noise(column, row) % 7 < 3 - row / 2 => 0,
            _ if noise(column, row) % 11 == 10 => 2,
            _ => 1,
        };
        ramp[(tone + usize::from(hip < 1 && x > last / 2 || y == bottom - 1)).min(3)]
    });
    shingles.outlined()
}

const WINDOW: &str = "
    .BBBBBBBBB. .BaAABAAqB. .BAAqBAqqB. .BBBBBBBBB. .BAqqBqqQB. .BqIqBqyQB. .rHGIHrGHI.
    GHJHGHJHGHJ DDDDDDDDDDb .bbbbbbbbB.";
const DOOR: &str = "
    ...tettet... .etBBBBBBtT. .tBbDbDbbBT. eBbDbDbDbbBT tBDDbDbDbbBT tBUUUDbDbbBU eBDDbDbDbbBT
    tBDDbDbDbbBT tBDDbDbDyYBU eBDDbDbDYoBT tBDDbDbDbbBT tBUUUDbDbbBU eBDDbDbDbbBT tBbbbbbbbbBT
    eeeeeeeeeeet tttttttttttT";
const CHIMNEY: &str = "
    eeeeeeeet euuuuuuuT eeeettttT .UUUUUUU. .etTettU. .ttTttTU. .TTTTTTU. .eettTtU. .tttTTTU.";

pub fn house(width: u16, ramp: &[u8]) -> Picture {
    let (right, middle) = (i32::from(width) - 6, i32::from(width) / 2);
    let walls = Picture::from_fn(width, 72, |x, y| {
        let from_side = (x - 5).min(right - x);
        let is_post = from_side < 3 || (x - middle + 10) / 2 == 0 || (x - middle - 8) / 2 == 0;
        match y {
            _ if from_side < 0 => 0,
            40..47 if is_post => b'B',
            40..45 => b'D',
            45..48 if !is_post => b'd',
            45..63 if is_post => [b'b', b'B'][usize::from(x == right || x == 7)],
            45..63 if noise(x / 2, y) % 19 == 0 || y == 48 => b'c',
            45..63 => b'w',
            63 => b'b',
            64..71 if y == 67 || y == 70 || (x + y / 68 * 4) % 8 == 0 => b'U',
            64 | 68 => b't',
            64..71 => b'T',
            _ => 0,
        }
    });
    walls.outlined().with(|canvas| {
        paste(canvas, 0, 5, &roof(width, 38, ramp));
        paste(canvas, right - 21, 1, &sketch(CHIMNEY).outlined());
        gable(canvas, middle, ramp);
        stamp(canvas, middle - 6, 55, DOOR);
        for left in [(middle - 13) / 2, (middle + right) / 2 - 2] {
            stamp(canvas, left, 50, WINDOW);
        }
    })
}

/// A peak over the door, with a round window.
fn gable(canvas: &mut Canvas<'_>, middle: i32, ramp: &[u8]) {
    let peak = Picture::from_fn(36, 30, |x, y| {
        let from_middle = (2 * x - 35).abs() / 2;
        match y - from_middle {
            _ if from_middle > 16 => 0,
            1..7 => ramp[usize::from(x > 17) * 2 + usize::from((y - from_middle) % 3 == 0)],
            7 => b'k',
            8..10 => b'b',
            10..13 if from_middle < 13 && y < 24 => b'd',
            13.. if y < 24 => b'w',
            _ if y > from_middle && y < 26 && from_middle < 14 => b'b',
            _ => 0,
        }
    });
    paste(canvas, middle - 18, 22, &peak.outlined());
    stamp(canvas, middle - 3, 38, ".BBBB. BaAAqB BAAqqB BAqqQB BqqQQB .BBBB.");
}

pub fn well() -> Picture {
    let ring = "
        ....eeeeeeeeeeee.... ..eeettTTTTTTttete.. .eetUUuuuuuuuuUUtet. eetUuunnnnnnnnuuUttT
        eetunnQQqQQQnnnnuttT eeeetnQQQQQQQQnetttT teeeeeeeeeeeeetttTTU ttTteeeeeeettttTTUUU
        ttTtttTttttTTTUTTUUU TTTUTTUTTTTUUUUUUUUU tttttUttttTTUTTTTUUU .TtttUtttTTTUTTTUUU.
        ...TTUTTTTTUUUUUU...";
    Picture::new(28, 38, |canvas| {
        paste(canvas, 3, 23, &sketch(ring).outlined());
        for left in [4, 20] {
            paste(canvas, left, 12, &sketch(&"Db ".repeat(15)).outlined());
        }
        stamp(
            canvas,
            7,
            17,
            "bbbbbccdcbbbbb BBBBBddDdBBBBB ......c....... ......d....... .....kBkk..... ....kDDbbk.... ....kDbbBk.... .....kkkk.....",
        );
        paste(canvas, 0, 0, &roof(28, 16, b"prRx"));
    })
}

pub fn bridge() -> Picture {
    let deck = Picture::from_fn(94, 40, |x, y| {
        let rise = 3 - ((x - 47) * (x - 47)) / 600;
        let is_post = (x - 1) % 22 < 4;
        match y + rise {
            _ if x == 0 || x == 93 => 0,
            4 | 27 if is_post => b'c',
            5..13 | 28..38 if is_post => b"DDbB"[(x - 1) as usize % 22],
            6 | 29 => b'd',
            7 | 30 => b'b',
            11 | 12 | 31 => b'B',
            13..34 if x % 5 == 0 => b'b',
            13..34 if x % 5 == 1 || noise(x / 5, 0) % 4 == 0 && noise(x, y / 4) % 3 > 0 => b'd',
            13..34 => b'D',
            34 | 35 => b'b',
            _ => 0,
        }
    });
    deck.outlined_in(b'B')
}

pub fn fence() -> Picture {
    let rows = "
        .......BB....... ......BcdB...... BBBBBBBdDBBBBBBB ddddddBdDBdddddd bbbbbbBdDBbbbbbb
        BBBBBBBdDBBBBBBB ......BdbB...... BBBBBBBdDBBBBBBB DDDDDDBdDBDDDDDD BBBBBBBDbBBBBBBB
        ......BDbB...... .GHHHHHBBHHHHHG.";
    Picture::new(16, 12, |canvas| stamp(canvas, 0, 0, rows))
}

pub fn garden() -> Picture {
    const CABBAGE: &str = "..jjjj.. .jgffGj. jGfwfgHj jHgffGHj jJHGGHJj .jjJJjj.";
    const PUMPKIN: &str = "....HG... .xxxHxxx. xYoYooorx xYoYororx xooooorRx .xrRrRRx. ..xxxxx..";
    Picture::new(64, 38, |canvas| {
        for top in [0, 13, 26] {
            for (inset, drop, color) in [(0, 3, b'H'), (1, 3, b'B'), (1, 1, b'b')] {
                canvas.fill(Rect::new(inset + 1, top + drop, 62 - 2 * inset as u16, 9), color);
                canvas.fill(Rect::new(inset, top + drop + 1, 64 - 2 * inset as u16, 7), color);
            }
            for place in 0..5 {
                stamp(canvas, 4 + 12 * place, top + 1, if top == 13 { PUMPKIN } else { CABBAGE });
                stamp(canvas, 1 + 12 * place + place % 2, top + 7, "DD");
            }
        }
    })
}

pub fn barrel() -> Picture {
    let rows = "
        ..dddddd.. .dbbbbbbD. dbDDDDDDbD dbDDDDDDbb DddddddDbb tDDbDDbbbU DttTTTTUUB dDDbDDbbbB
        dDDbDDbbbB tDDbDDbbbU DttTTTTUUB .DDbDbbbB. ..bbbBBB..";
    sketch(rows).outlined()
}

pub fn sign() -> Picture {
    let rows = "
        cccccccccccd.. dBBdBBBdBBddD. dddddddddddddD dBBBdBBdBdddD. DDDDDDDDDDDb.. .....BB.......
        .....Db....... .....Db....... .....Db.......";
    sketch(rows).outlined()
}

pub fn lamp() -> Picture {
    let head = "...T... ..tTU.. .tTTUU. tTTTUUu .UwyYu. .UyYYu. .UYYou. .TUUuu. ..TUu..";
    sketch(&format!("{head} {} ..tTU.. .tTTUU.", "...T... ".repeat(13))).outlined()
}

pub fn brazier(frame: usize) -> Picture {
    let stand = "ettttttTTU .tTTTTTUU. ..UUUUUu.. ....tU.... ....tU.... ...ttTU... ..tTTUUU..";
    Picture::new(12, 19, |canvas| {
        paste(canvas, 0, 10, &sketch(stand).outlined());
        paste(canvas, 1, 1, &flame(frame));
    })
}

/// The slabs round the shrine.
pub fn paving() -> Picture {
    let disc = Ball { center: (36.0, 25.0), radii: (35.0, 23.0) };
    let slab = |x: i32, y: i32| {
        let (u, v) = disc.place(x, y);
        let ring = (u.hypot(v) * 3.99) as i32;
        (ring < 4).then(|| (ring, ((v.atan2(u) + 3.3 + ring as f32) * ring as f32 * 1.1) as i32))
    };
    Picture::from_fn(72, 50, |x, y| match slab(x, y) {
        None if slab(x, y - 1).is_some() => b'D',
        None => 0,
        here if slab(x, y + 1) != here || slab(x + 1, y) != here => b'T',
        here if slab(x, y - 1) != here => b'e',
        Some((ring, place)) => shade(b"ttte", (noise(ring, place) % 4) as f32 / 4.0),
    })
}
