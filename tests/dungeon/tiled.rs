use pocketblit::dungeon::{Cell, Dungeon, Pieces, Role, Shading};
use pocketblit::map::{TileMap, import_tiled};
use pocketblit::{Bitmap, BlendTable, Point, Rect, Size, Trn};

use crate::common::real_file;

/// Draws the map's layers as a dungeon, the first as its floor, and compares that with the map.
fn draws_as_the_map_does(map: TileMap<'_>, cell: Size) {
    let layers: Vec<_> = map.layers().collect();
    let (mut pieces, base) = (Pieces::new(cell).unwrap(), layers[0].offset);
    let roles = layers.iter().zip([Role::Floor, Role::Wall]);
    let grids: Vec<_> =
        roles.map(|(layer, role)| pieces.add_layer(layer, role, base).unwrap()).collect();
    let shading = Shading::new(&[Trn::default()], &BlendTable::from_static(&[0; _])).unwrap();
    let size = Size::new(5 * cell.width, 7 * cell.height);
    let mut dungeon = Dungeon::new(pieces, shading, size);
    let middle = Point::new(i32::from(map.bounds().size.width) / 2 - 13, 1);
    for camera in [Point::new(-3, -9), middle].map(|it| it + map.bounds().at) {
        let (mut ours, mut maps) = (Bitmap::new(size), Bitmap::new(size));
        let view = dungeon.view(grids[0].size(), base - camera, |at| {
            Cell::new(grids[grids.len() - 1].get(at)).on(grids[0].get(at))
        });
        ours.canvas().dungeon(view, |_| {});
        layers.iter().for_each(|it| maps.canvas().map_layer(it, Rect { at: camera, size }, 0));
        assert!(ours.rows().eq(maps.rows()), "at {camera:?}");
        if camera == middle + map.bounds().at {
            assert_ne!(ours.checksum(), Bitmap::new(size).checksum());
        }
    }
}

#[test]
fn layers_draw_as_they_do_in_their_map_or_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let file = std::fs::File::create(folder.path().join("tiles.png")).unwrap();
    let mut encoder = png::Encoder::new(file, 24, 10);
    encoder.set_color(png::ColorType::Rgb);
    let shade = |at: usize| if at % 7 < 2 { [255, 0, 255] } else { [at as u8, 90, 200] };
    let pixels: Vec<u8> = (0..240).flat_map(shade).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    let import = |walls: &str| {
        let layer = |name, more: &str, cells| {
            format!(
                r#"<layer name="{name}" width="3" height="2" {more}><data encoding="csv">{cells}</data></layer>"#
            )
        };
        let layers = layer("floor", "", "1,1,2,0,1,2147483649")
            + &layer("walls", walls, "0,3,0,1073741827,0,2");
        let path = folder.path().join("level.tmx");
        let map = format!(
            r#"<map orientation="isometric" width="3" height="2" tilewidth="8" tileheight="4">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="10" tilecount="3" columns="3">
            <image source="tiles.png" trans="ff00ff" width="24" height="10"/></tileset>{layers}</map>"#
        );
        std::fs::write(&path, map).unwrap();
        import_tiled(path, None).unwrap().bytes
    };
    let cell = Size::new(8, 4);
    for walls in ["", r##"offsety="-3" tintcolor="#ff8080""##] {
        draws_as_the_map_does(TileMap::parse(&import(walls)).unwrap(), cell);
    }

    let refusal = |walls, cell| {
        let bytes = import(walls);
        let layers: Vec<_> = TileMap::parse(&bytes).unwrap().layers().collect();
        let added = Pieces::new(cell).unwrap().add_layer(&layers[1], Role::Wall, layers[0].offset);
        added.unwrap_err().to_string()
    };
    assert!(
        refusal(r#"offsetx="2""#, cell).starts_with("layer walls, cell 1, 0: the picture reaches")
    );
    assert!(refusal(r#"opacity="0.5""#, cell).starts_with("layer walls: it is partly transparent"));
    assert!(refusal("", Size::new(16, 8)).starts_with("layer walls: it is not of isometric tiles"));
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn tileds_own_isometric_map_draws_as_a_dungeon() {
    let imported = import_tiled(real_file("tiled/isometric_grass_and_water.tmx"), None).unwrap();
    draws_as_the_map_does(TileMap::parse(&imported.bytes).unwrap(), Size::new(64, 32));
}
