//! The village and the cave, sketched in text. Each letter is a corner between four tiles.

use pocketblit::{Point, Size};

use crate::paint::noise;
use crate::terrain::{ALL_CORNERS, Terrain};

type Property = (&'static str, &'static str, &'static str);

/// An object. It is a tile object if `look` names a prop.
#[derive(Default)]
pub struct Thing {
    pub look: &'static str,
    pub class: &'static str,
    pub name: &'static str,
    pub foot: Point,
    pub size: Size,
    pub properties: Vec<Property>,
}

impl Thing {
    fn with(mut self, name: &'static str, kind: &'static str, value: &'static str) -> Self {
        self.properties.push((name, kind, value));
        self
    }

    fn says(self, words: &'static str) -> Self {
        self.with("says", "string", words)
    }

    fn solid(self, width: u16, height: u16) -> Self {
        Self { size: Size::new(width, height), ..self }.with("solid", "bool", "true")
    }

    fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }
}

fn prop(look: &'static str, x: i32, y: i32) -> Thing {
    Thing { look, foot: Point::new(x, y), ..Thing::default() }
}

fn actor(class: &'static str, x: i32, y: i32) -> Thing {
    Thing { class, size: Size::new(10, 6), ..prop("", x, y) }
}

fn door(x: i32, y: i32, width: u16, to: &'static str, spawn: &'static str) -> Thing {
    let door = Thing { size: Size::new(width, 6), ..actor("door", x, y) };
    door.with("to", "file", to).with("spawn", "string", spawn)
}

pub struct Map {
    pub name: &'static str,
    pub properties: &'static [Property],
    pub things: Vec<Thing>,
    /// `#` is rock, `~` water and `:` a path. Any other letter is open ground, with a prop on it.
    sketch: &'static [&'static str],
    /// The open ground, its darker patches, the water, the rock's face and its top.
    terrains: [Terrain; 5],
}

impl Map {
    pub fn size(&self) -> Size {
        Size::new(self.sketch[0].len() as u16 - 1, self.sketch.len() as u16 - 1)
    }

    /// Past its edges, the sketch goes on as it ends.
    fn at(&self, x: i32, y: i32) -> u8 {
        let Size { width, height } = self.size();
        let row = self.sketch[y.clamp(0, height.into()) as usize];
        row.as_bytes()[x.clamp(0, width.into()) as usize]
    }

    /// Dark ground gathers by rocks and trees. It shares no tile with a path or with water.
    fn is_dark(&self, x: i32, y: i32) -> bool {
        let is_near = |letters: &[u8], ways: &[i32]| {
            ways.iter().any(|way| letters.contains(&self.at(x + way % 3 - 1, y + way / 3 - 1)))
        };
        let wave = |across: i32, down: i32| ((x * across + y * down) as f32 / 20.0).sin();
        let is_shaded = is_near(b"PD#", &[1, 3, 4, 5, 7]) || wave(11, 7) + wave(-6, 13) > 1.0;
        is_shaded && !is_near(b":~", &[0, 1, 2, 3, 4, 5, 6, 7, 8])
    }

    /// The terrain of a cell, and its corners, in the ground's layer, the rock's or that of its top.
    pub fn tile(&self, layer: usize, x: i32, y: i32) -> Option<(Terrain, u8)> {
        let corners = |letter, depth: i32| {
            let is_set =
                |bit: &i32| (0..depth).all(|it| self.at(x + bit % 2, y + bit / 2 + it) == letter);
            (0..4).filter(is_set).map(|bit| 1 << bit).sum::<u8>()
        };
        let [ground, dark, water, face, top] = self.terrains;
        let (rock, rock_top) = (corners(b'#', 1), corners(b'#', 3));
        // What a whole tile hides is left out. The rock's face is what is solid, but none gets past it.
        let choices = match layer {
            0 if rock < ALL_CORNERS => {
                let patch =
                    (0..4).map(|bit| u8::from(self.is_dark(x + bit % 2, y + bit / 2)) << bit);
                vec![
                    (water, corners(b'~', 1)),
                    (Terrain::Path, corners(b':', 1)),
                    (dark, patch.sum()),
                    (ground, ALL_CORNERS),
                ]
            }
            1 if rock_top < ALL_CORNERS => vec![(face, rock)],
            2 => vec![(top, rock_top)],
            _ => vec![],
        };
        choices.into_iter().find(|&(_, corners)| corners != 0)
    }

