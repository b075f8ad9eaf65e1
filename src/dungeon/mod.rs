//! Lit isometric dungeons: floors, then stacked walls with the game's sprites between them.
//!
//! [`Pieces`] and [`Shading`] are prepared at load. For each frame, a [`Dungeon`] asks the game for
//! the [`Cell`]s in sight, and a draw list or a canvas takes the [`View`] that results.

mod batch;
mod cell;
mod compose;
mod contours;
mod corners;
mod diablo;
mod error;
mod floors;
mod grid;
mod light;
mod order;
mod pieces;
mod place;
mod plan;
mod pool;
mod shading;
mod shape;
mod strips;
mod table;
mod tiled;
mod turn;
mod view;

pub use cell::Cell;
pub use error::DungeonError;
pub use grid::PieceGrid;
pub use order::Spot;
pub use pieces::{Pieces, Role};
pub use shading::Shading;
pub use view::{Dungeon, View};
