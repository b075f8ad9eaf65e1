//! Reads a tileset, and cuts it into frames.

use std::collections::BTreeMap;
use std::format;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use serde_json::{Value, json};

use super::document::{Fault, Node, rounded, within};
use super::frames::{Axes, sides};
use super::objects::Object;
use super::projection::Projection;
use super::properties::Properties;
use super::shared::Shared;
use super::write::Writer;
use crate::convert::Converter;
use crate::convert::sorted;
use crate::{Point, Rect, Size};

const ALIGNMENTS: [&str; 10] = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
];

pub(super) struct Tileset {
    pub name: String,
    /// `None` if it is inside a map.
    pub file: Option<PathBuf>,
    pub class: String,
    pub properties: Properties,
    pub frames: Range<u16>,
    pub offset: Point,
    /// Where a tile object's origin is, as parts of its width and height.
    pub alignment: Option<[f64; 2]>,
    /// Whether tiles in a layer are scaled to its cells.
    pub fills_cell: bool,
    pub keeps_aspect: bool,
    /// Tilesets that meet in a layer are in one family, and its layers have one drawing offset.
    pub family: usize,
    /// By frame.
    pub notes: BTreeMap<u16, TileNotes>,
}

#[derive(Clone, Default)]
pub(super) struct TileNotes {
    pub class: String,
    /// Without the defaults of its class, since an object that shows it may have another class.
    pub own_properties: Properties,
    pub properties: Properties,
    pub shapes: Writer,
}

impl Shared {
    /// Adds the tileset `node`, which is in the file at `path`.
    pub(super) fn add_tileset(
        &mut self,
        node: Node<'_>,
        path: &Path,
        options: &Converter,
    ) -> Result<usize, Fault> {
        let (number, first) = (self.tilesets.len(), self.frames.all.len() as u16);
        let offset = rounded(node.get("tileoffset").numbers(["x", "y"], 0.0)?);
        let alignment = node.choice("objectalignment", &ALIGNMENTS)?.checked_sub(1);
        let mut tileset = Tileset {
            name: node.text("name").into(),
            file: None,
            class: node.text("class").into(),
            properties: self.classes.properties(node, "tileset"),
            frames: first..first,
            offset,
            alignment: alignment.map(|place| [(place % 3) as f64 / 2.0, (place / 3) as f64 / 2.0]),
            fills_cell: node.choice("tilerendersize", &["tile", "grid"])? == 1,
            keeps_aspect: node.choice("fillmode", &["stretch", "preserve-aspect-fit"])? == 1,
            family: number,
            notes: BTreeMap::new(),
        };
        let tiles = tiles(node)?;
        let cut = match node.text("image") {
            "" => self.add_collection(&tiles, path, (number, offset), options),
            _ => self.add_sheet(node, path, (number, offset), options),
        };
        tileset.frames.end = self.frames.all.len() as u16;
        let described = cut.and_then(|()| {
            tiles.iter().try_for_each(|(&id, tile)| {
                self.describe(&mut tileset, id, Node(tile))
                    .map_err(|cause| format!("tile {id}: {cause}"))
            })
        });
        for brush in node.list("wangsets").chain(node.list("terrains")) {
            let prefix = format!("terrain.{}.", brush.text("name"));
            tileset.properties.add_all(&prefix, brush, &self.classes);
            for color in brush.list("colors") {
                let prefix = format!("{prefix}{}.", color.text("name"));
                tileset.properties.add_all(&prefix, color, &self.classes);
            }
        }
        // Even after a fault, because its frames name it.
        self.tilesets.push(tileset);
        described.map(|()| number)
    }

    fn add_sheet(
        &mut self,
        node: Node<'_>,
        path: &Path,
        in_cell: (usize, Point),
        options: &Converter,
    ) -> Result<(), Fault> {
        let cell = Size::new(node.whole("tilewidth", 0)?, node.whole("tileheight", 0)?);
        if cell.is_empty() {
            return Err(format!("it has tiles of {cell}"));
        }
        let margin = i32::from(node.whole("margin", 0_u16)?);
        let spacing = i32::from(node.whole("spacing", 0_u16)?);
        let picture = self.pictures.load(node, path, options)?;
        // Tiled goes by the picture as it now is, whatever size and count the tileset recorded.
        let starts = |length: u16, side: u16| -> Vec<_> {
            let (length, side) = (i32::from(length), i32::from(side));
            (margin..=length - side).step_by((side + spacing) as usize).collect()
        };
        let columns = starts(picture.size().width, cell.width);
        let rows = starts(picture.size().height, cell.height);
        self.frames.check_room(columns.len() * rows.len(), cell)?;
        for at in rows.iter().flat_map(|&y| columns.iter().map(move |&x| Point::new(x, y))) {
            self.frames.add(picture.crop(Rect { at, size: cell }), Some(in_cell))?;
        }
        Ok(())
    }

