//! The hero and the villagers.

use pocketblit::Point;

use crate::aseprite::{Document, Play, Tag};
use crate::brush::{paste, sketch};
use crate::creatures::{SUNSTONE, standing, tag};
use crate::paint::{Picture, stamp};

/// The hero, seen from one side. She faces right in the picture that also serves for left.
struct View {
    head: &'static str,
    body: &'static str,
    /// Standing, and the two strides.
    legs: [&'static str; 3],
    /// Where the lantern hangs.
    lantern: (i32, i32),
    /// The way that she faces, in degrees.
    heading: f32,
}

const FRONT_LEGS: [&str; 3] = [
    "...bb..bb... ...BB..BB...",
    "...bb..BB... ...bb....... ...BB.......",
    "...BB..bb... .......bb... .......BB...",
];

const DOWN: View = View {
    head: "
        ....rrrr.... ..rrppprrr.. .rrpprrrrrR. .rprrrrrrrR. rrrRxxxxRrrR rrxbDDbbbxrR rxbDbsbbsbxR
        rxbsksskbbxR rxsskssksBxR .RxpsssspxR. ..RRxssxRR..",
    body: "..rrrYYrrR.. .rrRwwwwRrR. .sRxMMMMxRs. ...BBYYBB... ..MMMMMMNN..",
    legs: FRONT_LEGS,
    lantern: (9, 14),
    heading: 90.0,
};
const UP: View = View {
    head: "
        ....rrrr.... ..rrppprrr.. .rrpprrrrrR. .rprrrrrrrR. rrrrrrrrrrrR rrrrrrrrrrRR rrrrrprrrrRR
        RrrrrprRrRRR RRrrrrrRRRRx .RRRrrRRRRx. ..xxRrRxxx..",
    body: "..rrrxxrRR.. .rrrrrrrrRR. .srrRrrRrRs. ..rrRrrRRR.. ..RRxRRxRx..",
    legs: FRONT_LEGS,
    lantern: (-1, 14),
    heading: -90.0,
};
const SIDE: View = View {
    head: "
        ....rrrr.... ..rrpppprr.. .rrpprrrrrr. rrprrrrrrrrR rrrrrrRxxxxR rrrrrRxbDDb. rrrrrxbDbsb.
        RrrrRxbssks. RRrrRxbssks. xRRRRRxpsss. ...xRRRxss..",
    body: "...rrrrrY... ..rrrrRww... .rrrRRMMMs.. .RRRxBBYB... ...MMMMNN...",
    legs: [
        "....bbb..... ....BBBB....",
        "...bb..bb... ..BB...bBB.. ..B.........",
        "....bbbb.... ...Bb.bb.... ......BBB...",
    ],
    lantern: (9, 13),
    heading: 0.0,
};

const LANTERN: &str = ".BB. BYYB YwyY YyyY BooB";
/// Every frame has room for the sword, with the feet at this place.
const FEET: Point = Point::new(28, 38);

impl View {
    /// She rises by a pixel in each stride.
    fn pose(&self, stride: usize, (lean, bow): (i32, i32)) -> Picture {
        let (left, top) = (FEET.x - 6, FEET.y - 19 - i32::from(stride > 0));
        let figure = Picture::new(56, 56, |canvas| {
            stamp(canvas, left, top + 16, self.legs[stride]);
            stamp(canvas, left, top + 11, self.body);
            stamp(canvas, left + lean, top + bow, self.head);
            let swing = [0, -1, 1][stride];
            let (x, y) = (left + self.lantern.0, top + self.lantern.1 - 1);
            stamp(canvas, x, y + swing.min(0), LANTERN);
        });
        figure.outlined()
    }

    fn walk(&self) -> Vec<Picture> {
        [1, 0, 2, 0].map(|stride| self.pose(stride, (0, 0))).into()
    }

