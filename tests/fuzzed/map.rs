//! Any bytes are refused as a map file, or can be read and drawn in full.

use pocketblit::map::{ObjectShape, TileMap};
use pocketblit::palette::LightRamp;
use pocketblit::{Bands, Bitmap, Rect, Size};

const SIZE: Size = Size::new(24, 16);

/// Returns whether thin bands show what a canvas shows. They need not if the file understates the
/// size of a sprite, since each band then passes over it at a different point.
pub fn check(data: &[u8]) -> bool {
    let Ok(map) = TileMap::parse(data) else { return true };
    let mut screen = Bitmap::new(SIZE);
    for layer in map.layers() {
        assert!(map.layer(layer.name).is_some() && map.layer(layer.path).is_some());
        screen.canvas().tiles(layer.tiles, map.art(), layer.offset, &LightRamp::NONE);
        _ = layer.tiles.grid().tile_at(layer.offset);
    }
    let (view, time) = (Rect { at: map.bounds().at, size: SIZE }, map.extent().size.width.into());
    screen.canvas().clear(0);
    screen.canvas().map(&map, view, time);
    let [thin_bands_agree, one_band_agrees] = [5, SIZE.height].map(|height| {
        let (mut bands, mut rows) = (Bands::new(SIZE).with_band_height(height), screen.rows());
        let (mut list, mut agrees) = (bands.list(), true);
        list.map(&map, view, time);
        list.finish(|band| agrees &= band.rows().all(|row| Some(row) == rows.next()));
        agrees
    });
    assert!(one_band_agrees);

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
    thin_bands_agree
}
