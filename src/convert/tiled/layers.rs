//! Layers of every kind, with groups flattened.

use std::collections::hash_map::{Entry, HashMap};
use std::format;
use std::string::String;
use std::vec::Vec;

use super::blend::MODES;
use super::cells;
use super::document::{Fault, Node, rounded, within};
use super::frames::sides;
use super::level::{Corners, Flags, Reading};
use super::looks::{Look, Tables};
use super::objects::{Placed, sum};
use super::shared::Shared;
use super::write::Writer;
use crate::format::Image;
use crate::map::area::union;
use crate::map::{Grid, LayerKind, Tile};
use crate::{Flip, Point, Size};

/// A smaller picture that repeats is stored several times over, so that few copies fill a screen.
const LEAST_REPEAT: u16 = 64;

/// What a layer takes on from the groups round it.
#[derive(Clone)]
pub(super) struct Inherited {
    path: String,
    offset: [f64; 2],
    parallax: [f64; 2],
    visible: bool,
    look: Look,
}

impl Default for Inherited {
    fn default() -> Self {
        Self {
            path: String::new(),
            offset: [0.0; 2],
            parallax: [1.0; 2],
            visible: true,
            look: Look::PLAIN,
        }
    }
}

pub(super) struct Layer {
    name: String,
    id: u32,
    kind: LayerKind,
    settings: Inherited,
    properties: Writer,
    grid: Grid,
    /// Where its first cell or its image is, before its offset.
    origin: Point,
    size: Size,
    cells: Vec<[u8; 4]>,
    /// Each tile that is in a cell, once.
    tiles: Vec<Tile>,
    pictures: Vec<Placed>,
    repeat: Size,
}

impl Reading<'_> {
    /// Adds the layers of a map or a group.
    pub(super) fn layers(&mut self, parent: Node<'_>, settings: &Inherited) -> Result<(), Fault> {
        let mut nodes = parent.list("layers");
        nodes.try_for_each(|node| {
            self.layer(node, settings).map_err(within("layer", node.text("name")))
        })
    }

    fn layer(&mut self, node: Node<'_>, parent: &Inherited) -> Result<(), Fault> {
        use LayerKind::{Group, Image, Objects, Tiles};
        let kinds = ["tilelayer", "objectgroup", "imagelayer", "group"];
        let (name, kind) =
            (node.text("name"), [Tiles, Objects, Image, Group][node.choice("type", &kinds)?]);
        // Before Tiled 0.15, an image layer had a position instead.
        let offset =
            if kind == Image && !node.has("offsetx") { ["x", "y"] } else { ["offsetx", "offsety"] };
        let parallax = node.numbers_in(["parallaxx", "parallaxy"], 1.0, -1024.0..=1024.0)?;
        let settings = Inherited {
            path: self.unique_path(format!("{}{name}", parent.path)),
            offset: sum(parent.offset, node.numbers(offset, 0.0)?),
            parallax: [0, 1].map(|axis| parent.parallax[axis] * parallax[axis]),
            visible: parent.visible && node.flag("visible", true)?,
            look: parent.look.and(node)?,
        };
        if kind == Group && node.choice("mode", &MODES)? != 0 {
            return Err("a group cannot have a blend mode; give it to the layers within".into());
        }
        let mut layer = Layer {
            name: name.into(),
            id: node.whole("id", 0)?,
            kind,
            settings: settings.clone(),
            properties: Writer::default(),
            grid: self.projection.grid,
            origin: Point::ZERO,
            size: Size::default(),
            cells: Vec::new(),
            tiles: Vec::new(),
            pictures: Vec::new(),
            repeat: Size::default(),
        };
        let properties = self.shared.classes.properties(node, "layer");
        properties.write(node.text("class"), &mut layer.properties);
        self.add_doors(&properties, &format!("layer `{name}`: "));
        match kind {
            Tiles => self.tiles(node, &mut layer)?,
            Objects => layer.pictures = self.objects(node, settings.offset)?,
            Image if !node.text("image").is_empty() => self.image(node, &mut layer)?,
            Image | Group => {}
        }
        self.level.layers.push(layer);
        self.layers(node, &Inherited { path: settings.path + "/", ..settings })
    }

    fn unique_path(&mut self, path: String) -> String {
        let count = self.paths.entry(path.clone()).or_default();
        *count += 1;
        match *count {
            1 => path,
            count => self.unique_path(format!("{path}#{count}")),
        }
    }

    fn tiles(&mut self, node: Node<'_>, layer: &mut Layer) -> Result<(), Fault> {
        let (area, ids) = cells::read(node, self.map, &mut self.cells)?;
        layer.origin = layer.grid.position(area.at) - layer.grid.position(Point::ZERO);
        layer.size = area.size;
        let (mut known, mut last) = (HashMap::new(), (0, [0; 4]));
        layer.cells.reserve_exact(ids.len());
        for (index, id) in (0..).zip(ids) {
            if id & Flags::ID == 0 {
                last = (id, [0; 4]);
            } else if id != last.0 {
                if let Entry::Vacant(entry) = known.entry(id) {
                    let width = i32::from(area.size.width);
                    let Point { x, y } = area.at + Point::new(index % width, index / width);
                    let tile = self.cell(id).map_err(|cause| format!("cell {x}, {y}: {cause}"))?;
                    layer.tiles.push(tile);
                    entry.insert(tile.encode());
                }
                last = (id, known[&id]);
            }
            layer.cells.push(last.1);
        }
        self.shared.relate(&layer.tiles);
        if self.map.flag("infinite", false)? && !area.size.is_empty() {
            let (start, end) = layer.grid.corners(area.size);
            let own = (start + layer.origin, end + layer.origin);
            self.level.bounds = Some(self.level.bounds.map_or(own, |bounds| union(bounds, own)));
        }
        Ok(())
    }

    fn cell(&mut self, id: u32) -> Result<Tile, Fault> {
        let ((tileset, frame), flags) = (self.find_tile(id, &self.first_ids)?, Flags::of(id));
        let (tileset, frames) = (&self.shared.tilesets[tileset], &mut self.shared.frames);
        let (own, is_hexagonal) = (frames.get(frame).image.size(), self.projection.is_hexagonal);
        let room = if tileset.fills_cell { self.projection.cell } else { own };
        if own.is_empty() || (room == own && !(is_hexagonal && flags.turns_a_hexagon())) {
            if flags.tile(frame).transposed {
                frames.keep_transposed(frame);
            }
            return Ok(flags.tile(frame));
        }
        let (drawn, room) = (tileset.fitted(own, sides(room)), sides(room));
        let (axes, to_corner) = flags.orient(drawn, room, is_hexagonal);
        let shift = [f64::from(tileset.offset.x), f64::from(tileset.offset.y)];
        let shift = [0, 1].map(|axis| shift[axis] * drawn[axis] / sides(own)[axis] + to_corner);
        let area = axes.around(sum([room[0] / 2.0, -room[1] / 2.0], shift))?;
        let bottom_left = area.at + Point::new(0, area.size.height.into());
        Ok(frames.copy(frame, axes, area.size, Some(bottom_left))?.into())
    }

    fn image(&mut self, node: Node<'_>, layer: &mut Layer) -> Result<(), Fault> {
        let picture = self.shared.pictures.load(node, self.path, self.options)?;
        let (repeats, own) =
            ([node.flag("repeatx", false)?, node.flag("repeaty", false)?], picture.size());
        if own.is_empty() {
            return Ok(());
        }
        let period = |side: u16, repeats: bool| {
            if repeats { LEAST_REPEAT.next_multiple_of(side) } else { 0 }
        };
        layer.repeat = Size::new(period(own.width, repeats[0]), period(own.height, repeats[1]));
        let size =
            Size::new(own.width.max(layer.repeat.width), own.height.max(layer.repeat.height));
        let key = (std::rc::Rc::as_ptr(&picture).addr(), size);
        if !self.shared.known_images.contains_key(&key) {
            let (width, height) = (i32::from(own.width), i32::from(own.height));
            let image =
                Image::from_fn(size, |at| picture.get(Point::new(at.x % width, at.y % height)));
            let frame = self.shared.frames.add(image, None)?;
            self.shared.known_images.insert(key, frame);
        }
        layer.origin = rounded(self.projection.unshift([0.0; 2]));
        layer.pictures.push((Point::ZERO, self.shared.known_images[&key].into()));
        Ok(())
    }
}

