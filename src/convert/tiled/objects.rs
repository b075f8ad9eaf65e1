//! Objects, their templates, and the pictures of tile objects.

use std::format;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use serde_json::Value;

use super::document::{self, Fault, Node, beside, rounded};
use super::frames::{Axes, sides, turn};
use super::level::{Flags, Reading};
use super::projection::Projection;
use super::properties::Properties;
use super::tileset::TileNotes;
use super::write::Writer;
use crate::convert::sorted;
use crate::map::Tile;
use crate::map::object::shape;
use crate::{Flip, Point, Rect, Size};

pub(super) struct Object {
    id: u32,
    name: String,
    class: String,
    properties: Properties,
    visible: bool,
    origin: [f64; 2],
    /// The top-left corner, before rotation.
    corner: [f64; 2],
    size: [f64; 2],
    rotation: f64,
    opacity: f64,
    tile: Option<Tile>,
    shape: Writer,
}

/// A frame, and where the top-left corner of its picture is.
pub(super) type Placed = (Point, Tile);

impl Object {
    /// `offset` is that of its layer.
    pub(super) fn read(
        node: Node<'_>,
        properties: Properties,
        projection: &Projection,
        offset: [f64; 2],
    ) -> Result<Self, Fault> {
        let at = node.numbers(["x", "y"], 0.0)?;
        let place = |from_origin| sum(projection.place(sum(at, from_origin)), offset);
        let mut form = Writer::default();
        let joined = [("polygon", shape::POLYGON), ("polyline", shape::POLYLINE)];
        if let Some((key, number)) = joined.into_iter().find(|it| node.has(it.0)) {
            let mut corners = Writer::default();
            for corner in node.list(key) {
                corners.point(rounded(place(corner.numbers(["x", "y"], 0.0)?)));
            }
            form.number(number).block(&corners.0);
        } else if node.has("text") {
            form.number(shape::TEXT).text(node.get("text").text("text"));
        }
        for (key, number) in
            [("ellipse", shape::ELLIPSE), ("capsule", shape::CAPSULE), ("point", shape::POINT)]
        {
            if node.flag(key, false)? {
                form.number(number);
            }
        }
        Ok(Self {
            id: node.whole("id", 0)?,
            name: node.text("name").into(),
            class: node.class().into(),
            properties,
            visible: node.flag("visible", true)?,
            origin: place([0.0; 2]),
            corner: place([0.0; 2]),
            size: node.numbers_in(["width", "height"], 0.0, 0.0..=u16::MAX.into())?,
            rotation: node.number("rotation", 0.0)? % 360.0,
            opacity: node.number("opacity", 1.0)?,
            tile: None,
            shape: form,
        })
    }

    pub(super) fn write(&self, layer: &str, layer_id: u32, out: &mut Writer) {
        let size = Size::new(self.size[0].round() as u16, self.size[1].round() as u16);
        out.text(layer).text(&self.name).text(&self.class);
        out.rect(Rect { at: rounded(self.corner), size }).cell(self.tile);
        self.properties.write("", out);
        out.part(|out| {
            out.number(self.id as i32).number(layer_id as i32).number(self.visible);
            out.point(rounded(self.origin)).number((self.rotation * 100.0).round() as i32);
            out.0.extend(&self.shape.0);
        });
    }
}

