//! The two levels, sketched in text and written as Tiled maps.

use crate::backdrops::Backdrop;
use crate::paint::noise;
use crate::tiles;

#[derive(Clone, Copy)]
pub enum Theme {
    Meadow,
    Ruins,
}

/// The sketch is the bottom of a level 15 tiles high: `#` ground, `=` planks, `^` spikes, `~`
/// water, `o` a coin, `b` a beetle, `H` the hero and `F` the flag.
pub struct Level {
    pub theme: Theme,
    sketch: [&'static str; 11],
}

#[rustfmt::skip]
pub const LEVELS: [Level; 2] = [
    Level { theme: Theme::Meadow, sketch: [
        "..........................................................ooo.............................",
        ".....................................oo...................................................",
        ".........................................................=====............................",
        "....................................====.........oo....................o.o................",
        "...............ooo.......oo.........................................................o.....",
        "...............................====.............####.===......b.......=====...............",
        "........oo.....====...........................######........######...................F....",
        "...H...............b...##..............b......######...o....######............b...########",
        "#############..##########~~~#################.#############.########~~~~~~~~~#############",
        "#############~~##########~~~#################~#############^########~~~~~~~~~#############",
        "#############~~##########~~~#################~######################~~~~~~~~~#############",
    ]},
    Level { theme: Theme::Ruins, sketch: [
        "..............................................ooo.........................................",
        "...........................oo...............................................oo............",
        "................................b............=====........................................",
        "..........................====.#####...................o...o...............====.......F...",
        "..............oo...............#####..oo.====........................b..............######",
        "......................===......#####..................===.===......#######.......#########",
        ".........o...####..............#####.......................o.......#######..o....#########",
        "..H..........####....b.........#####.....b.......##............###########.....b.#########",
        "########^^#######..#######^^^########..############~~~~~~~~~~~~###########^^##############",
        "#################~~##################~~############~~~~~~~~~~~~###########################",
        "#################~~##################~~############~~~~~~~~~~~~###########################",
    ]},
];

const HEIGHT: i32 = 15;

impl Level {
    fn width(&self) -> i32 {
        self.sketch[0].len() as i32
    }

    /// Past the sides and the bottom, the sketch goes on as it ends.
    fn at(&self, x: i32, y: i32) -> u8 {
        let row = usize::try_from(y.min(HEIGHT - 1) - (HEIGHT - self.sketch.len() as i32));
        row.map_or(b'.', |row| self.sketch[row].as_bytes()[x.clamp(0, self.width() - 1) as usize])
    }

    fn ground(&self, x: i32, y: i32) -> Option<u32> {
        let differs =
            |across: i32, down: i32| u32::from(self.at(x + across, y + down) != self.at(x, y));
        Some(match self.at(x, y) {
            b'#' => match differs(0, -1) + 2 * differs(-1, 0) + 4 * differs(1, 0) {
                0 => tiles::ground(self.theme) + [0, 8, 9, 10, 11][noise(x, y) as usize % 5],
                bare => tiles::ground(self.theme) + bare,
            },
            b'=' => tiles::PLANK + 1 - differs(-1, 0) + differs(1, 0),
            b'^' => tiles::SPIKES,
            b'~' => [tiles::DEEP, tiles::WAVES][differs(0, -1) as usize],
            _ => return None,
        })
    }

    fn plant(&self, x: i32, y: i32) -> Option<u32> {
        let kind = *[0, 0, 0, 1, 1, 2, 2, 3, 4, 5].get(noise(x, y) as usize % 18)?;
        let has_room = self.at(x, y) == b'.' && self.at(x, y + 1) == b'#';
        has_room.then_some(tiles::PLANTS + 6 * self.theme as u32 + kind)
    }

    fn layer(&self) -> String {
        let width = self.width();
        let cell =
            |x, y| self.ground(x, y).or(self.plant(x, y)).map_or(0, |tile| tile + 1).to_string();
        let row = |y| (0..width).map(|x| cell(x, y)).collect::<Vec<_>>().join(",");
        let rows = (0..HEIGHT).map(row).collect::<Vec<_>>().join(",\n");
        format!(
            " <layer id=\"1\" name=\"ground\" width=\"{width}\" height=\"{HEIGHT}\">\n  \
             <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
        )
    }

    fn objects(&self) -> Vec<String> {
        let cells = (0..self.width()).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
        let placed = cells.filter_map(|(x, y)| {
            let (class, width, height) = match self.at(x, y) {
                b'H' => ("hero", 10, 18),
                b'b' => ("beetle", 14, 10),
                b'o' => ("coin", 12, 16),
                b'F' => ("flag", 8, 48),
                _ => return None,
            };
            let (x, y) = (16 * x + 8 - width / 2, 16 * y + 16 - height);
            Some(format!(r#"type="{class}" x="{x}" y="{y}" width="{width}" height="{height}""#))
        });
        placed.zip(1..).map(|(object, id)| format!("  <object id=\"{id}\" {object}/>\n")).collect()
    }

    pub fn tmx(&self, backdrops: &[Backdrop]) -> String {
        let mut layers = String::new();
        for (Backdrop { name, top, parallax, tint, picture }, id) in backdrops.iter().zip(4..) {
            let size = picture.0.size();
            let tint = tint.map_or(String::new(), |color| format!(" tintcolor=\"{color}\""));
            layers += &format!(
                " <imagelayer id=\"{id}\" name=\"{name}\"{tint} offsetx=\"0\" offsety=\"{top}\" \
                 parallaxx=\"{parallax}\" repeatx=\"1\">\n  \
                 <image source=\"{name}.png\" width=\"{}\" height=\"{}\"/>\n </imagelayer>\n",
                size.width, size.height
            );
        }
        layers += &self.layer();
        let (width, objects) = (self.width(), self.objects());
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{HEIGHT}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="8" nextobjectid="{}">
 <tileset firstgid="1" source="tiles.tsx"/>
{layers} <objectgroup id="3" name="actors">
{} </objectgroup>
</map>
"#,
            objects.len() + 1,
            objects.concat()
        )
    }
}
