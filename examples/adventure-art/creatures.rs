//! Monsters, hens, and the things that move or change.

use pocketblit::{Point, Rect};

use crate::aseprite::{Document, Play, Tag};
use crate::brush::{Ball, paste, shade, sketch};
use crate::paint::{Picture, stamp};

pub const SUNSTONE: &str = "
    ....yY.... ...ywYY... ..ywWyYo.. .ywWWyYYo. ywwWyyYYoo yyyyYYYoor .YyYYYoor. ..YYYoor..
    ...Yoor... ....or....";
pub const HEART: &str =
    ".rr...rr. rWpr.rrrR rprrrrrrR rrrrrrrRR .rrrrrRR. ..rrrRR.. ...rRR... ....R....";

pub fn tag(name: &'static str, play: Play, duration_ms: u16, frames: Vec<Picture>) -> Tag {
    Tag { name, play, duration_ms, frames }
}

/// A document whose frames all stand on the middle of its bottom edge.
pub fn standing(mut tags: Vec<Tag>) -> Document {
    let frames = || tags.iter().flat_map(|tag| &tag.frames);
    let width = frames().map(Picture::width).max().unwrap_or(0);
    let height = frames().map(Picture::height).max().unwrap_or(0);
    for frame in tags.iter_mut().flat_map(|tag| &mut tag.frames) {
        *frame = frame.standing_in(width, height, 0);
    }
    Document { pivot: Point::new((width / 2).into(), height.into()), tags }
}

/// A jelly that is `half` wide on each side, with `ramp` from light to dark.
fn slime(half: f32, ramp: &[u8], eyes: &str, hat: &str) -> Document {
    let frame = |(stretch, lift): (f32, i32)| {
        let (radii, side) = ((half / stretch.sqrt(), half * stretch), (half * 2.0) as u16 + 16);
        let (middle, floor) = (f32::from(side / 2), f32::from(side) - 1.0);
        let ball = Ball { center: (middle, floor - radii.1 * 0.62), radii };
        let body = Picture::from_fn(side, side, |x, y| match ball.darkness(x, y) {
            Some(darkness) if (y as f32) < floor => shade(ramp, darkness),
            _ => 0,
        });
        let face = body.with(|canvas| {
            let centered = |rows: &str| middle as i32 - i32::from(sketch(rows).width()) / 2 + 1;
            stamp(canvas, centered(eyes) + 1, (ball.center.1 - radii.1 * 0.25) as i32, eyes);
            stamp(canvas, centered(hat), (ball.center.1 - radii.1) as i32 - 4, hat);
        });
        face.outlined().standing_in(side, side + 8, lift)
    };
    let hop = [(0.7, 0), (1.25, 3), (1.1, 7), (1.0, 6), (1.15, 2), (0.75, 0)];
    standing(vec![
        tag("idle", Play::PingPong, 180, [(1.0, 0), (0.92, 0), (0.84, 0)].map(frame).into()),
        tag("move", Play::Loop, 80, hop.map(frame).into()),
    ])
}

fn bat() -> Document {
    let wings = [
        "v...... Vv..... VVvv... zVVVv.. .zVzVV. .z..zVV ......z",
        "....... ....... ..vvv.. vvVVVv. VVzVVVV z..z.zV .......",
        "....... ....... ....... ....vv. ..vvVVV .vVVzVz .VVz... .Vz.... .z.....",
    ];
    let frame = |(wing, lift): (&str, i32)| {
        let half = sketch(wing);
        let both = Picture::from_fn(22, 11, |x, y| half.at(x.min(21 - x), y));
        let body = "V....V VV..Vz VVVVVz VyVVyz VVVVzz .WzzW. ..zz..";
        both.with(|canvas| stamp(canvas, 8, 2, body)).outlined().standing_in(22, 22, lift)
    };
    let frames = || wings.into_iter().zip([7, 8, 9]).map(frame).collect();
    standing(vec![
        tag("idle", Play::PingPong, 130, frames()),
        tag("move", Play::PingPong, 70, frames()),
    ])
}

fn hen() -> Document {
    const UPRIGHT: &str = "
        ......rr... .....WWWr.. W....WWkWY. WW..WWWWr.. WWWWWWWWW.. eWWeeeWWe.. .eWWWWWee..
        ..eeeeee...";
    const PECKING: &str = "
        ........... W.......... WW......... WWWWWW.rr.. eWWWWWWWWr. .eWeeeWWkW. .eWWWWWeWr.
        ..eeeee..Y.";
    let frame = |body: &str, legs: &str| sketch(&format!("{body} {legs}")).outlined();
    let (up, down) = (frame(UPRIGHT, "...o.o....."), frame(PECKING, "...o.o....."));
    let steps = ["..o...o....", "....o......"].map(|legs| frame(UPRIGHT, legs));
    standing(vec![
        tag("idle", Play::Loop, 200, [&up, &up, &up, &down, &up, &down].map(Picture::clone).into()),
        tag("move", Play::Loop, 120, steps.into()),
    ])
}

