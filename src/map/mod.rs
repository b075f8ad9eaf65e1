//! Maps, tile layers, lines and the automap. Drawing them allocates nothing.
//!
//! A tile is named by a [`Point`](crate::Point) that counts columns and rows. A [`Grid`] turns it
//! into pixels, and a map scrolls by the `at` that it is drawn with.

mod actors;
mod arrow;
mod automap;
mod covers;
pub(crate) mod file;
pub(crate) mod grid;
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
pub(crate) mod tileset;
mod view;
mod visible;

pub use arrow::Direction;
pub use automap::{Automap, AutomapColors, Mark};
pub use file::{MapError, TileMap};
pub use grid::Grid;
#[cfg(feature = "alloc")]
pub use layer::TileLayerBuf;
pub use layer::{Tile, TileLayer};
pub use line::Slope;
pub use map_layer::{LayerKind, MapLayer};
pub use object::{Corners, MapObject, ObjectShape};
#[cfg(feature = "alloc")]
pub use obstacles::Obstacles;
pub use properties::{Properties, PropertyValue};
pub use terrain::Terrain;
pub use tileset::MapTileset;

#[cfg(feature = "convert")]
pub use crate::convert::tiled::{ImportedMap, import_tiled};
