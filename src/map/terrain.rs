//! A tile layer as something to stand on and bump into.

use super::{TileLayer, TileMap};
use crate::Point;
use crate::math::{Block, Contacts, Hitbox, Vec2};

/// A layer on a square grid, whose tiles block as their boolean properties `solid` and `one-way`
/// say. Places are in the map's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<'a> {
    map: TileMap<'a>,
    tiles: TileLayer<&'a [u8]>,
    offset: Point,
    is_walled: bool,
}

impl<'a> TileMap<'a> {
    /// The tile layer of this name, to move boxes against.
    pub fn terrain(self, layer: &str) -> Option<Terrain<'a>> {
        let layer = self.layer(layer)?;
        Some(Terrain { map: self, tiles: layer.tiles, offset: layer.offset, is_walled: false })
    }
}

impl<'a> Terrain<'a> {
    /// Solid also beyond the layer's left and right edges.
    pub const fn walled(self) -> Self {
        Self { is_walled: true, ..self }
    }

    /// The same terrain with other cells, such as a copy of the layer that the game has changed.
    pub const fn with_tiles(self, tiles: TileLayer<&'a [u8]>) -> Self {
        Self { tiles, ..self }
    }

    /// Moves `body` as [`Hitbox::slide`] does.
    pub fn slide(&self, body: &mut Hitbox, velocity: &mut Vec2) -> Contacts {
        body.at -= self.offset;
        let contacts = body.slide(velocity, self.tiles.grid().cell(), |cell| self.block_in(cell));
        body.at += self.offset;
        contacts
    }

    /// What the tile at `place` does to a box.
    pub fn block(&self, place: Vec2) -> Block {
        self.block_in(self.cell(place))
    }

    /// Whether the tile at `place` has this boolean property.
    pub fn has(&self, place: Vec2, property: &str) -> bool {
        self.has_in(self.cell(place), property)
    }

    /// The cell of the layer that `place` is in.
    pub fn cell(&self, place: Vec2) -> Point {
        self.tiles.grid().tile_at(place.floor() - self.offset)
    }

    fn has_in(&self, cell: Point, property: &str) -> bool {
        self.tiles.get(cell).is_some_and(|tile| self.map.tile_properties(tile.frame).flag(property))
    }

    fn block_in(&self, cell: Point) -> Block {
        let is_wall = self.is_walled && !(0..self.tiles.size().width.into()).contains(&cell.x);
        if is_wall || self.has_in(cell, "solid") {
            Block::Solid
        } else if self.has_in(cell, "one-way") {
            Block::OneWay
        } else {
            Block::Empty
        }
    }
}
