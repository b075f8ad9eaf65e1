//! Tile layers that the game fills in itself.

use alloc::boxed::Box;
use core::ffi::c_int;

use super::arguments::{known_flags, modest_size, narrow, need, size, span};
use super::canvas::{on, pb_canvas};
use super::memory::{create, foresee};
use super::sprite::{PB_FLIP_X, PB_FLIP_Y, flip_of, pb_sprites};
use super::status::{Failure, Outcome, pb_status, run};
use crate::map::{Grid, Tile, TileLayer, TileLayerBuf};
use crate::palette::LightRamp;
use crate::{Canvas, Point, Trn};

/// For a grid: cells are diamonds. Columns run down to the right, and rows down to the left.
pub const PB_GRID_ISOMETRIC: u32 = 1;
/// For a tile: it comes from list 1, where a map keeps its tiles with rows and columns exchanged.
pub const PB_TILE_TRANSPOSED: u32 = 8;

/// How tiles are laid out.
#[repr(C)]
pub struct pb_grid {
    /// From 1 to 8,192.
    pub columns: c_int,
    /// From 1 to 8,192.
    pub rows: c_int,
    /// Of a cell's box: up to 4,096.
    pub cell_width: c_int,
    /// Of a cell's box: up to 4,096.
    pub cell_height: c_int,
    /// Of the widest sprite, such as a wall's, or 0 if none is wider than a cell.
    pub sprite_width: c_int,
    /// Of the tallest sprite, or 0. A sprite stands on the bottom-left corner of its cell.
    pub sprite_height: c_int,
    /// 0 or `PB_GRID_ISOMETRIC`.
    pub flags: u32,
}

/// What one cell shows.
#[repr(C)]
pub struct pb_tile {
    /// Up to 65,534, or -1 for nothing.
    pub frame: c_int,
    /// 0 is full light, and up to 255 picks a light table.
    pub light: c_int,
    /// `PB_FLIP_X`, `PB_FLIP_Y`, `PB_TILE_TRANSPOSED`.
    pub flags: u32,
}

impl pb_tile {
    pub(super) fn of(tile: Option<Tile>) -> Self {
        let Some(tile) = tile else { return Self { frame: -1, light: 0, flags: 0 } };
        let flags = (u32::from(tile.flip.is_horizontal()) * PB_FLIP_X)
            | (u32::from(tile.flip.is_vertical()) * PB_FLIP_Y)
            | (u32::from(tile.transposed) * PB_TILE_TRANSPOSED);
        Self { frame: tile.frame.into(), light: tile.light.into(), flags }
    }

    fn checked(&self) -> Outcome<Option<Tile>> {
        let mut tile = match self.frame {
            -1 => return Ok(None),
            0..0xFFFF => Tile::new(self.frame as u16),
            _ => return Err(Failure::range("frame")),
        };
        tile.light = narrow(self.light, "light")?;
        tile.flip = flip_of(self.flags & !PB_TILE_TRANSPOSED)?;
        tile.transposed = self.flags & PB_TILE_TRANSPOSED != 0;
        Ok(Some(tile))
    }
}

/// A rectangle of tiles on a grid.
pub struct pb_tiles(TileLayerBuf);

/// Makes a layer of empty cells.
#[unsafe(no_mangle)]
pub extern "C" fn pb_tiles_new(
    grid: Option<&pb_grid>,
    out: Option<&mut *mut pb_tiles>,
) -> pb_status {
    create("pb_tiles_new", out, || {
        let wanted = need!(grid);
        let cells = modest_size(wanted.columns, wanted.rows)?;
        let cell = size(wanted.cell_width, wanted.cell_height)?;
        let grid = match known_flags(wanted.flags, PB_GRID_ISOMETRIC)? {
            0 => Grid::square(cell),
            _ => Grid::isometric(cell),
        };
        if grid.cell() != cell {
            return Err(Failure::argument("grid", "has a cell that is too small or too large"));
        }
        let mut largest = size(wanted.sprite_width, wanted.sprite_height)?;
        largest.width = largest.width.max(cell.width);
        largest.height = largest.height.max(cell.height);
        foresee(4 * cells.area())?;
        Ok(pb_tiles(TileLayerBuf::new(grid.with_largest_sprite(largest), cells)))
    })
}

/// Frees a layer.
#[unsafe(no_mangle)]
pub extern "C" fn pb_tiles_free(tiles: Option<Box<pb_tiles>>) {
    drop(tiles);
}

/// Sets what a cell shows. Outside the layer it does nothing. Do not call it between drawing the
/// layer on a list and the end of that frame.
#[unsafe(no_mangle)]
pub extern "C" fn pb_tiles_set(
    tiles: Option<&mut pb_tiles>,
    column: c_int,
    row: c_int,
    tile: Option<&pb_tile>,
) -> pb_status {
    run("pb_tiles_set", || {
        let (layer, cell) = (&mut need!(tiles).0, Point::new(column, row));
        match need!(tile).checked()? {
            Some(tile) => layer.set(cell, tile),
            None => layer.remove(cell),
        }
        Ok(())
    })
}

/// Gives what a cell shows. One outside the layer shows nothing.
#[unsafe(no_mangle)]
pub extern "C" fn pb_tiles_get(
    tiles: Option<&pb_tiles>,
    column: c_int,
    row: c_int,
    out: Option<&mut pb_tile>,
) -> pb_status {
    run("pb_tiles_get", || {
        *need!(out) = pb_tile::of(need!(tiles).0.get(Point::new(column, row)));
        Ok(())
    })
}

/// Gives the cell that the pixel `x`, `y` is on, counted from the top-left corner of the box of
/// cell 0, 0. It may be outside the layer.
#[unsafe(no_mangle)]
pub extern "C" fn pb_tiles_cell_at(
    tiles: Option<&pb_tiles>,
    x: c_int,
    y: c_int,
    column: Option<&mut c_int>,
    row: Option<&mut c_int>,
) -> pb_status {
    run("pb_tiles_cell_at", || {
        let (grid, column, row) = (need!(tiles).0.grid(), need!(column), need!(row));
        Point { x: *column, y: *row } = grid.tile_at(Point::new(x, y));
        Ok(())
    })
}

/// Draws the tiles that show, back to front, with the top-left corner of the box of cell 0, 0 at
/// `x`, `y`. `lights` is `levels` tables as `pb_palette_light_tables` makes them, or null with 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_draw_tiles(
    canvas: Option<&mut pb_canvas>,
    tiles: Option<&pb_tiles>,
    sprites: Option<&pb_sprites>,
    x: c_int,
    y: c_int,
    lights: *const u8,
    levels: c_int,
) -> pb_status {
    run("pb_draw_tiles", || {
        let (layer, art) = (need!(tiles).0.view(), need!(sprites).clx());
        // SAFETY: the cells and the tables are borrowed, and a `Trn` is transparently its bytes.
        let (layer, trns) = unsafe {
            let trns: &[Trn] = match narrow::<u8>(levels, "levels")?.into() {
                0 => &[],
                count => {
                    span(lights, count, "lights")?;
                    core::slice::from_raw_parts(lights.cast(), count)
                }
            };
            (core::mem::transmute::<TileLayer<&[u8]>, TileLayer<&'static [u8]>>(layer), trns)
        };
        // It owns nothing, and a list drops no job.
        let lights = core::mem::ManuallyDrop::new(LightRamp::from_static(trns));
        let job = move |part: &mut Canvas<'_>| {
            part.tiles(layer, art, Point::new(x, y), &lights);
        };
        on!(canvas, |target| target.within(target.bounds(), job));
        Ok(())
    })
}
