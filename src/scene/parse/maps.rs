//! The lines for maps, tile layers and the automap.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Parser;
use crate::map::{
    Automap, AutomapColors, Direction, Grid, Mark, Tile, TileLayer, TileLayerBuf, TileMap,
};
use crate::palette::LightRamp;
use crate::scene::command::{Command, Drawing};
use crate::scene::line::{Line, parts};
use crate::scene::{Assets, Layer};
use crate::{DrawList, Flip, Point, Rect, Size};

/// In the order of their bits in a `Mark`.
const MARK_LETTERS: &[u8] = b"tlbrTLBRsf";
/// In the order of [`Direction::ALL`].
const DIRECTIONS: &str = "n ne e se s sw w nw";

impl Parser<'_> {
    pub(super) fn layer(&mut self, line: &mut Line) {
        self.layers.define(line);
        let cell = line.size();
        let grid = if line.flag("isometric") { Grid::isometric(cell) } else { Grid::square(cell) };
        if grid.cell() != cell {
            line.refuse(format_args!(
                "a tile's sides are 1 to 4096 pixels, and at least 2 if isometric"
            ));
        }
        let Table { size, cells } = table(line, tile);
        if let Some(tiles) = TileLayerBuf::wrap(cells.as_flattened().into(), grid, size) {
            self.scene.assets.layers.push(Layer { tiles, offset: Point::ZERO });
        }
    }

    pub(super) fn map(&mut self, line: &mut Line) -> Result<(), String> {
        let name = line.word("NAME");
        let (file, bytes) = self.file(line)?;
        let tileset = match TileMap::tileset_path(&bytes) {
            Some(path) => {
                let path = format!("{}{path}", file.trim_end_matches(|letter| letter != '/'));
                self.files.read(&path).map_err(|cause| format!("{path}: {cause}"))?
            }
            None => Vec::new(),
        };
        let map =
            TileMap::parse_with(&bytes, &tileset).map_err(|error| format!("{file}: {error}"))?;
        // A name given again means the new one, so paths come last.
        for by_path in [false, true] {
            for layer in map.layers().filter(|layer| by_path || layer.name != layer.path) {
                self.layers
                    .add(format!("{name}/{}", if by_path { layer.path } else { layer.name }), line);
                let (tiles, offset) = (layer.tiles.to_buf(), layer.offset);
                self.scene.assets.layers.push(Layer { tiles, offset });
            }
        }
        self.set_palette(map.palette());
        self.sprites.add(name, line);
        let art = self.scene.assets.sprites.len() as u16;
        self.add_sprites(&file, map.art().as_bytes().into())?;
        self.scene.assets.maps.push(MapFiles { bytes, tileset, art });
        Ok(())
    }

    pub(super) fn draw_map(&mut self, line: &mut Line) -> Option<Command> {
        let (art, view) =
            (self.sprites.take(line), Rect { at: line.point(), size: self.scene.size });
        let time = line.number_option::<i32>("time").unwrap_or(0) as u32;
        let Some(map) = self.scene.assets.maps.iter().position(|map| map.art == art) else {
            line.refuse(format_args!("`{}` is not a map", self.sprites.name(art)));
            return None;
        };
        let mut layer = None;
        if line.option("layer") {
            let (path, assets) = (line.word("layer"), &self.scene.assets);
            let whole = assets.maps[map].open(assets)?;
            let find = |by_path| {
                whole.all_layers().position(|it| path == if by_path { it.path } else { it.name })
            };
            layer = find(true).or_else(|| find(false));
            if layer.is_none() {
                line.refuse(format_args!("the map has no layer `{path}`"));
            }
        }
        Some(Command::other(MapView { map, layer, view, time }))
    }

    pub(super) fn tiles(&mut self, line: &mut Line) -> Option<Command> {
        let (layer, art, at) = (self.layers.take(line), self.sprites.take(line), line.point());
        let lights = line.number_option("darkest").map_or(u8::MAX, |level| self.ramp(level, line));
        let Layer { tiles, offset } = self.scene.assets.layers.get(usize::from(layer))?;
        let grid = tiles.grid().with_largest_sprite(*self.largest.get(usize::from(art))?);
        Some(Command::other(Tiles { layer, grid, art, at: at + *offset, lights }))
    }

    pub(super) fn marks(&mut self, line: &mut Line) {
        self.marks.define(line);
        self.scene.assets.marks.push(table(line, mark));
    }

    pub(super) fn automap(&mut self, line: &mut Line) -> Option<Command> {
        let (marks, area) = (self.marks.take(line), line.rect());
        let size = self.scene.assets.marks.get(usize::from(marks))?.size;
        let colors = AutomapColors::new(line.number("DIM"), line.number("BRIGHT"));
        let new = if line.flag("square") { Automap::square } else { Automap::isometric };
        let zoom = line.number_option("zoom").unwrap_or(4);
        if !(1..=Automap::MAX_ZOOM).contains(&zoom) {
            line.refuse(format_args!("zoom must be from 1 to 64"));
        }
        let mut map = new(size, colors).zoom(zoom);
        if line.group("focus", 2) {
            map = map.focus(line.point());
        }
        if line.group("player", 2) {
            map = map.player(line.point(), facing(line));
        }
        Some(Command::other(Explored { map, area, marks }))
    }
}

