//! Any bytes are refused as a map file, or can be read and drawn in full.

use pocketblit::map::{ObjectShape, TileMap};
use pocketblit::palette::LightRamp;
use pocketblit::{Bands, Bitmap, Rect, Size};

const SIZE: Size = Size::new(24, 16);

pub fn check(data: &[u8]) {
    let Ok(map) = TileMap::parse(data) else { return };
    let mut screen = Bitmap::new(SIZE);
    for layer in map.layers() {
        assert!(map.layer(layer.name).is_some() && map.layer(layer.path).is_some());
        screen.canvas().tiles(layer.tiles, map.art(), layer.offset, &LightRamp::NONE);
        _ = layer.tiles.grid().tile_at(layer.offset);
    }
    let (view, time) = (Rect { at: map.bounds().at, size: SIZE }, map.extent().size.width.into());
    screen.canvas().clear(0);
    screen.canvas().map(&map, view, time);
    let (mut bands, mut rows) = (Bands::new(SIZE).with_band_height(5), screen.rows());
    let mut list = bands.list();
    list.map(&map, view, time);
    list.finish(|band| assert!(band.rows().all(|row| Some(row) == rows.next())));

    let objects = || map.objects().chain(map.tile_shapes(1));
    for object in objects() {
        if let ObjectShape::Polygon(corners) = object.shape {
            assert!(corners.iter().count() < data.len());
        }
    }
    let of_layers = map.all_layers().map(|layer| layer.properties);
    let of_others = objects().map(|it| it.properties).chain(map.tilesets().map(|it| it.properties));
    for properties in of_layers.chain(of_others).chain([map.properties(), map.tile_properties(1)]) {
        assert!(properties.iter().all(|(name, _)| properties.value(name).is_some()));
    }
}
