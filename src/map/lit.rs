//! Draws the cells of a tile layer that has light levels.

use super::tiles::{BATCH, Batch, Style};
use super::visible::Row;
use super::{Tile, TileLayer};
use crate::{Canvas, Flip, Point, Rect};

/// Takes at least the first cell of `row`, which is darker, mirrored or not beside the next.
pub(super) fn lit_cells<'a>(
    canvas: &mut Canvas<'_>,
    layer: &TileLayer<&[u8]>,
    style: &Style<'a>,
    row: &mut Row,
    tiles: &mut Batch<'a>,
) {
    let (list, may_batch) = (style.art.list(0).unwrap_or_default(), style.may_batch(layer, row));
    let (mut levels, mut x, mut taken, mut sprites) = ([0; BATCH], row.at.x, 0, 0);
    let count = if may_batch { BATCH.min(row.count as usize) } else { 0 };
    for &cell in layer.row_cells(row.first, count).1 {
        if let Some(tile) = Tile::decode(cell) {
            if tile.light == 0 || !tile.is_upright() {
                break;
            }
            if let Some(sprite) = list.get(tile.frame)
                && sprites < BATCH
            {
                (tiles[sprites], levels[sprites]) = ((sprite, x), tile.light);
                sprites += 1;
            }
        }
        (x, taken) = (x.wrapping_add(row.pitch), taken + 1);
    }
    if taken == 0 {
        return lit_one_by_one(canvas, layer, style, row);
    }
    let tiles = tiles.get(..sprites).unwrap_or_default();
    canvas.draw_lit_row(layer.grid().cell(), row.at.y, tiles, &levels, style.lights);
    row.skip(taken);
}

/// Takes the first cell of `row`, and those after it up to one that can start a batch.
#[inline(never)]
fn lit_one_by_one(
    canvas: &mut Canvas<'_>,
    layer: &TileLayer<&[u8]>,
    style: &Style<'_>,
    row: &mut Row,
) {
    let (may_batch, end) = (style.may_batch(layer, row), row.count);
    let bottom = row.at.y.saturating_add(layer.grid().cell().height.into());
    while row.count > 0 {
        if let Some(tile) = layer.get(row.first) {
            if may_batch && tile.is_upright() && row.count < end {
                return;
            }
            let sprite = style.art.sprite(tile.sprite());
            let at = Point::new(row.at.x, bottom.wrapping_sub(sprite.size().height.into()));
            match style.lights.flat_color(tile.light) {
                Some(color) if sprite.is_opaque() => {
                    canvas.fill(Rect { at, size: sprite.size() }, color);
                }
                Some(color) if tile.flip == Flip::None => canvas.stencil(sprite, at, color),
                _ => canvas.draw_either_way(sprite, at, style.lights.ink(tile.light), tile.flip),
            }
        }
        row.skip(1);
    }
}