/// Rows of cells, end to end: encoded tiles, or the bits of marks.
#[derive(Debug)]
pub(in crate::scene) struct Table {
    size: Size,
    cells: Vec<[u8; 4]>,
}

/// A map file that has been checked, its tileset file, and its art among the scene's sprites.
#[derive(Debug)]
pub(in crate::scene) struct MapFiles {
    bytes: Vec<u8>,
    tileset: Vec<u8>,
    art: u16,
}

impl MapFiles {
    #[inline(never)]
    fn open<'a>(&'a self, assets: &'a Assets) -> Option<TileMap<'a>> {
        let art = assets.sprites.get(usize::from(self.art))?.view();
        TileMap::reopen(&self.bytes, &self.tileset, art)
    }
}

struct MapView {
    map: usize,
    layer: Option<usize>,
    view: Rect,
    time: u32,
}

impl Drawing for MapView {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let map = assets.maps.get(self.map)?.open(assets)?;
        match self.layer {
            Some(layer) => list.map_layer(&map.all_layers().nth(layer)?, self.view, self.time),
            None => list.map(&map, self.view, self.time),
        }
        Some(())
    }
}

struct Tiles {
    layer: u16,
    grid: Grid,
    art: u16,
    at: Point,
    lights: u8,
}

impl Drawing for Tiles {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let layer = &assets.layers.get(usize::from(self.layer))?.tiles;
        let layer = TileLayer::wrap(layer.as_bytes(), self.grid, layer.size())?;
        let unlit = const { &LightRamp::NONE };
        let lights = assets.lights.get(usize::from(self.lights)).unwrap_or(unlit);
        list.tiles(layer, assets.sprites.get(usize::from(self.art))?.view(), self.at, lights);
        Some(())
    }
}

struct Explored {
    map: Automap,
    area: Rect,
    marks: u16,
}

impl Drawing for Explored {
    fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
        let Table { size, cells } = assets.marks.get(usize::from(self.marks))?;
        list.automap(&self.map, self.area, |tile| {
            let index = tile.y as usize * usize::from(size.width) + tile.x as usize;
            cells.get(index).map_or(Mark::NONE, |&bits| Mark(u32::from_le_bytes(bits) as u16))
        });
        Some(())
    }
}

pub(super) fn facing(line: &mut Line) -> Direction {
    Direction::ALL[line.choice("facing", DIRECTIONS)]
}

/// Takes all remaining words as rows of cells with commas between.
#[inline(never)]
fn table(line: &mut Line, cell: fn(&str, &mut Line) -> [u8; 4]) -> Table {
    let (mut cells, mut width, mut height) = (Vec::new(), 0, 0);
    while height == 0 || !line.is_empty() {
        let start = cells.len();
        parts(&line.word("ROW"), b',').for_each(|text| cells.push(cell(text, line)));
        let count = cells.len() - start;
        if height > 0 && count != width {
            line.refuse(format_args!("row {height} has {count} cells, but row 0 has {width}"));
        }
        (width, height) = (count, height + 1_usize);
    }
    if width.max(height) > u16::MAX.into() {
        line.refuse(format_args!("there may be at most 65535 rows and columns"));
    }
    Table { size: Size::new(width as u16, height as u16), cells }
}

/// Reads `.`, or `FRAME[:LIGHT][x][y]`.
fn tile(text: &str, line: &mut Line) -> [u8; 4] {
    if text == "." {
        return [0; 4];
    }
    let without_y = text.strip_suffix('y').unwrap_or(text);
    let numbers = without_y.strip_suffix('x').unwrap_or(without_y);
    let flip = Flip::from_axes(numbers.len() < without_y.len(), without_y.len() < text.len());
    let colon = numbers.bytes().position(|byte| byte == b':');
    // `get`, since a slice that may panic links the Unicode tables.
    let parts = colon.and_then(|at| numbers.get(..at).zip(numbers.get(at + 1..)));
    let (frame, light) = parts.unwrap_or((numbers, "0"));
    let tile = Tile::new(line.parse(frame, "FRAME"));
    tile.with_light(line.parse(light, "LIGHT")).with_flip(flip).encode()
}

fn mark(text: &str, line: &mut Line) -> [u8; 4] {
    let mut bits = 0_u32;
    for letter in text.bytes().filter(|&letter| letter != b'.') {
        match MARK_LETTERS.iter().position(|&known| known == letter) {
            Some(bit) => bits |= 1 << bit,
            None => line.refuse(format_args!("`{text}` is not `.` or letters of `tlbrTLBRsf`")),
        }
    }
    bits.to_le_bytes()
}
