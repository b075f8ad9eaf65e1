//! The ground's tiles. Each terrain has a tile for every choice of the corners that it covers.

use std::f32::consts::TAU;

use crate::brush::{chance, paste, shade};
use crate::paint::{Picture, noise, stamp};

pub const COLUMNS: usize = 16;
/// Bits 0 to 3 stand for the top-left, top-right, bottom-left and bottom-right corners.
pub const ALL_CORNERS: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    Grass,
    Undergrowth,
    Path,
    Water,
    Cliff,
    Hilltop,
    Floor,
    Gravel,
    Pool,
    Wall,
    Roof,
}

use Terrain::*;

impl Terrain {
    pub const ALL: [Self; 11] =
        [Grass, Floor, Undergrowth, Gravel, Path, Cliff, Hilltop, Wall, Roof, Water, Pool];

    pub fn is_solid(self) -> bool {
        matches!(self, Water | Pool | Cliff | Wall)
    }

    pub fn has_edges(self) -> bool {
        !matches!(self, Grass | Floor)
    }

    /// How many different tiles it has for where it covers every corner.
    fn variants(self) -> i32 {
        match self {
            Grass | Floor => 8,
            Water | Pool => 2,
            _ => 4,
        }
    }

    pub fn frames(self) -> i32 {
        if matches!(self, Water | Pool) { 3 } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    pub terrain: Terrain,
    pub corners: u8,
    variant: i32,
    pub frame: i32,
}

pub struct Tileset(pub Vec<Tile>);

impl Tileset {
    pub fn new() -> Self {
        let mut tiles = Vec::new();
        for terrain in Terrain::ALL {
            let edges =
                (1..ALL_CORNERS).filter(|_| terrain.has_edges()).map(|corners| (corners, 0));
            for (corners, variant) in
                edges.chain((0..terrain.variants()).map(|it| (ALL_CORNERS, it)))
            {
                tiles.extend((0..terrain.frames()).map(|frame| Tile {
                    terrain,
                    corners,
                    variant,
                    frame,
                }));
            }
        }
        Self(tiles)
    }

    /// The ID of the tile for the cell at `x`, `y`.
    pub fn find(&self, terrain: Terrain, corners: u8, x: i32, y: i32) -> usize {
        // About half of the open ground is bare.
        let choices = terrain.variants() * if terrain.has_edges() { 1 } else { 2 };
        let variant = noise(x, y) % choices;
        let variant =
            if corners == ALL_CORNERS && variant < terrain.variants() { variant } else { 0 };
        let wanted = Tile { terrain, corners, variant, frame: 0 };
        self.0.iter().position(|&tile| tile == wanted).expect("every tile is there")
    }

