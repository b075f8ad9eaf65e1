//! Takes pieces from the layers of a converted Tiled map.

use alloc::collections::BTreeMap;

use super::error::refuse;
use super::{DungeonError, PieceGrid, Pieces, Role};
use crate::Point;
use crate::map::{MapLayer, Tile};

impl Pieces {
    /// Adds the tiles that `layer` uses, mirrored and tinted as they are there, and gives the piece
    /// of each cell. An animated tile gives its own picture.
    ///
    /// `base` is the [`MapLayer::offset`] that the dungeon will be drawn at: the floor layer's.
    pub fn add_layer(
        &mut self,
        layer: &MapLayer<'_>,
        role: Role,
        base: Point,
    ) -> Result<PieceGrid, DungeonError> {
        let (name, grid, cell) = (layer.path, layer.tiles.grid(), self.strips.shape.cell());
        if !grid.is_isometric() || grid.is_staggered() || grid.cell() != cell {
            refuse!("layer {name}: it is not of isometric tiles, with cells of {cell}");
        }
        if layer.opacity() != u8::MAX {
            refuse!(
                "layer {name}: it is partly transparent; make it opaque, and let its cells fade"
            );
        }
        let (size, mut known) = (layer.tiles.size(), BTreeMap::new());
        let mut pieces = PieceGrid::new(size);
        for y in 0..size.height.into() {
            for x in 0..size.width.into() {
                let Some(tile) = layer.tiles.get(Point::new(x, y)) else { continue };
                let key = tile.with_light(0).encode();
                let piece = match known.get(&key) {
                    Some(&piece) => piece,
                    None => self
                        .add_tile(layer, tile, role, layer.offset - base)
                        .map_err(|error| error.at(format_args!("layer {name}, cell {x}, {y}")))?,
                };
                known.insert(key, piece);
                pieces.set(Point::new(x, y), piece);
            }
        }
        Ok(pieces)
    }

    fn add_tile(
        &mut self,
        layer: &MapLayer<'_>,
        tile: Tile,
        role: Role,
        offset: Point,
    ) -> Result<u16, DungeonError> {
        let sprite = layer.art.sprite(tile.sprite());
        let (width, height) = (i32::from(sprite.size().width), i32::from(sprite.size().height));
        let mut pixels = sprite.pixels().map(|(Point { x, y }, color)| {
            let x = if tile.flip.is_horizontal() { width - 1 - x } else { x };
            let y = if tile.flip.is_vertical() { -1 - y } else { y - height };
            (offset + Point::new(x, y), layer.tint.map_or(color, |tint| tint[usize::from(color)]))
        });
        self.add_pixels(&mut pixels, role)
    }
}