    /// Adds the props that the sketch's letters stand for, each a little off its corner.
    fn planted(mut self, legend: &[(char, &'static str)]) -> Self {
        for (row, y) in self.sketch.iter().zip(0..) {
            for (letter, x) in row.chars().zip(0..) {
                let Some((_, look)) = legend.iter().find(|it| it.0 == letter) else { continue };
                self.things.push(prop(
                    look,
                    16 * x + noise(x, y) % 7 - 3,
                    16 * y + noise(y, x) % 7,
                ));
            }
        }
        self
    }
}

#[rustfmt::skip]
const VILLAGE: [&str; 31] = [
    "#########################################",
    "#########################################",
    "#########################################",
    "#########################################",
    "#########################################",
    "########...####....######################",
    "####.....b.......*......~~~~~....:.....##",
    "P.P..................C..~~~~~..r.:.b..P.P",
    ".D...A..................~~~~~....:......D",
    "P.......................~~~~..v..:::.*.P.",
    ".O.......................~~~.......:....P",
    "D..........v..........*..~~~..O....:..D..",
    ".P.....:..........:......~~~.......:....D",
    "D..b.*.:..%.......:..%...~~~..*...::.v.P.",
    ".O.....::..:::::.::......~~~......:.....P",
    "P.......::::::::::.....v.~~~....:::...O..",
    ".D.*....::::::::::::::::.~~~.:::::......D",
    "P........:::::::::::::::.~~~.::::..%...P.",
    ".O.........:::::.........~~~............P",
    "D............:.....*.....~~~..v..*..v.D..",
    ".P...........:...........~~~............D",
    "D............:...........~~~~...C..%...P.",
    ".O...........:...........~~~~~..........P",
    "P.........%..:..........~~~~~~~...r..O...",
    ".D....:.....::..........~~~~~~~.v.......D",
    "P..*..:::::::..........v~~~~~~~....*...P.",
    ".O...............v..*....~~~~~...b...D..P",
    "D..P..b......b...A.....C..~~~..O...P...D.",
    ".P..D...P..O...D..P..O....~~~.P..D...P..D",
    "D..P..D..D..P.D..D..P..D..~~~..D..P.D..P.",
    ".D..P..D...D..P.D..D..P.D.~~~.D..D..P.D.P",
];

const ELDER: &str = "Wren! The Sunstone is gone from its shrine, and without it our nights grow \
    longer.\n\nA trail of slime leads over the bridge, to the old cave. Take your lantern, and bring \
    our light home.";
const THANKS: &str = "You found it! Now put it back on its shrine, in the middle of the square.";
const ENDING: &str = "The Sunstone blazes on its shrine, and the long nights are over.\n\nThe end.";
const GARDENER: &str = "Slimes ate half of my cabbages! Swing at them with A, and step back before \
    they hop.\n\nTired? Press Start. You can save there.";

pub fn village() -> Map {
    let mut things = vec![
        prop("red-house", 112, 192),
        prop("blue-house", 288, 188),
        prop("straw-house", 96, 382),
        prop("paving", 208, 280),
        prop("garden", 296, 376),
        prop("well", 168, 336),
        prop("barrel", 162, 190),
        prop("barrel", 334, 186),
        prop("barrel", 142, 380),
        prop("smoke", 138, 122),
        prop("smoke", 310, 118),
        prop("lamp", 160, 224),
        prop("lamp", 354, 294),
        prop("lamp", 472, 242),
        prop("roses", 238, 190),
        prop("roses", 62, 198),
        prop("roses", 258, 310),
        prop("bush", 224, 180),
        prop("apple", 204, 160),
        prop("oak", 346, 352),
        prop("stump", 484, 206),
        prop("stump", 104, 290),
        prop("reeds", 386, 186),
        prop("reeds", 392, 312),
        prop("reeds", 446, 216),
        prop("reeds", 484, 352),
        prop("poppies", 318, 208),
        prop("daisies", 304, 228),
        prop("waterfall", 416, 104),
        prop("cave-mouth", 528, 92),
        prop("lily", 404, 142),
        prop("lily", 424, 384),
        prop("lily", 452, 400),
        prop("lily", 440, 364),
        Thing { class: "bridge", ..prop("bridge", 416, 284) },
        prop("sign", 366, 244).says("East: the old cave.\nMind the slimes."),
        actor("spawn", 208, 300).named("start"),
        actor("spawn", 528, 110).named("cave"),
        door(528, 94, 16, "cave.tmx", "entrance"),
        actor("shrine", 208, 262)
            .solid(20, 10)
            .says("The shrine is cold and empty.")
            .with("rewards", "string", ENDING)
            .with("says at last", "string", "It is as warm as a summer's day."),
        actor("elder", 256, 244)
            .named("Elder Rowan")
            .solid(12, 6)
            .says(ELDER)
            .with("says later", "string", THANKS)
            .with("says at last", "string", "We will sing of this, Wren."),
        actor("gardener", 246, 352).named("Barley").solid(12, 6).says(GARDENER),
        actor("hen", 150, 300),
        actor("hen", 186, 204),
        actor("hen", 350, 310),
        actor("forest", 12, 480).solid(24, 480),
        actor("forest", 628, 480).solid(24, 480),
        actor("forest", 320, 480).solid(640, 70),
        actor("slime", 540, 300),
        actor("slime", 590, 190),
    ];
    things.extend((0..5).map(|post| prop("fence", 264 + 16 * post, 332)));
    for place in (0..22).filter(|place| !(13..16).contains(place)) {
        let look = ["pine", "dark-oak", "pine", "oak"][noise(place, 1) as usize % 4];
        things.push(prop(look, 8 + 29 * place, 22 + noise(place, 2) % 14));
    }
    let terrains =
        [Terrain::Grass, Terrain::Undergrowth, Terrain::Water, Terrain::Cliff, Terrain::Hilltop];
    Map { name: "village", properties: &[], things, sketch: &VILLAGE, terrains }.planted(&[
        ('P', "pine"),
        ('O', "oak"),
        ('D', "dark-oak"),
        ('C', "cherry"),
        ('A', "apple"),
        ('b', "bush"),
        ('r', "rock"),
        ('v', "tall-grass"),
        ('*', "daisies"),
        ('%', "poppies"),
    ])
}

#[rustfmt::skip]
const CAVE: [&str; 27] = [
    "###############################",
    "###############################",
    "###############################",
    "###############################",
    "#################.......#######",
    "####......######p.........g####",
    "###.g..m...####.............###",
    "##..........###s...........s###",
    "##..~~~~....###..........x..###",
    "##.~~~~~~......m............###",
    "##.~~~~~~..................####",
    "##..~~~~..s..............m#####",
    "###m.........###s.....r..######",
    "###.........######....#########",
    "####s.......###################",
    "#####....x..###################",
    "#####.......###################",
    "#####.......###.....###########",
    "####g.........s..m.....p#######",
    "####..............~~~....######",
    "####.m...........~~~~~..s######",
    "#####..r..........~~~...#######",
    "######.........x......m########",
    "########.......###....#########",
    "##########...##################",
    "##########...##################",
    "##########...##################",
];

pub fn cave() -> Map {
    let things = vec![
        prop("daylight", 176, 416),
        prop("brazier", 290, 92),
        prop("brazier", 366, 92),
        actor("spawn", 176, 392).named("entrance"),
        door(176, 416, 48, "village.tmx", "cave"),
        actor("chest", 328, 88)
            .solid(18, 8)
            .says("The chest is stuck fast with royal slime.")
            .with("rewards", "string", "You found the Sunstone! Take it home.")
            .with("says later", "string", "It is empty."),
        Thing { size: Size::new(26, 12), ..actor("king", 336, 140) },
        actor("slime", 130, 270),
        actor("slime", 250, 320),
        actor("bat", 170, 130),
        actor("bat", 340, 290),
    ];
    let terrains = [Terrain::Floor, Terrain::Gravel, Terrain::Pool, Terrain::Wall, Terrain::Roof];
    let properties = &[("dark", "bool", "true")];
    Map { name: "cave", properties, things, sketch: &CAVE, terrains }.planted(&[
        ('g', "green-crystals"),
        ('p', "purple-crystals"),
        ('s', "stalagmites"),
        ('m', "mushrooms"),
        ('r', "rock"),
        ('x', "bones"),
    ])
}
