//! Maps, tile layers, lines and the automap. Drawing them allocates nothing.
//!
//! A tile is named by a [`Point`](crate::Point) that counts columns and rows. A [`Grid`] turns it
//! into pixels, and a map scrolls by the `at` that it is drawn with.

mod actors;
pub(crate) mod area;
mod arrow;
mod automap;
mod covers;
mod error;
mod file;
pub(crate) mod grid;
pub(crate) mod header;
mod layer;
mod line;
mod list;
mod lit;
mod map_layer;
pub(crate) mod object;
#[cfg(feature = "alloc")]
mod obstacles;
pub(crate) mod properties;
mod reader;
mod terrain;
mod tiles;
mod tileset;
mod view;
mod visible;

pub use arrow::Direction;
pub use automap::{Automap, AutomapColors, Mark};
pub use error::MapError;
pub use file::TileMap;
pub use grid::Grid;
#[cfg(feature = "alloc")]
pub use layer::TileLayerBuf;
pub use layer::{LayerKind, Tile, TileLayer};
pub use line::Slope;
pub use map_layer::MapLayer;
pub use object::{Corners, MapObject, ObjectShape};
#[cfg(feature = "alloc")]
pub use obstacles::Obstacles;
pub use properties::{Properties, PropertyValue};
pub use terrain::Terrain;
pub use tileset::MapTileset;

#[cfg(feature = "convert")]
pub use crate::convert::tiled::{ImportedMap, import_tiled};
