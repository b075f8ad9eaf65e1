use pocketblit::map::{Grid, ObjectShape, PropertyValue, Tile, TileLayer, TileLayerBuf, TileMap};
use pocketblit::palette::LightRamp;
use pocketblit::{Bands, Bitmap, ClxBuf, Flip, Ink, Point, Rect, Size, Trn};

use crate::common::{Pixels, assert_picture, blank, clx, pixels};
use crate::points;

fn random_grid(rng: &mut fastrand::Rng) -> Grid {
    let new = rng.choice([Grid::square, Grid::isometric]).unwrap();
    new(Size::new(rng.u16(..26), rng.u16(..12)))
}

#[test]
fn a_square_layer_scrolls_with_a_light_and_flip_for_each_tile() {
    let art = ClxBuf::new(&clx(&[pixels(&["ab", "cd"]), pixels(&["t.", "tt", "tt"])])).unwrap();
    let lights = LightRamp::from_trns(vec![Trn::from_fn(|index| index.to_ascii_uppercase())]);
    let grid = Grid::square(Size::new(2, 2)).with_largest_sprite(Size::new(2, 3));
    let mut layer = TileLayer::wrap([0; 4 * 9], grid, Size::new(3, 3)).unwrap();
    points(Size::new(3, 2)).for_each(|tile| layer.set(tile, 0));
    layer.set_light(Point::new(1, 0), 1);
    layer.set(Point::new(2, 0), Tile::new(0).with_flip(Flip::Both));
    layer.remove(Point::new(1, 1));
    layer.set(Point::new(2, 2), 1);
    let mut screen = blank(6, 4);
    screen.canvas().tiles(layer.view(), art.view(), Point::new(-1, 0), &lights);
    assert_picture(&screen, &["bABdc.", "dCDba.", "b..ab.", "d..td."]);
    assert_eq!(layer.get(Point::new(3, 0)), None);
    assert!(TileLayer::wrap([0; 35], grid, Size::new(3, 3)).is_none());
}

#[test]
fn a_layer_draws_as_all_its_tiles_do_one_by_one() {
    let mut rng = fastrand::Rng::with_seed(6);
    let lights = LightRamp::from_trns(vec![Trn::from_fn(|index| index ^ 1), Trn::from_fn(|i| !i)]);
    for _ in 0..600 {
        let grid = random_grid(&mut rng);
        let extra = rng.choice([0, 0, 7]).unwrap();
        let largest = Size::new(grid.cell().width + extra, grid.cell().height + extra);
        let mut frame = |size: Size, holes: bool| -> Pixels {
            let mut pixel = || (!holes || rng.bool()).then(|| rng.u8(..));
            (0..size.height).map(|_| (0..size.width).map(|_| pixel()).collect()).collect()
        };
        let file =
            clx(&[frame(grid.cell(), false), frame(grid.cell(), false), frame(largest, true)]);
        let art =
            if rng.u8(..4) > 0 { ClxBuf::new(&file) } else { ClxBuf::untouched(file) }.unwrap();
        let size = Size::new(rng.u16(..9), rng.u16(..9));
        let mut layer = TileLayerBuf::new(grid.with_largest_sprite(largest), size);
        let plain = rng.bool();
        for tile in points(size) {
            let flip =
                rng.choice([Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical]).unwrap();
            let any = Tile::new(rng.u16(..4)).with_light(rng.u8(..4)).with_flip(flip);
            layer.set(tile, if plain && rng.u8(..9) > 0 { Tile::new(rng.u16(..2)) } else { any });
        }
        let (at, clip) = (Point::new(rng.i32(-40..30), rng.i32(-30..20)), Rect::new(3, 2, 70, 25));

        let (mut expected, mut actual) = (blank(80, 30), blank(80, 30));
        let mut order: Vec<_> = points(size).collect();
        order.sort_by_key(|&tile| (grid.position(tile).y, tile.x));
        for place in order {
            let tile = layer.get(place).unwrap();
            let sprite = art.sprite(tile.frame);
            let rise = i32::from(grid.cell().height) - i32::from(sprite.size().height);
            let at = at + grid.position(place) + Point::new(0, rise);
            expected.canvas().clip(clip).draw_flipped(
                sprite,
                at,
                lights.ink(tile.light),
                tile.flip,
            );
        }
        actual.canvas().clip(clip).tiles(layer.view(), art.view(), at, &lights);
        assert_eq!(actual.checksum(), expected.checksum(), "{grid:?} at {at:?}");
    }
}

#[test]
fn long_rows_with_gaps_draw_in_bands_as_their_sprites_do() {
    let (mut rng, screen) = (fastrand::Rng::with_seed(8), Size::new(200, 20));
    for _ in 0..60 {
        let cell = Size::new(rng.choice([4, 8, 32, 36]).unwrap(), rng.u16(1..9));
        let mut frame = |holes: bool| -> Pixels {
            let mut pixel = || (!holes || rng.bool()).then(|| rng.u8(..));
            (0..cell.height).map(|_| (0..cell.width).map(|_| pixel()).collect()).collect()
        };
        let art = ClxBuf::new(&clx(&[frame(false), frame(true), frame(false)])).unwrap();
        let (grid, size) = (Grid::square(cell), Size::new(rng.u16(15..60), 8));
        let (mut layer, at) = (TileLayerBuf::new(grid, size), Point::new(rng.i32(-9..9), -1));
        let mut expected = Bitmap::new(screen);
        for place in points(size) {
            let flip = if rng.u8(..40) == 0 { Flip::Vertical } else { Flip::None };
            if let frame @ ..3 = rng.u16(..4) {
                layer.set(place, Tile::new(frame).with_flip(flip));
                let at = at + grid.position(place);
                expected.canvas().draw_flipped(art.sprite(frame), at, Ink::PLAIN, flip);
            }
        }
        let (mut bands, lights) =
            (Bands::new(screen).with_band_height(rng.u16(1..9)), LightRamp::NONE);
        let (mut list, mut rows) = (bands.list(), expected.rows());
        list.tiles(layer.view(), art.view(), at, &lights);
        list.finish(|band| assert!(band.rows().all(|row| Some(row) == rows.next()), "{cell}"));
    }
}

