//! Reads map files. After the magic and the version come these fields:
//!
//! | Version | Fields |
//! | --- | --- |
//! | 1 | Blocks: palette, art, layers, objects, tiles, properties |
//! | 2 | The tileset's file name, checksum and block, of which the first or last is empty; blocks: layers, objects, properties; a block of the background, the bounds and the extent |
//!
//! Each `read` function gives the fields of one record.

use super::area::{between, union};
use super::header::{self, VERSION, fields};
use super::reader::Reader;
use super::tileset::{CheckArt, Shared, TileRecord};
use super::{LayerKind, MapError, MapLayer, MapObject, MapTileset, Properties};
use crate::{Clx, Palette, Rect};

/// A checked map file, borrowed: layers, their art and palette, and objects. It draws in place.
#[derive(Clone, Copy, Debug)]
pub struct TileMap<'a> {
    shared: Shared<'a>,
    layers: Reader<'a>,
    objects: Reader<'a>,
    properties: Properties<'a>,
    further: Reader<'a>,
}

impl<'a> TileMap<'a> {
    /// Checks the whole of a file that stands alone. Nothing is copied, and any alignment will do.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, MapError> {
        Self::parse_with(bytes, &[])
    }

    /// As [`TileMap::parse`], for a level and the tileset file that it shares with others.
    pub fn parse_with(bytes: &'a [u8], tileset: &'a [u8]) -> Result<Self, MapError> {
        let map = Self::open(bytes, tileset, &Clx::new)?;
        let is_layer = |from: &mut Reader<'a>| {
            MapLayer::read(from, &map.shared).is_some_and(|layer| layer.properties.is_whole())
        };
        let is_tileset = |from: &mut Reader<'a>| {
            MapTileset::read(from).is_some_and(|tileset| tileset.properties.is_whole())
        };
        let check = |is_whole: bool, part| is_whole.then_some(map).ok_or(MapError::Damaged(part));
        check(map.layers.holds(is_layer), "layers")?;
        check(MapObject::are_whole(map.objects), "objects")?;
        check(TileRecord::are_whole(map.shared.tiles.records), "tile properties")?;
        check(map.shared.tilesets.holds(is_tileset), "tileset")?;
        check(map.properties.is_whole(), "properties")
    }

    /// The path of the tileset file that this map file needs, from its own folder, if it needs one.
    pub fn tileset_path(bytes: &[u8]) -> Option<&str> {
        header::tileset_path(bytes)
    }

    /// Files that have been parsed before, and their art. It takes the same time for any size.
    #[cfg(feature = "alloc")]
    pub(crate) fn reopen(bytes: &'a [u8], tileset: &'a [u8], art: Clx<'a>) -> Option<Self> {
        Self::open(bytes, tileset, &|_| Ok(art)).ok()
    }

    /// Finds the parts, and checks no record.
    fn open(bytes: &'a [u8], tileset: &'a [u8], art: CheckArt<'_, 'a>) -> Result<Self, MapError> {
        let mut file = fields(bytes)?;
        let mut shared = if file.is_version_1 {
            Shared::read(&mut file, art)?
        } else {
            let (checksum, tileset) = match (file.text(), file.number(), file.block()) {
                (Some(""), Some(checksum), Some(own)) => (checksum, own),
                (Some(_), Some(_), Some(_)) if tileset.is_empty() => {
                    return Err(MapError::NeedsTileset);
                }
                (Some(_), Some(checksum), Some(_)) => (checksum, tileset),
                _ => return Err(MapError::Damaged("tileset")),
            };
            Shared::read(&mut Shared::open(tileset, checksum)?, art)?
        };
        let layers = file.part().ok_or(MapError::Damaged("layers"))?;
        let objects = file.part().ok_or(MapError::Damaged("objects"))?;
        if file.is_version_1 {
            shared.tiles.records = file.part().ok_or(MapError::Damaged("tile properties"))?;
        }
        let (Some(properties), Some(further)) = (Properties::read(&mut file), file.further())
        else {
            return Err(MapError::Damaged("properties"));
        };
        Ok(Self { shared, layers, objects, properties, further })
    }

    /// The version of the file.
    pub fn version(self) -> i32 {
        if self.layers.is_version_1 { 1 } else { VERSION }
    }

    /// The colours that the art is in.
    pub fn palette(self) -> Palette {
        Palette::from_bytes(self.shared.palette)
    }

    /// The tiles' pictures, in the form that draws fastest. Frames follow the tilesets' order, so
    /// those of the first tileset have the IDs that Tiled shows.
    pub fn art(self) -> Clx<'a> {
        self.shared.art
    }

    /// The editor's tilesets, of this level and of those that were converted with it.
    pub fn tilesets(self) -> impl Iterator<Item = MapTileset<'a>> {
        self.shared.tilesets.records(MapTileset::read)
    }

    /// The index of the map's background colour, if it has one.
    pub fn background(mut self) -> Option<u8> {
        self.further.number()?.try_into().ok()
    }

    /// The pixels of the map's grid, to keep a camera in.
    pub fn bounds(self) -> Rect {
        self.stored_area(0).unwrap_or_else(|| self.area_of_layers())
    }

    /// The bounds, with room for layers' offsets and image layers, as the editor's own picture has.
    pub fn extent(self) -> Rect {
        self.stored_area(1).unwrap_or_else(|| self.area_of_layers())
    }

    /// Every layer of every kind, from the bottom up.
    pub fn all_layers(self) -> impl Iterator<Item = MapLayer<'a>> + Clone {
        self.layers.records(move |from| MapLayer::read(from, &self.shared))
    }

    /// Every tile layer, from the bottom up.
    pub fn layers(self) -> impl Iterator<Item = MapLayer<'a>> {
        self.all_layers().filter(|layer| layer.kind == LayerKind::Tiles)
    }

    /// The tile layer with this [`MapLayer::path`], or else the lowest with this name.
    pub fn layer(self, name: &str) -> Option<MapLayer<'a>> {
        let by_path = self.layers().find(|layer| layer.path == name);
        by_path.or_else(|| self.layers().find(|layer| layer.name == name))
    }

    /// Every object of every object layer.
    pub fn objects(self) -> impl Iterator<Item = MapObject<'a>> {
        self.objects.records(MapObject::read)
    }

    /// The object with this ID. It is a search, so keep what it finds.
    pub fn object(self, id: u32) -> Option<MapObject<'a>> {
        self.objects().find(|object| object.id == id && id != 0)
    }

    /// The map's own properties.
    pub fn properties(self) -> Properties<'a> {
        self.properties
    }

    /// The properties of the tile with this frame. Its class, if it has one, is called `class`.
    pub fn tile_properties(self, frame: u16) -> Properties<'a> {
        self.shared.tile(frame).map(|tile| tile.properties).unwrap_or_default()
    }

    /// The collision shapes of the tile with this frame, from the top-left corner of its picture.
    pub fn tile_shapes(self, frame: u16) -> impl Iterator<Item = MapObject<'a>> {
        self.shared.tile(frame).map(|tile| tile.shapes).unwrap_or_default().records(MapObject::read)
    }

    /// The frame that the tile with this frame shows after `time` milliseconds.
    pub fn frame_at(self, frame: u16, time: u32) -> u16 {
        self.shared.animations.frame_at(frame, time)
    }

    fn stored_area(mut self, number: usize) -> Option<Rect> {
        self.further.number()?;
        self.further
            .records(|from| Some(Rect { at: from.point()?, size: from.size()? }))
            .nth(number)
    }

    fn area_of_layers(self) -> Rect {
        let corners = self.layers().map(|layer| {
            let (start, end) = layer.tiles.grid().corners(layer.tiles.size());
            (start + layer.offset, end + layer.offset)
        });
        corners.reduce(union).map(between).unwrap_or_default()
    }
}
