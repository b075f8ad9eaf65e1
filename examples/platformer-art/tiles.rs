//! The tileset: a row of ground for each theme, then a row of plants and one of everything else.

use pocketblit::Point;

use crate::levels::Theme;
use crate::paint::{Picture, noise, stamp};

pub const COLUMNS: u32 = 12;
/// Add 1 if the top is bare, 2 for the left and 4 for the right. Four more kinds of inside follow.
pub const fn ground(theme: Theme) -> u32 {
    theme as u32 * COLUMNS
}
/// Six for each theme.
pub const PLANTS: u32 = 2 * COLUMNS;
/// The left end, the middle and the right end.
pub const PLANK: u32 = 3 * COLUMNS;
pub const SPIKES: u32 = PLANK + 3;
pub const DEEP: u32 = SPIKES + 1;
/// Four frames.
pub const WAVES: u32 = DEEP + 1;

const PLANT_SKETCHES: [&str; 12] = [
    "..f....f. f.g..f.g. g.gf.g.gf .ggG.gGg.",
    ".W....... WyW...p.. .W...pyp. .g....p.. .gf...g.. fg...fg.. .G....G..",
    "....ffff...... ..fffgggg.ff.. .ffgggrggffgg. .fggggggGggggG fggrggggggrgGG gggggGggggggGG GggGGGGgGGGGGH .GGGHGGGGHGHH.",
    "..rrrr.. .rWrrWr. rrrrrrrR RRWRRRRR ...wc... ...wc...",
    ".cd.......cd. .cd.......cd. ccccccccccccd DddDDDDDDDddD .cd.......cd. ccccccccccccd DddDDDDDDDddD .cd.......cd. .dD.......dD.",
    "..eee... .eWeeet. eeeeettT ettttTTT",
    "..m....m. m.M..m.M. M.Mm.M.Mm .MMN.MNM.",
    "...W...... ..Wuv..... ..uuv..... ..uuv..W.. W.uuv.Wuv. uvuuV.uuV. uvuvVuuvV. .VuvVuvV..",
    ".aaaa..... aWaaaA.... AAAAAB.aa. ..e...aWaA ..e...AAAB ..e....e.. ..t....t..",
    "..kkk.. .kYYYk. .kyWyk. .kyyyk. ..kkk.. ...t... ...t... ...t... ...t... ...t... ...T... ...T... ..tTU..",
    "ee.e.... etetT... ettTT... ettTTU.. eMtTTU.. eMMTTU.. etMTTU.. ettTTU.. eeeettT. tttTTUU.",
    "..eee... .eeeeet. eMMeettT ettttTTT",
];

fn earth(theme: Theme, kind: i32, x: i32, y: i32) -> u8 {
    let (top, left, right) = [1, 2, 4].map(|side| kind < 8 && kind & side != 0).into();
    let side = (if left { x } else { 99 }).min(if right { 15 - x } else { 99 });
    let depth = if top { y } else { 99 };
    let ([light, leaf, shade], [fleck, soil, dark, edge]) = match theme {
        Theme::Meadow => (*b"fgG", *b"cdDb"),
        Theme::Ruins => (*b"mMN", *b"etTU"),
    };
    let fringe = [5, 6, 6, 5, 4, 5, 7, 7, 6, 4, 4, 5, 6, 6, 5, 4][x as usize] - theme as i32 * 2;
    let (across, down) = ((x + y / 8 * 8) % 16, y % 8);
    let pebble = |x: i32, y: i32| x % 4 < 3 && y % 4 < 2 && noise(x / 4 + 9 * kind, y / 4) < 1500;
    match theme {
        _ if side + depth < 2 => 0,
        _ if depth == 0 || side + depth == 2 || side == 0 && depth <= fringe => b'H',
        _ if depth == 1 || depth == 2 && x % 5 < 2 => light,
        _ if depth < fringe => leaf,
        _ if depth == fringe => shade,
        _ if depth == fringe + 1 || side == 0 => edge,
        Theme::Meadow
            if side == 1 || depth == fringe + 2 || y > 0 && pebble(x, y - 1) && !pebble(x, y) =>
        {
            dark
        }
        Theme::Meadow if pebble(x, y) => fleck,
        Theme::Meadow if noise(x + 16 * kind, y) < 300 => dark,
        Theme::Meadow => soil,
        Theme::Ruins if across == 15 || down == 7 => edge,
        Theme::Ruins if down == 0 && across < 3 && kind % 3 == 0 => fleck,
        Theme::Ruins if across == 0 || down == 0 || noise(x + 16 * kind, y) < 400 => soil,
        Theme::Ruins => dark,
    }
}