impl Layer {
    /// A layer that draws nothing needs no tables.
    pub(super) fn look(&self) -> Look {
        self.frames().next().map_or(Look::PLAIN, |_| self.settings.look)
    }

    pub(super) fn is_visible(&self) -> bool {
        self.settings.visible
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = u16> + use<'_> {
        self.tiles.iter().chain(self.pictures.iter().map(|it| &it.1)).map(|tile| tile.frame)
    }

    /// The room that Tiled's picture of a map with these `bounds` leaves for the layer.
    pub(super) fn extent(&self, bounds: Corners, shared: &Shared) -> Corners {
        let offset = rounded(self.settings.offset);
        let moved = (bounds.0 + offset, bounds.1 + offset);
        let image = self.pictures.first().filter(|_| self.kind == LayerKind::Image);
        image.map_or(moved, |&(_, tile)| {
            let own = shared.frames.sprite_size(tile);
            let side = |own: u16, period: u16| if period == 0 { own.into() } else { 0 };
            let size = Point::new(
                side(own.width, self.repeat.width),
                side(own.height, self.repeat.height),
            );
            union(moved, (offset + self.origin, offset + self.origin + size))
        })
    }

    pub(super) fn write(
        &self,
        shared: &Shared,
        tables: &Tables,
        parallax_origin: Point,
        out: &mut Writer,
    ) {
        let Inherited { ref path, offset, parallax, visible, look } = self.settings;
        let (grid, cell) = (self.grid, self.grid.cell());
        let sizes = self.tiles.iter().map(|&tile| shared.frames.sprite_size(tile));
        let largest =
            sizes.fold(cell, |a, b| Size::new(a.width.max(b.width), a.height.max(b.height)));
        // Tiles that do not overlap look the same in any order, and the usual one is the fastest.
        let order = if largest == cell { Flip::None } else { grid.order };
        let of_tiles = self.tiles.first().map(|tile| shared.layer_offset(tile.frame));

        out.text(&self.name)
            .number(visible)
            .point(rounded(offset) + self.origin + of_tiles.unwrap_or_default());
        out.number(grid.layout as i32).size(cell).size(largest).size(self.size);
        out.block(self.cells.as_flattened()).0.extend(&self.properties.0);
        out.part(|out| {
            out.size(grid.pitch)
                .number(order as i32)
                .number(self.kind as i32)
                .number(self.id as i32)
                .text(path);
            out.point(rounded(parallax.map(|factor| factor * 65536.0))).point(parallax_origin);
            out.number(look.alpha())
                .index(tables.tint(self.look()))
                .index(tables.blend(self.look()));
            out.size(self.repeat).part(|out| {
                for &(at, tile) in &self.pictures {
                    let margin = shared.frames.get(tile.frame).margin;
                    out.point(at - Point::new(margin.width.into(), margin.height.into()));
                    out.size(shared.frames.sprite_size(tile)).cell(Some(tile));
                }
            });
        });
    }
}
