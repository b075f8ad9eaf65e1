//! Maps that were drawn in Tiled.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ffi::{c_char, c_int, c_void};

use super::arguments::{borrow, need, pb_rect, string};
use super::canvas::{on, pb_canvas};
use super::memory::{create, foresee};
use super::palette::pb_palette;
use super::sprite::pb_sprites;
use super::status::{Failure, Outcome, pb_status, run};
use super::tiles::pb_tile;
use crate::Point;
use crate::map::{MapLayer, MapObject, TileMap};

/// A checked `.map` file, borrowed: layers, their art and palette, and objects. Layers of every
/// kind are numbered from 0 at the bottom.
pub struct pb_map {
    pub(super) map: TileMap<'static>,
    pub(super) objects: Vec<MapObject<'static>>,
    layers: Vec<MapLayer<'static>>,
    art: pb_sprites,
}

impl pb_map {
    pub(super) fn layer(&self, number: c_int) -> Outcome<&MapLayer<'static>> {
        let layer = self.layers.get(number as usize);
        layer.ok_or_else(|| Failure::lacking(&[("there is no layer ", number)]))
    }
}

fn gather<T, All: Iterator<Item = T>>(all: impl Fn() -> All) -> Outcome<Vec<T>> {
    let count = all().count();
    foresee(count.saturating_mul(size_of::<T>()))?;
    let mut items = Vec::with_capacity(count);
    items.extend(all());
    Ok(items)
}

/// Checks a map that `pocketblit convert` wrote, and borrows it. `tileset` is the `maps.tiles` that
/// it shares with others, or null with a length of 0 if it stands alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_map_wrap(
    bytes: *const c_void,
    length: usize,
    tileset: *const c_void,
    tileset_length: usize,
    out: Option<&mut *mut pb_map>,
) -> pb_status {
    create("pb_map_wrap", out, || {
        // SAFETY: both files are borrowed.
        let map = unsafe {
            let tileset =
                if tileset_length == 0 { &[] } else { borrow(tileset, tileset_length, "tileset")? };
            TileMap::parse_with(borrow(bytes, length, "bytes")?, tileset).map_err(Failure::file)?
        };
        let (layers, objects) = (gather(|| map.all_layers())?, gather(|| map.objects())?);
        let art_offset = map.art().as_bytes().as_ptr().addr().wrapping_sub(bytes.addr());
        let art_file = if art_offset < length { bytes } else { tileset };
        Ok(pb_map { map, objects, layers, art: pb_sprites::borrowing(map.art(), art_file) })
    })
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_free(map: Option<Box<pb_map>>) {
    drop(map);
}

/// Gives the colours that the map's art is in.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_palette(map: Option<&pb_map>, out: Option<&mut pb_palette>) -> pb_status {
    run("pb_map_palette", || {
        *need!(out) = pb_palette::of(&need!(map).map.palette());
        Ok(())
    })
}

/// Gives the pixels of the map's grid, to keep a camera in.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_bounds(map: Option<&pb_map>, out: Option<&mut pb_rect>) -> pb_status {
    run("pb_map_bounds", || {
        *need!(out) = need!(map).map.bounds().into();
        Ok(())
    })
}

/// The tiles' pictures, which the map owns. It is null if `map` is.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_sprites(map: Option<&pb_map>) -> Option<&pb_sprites> {
    map.map(|map| &map.art)
}

/// The number of layers, or 0 for null.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_layer_count(map: Option<&pb_map>) -> c_int {
    map.map_or(0, |map| map.layers.len() as c_int)
}

/// Gives the number of the layer with this path, such as `floor1/walls`, or else of the lowest with
/// this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pb_map_find_layer(
    map: Option<&pb_map>,
    name: *const c_char,
    out: Option<&mut c_int>,
) -> pb_status {
    run("pb_map_find_layer", || {
        // SAFETY: the name is terminated.
        let (layers, name, out) =
            (&need!(map).layers, unsafe { string(name, "name")? }, need!(out));
        let found = layers.iter().position(|layer| layer.path == name);
        let found = found.or_else(|| layers.iter().position(|layer| layer.name == name));
        let lack = || Failure::not_found(format_args!("there is no layer '{name}'"));
        *out = found.ok_or_else(lack)? as c_int;
        Ok(())
    })
}

/// Gives the tile of a layer at the map's pixel `x`, `y`.
#[unsafe(no_mangle)]
pub extern "C" fn pb_map_tile_at(
    map: Option<&pb_map>,
    layer: c_int,
    x: c_int,
    y: c_int,
    out: Option<&mut pb_tile>,
) -> pb_status {
    run("pb_map_tile_at", || {
        let MapLayer { tiles, offset, .. } = need!(map).layer(layer)?;
        *need!(out) = pb_tile::of(tiles.get(tiles.grid().tile_at(Point::new(x, y) - *offset)));
        Ok(())
    })
}

/// Draws the background colour, if there is one, and the visible layers. `view` is the pixels of
/// the map to show, and its top-left corner goes at 0, 0. `milliseconds` runs the tiles' animations.
#[unsafe(no_mangle)]
pub extern "C" fn pb_draw_map(
    canvas: Option<&mut pb_canvas>,
    map: Option<&pb_map>,
    view: Option<&pb_rect>,
    milliseconds: u32,
) -> pb_status {
    run("pb_draw_map", || {
        let (map, view) = (need!(map), need!(view).checked()?);
        on!(canvas, |target| target.map(&map.map, view, milliseconds));
        Ok(())
    })
}

/// Draws one layer as `pb_draw_map` does, so that sprites can go between it and the next.
#[unsafe(no_mangle)]
pub extern "C" fn pb_draw_map_layer(
    canvas: Option<&mut pb_canvas>,
    map: Option<&pb_map>,
    layer: c_int,
    view: Option<&pb_rect>,
    milliseconds: u32,
) -> pb_status {
    run("pb_draw_map_layer", || {
        let (layer, view) = (need!(map).layer(layer)?, need!(view).checked()?);
        on!(canvas, |target| target.map_layer(layer, view, milliseconds));
        Ok(())
    })
}