impl Reading<'_> {
    /// Writes the objects of a layer, and returns the pictures to draw, in order.
    pub(super) fn objects(
        &mut self,
        layer: Node<'_>,
        offset: [f64; 2],
    ) -> Result<Vec<Placed>, Fault> {
        let (name, id, mut pictures) = (layer.text("name"), layer.whole("id", 0)?, Vec::new());
        for node in layer.list("objects") {
            let place = format!("object {}", node.get("id").spelt());
            let read = self.object(node, offset, &place);
            let (object, picture) =
                read.map_err(|cause| format!("{}: {cause}", place.trim_end()))?;
            self.add_doors(&object.properties, &format!("layer `{name}`: {}: ", place.trim_end()));
            object.write(name, id, &mut self.level.objects);
            pictures.extend(picture.map(|picture| (node.number("y", 0.0).unwrap_or(0.0), picture)));
        }
        if layer.choice("draworder", &["topdown", "index"])? == 0 {
            sorted::sort_by(&mut pictures, |a, b| a.0.total_cmp(&b.0));
        }
        Ok(pictures.into_iter().map(|picture| picture.1).collect())
    }

    fn object(
        &mut self,
        own: Node<'_>,
        offset: [f64; 2],
        place: &str,
    ) -> Result<(Object, Option<Placed>), Fault> {
        let path = beside(self.path, own.text("template"));
        let template = if own.text("template").is_empty() {
            Value::Null.into()
        } else {
            self.template(&path)?
        };
        let inherited = Node(&template).get("object");
        let fields = [inherited, own].into_iter().flat_map(|node| node.0.as_object()).flatten();
        let fields = fields.filter(|(key, value)| *key != "properties" && *value != "");
        let merged =
            Value::Object(sorted::tree(fields.map(|(key, value)| (key.clone(), value.clone()))));
        let node = Node(&merged);

        let id = node.whole("gid", 0_u32)?;
        let tile = match id {
            0 => None,
            _ if own.has("gid") => Some(self.find_tile(id, &self.first_ids)?),
            _ => {
                let tileset = self.tileset(Node(&template).get("tileset"), &path)?;
                Some(self.find_tile(id, &[tileset])?)
            }
        };
        let notes =
            tile.and_then(|(tileset, frame)| self.shared.tilesets[tileset].notes.get(&frame));
        let classes = &*self.shared.classes;
        let (class, defaults) = match notes.filter(|_| node.class().is_empty()) {
            Some(TileNotes { class, .. }) => {
                (&**class, classes.members(class, "object").or(classes.members(class, "tile")))
            }
            None => (node.class(), classes.members(node.class(), "object")),
        };
        let tileset_file =
            tile.and_then(|(tileset, _)| self.shared.tilesets[tileset].file.as_deref());
        let of_tile = notes.map(|it| it.own_properties.clone()).unwrap_or_default();
        let properties = of_tile.written_in(tileset_file.unwrap_or(self.path)).over(defaults);
        let properties = properties.and(inherited, classes).written_in(&path).and(own, classes);
        let mut object = Object::read(node, properties, &self.projection, offset)?;
        object.class = class.into();
        if node.has("text") && object.visible {
            self.shared
                .warnings
                .push(format!("{place}: its text is kept, but not its font, and it is not drawn"));
        }
        let picture = tile.map(|tile| self.show_tile(&mut object, tile, Flags::of(id), offset));
        Ok((object, picture.transpose()?.flatten()))
    }

    fn template(&mut self, path: &Path) -> Result<std::rc::Rc<Value>, Fault> {
        if !self.templates.contains_key(path) {
            let tree = document::read(path, "template", &self.options.inputs);
            self.templates.insert(path.into(), tree.map_err(|error| error.to_string())?.into());
        }
        Ok(self.templates[path].clone())
    }

    /// Makes `object` a tile object. Its picture is placed without `offset`, which its layer adds.
    fn show_tile(
        &mut self,
        object: &mut Object,
        (tileset, frame): (usize, u16),
        flags: Flags,
        offset: [f64; 2],
    ) -> Result<Option<Placed>, Fault> {
        let (tileset, frames) = (&self.shared.tilesets[tileset], &mut self.shared.frames);
        let own = frames.get(frame).image.size();
        let size =
            [0, 1].map(
                |axis| if object.size[axis] == 0.0 { sides(own)[axis] } else { object.size[axis] },
            );
        let bottom = if self.projection.grid.is_isometric() { [0.5, 1.0] } else { [0.0, 1.0] };
        let alignment = tileset.alignment.unwrap_or(bottom);
        let tile = flags.tile(frame);
        object.corner = [0, 1].map(|axis| object.origin[axis] - alignment[axis] * size[axis]);
        (object.size, object.tile) = (size, Some(tile));
        if tile.transposed {
            frames.keep_transposed(frame);
        }
        if !object.visible || own.is_empty() {
            return Ok(None);
        }

        let drawn = tileset.fitted(own, size);
        let shift = [f64::from(tileset.offset.x), f64::from(tileset.offset.y)];
        let (axes, to_corner) = flags.orient(drawn, size, self.projection.is_hexagonal);
        let middle = [0, 1].map(|axis| {
            (0.5 - alignment[axis]) * size[axis]
                + shift[axis] * drawn[axis] / sides(own)[axis]
                + to_corner
        });
        let (axes, middle) = (axes.turned(object.rotation), turn(middle, object.rotation));
        let Rect { at, size } =
            axes.around([0, 1].map(|axis| object.origin[axis] - offset[axis] + middle[axis]))?;
        let flips = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
        let tile = match flips.into_iter().find(|&flip| Axes::flipped(sides(own), flip) == axes) {
            Some(flip) => Tile::new(frame).with_flip(flip),
            None if size.is_empty() => return Ok(None),
            None => frames.copy(frame, axes, size, None)?.into(),
        };
        Ok(Some((at, tile.with_frame(frames.stippled(tile.frame, object.opacity)?))))
    }
}

pub(super) fn sum(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] + b[0], a[1] + b[1]]
}
