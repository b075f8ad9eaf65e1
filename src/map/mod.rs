//! Tile layers, lines and the automap. Drawing them allocates nothing.
//!
//! A tile is named by a [`Point`](crate::Point) that counts columns and rows. A [`Grid`] turns it
//! into pixels, and a map scrolls by the `at` that it is drawn with.

mod arrow;
mod automap;
mod file;
mod grid;
#[cfg(feature = "convert")]
mod import;
mod layer;
mod line;
mod list;
mod tiles;
mod visible;

pub use arrow::Direction;
pub use automap::{Automap, AutomapColors, Mark};
pub use file::{MapError, MapLayer, MapObject, Properties, TileMap};
pub use grid::Grid;
#[cfg(feature = "convert")]
pub use import::{ImportedMap, import_tiled};
#[cfg(feature = "alloc")]
pub use layer::TileLayerBuf;
pub use layer::{Tile, TileLayer};
pub use line::Slope;
