//! Maps that are built into the program, and the ways from one to another.

use core::fmt;

use crate::map::{MapError, Properties, TileMap};
use crate::{Point, Rect};

/// A map that is built into the program, along with those that its doors lead to.
#[derive(Clone, Copy)]
pub struct MapFile {
    id: u32,
    name: &'static str,
    bytes: &'static [u8],
    tiles: &'static [u8],
    /// Each path as the map's properties have it, and the map that it means.
    doors: &'static [(&'static str, &'static MapFile)],
}

impl MapFile {
    #[doc(hidden)]
    pub const fn new(
        id: u32,
        name: &'static str,
        bytes: &'static [u8],
        tiles: &'static [u8],
        doors: &'static [(&'static str, &'static MapFile)],
    ) -> Self {
        Self { id, name, bytes, tiles, doors }
    }

    /// Reads through the map and its tiles, so keep the result. Nothing is copied.
    pub fn load(self) -> Result<TileMap<'static>, MapError> {
        TileMap::parse_with(self.bytes, self.tiles)
    }

    /// The map that the property `name` leads to, if it is a file property that names a map.
    /// `properties` are those of this map, or of one of its layers or objects.
    pub fn door(self, properties: Properties<'_>, name: &str) -> Option<Self> {
        let path = properties.get(name)?;
        self.doors.iter().find(|door| door.0 == path).map(|door| *door.1)
    }

    /// Its path within the art, without the extension, such as `maps/village`.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// A number to keep in a save. It is the CRC-32 of the name, so other maps may come and go.
    pub const fn id(self) -> u32 {
        self.id
    }
}

impl PartialEq for MapFile {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for MapFile {}

/// Doors lead in circles, so a derived one would never end.
impl fmt::Debug for MapFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A `.world` of Tiled's: maps that lie side by side.
#[derive(Clone, Copy, Debug)]
pub struct World(
    /// Each map, where its pixel 0, 0 is in the world, and its [`TileMap::bounds`].
    &'static [(&'static MapFile, Point, Rect)],
);

impl World {
    #[doc(hidden)]
    pub const fn new(maps: &'static [(&'static MapFile, Point, Rect)]) -> Self {
        Self(maps)
    }

    /// Its maps, in the order of its file.
    pub fn maps(self) -> impl Iterator<Item = MapFile> {
        self.0.iter().map(|placed| *placed.0)
    }

    /// The pixels of the world that `map` covers, if it is in this world.
    pub fn area_of(self, map: MapFile) -> Option<Rect> {
        let &(_, origin, bounds) = self.0.iter().find(|placed| *placed.0 == map)?;
        Some(Rect { at: bounds.at + origin, ..bounds })
    }

    /// The first map that covers a pixel of the world, and that pixel in the map's own terms.
    pub fn at(self, pixel: Point) -> Option<(MapFile, Point)> {
        self.0.iter().find_map(|&(&map, origin, bounds)| {
            bounds.contains(pixel - origin).then_some((map, pixel - origin))
        })
    }

    /// Where a pixel of `map` that is past its edge lies: in which neighbour, and where in that.
    /// It is `None` within `map`, and where the world has no map.
    pub fn beyond(self, map: MapFile, pixel: Point) -> Option<(MapFile, Point)> {
        let &(_, origin, bounds) = self.0.iter().find(|placed| *placed.0 == map)?;
        if bounds.contains(pixel) { None } else { self.at(pixel + origin) }
    }
}
