//! Reads one map, and writes its file once the art is settled.

use std::collections::HashMap;
use std::format;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::Value;

use super::cells::Usage;
use super::document::{self, Fault, Node, beside, rounded, within};
use super::doors::Door;
use super::frames::Axes;
use super::layers::{Inherited, Layer};
use super::looks::Tables;
use super::pictures::identity;
use super::projection::Projection;
use super::shared::{Shared, TilesetFile};
use super::write::Writer;
use crate::convert::Converter;
use crate::convert::sorted;
use crate::map::Tile;
use crate::map::area::{between, union};
use crate::map::header::{MAGIC, VERSION};
use crate::{Flip, Point, Rgb, Size};

pub(super) type Corners = (Point, Point);

#[derive(Default)]
pub(super) struct Level {
    pub layers: Vec<Layer>,
    pub objects: Writer,
    properties: Writer,
    pub background: Option<Rgb>,
    parallax_origin: Point,
    pub bounds: Option<Corners>,
    pub doors: Vec<Door>,
    pub warnings: Vec<String>,
}

/// A map that is being read.
pub(super) struct Reading<'a> {
    pub path: &'a Path,
    pub map: Node<'a>,
    pub options: &'a Converter,
    pub shared: &'a mut Shared,
    pub projection: Projection,
    /// Each tileset's first global ID and its number, in the order of the IDs.
    pub first_ids: Vec<(u32, usize)>,
    pub templates: HashMap<PathBuf, Rc<Value>>,
    pub paths: HashMap<String, usize>,
    pub cells: Usage,
    pub level: Level,
}

impl Level {
    pub(super) fn read(
        map: Node<'_>,
        path: &Path,
        shared: &mut Shared,
        options: &Converter,
    ) -> Result<Self, Fault> {
        let projection = Projection::of(map)?;
        let mut level = Self {
            background: map.color("backgroundcolor")?.filter(|it| it.1 > 0).map(|it| it.0),
            parallax_origin: rounded(
                projection.unshift(map.numbers(["parallaxoriginx", "parallaxoriginy"], 0.0)?),
            ),
            ..Self::default()
        };
        if !map.flag("infinite", false)? {
            let size = Size::new(map.whole("width", 0)?, map.whole("height", 0)?);
            let (start, end) = projection.grid.corners(size);
            level.bounds = Some((start - projection.nudge, end - projection.nudge));
        }
        let properties = shared.classes.properties(map, "map");
        properties.write(map.text("class"), &mut level.properties);
        shared.warnings.clear();
        let (first_ids, templates, paths) = Default::default();
        let mut reading = Reading {
            path,
            map,
            options,
            shared,
            projection,
            first_ids,
            templates,
            paths,
            cells: Usage::default(),
            level,
        };
        reading.add_doors(&properties, "");
        for tileset in map.list("tilesets") {
            let tileset = reading.tileset(tileset, path)?;
            reading.first_ids.push(tileset);
        }
        sorted::sort_by_key(&mut reading.first_ids, |tileset| tileset.0);
        reading.layers(map, &Inherited::default())?;
        reading.cells.check()?;
        let (start, end) = reading.level.bounds.unwrap_or_default();
        let Point { x, y } = end - start;
        if x.max(y) > u16::MAX.into() {
            return Err(format!(
                "a map of {x}x{y} pixels is past the limit of 65535 a side; split it"
            ));
        }
        Ok(Self { warnings: core::mem::take(&mut reading.shared.warnings), ..reading.level })
    }

    /// With no `tileset_path`, the tileset goes inside.
    pub(super) fn write(
        &self,
        shared: &Shared,
        tileset: &TilesetFile,
        tileset_path: Option<&str>,
        background: Option<u8>,
    ) -> Vec<u8> {
        let mut out = Writer(MAGIC.into());
        out.number(VERSION).text(tileset_path.unwrap_or("")).number(tileset.checksum);
        out.block(if tileset_path.is_none() { &tileset.bytes } else { &[] });
        let tables: &Tables = &tileset.tables;
        out.part(|out| {
            self.layers
                .iter()
                .for_each(|layer| layer.write(shared, tables, self.parallax_origin, out));
        });
        out.block(&self.objects.0).0.extend(&self.properties.0);
        let bounds = self.bounds.unwrap_or_default();
        let extent =
            self.layers.iter().map(|layer| layer.extent(bounds, shared)).fold(bounds, union);
        out.part(|out| {
            _ = out.index(background.map(usize::from)).rect(between(bounds)).rect(between(extent))
        });
        out.0
    }
}