    /// The blade goes through half a circle, and leaves a crescent.
    fn swing(&self) -> Vec<Picture> {
        let (sin, cos) = self.heading.to_radians().sin_cos();
        let frame = |(blade, trail): (f32, f32)| {
            let polar = |x: i32, y: i32| {
                let (u, v) = ((x - FEET.x) as f32 + 0.5, (y - FEET.y) as f32 + 7.5);
                (u.hypot(v), (v * cos - u * sin).atan2(u * cos + v * sin).to_degrees() - blade)
            };
            let sword = Picture::from_fn(56, 56, |x, y| {
                let (radius, angle) = polar(x, y);
                let (aside, along) = angle.to_radians().sin_cos();
                match (along * radius, aside * radius) {
                    (5.0..8.0, -1.0..1.0) => b'b',
                    (8.0..9.7, -2.8..2.8) => b'Y',
                    (9.7..20.0, 0.0..1.3) => b'W',
                    (9.7..19.0, -1.3..0.0) => b't',
                    _ => 0,
                }
            });
            let crescent = Picture::from_fn(56, 56, |x, y| {
                let (radius, angle) = polar(x, y);
                let width = 9.0 * (1.0 + angle / trail);
                match 22.0 - radius {
                    depth if angle > 0.0 || depth < 0.0 || depth > width => 0,
                    depth if depth < width * 0.55 => b'W',
                    depth if depth < width * 0.8 => b'a',
                    _ => b'A',
                }
            });
            let hero = self.pose(0, (cos.round() as i32, sin.round().max(0.0) as i32));
            crescent.with(|canvas| {
                paste(canvas, 0, 0, &sword.outlined());
                paste(canvas, 0, 0, &hero);
            })
        };
        [(-50.0, 30.0), (15.0, 100.0), (65.0, 140.0), (75.0, 45.0)].map(frame).into()
    }
}

fn hero() -> Document {
    let names = [
        ["stand down", "walk down", "swing down"],
        ["stand up", "walk up", "swing up"],
        ["stand side", "walk side", "swing side"],
    ];
    let mut tags: Vec<Tag> = Vec::new();
    for (view, [stand, walk, swing]) in [DOWN, UP, SIDE].iter().zip(names) {
        let breaths = vec![view.pose(0, (0, 0)), view.pose(0, (0, 1))];
        tags.push(tag(stand, Play::Loop, 600, breaths));
        tags.push(tag(walk, Play::Loop, 120, view.walk()));
        tags.push(tag(swing, Play::Once, 60, view.swing()));
    }
    let cheer = DOWN
        .pose(0, (0, 0))
        .with(|canvas| paste(canvas, FEET.x - 6, 4, &sketch(SUNSTONE).outlined()));
    tags.push(tag("cheer", Play::Loop, 100, vec![cheer]));
    Document { pivot: FEET, tags }
}

/// Someone who stands and breathes.
fn villager(head: &str, body: &str) -> Document {
    let neck = head.split_whitespace().count() as i32;
    let frame = |bow| {
        let height = neck as u16 + body.split_whitespace().count() as u16 + 2;
        let figure = Picture::new(18, height, |canvas| {
            stamp(canvas, 1, 1 + neck, body);
            stamp(canvas, 1, 1 + bow, head);
        });
        figure.outlined()
    };
    standing(vec![tag("idle", Play::Loop, 700, vec![frame(0), frame(1)])])
}

const ELDER_HEAD: &str = "
    .......vV....... ......vVVz...... .....vvVVz...... .....vVVVVz..... ....vvVVVVz...mm
    ....YyYYYYoo..mM ..vvvVVVVVVVzz.b .vVVzzzzzzzzzzzb ...eWWssssWWe..b ...esksssskse..b
    ...WsksppsksW..b ...WWWWssWWWe..b";
const ELDER_BODY: &str = "
    ..vVWWWWWWeeVz.b .vVVVWWWWeeVVzss .vVzVVWWeeVzzz.b .ssvVVVWeVVz...b ...vVVVYoVVz...b
    ..vvVVVVVVVzz..b ..YyYYYYYYooo..B";
const GARDENER_HEAD: &str = "
    ......yyyY...... .....yyyYYo..... .....rrrrRR..... ..yyyyyYYYYYYo.. .yyYYYYYYYYYYoo.
    ..ooBBBBBBBBoo.. ....bssssssb.... ....skssssks.... ....skssssks.... ....psbbbbsp....
    .....ssssss.....";
const GARDENER_BODY: &str = "
    ...wwqwwwwQwe... ..wwwqqqqqQwee.. ..ss.qYqqYQ.ss.. ....qqqqqqQQ.... ....qqQ..qQQ....
    ....bbB..bbB....";

pub fn all() -> [(&'static str, Document); 3] {
    [
        ("hero", hero()),
        ("elder", villager(ELDER_HEAD, ELDER_BODY)),
        ("gardener", villager(GARDENER_HEAD, GARDENER_BODY)),
    ]
}

pub fn icon() -> Picture {
    let head = sketch(DOWN.head).outlined().standing_in(16, 16, 1);
    Picture::from_fn(32, 32, |x, y| head.at(x / 2, y / 2))
}