fn chest() -> Document {
    const BOX: &str = "YYoYYYYyyYYYYooo YobbbbYkkobbbBYo YoDDDDYkYoDDbbYo YobbbbboobbbbBYo YoDDDDDDDDDDbbYo ooooooooooooooor";
    let lids = [
        ".yYdddddddddDYo. yYoddddddDDDDbYo yYDDDDDDDDDDbbYo YobbbbbbbbbbbBYo YoDDDDDDDDDbbbYo BBBBBBBBBBBBBBBB",
        ".yYYYYYYYYYYYYo. YoxxxxxxxxxxxxYo YoxRRRRRRRRRRxYo YoxRRRRRRRRRRxYo YoooooooooooooYo YkkkkkkkkkkkkkkY YkxxxxxxxxxxxxkY YkxRRRRRRRRRRxkY",
    ];
    let [closed, open] = lids.map(|lid| vec![sketch(&format!("{lid} {BOX}")).outlined()]);
    standing(vec![tag("idle", Play::Loop, 100, closed), tag("open", Play::Loop, 100, open)])
}

fn shrine() -> Document {
    const PLINTH: &str = "
        ..Y..............o.. ..yY............Yo.. ..yYeeeeeeeeeeetYo.. ..eYetTTTTTTTTetoT.. ..eeeeeeeeeeeetttT..
        ...tttttttTTTTTTU... .....UUUUUUUUUU..... ......ettttTTU...... ......ettYoTTU...... ......etYyYoTU......
        ......ettYoTTU...... ......gttttTTU...... ...eeeGgtttTTUttt... ..eeegGHeeeeettttT.. ..tttGHtttttTTTTUU..
        eeeTTTHTTTTTUUUUUttT eeeeeeeeeeeeetttgGtT tttttttttttTTTTTHGUU TTTTTTTTTTUUUUUUUHUU";
    let empty = sketch(PLINTH).outlined().standing_in(34, 42, 0);
    let lit = |frame: i32| {
        empty.with(|canvas| {
            let center = Point::new(17, 14 + [0, 1, 1, 0][frame as usize]);
            for ray in 0..8 {
                let (sin, cos) =
                    (ray as f32 * 45.0 + 22.5 * (frame / 2) as f32).to_radians().sin_cos();
                let at =
                    |radius: f32| center + Point::new((cos * radius) as i32, (sin * radius) as i32);
                canvas.line(at(9.0), at(12.0 + ((ray + frame) % 2 * 2) as f32), b'y');
            }
            paste(canvas, center.x - 6, center.y - 6, &sketch(SUNSTONE).outlined_in(b'w'));
        })
    };
    let frames = (0..4).map(lit).collect();
    standing(vec![tag("idle", Play::Loop, 100, vec![empty]), tag("lit", Play::Loop, 160, frames)])
}

fn things() -> Document {
    let puff = |age: i32| {
        Picture::new(32, 28, |canvas| {
            for (color, drop) in [(b't', 1), (b'W', 0)] {
                for way in 0..6 {
                    let (sin, cos) = (way as f32 * 1.047 + 0.4).sin_cos();
                    let reach = [3.0, 6.0, 9.0, 11.0, 12.0][age as usize];
                    let center = Point::new(
                        16 + (cos * reach) as i32,
                        17 + (sin * reach * 0.6) as i32 - age + drop,
                    );
                    canvas.fill_circle(center, [3, 4, 3, 2, 1][age as usize], color);
                }
            }
        })
    };
    let heart = |lift| sketch(HEART).outlined().standing_in(12, 14, lift);
    let shadow = |width, height| {
        vec![Picture::new(width, height, |it| {
            it.fill_ellipse(Rect::new(0, 0, width, height), b'k')
        })]
    };
    standing(vec![
        tag("puff", Play::Once, 70, (0..5).map(puff).collect()),
        tag("heart", Play::PingPong, 150, (1..4).map(heart).collect()),
        tag("shadow", Play::Loop, 100, shadow(14, 5)),
        tag("wide shadow", Play::Loop, 100, shadow(32, 9)),
    ])
}

pub fn all() -> [(&'static str, Document); 7] {
    let crown = "y...yY...o yY.yYYo.Yo yYYYrRYYoo yYYYRRYYoo YYYYYYooor";
    let glare = "kk........kk .kkk....kkk. .WWk....kWW. .WWk....kWW. ............ ...kkkkkk... ..kWkkkkWk..";
    [
        ("slime", slime(7.0, b"WaAAqqQQ", "k...k k...k ..n..", "")),
        ("king", slime(16.0, b"WivvvVVVzz", glare, crown)),
        ("bat", bat()),
        ("hen", hen()),
        ("chest", chest()),
        ("shrine", shrine()),
        ("things", things()),
    ]
}