impl Reading<'_> {
    /// The first global ID and the number of a tileset that the file at `from` names or holds.
    pub(super) fn tileset(&mut self, node: Node<'_>, from: &Path) -> Result<(u32, usize), Fault> {
        let (first_id, source) = (node.whole("firstgid", 1)?, node.text("source"));
        let path = if source.is_empty() { from.into() } else { beside(from, source) };
        let key = if source.is_empty() {
            let mut own = node.0.as_object().cloned().unwrap_or_default();
            own.remove("firstgid");
            format!("{}{}", identity(&beside(from, ".")), Value::Object(own))
        } else {
            identity(&path)
        };
        if let Some(&known) = self.shared.known_tilesets.get(&key) {
            return Ok((first_id, known));
        }
        let file =
            (!source.is_empty()).then(|| document::read(&path, "tileset", &self.options.inputs));
        let file = file.transpose().map_err(|error| error.to_string())?;
        let node = file.as_ref().map_or(node, Node);
        let name = if source.is_empty() { node.text("name") } else { source };
        let number =
            self.shared.add_tileset(node, &path, self.options).map_err(within("tileset", name))?;
        self.shared.tilesets[number].file = file.is_some().then_some(path);
        self.shared.known_tilesets.insert(key, number);
        Ok((first_id, number))
    }

    /// The tileset and the frame that a global ID means.
    pub(super) fn find_tile(
        &self,
        id: u32,
        first_ids: &[(u32, usize)],
    ) -> Result<(usize, u16), Fault> {
        let id = id & Flags::ID;
        let found = first_ids.iter().rfind(|tileset| tileset.0 <= id);
        let &(first, number) = found.ok_or_else(|| format!("no tileset has the tile {id}"))?;
        let tileset = &self.shared.tilesets[number];
        let frame = tileset.frame(id - first);
        let frame = frame.ok_or_else(|| {
            format!("the map has no tile {} of tileset `{}`", id - first, tileset.name)
        })?;
        Ok((number, frame))
    }
}

/// The top bits of a global ID.
#[derive(Clone, Copy)]
pub(super) struct Flags {
    flip: Flip,
    /// On a hexagonal map, a turn of 60 degrees.
    diagonal: bool,
    third_of_a_turn: bool,
}

impl Flags {
    pub(super) const ID: u32 = (1 << 28) - 1;

    pub(super) fn of(id: u32) -> Self {
        let bit = |place: u32| id >> place & 1 != 0;
        Self {
            flip: Flip::from_axes(bit(31), bit(30)),
            diagonal: bit(29),
            third_of_a_turn: bit(28),
        }
    }

    pub(super) fn tile(self, frame: u16) -> Tile {
        Tile { transposed: self.diagonal, ..Tile::new(frame).with_flip(self.flip) }
    }

    pub(super) fn turns_a_hexagon(self) -> bool {
        self.diagonal || self.third_of_a_turn
    }

    /// The axes of a picture that is drawn at `size` in a box of `room`, and how far right and down
    /// its middle goes to keep the box's bottom-left corner.
    pub(super) fn orient(self, size: [f64; 2], room: [f64; 2], is_hexagonal: bool) -> (Axes, f64) {
        if is_hexagonal {
            let sixths = u8::from(self.diagonal) + 2 * u8::from(self.third_of_a_turn);
            (Axes::flipped(size, self.flip).turned(60.0 * f64::from(sixths)), 0.0)
        } else if self.diagonal {
            let flip = Flip::from_axes(self.flip.is_vertical(), !self.flip.is_horizontal());
            (Axes::flipped(size, flip).turned(90.0), (room[1] - room[0]) / 2.0)
        } else {
            (Axes::flipped(size, self.flip), 0.0)
        }
    }
}