    pub fn picture(&self) -> Picture {
        Picture::new(16 * COLUMNS as u16, 16 * self.0.len().div_ceil(COLUMNS) as u16, |canvas| {
            for (id, tile) in self.0.iter().enumerate() {
                let (left, top) = (16 * (id % COLUMNS) as i32, 16 * (id / COLUMNS) as i32);
                paste(canvas, left, top, &tile.picture());
            }
        })
    }
}

impl Tile {
    /// Whether the terrain covers a pixel. Its edge wavers in the same way in every tile.
    fn covers(self, x: i32, y: i32) -> bool {
        let wave = |at: i32, phase: f32| ((at as f32 + phase) * TAU / 16.0).sin();
        let waver = wave(2 * x + y, 1.0) * 0.045 + wave(x - 2 * y, 5.0) * 0.045;
        let eased = |at: i32| {
            let share = ((at as f32 + 0.5) / 16.0).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        let (u, v) = (eased(x), eased(y));
        let weights = [(1.0 - u) * (1.0 - v), u * (1.0 - v), (1.0 - u) * v, u * v];
        let sum: f32 =
            (0..4).filter(|bit| self.corners >> bit & 1 == 1).map(|it| weights[it]).sum();
        sum + waver > 0.5
    }

    /// Whether the terrain's edge is at most `reach` pixels from a pixel.
    fn is_near_edge(self, x: i32, y: i32, reach: i32) -> bool {
        let ways = [(reach, 0), (-reach, 0), (0, reach), (0, -reach)];
        ways.iter().any(|(across, down)| self.covers(x + across, y + down) != self.covers(x, y))
    }

    fn picture(self) -> Picture {
        let (grass, floor) = (grass(self.variant), self.flagstones());
        Picture::from_fn(16, 16, |x, y| match self.terrain {
            Grass => grass.at(x, y),
            Floor => floor.at(x, y),
            Undergrowth => self.patch(x, y, grass.at(x, y), b"gGf", b"GHg"),
            Gravel => self.patch(x, y, floor.at(x, y), b"124", b"243"),
            Path => self.path(x, y),
            Water => self.water(x, y, *b"gHbBaAqQ"),
            Pool => self.water(x, y, *b"23UumMNn"),
            Cliff => self.rock(x, y, b"dDDbbB", *b"BH"),
            Wall => self.rock(x, y, b"tTTUUu", *b"k3"),
            Hilltop => self.top(x, y, grass.at(x, y), *b"fHJ"),
            Roof => self.top(x, y, if self.stone(x, y).1 < 0.8 { b'k' } else { b'u' }, *b"Ttk"),
        })
    }

    /// The cave's floor, whose cracks are partly filled with dust.
    fn flagstones(self) -> Picture {
        let is_crack = |x: i32, y: i32| {
            self.stone(y, x).1 < 0.8 && noise(x / 4 + 4 * self.variant, y / 4) % 4 > 0
        };
        floor(self.variant).map(|x, y, it| if it == b'2' && is_crack(x, y) { b'4' } else { it })
    }

    /// The open ground in darker colours, with a ragged edge.
    fn patch(self, x: i32, y: i32, ground: u8, from: &[u8], to: &[u8]) -> u8 {
        let is_covered = self.covers(x + noise(x, y) % 3 - 1, y + noise(x, 7) % 5 - 2);
        from.iter().position(|&it| it == ground && is_covered).map_or(ground, |place| to[place])
    }

    fn path(self, x: i32, y: i32) -> u8 {
        let is_dirt = |x: i32, y: i32| self.covers(x, y) && self.covers(x, y - noise(x, 3) % 3);
        let is_pebble = |x: i32, y| noise((x + 1) / 2 + 8 * self.variant, y) % 37 == 0 && y < 15;
        match is_dirt(x, y) {
            true if !is_dirt(x, y - 1) || !is_dirt(x - 1, y) => b'D',
            true if is_pebble(x, y) => b'c',
            true if is_pebble(x, y - 1) && self.variant % 2 == 1 => b'D',
            true => b'd',
            false if is_dirt(x, y + 1) || is_dirt(x + 1, y) => b'H',
            false if self.is_near_edge(x, y, 2) && noise(x, y) % 3 > 0 => b'G',
            false => b'g',
        }
    }

    /// The far bank shows its side.
    fn water(self, x: i32, y: i32, colors: [u8; 8]) -> u8 {
        let [land, rim, bank, wet, foam, light, water, deep] = colors;
        if !self.covers(x, y) {
            return if self.is_near_edge(x, y, 1) { rim } else { land };
        }
        let is_wet = |x, y| self.covers(x, y) && self.covers(x, y - 3);
        let ripple = |left: i32, row: i32, phase: i32| {
            let half = [1, 2, 3][((self.frame + phase) % 3) as usize];
            y == row - i32::from(half == 3 && (x - left).abs() < 2) && (x - left).abs() <= half
        };
        let shift = 5 * self.variant;
        match () {
            _ if !self.covers(x, y - 2) => bank,
            _ if !is_wet(x, y) => wet,
            _ if !is_wet(x, y - 2) => deep,
            _ if self.is_near_edge(x, y, 1) && (x + y + self.frame * 2) % 6 > 0 => foam,
            _ if self.is_near_edge(x, y, 2 + i32::from(self.frame == 1)) => light,
            _ if ripple(4 + shift, 3, 0) || ripple(11 - shift, 11, 1 + self.variant) => light,
            _ if ripple(4 + shift, 4, 0) => deep,
            _ => water,
        }
    }

    /// How far down and to the right a pixel is on its stone, and how far it is from a crack.
    fn stone(self, x: i32, y: i32) -> (f32, f32) {
        let middle = (8.0 + chance(self.variant, 1) * 2.0, 6.0 + chance(self.variant, 2) * 4.0);
        let mut stones = Vec::new();
        for (left, top) in (0..9).map(|tile| (tile % 3 * 16 - 16, tile / 3 * 16 - 16)) {
            for (across, down) in [(1.0, 3.0), (13.0, 13.0), (4.0, 14.0), middle] {
                let u = (x - left) as f32 - across;
                let v = ((y - top) as f32 - down) * 0.8;
                stones.push((u.hypot(v), u * 0.5 + v));
            }
        }
        stones.sort_by(|a, b| a.0.total_cmp(&b.0));
        (stones[0].1, stones[1].0 - stones[0].0)
    }

    fn rock(self, x: i32, y: i32, ramp: &[u8], [line, shadow]: [u8; 2]) -> u8 {
        let (slope, from_crack) = self.stone(x, y);
        let is_low = !self.covers(x, y + 5);
        match self.covers(x, y) {
            false if self.covers(x, y - 4) || self.covers(x - 2, y) => shadow,
            false => 0,
            true if self.is_near_edge(x, y, 1) => line,
            true if from_crack < 0.9 => shade(ramp, if slope > -1.0 { 1.0 } else { 0.7 }),
            true => shade(ramp, (0.38 + slope / 10.0 + f32::from(is_low) * 0.2).min(0.8)),
        }
    }

    /// The level top of a rock, whose lip hangs over the face.
    fn top(self, x: i32, y: i32, inside: u8, [rim, lip, line]: [u8; 3]) -> u8 {
        let hang = 2 + noise(x / 2, 5) % 3;
        match self.covers(x, y) {
            true if self.is_near_edge(x, y, 1) && self.covers(x, y + 1) => line,
            true if self.is_near_edge(x, y, 2) => rim,
            true => inside,
            false if self.covers(x, y - hang + 1) => lip,
            false if self.covers(x, y - hang) => line,
            false => 0,
        }
    }
}

fn grass(variant: i32) -> Picture {
    const TUFT: &str = "G...G .G.G. .G.G.";
    const BLADES: &str = "f.. G.f ..G";
    let marks: &[(i32, i32, &str)] = match variant {
        0 => &[],
        1 => &[(2, 3, TUFT), (10, 10, BLADES)],
        2 => &[(9, 2, BLADES), (3, 11, "G.G .G.")],
        3 => &[(6, 8, TUFT)],
        4 => &[(2, 9, BLADES), (10, 4, "G.G .G."), (12, 13, "f")],
        5 => &[(8, 3, "..f.. f.G.f G.G.G .GGG."), (3, 12, "f G")],
        6 => &[(4, 4, "G.G .G."), (9, 11, "G.G .G."), (12, 3, "f G")],
        _ => &[(3, 4, ".w. wYw .w. .H."), (11, 10, "w G")],
    };
    marked(b'g', marks)
}

fn floor(variant: i32) -> Picture {
    let marks: &[(i32, i32, &str)] = match variant {
        0 => &[(3, 4, "3"), (11, 12, "1")],
        1 => &[(2, 3, "11. 1113 .33."), (10, 11, "1 3")],
        2 => &[(3, 5, "33...... 1133.... ..1133.3 ....3131 ...31...")],
        3 => &[(9, 3, "11 33"), (4, 11, "1 3"), (12, 12, "33")],
        4 => &[(5, 6, ".1111. 111111 111113 .3333.")],
        5 => &[(2, 10, "333 111"), (9, 4, "3333 .111")],
        6 => &[(8, 7, "...3 ..31 333. 113. ..13"), (2, 2, "1 3")],
        _ => &[(4, 3, "1 3"), (10, 9, ".tt. tTTU .33.")],
    };
    marked(b'2', marks)
}

fn marked(color: u8, marks: &[(i32, i32, &str)]) -> Picture {
    Picture::new(16, 16, |canvas| {
        canvas.clear(color);
        marks.iter().for_each(|&(x, y, rows)| stamp(canvas, x, y, rows));
    })
}