#[test]
fn exactly_the_tiles_that_show_are_visited_back_to_front() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let largest = Size::new(rng.u16(1..30), rng.u16(1..30));
        let grid = random_grid(&mut rng).with_largest_sprite(largest);
        let (size, at) =
            (Size::new(rng.u16(..9), rng.u16(..9)), Point::new(rng.i32(-50..50), rng.i32(-50..30)));
        let view = Rect::new(rng.i32(-9..9), rng.i32(-9..9), rng.u16(..40), rng.u16(..40));
        let rise = Point::new(0, i32::from(grid.cell().height) - i32::from(largest.height));
        let mut expected: Vec<_> =
            points(size).map(|tile| (tile, at + grid.position(tile))).collect();
        expected.retain(|&(_, at)| view.intersect(Rect { at: at + rise, size: largest }).is_some());
        expected.sort_by_key(|&(_, at)| (at.y, at.x));
        assert_eq!(grid.visible(size, at, view).collect::<Vec<_>>(), expected, "{grid:?}");
    }
}

#[test]
fn the_largest_maps_work_at_any_position() {
    let most = Size::new(u16::MAX, u16::MAX);
    for grid in [Grid::square(most), Grid::isometric(most), Grid::isometric(Size::new(64, 32))] {
        for (at, corner) in crate::extremes().zip(crate::extremes().cycle().step_by(7)) {
            let view = Rect { at: corner, size: Size::new(320, 240) };
            assert!(grid.visible(most, at, view).count() < 120);
            _ = (grid.tile_at(at), grid.project(at), grid.center(at));
        }
        let last = Point::new(65_534, 65_534);
        let at = Point::ZERO - grid.center(last);
        assert!(grid.visible(most, at, Rect::new(0, 0, 1, 1)).any(|(tile, _)| tile == last));
    }
}

#[test]
fn pixels_and_tiles_convert_both_ways() {
    let grid = Grid::isometric(Size::new(8, 4));
    let mut screen = blank(16, 6);
    for pixel in points(screen.size()) {
        let tile = grid.tile_at(pixel - Point::new(4, 0));
        if Rect::new(0, 0, 2, 2).contains(tile) {
            screen[pixel] = b'a' + (2 * tile.y + tile.x) as u8;
        }
    }
    #[rustfmt::skip]
    assert_picture(&screen, &[
        ".......aa.......",
        ".....aaaaaa.....",
        "...ccaaaaaabb...",
        ".ccccccaabbbbbb.",
        ".ccccccddbbbbbb.",
        "...ccddddddbb...",
    ]);
    for grid in [Grid::isometric(Size::new(63, 31)), Grid::square(Size::new(20, 9))] {
        for tile in points(Size::new(9, 9)).map(|tile| tile - Point::new(4, 4)) {
            assert_eq!(grid.tile_at(grid.center(tile)), tile);
            assert_eq!(grid.project(Point::new(tile.x * 256, tile.y * 256)), grid.center(tile));
        }
    }
    assert_eq!(grid.project(Point::new(128, 0)), Point::new(6, 3));
}

#[test]
fn a_map_of_version_1_gives_the_answers_that_it_always_did() {
    let map = TileMap::parse(include_bytes!("../fuzzed/map/furnished.map")).unwrap();
    let [spawn, prop] = map.objects().collect::<Vec<_>>()[..] else { panic!("two objects") };
    assert_eq!(
        (map.version(), spawn.layer, spawn.name, spawn.class),
        (1, "things", "Zoë", "spawn")
    );
    assert_eq!((spawn.area, spawn.shape), (Rect::new(3, 5, 6, 7), ObjectShape::Rectangle));
    assert_eq!(spawn.properties.value("health"), Some(PropertyValue::Text("9")));
    assert_eq!((prop.area, prop.tile), (Rect::new(1, 2, 2, 2), Some(1.into())));
    assert_eq!(map.properties().get("music"), Some("crypt"));
    assert!(map.tile_properties(1).iter().eq([("class", "wall"), ("solid", "true")]));
    let mut screen = blank(4, 2);
    screen.canvas().map(&map, map.bounds(), 0);
    assert_picture(&screen, &["abe.", "cdgh"]);
}

/// The file has a layer of every kind, tint, parallax, animation and turned objects.
#[test]
fn a_map_draws_the_same_in_bands_from_anywhere_and_allocates_nothing() {
    let (mut rng, size) = (fastrand::Rng::with_seed(14), Size::new(40, 30));
    let (mut screen, mut bands) = (blank(40, 30), Bands::new(size).with_band_height(7));
    let counts = allocation_counter::measure(|| {
        let map = TileMap::parse(include_bytes!("../fuzzed/map/everything.map")).unwrap();
        let near = (0..100).map(|_| Point::new(rng.i32(-40..60), rng.i32(-30..50)));
        for (at, time) in near.chain(crate::extremes()).zip((0..).step_by(37)) {
            screen.canvas().clear(0);
            screen.canvas().map(&map, Rect { at, size }, time);
            let (mut list, mut rows) = (bands.list(), screen.rows());
            list.map(&map, Rect { at, size }, time);
            list.finish(|band| assert!(band.rows().all(|row| Some(row) == rows.next())));
        }
    });
    assert_eq!(counts.count_total, 0);
}