fn furniture(tile: u32, x: i32, y: i32) -> u8 {
    let water = |y: i32| if (x + y / 4 * 5) % 16 < 4 && y % 8 == 6 { b'A' } else { b'B' };
    match tile {
        PLANK..SPIKES => {
            let end = [x, 99, 15 - x][(tile - PLANK) as usize];
            match y {
                _ if y > 6 || end == 0 && y % 6 == 0 => 0,
                _ if end == 0 || y % 6 == 0 => b'b',
                3 if x % 8 == 3 => b'b',
                _ if x % 8 == 7 => b'D',
                _ => b".wccdD"[y as usize],
            }
        }
        SPIKES => match (y - 4) / 3 - (2 * (x % 8) - 7).abs() / 2 {
            _ if y < 5 => 0,
            ..0 => 0,
            0 => b'k',
            _ if x % 8 < 4 => b'W',
            _ => b'e',
        },
        DEEP => water(y),
        _ if tile < WAVES + 4 => {
            let crest = [0, 0, 1, 2, 2, 2, 1, 0][(x / 2 + 2 * (tile - WAVES) as i32) as usize % 8];
            match y - 5 - crest {
                ..0 => 0,
                0 => b'W',
                1..3 => b'a',
                3..7 => b'A',
                _ => water(y),
            }
        }
        _ => 0,
    }
}

pub fn picture() -> Picture {
    let mut picture = Picture::from_fn(16 * COLUMNS as u16, 64, |x, y| match y / 16 {
        0 => earth(Theme::Meadow, x / 16, x % 16, y % 16),
        1 => earth(Theme::Ruins, x / 16, x % 16, y % 16),
        2 => 0,
        _ => furniture(PLANK + x as u32 / 16, x % 16, y % 16),
    });
    for (sketch, column) in PLANT_SKETCHES.into_iter().zip(0..) {
        let rows: Vec<_> = sketch.split_whitespace().collect();
        let corner = Point::new(16 * column + 8 - rows[0].len() as i32 / 2, 48 - rows.len() as i32);
        stamp(&mut picture.0.canvas(), corner.x, corner.y, sketch);
    }
    picture
}

pub fn tileset() -> String {
    let flagged = |tile, name| {
        format!(
            " <tile id=\"{tile}\">\n  <properties>\n   \
             <property name=\"{name}\" type=\"bool\" value=\"true\"/>\n  </properties>\n </tile>\n"
        )
    };
    let mut tiles: String = (0..PLANTS).map(|tile| flagged(tile, "solid")).collect();
    tiles.extend((PLANK..SPIKES).map(|tile| flagged(tile, "one-way")));
    tiles.extend([SPIKES, DEEP].map(|tile| flagged(tile, "deadly")));
    let frames =
        [0, 1, 2, 3].map(|i| format!("   <frame tileid=\"{}\" duration=\"160\"/>\n", WAVES + i));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="{}" columns="{COLUMNS}">
 <image source="tiles.png" width="{}" height="64"/>
{tiles} <tile id="{WAVES}">
  <animation>
{}  </animation>
 </tile>
</tileset>
"#,
        4 * COLUMNS,
        16 * COLUMNS,
        frames.concat()
    )
}