    /// Their IDs may have gaps.
    fn add_collection(
        &mut self,
        tiles: &BTreeMap<u32, Value>,
        path: &Path,
        in_cell: (usize, Point),
        options: &Converter,
    ) -> Result<(), Fault> {
        let count = tiles.keys().next_back().map_or(0, |&last| last.saturating_add(1));
        self.frames.check_room(count as usize, Size::default())?;
        for id in 0..count {
            let tile = tiles.get(&id).map(Node).filter(|tile| !tile.text("image").is_empty());
            let image = tile.map(|tile| -> Result<_, Fault> {
                let picture = self.pictures.load(tile, path, options)?;
                let Size { width, height } = picture.size();
                let (width, height) = (tile.whole("width", width)?, tile.whole("height", height)?);
                let part = Rect::new(tile.whole("x", 0)?, tile.whole("y", 0)?, width, height);
                let whole = picture.size().into();
                match part.intersect(whole) {
                    None if !part.size.is_empty() => {
                        Err(format!("it lies outside its picture of {}", picture.size()))
                    }
                    part => Ok(picture.crop(part.unwrap_or(whole))),
                }
            });
            let image = image.transpose().map_err(|cause| format!("tile {id}: {cause}"))?;
            self.frames.add(image.unwrap_or_default(), Some(in_cell))?;
        }
        Ok(())
    }

    /// Takes a tile's class, properties, shapes and animation.
    fn describe(&mut self, tileset: &mut Tileset, id: u32, tile: Node<'_>) -> Result<(), Fault> {
        // Tiled keeps its notes on a tile that was cut from the picture. A map that shows it is refused.
        let Some(frame) = tileset.frame(id) else { return Ok(()) };
        let mut steps = Vec::new();
        for step in tile.list("animation") {
            let shown = step.whole("tileid", 0)?;
            let lost =
                || format!("its animation shows tile {shown}, which the tileset's picture lacks");
            steps.push((tileset.frame(shown).ok_or_else(lost)?, step.whole("duration", 0)?));
        }
        // Tiled stretches each step to the tile that it stands in for.
        let size = self.frames.get(frame).image.size();
        for (step, _) in &mut steps {
            if self.frames.get(*step).image.size() != size {
                let axes = Axes::upright(sides(size));
                *step = self.frames.still_copy(*step, axes, size, Some(tileset.offset))?;
            }
        }
        if !steps.is_empty() {
            self.frames.animations.insert(frame, steps);
        }

        let (classes, mut shapes) = (&*self.classes, Writer::default());
        for shape in tile.get("objectgroup").list("objects") {
            let properties = Properties::default()
                .and(shape, classes)
                .over(classes.members(shape.class(), "object"));
            let object = Object::read(shape, properties, &Projection::FLAT, [0.0; 2]);
            object.map_err(within("shape", &shape.get("id").spelt()))?.write("", 0, &mut shapes);
        }
        let own_properties =
            Properties::default().and(tile.get("objectgroup"), classes).and(tile, classes);
        let properties = own_properties.clone().over(classes.members(tile.class(), "tile"));
        if !(tile.class().is_empty() && properties.is_empty() && shapes.0.is_empty()) {
            let class = tile.class().into();
            tileset.notes.insert(frame, TileNotes { class, own_properties, properties, shapes });
        }
        Ok(())
    }
}

impl Tileset {
    pub(super) fn frame(&self, id: u32) -> Option<u16> {
        self.frames.clone().nth(id as usize)
    }

    /// The size at which a picture of `size` is drawn in a box of `room`.
    pub(super) fn fitted(&self, size: Size, room: [f64; 2]) -> [f64; 2] {
        let [width, height] = sides(size);
        let scale = (room[0] / width).min(room[1] / height);
        if self.keeps_aspect { [width * scale, height * scale] } else { room }
    }
}

/// By ID. Before Tiled 1.2, JSON had tables of tiles, of their properties and of those types.
fn tiles(tileset: Node<'_>) -> Result<BTreeMap<u32, Value>, Fault> {
    let listed = tileset.list("tiles").map(|tile| Ok((tile.whole("id", 0)?, tile.0.clone())));
    let mut tiles: BTreeMap<_, _> = sorted::tree(listed.collect::<Result<Vec<_>, Fault>>()?);
    let table = |key| {
        let entries = tileset.0[key].as_object().into_iter().flatten();
        entries
            .filter(|it| it.1.is_object())
            .filter_map(|(id, it)| Some((id.parse().ok()?, it.clone())))
    };
    tiles.extend(table("tiles"));
    for (from, to) in [("tileproperties", "properties"), ("tilepropertytypes", "propertytypes")] {
        for (id, value) in table(from) {
            if let Value::Object(tile) = tiles.entry(id).or_insert(json!({})) {
                tile.insert(to.into(), value);
            }
        }
    }
    Ok(tiles)
}
