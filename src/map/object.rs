//! The objects of a map, and the collision shapes of its tiles.

use super::reader::Reader;
use super::{Properties, Tile};
use crate::{Point, Rect};

/// A thing placed on a [`TileMap`](super::TileMap): a spawn point, a trigger, a monster.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MapObject<'a> {
    /// The name of its object layer.
    pub layer: &'a str,
    /// Its own name, which may be empty.
    pub name: &'a str,
    /// Its class, or type.
    pub class: &'a str,
    /// Its top-left corner as a pixel of the map, and its size as the editor gives it, before any
    /// rotation. In a map of version 1, a tile object's is at its [`MapObject::origin`] instead.
    pub area: Rect,
    /// The tile that it shows, if it is a tile object.
    pub tile: Option<Tile>,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties<'a>,
    /// Its ID in the editor, or 0 in a map of version 1.
    pub id: u32,
    /// The [`MapLayer::id`](super::MapLayer::id) of its layer.
    pub layer_id: u32,
    /// Whether the editor showed it, whatever became of its layer.
    pub visible: bool,
    /// The pixel by which the editor places it, and about which it turns. The tileset's alignment
    /// says where that is in a tile object's `area`.
    pub origin: Point,
    /// Clockwise, in hundredths of a degree.
    pub rotation: i32,
    /// What it is.
    pub shape: ObjectShape<'a>,
}

/// The form of a [`MapObject`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectShape<'a> {
    /// Its whole area. Tile objects, and all objects in a map of version 1, are rectangles.
    Rectangle,
    /// The ellipse that fills its area.
    Ellipse,
    /// Its area, with the two ends rounded.
    Capsule,
    /// Only its origin.
    Point,
    /// Joined corners, the last to the first.
    Polygon(Corners<'a>),
    /// Joined corners.
    Polyline(Corners<'a>),
    /// Words, for the game to draw in its area.
    Text(&'a str),
}

/// The number that a map file has for each [`ObjectShape`] but the rectangle.
pub(crate) mod shape {
    pub const ELLIPSE: i32 = 1;
    pub const CAPSULE: i32 = 2;
    pub const POINT: i32 = 3;
    pub const POLYGON: i32 = 4;
    pub const POLYLINE: i32 = 5;
    pub const TEXT: i32 = 6;
}

/// The corners of a polygon or polyline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corners<'a>(&'a [u8]);

impl Corners<'_> {
    /// Each one, measured as its object's area is, before any rotation.
    pub fn iter(self) -> impl Iterator<Item = Point> {
        Reader { bytes: self.0, is_version_1: false }.records(Reader::point)
    }
}

impl<'a> MapObject<'a> {
    pub(super) fn read(from: &mut Reader<'a>) -> Option<Self> {
        let (layer, name, class) = (from.text()?, from.text()?, from.text()?);
        let area = Rect { at: from.point()?, size: from.size()? };
        let tile = Tile::decode(from.number()?.to_le_bytes());
        let (properties, mut from) = (Properties::read(from)?, from.further()?);
        Some(Self {
            layer,
            name,
            class,
            area,
            tile,
            properties,
            id: from.number().unwrap_or(0) as u32,
            layer_id: from.number().unwrap_or(0) as u32,
            visible: from.number() != Some(0),
            origin: from.point().unwrap_or(area.at),
            rotation: from.number().unwrap_or(0),
            shape: match from.number() {
                Some(shape::ELLIPSE) => ObjectShape::Ellipse,
                Some(shape::CAPSULE) => ObjectShape::Capsule,
                Some(shape::POINT) => ObjectShape::Point,
                Some(shape::POLYGON) => ObjectShape::Polygon(Corners(from.block()?)),
                Some(shape::POLYLINE) => ObjectShape::Polyline(Corners(from.block()?)),
                Some(shape::TEXT) => ObjectShape::Text(from.text()?),
                _ => ObjectShape::Rectangle,
            },
        })
    }

    pub(super) fn are_whole(objects: Reader<'a>) -> bool {
        objects.holds(|from| Self::read(from).is_some_and(|object| object.properties.is_whole()))
    }
}
