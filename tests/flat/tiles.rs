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

fn random_frame(rng: &mut fastrand::Rng, size: Size, has_holes: bool) -> Pixels {
    // Most colours of a frame are in one range, and a few are any.
    let (colors, strays) = (rng.choice([1..=127, 16..=100, 0..=255]).unwrap(), rng.u8(..3));
    let mut pixel = || match rng.u8(..) {
        128.. if has_holes => None,
        chance if chance < strays => rng.choice([0, 15, 128, 255]),
        _ => Some(rng.u8(colors.clone())),
    };
    (0..size.height).map(|_| (0..size.width).map(|_| pixel()).collect()).collect()
}

/// Tables that move colours along ramps, that give one colour or nearly so, and that do neither.
fn random_tables(rng: &mut fastrand::Rng) -> Vec<Trn> {
    let (length, lowest) = (rng.choice([8, 16, 32]).unwrap(), rng.choice([1, 16]).unwrap());
    let (are_moves, mut tables) = (rng.bool(), Vec::new());
    for _ in 0..rng.u8(..4) {
        let by = rng.u8(..=length);
        tables.push(Trn::from_fn(|color| match color {
            _ if !are_moves || color < lowest || color > 127 => rng.u8(..),
            _ if color % length + by < length => color + by,
            _ => 0,
        }));
    }
    for _ in 0..rng.u8(..3) {
        let (all, stray) = (if are_moves { 0 } else { rng.u8(..2) }, rng.choice([0, 255]));
        let stray = stray.filter(|_| rng.u8(..4) == 0);
        tables.push(Trn::from_fn(|color| if Some(color) == stray { 9 } else { all }));
    }
    tables
}

#[test]
fn each_pixel_of_a_lit_layer_goes_through_its_table() {
    let (mut rng, screen) = (fastrand::Rng::with_seed(18), Size::new(120, 14));
    for _ in 0..400 {
        let width = rng.choice([4, 5, 8, 16, 16, 20, 28, 32, 32, 36]).unwrap();
        let (cell, large) = (Size::new(width, rng.u16(1..7)), Size::new(width + 3, 8));
        let frames = [(cell, false), (cell, false), (cell, false), (cell, true), (large, false)]
            .map(|(size, has_holes)| random_frame(&mut rng, size, has_holes));
        let (art, tables) = (ClxBuf::new(&clx(&frames)).unwrap(), random_tables(&mut rng));
        let (grid, size) = (Grid::square(cell).with_largest_sprite(large), Size::new(30, 5));
        let (mut layer, at) = (TileLayerBuf::new(grid, size), Point::new(rng.i32(-9..9), -1));
        let (mut expected, mut light) = (blank(screen.width, screen.height), 0);
        for place in points(size) {
            let frame = if rng.u8(..4) == 0 { rng.usize(..6) } else { rng.usize(..3) };
            let Some(pixels) = frames.get(frame) else { continue };
            light = if rng.u8(..3) == 0 { rng.u8(..7) } else { light };
            let flip = if rng.u8(..15) == 0 { Flip::Vertical } else { Flip::None };
            layer.set(place, Tile::new(frame as u16).with_light(light).with_flip(flip));
            let table = tables.iter().take(light.into()).next_back();
            let (width, height) = (pixels[0].len(), pixels.len());
            let rise = Point::new(0, i32::from(cell.height) - height as i32);
            for from in points(Size::new(width as u16, height as u16)) {
                let (to, y) = (at + grid.position(place) + rise + from, from.y as usize);
                let row = &pixels[if flip == Flip::None { y } else { height - 1 - y }];
                if let Some(color) = row[from.x as usize]
                    && Rect::from(screen).contains(to)
                {
                    expected[to] = table.map_or(color, |table| table[color]);
                }
            }
        }
        let (lights, mut actual) = (LightRamp::from_trns(tables), blank(120, 14));
        actual.canvas().tiles(layer.view(), art.view(), at, &lights);
        assert!(actual.rows().eq(expected.rows()), "{cell} on a canvas");

        let mut half = blank(60, 14);
        half.even_columns().tiles(layer.view(), art.view(), at, &lights);
        let even = expected.rows().flatten().step_by(2);
        assert!(half.rows().flatten().eq(even), "{cell} in even columns");

        let mut bands = Bands::new(screen).with_band_height(rng.u16(1..9));
        let (mut list, mut rows) = (bands.list(), expected.rows());
        list.fill(screen.into(), b'.');
        list.tiles(layer.view(), art.view(), at, &lights);
        list.finish(|band| assert!(band.rows().all(|row| Some(row) == rows.next()), "{cell}"));
    }
}

fn numbers(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn block(parts: &[&[u8]]) -> Vec<u8> {
    [numbers(&[parts.concat().len() as i32]), parts.concat()].concat()
}

/// A layer of a map file. `tables` are the numbers of its tint and its blend, or -1.
fn layer_record(
    layer: &TileLayerBuf,
    shows: bool,
    x: i32,
    speed: i32,
    tables: [i32; 2],
) -> Vec<u8> {
    let (grid, sides) = (layer.grid(), |it: Size| i32::from(it.width) | i32::from(it.height) << 16);
    let [cell, largest, size] = [grid.cell(), grid.largest_sprite(), layer.size()].map(sides);
    let head = numbers(&[0, shows.into(), x, 0, grid.is_isometric().into(), cell, largest, size]);
    let pitch = if grid.is_isometric() { cell } else { 2 * cell };
    let further = numbers(&[pitch, 0, 0, 0, 0, speed, speed, 0, 0, 255, tables[0], tables[1]]);
    [head, block(&[layer.as_bytes()]), block(&[]), block(&[&further])].concat()
}

/// A map file with one tint and one blend. Its frame 1 turns into frame 2 after 10 milliseconds.
fn map_file(frames: &[Pixels], layers: &[u8]) -> Vec<u8> {
    let art = ClxBuf::new(&clx(frames)).unwrap();
    let tileset = block(&[
        b"PBTS",
        &numbers(&[1, 0]),
        &block(&[&[0; 768]]),
        &block(&[art.as_bytes()]),
        &numbers(&[0, 0, 0]),
        &numbers(&[1, 4, 0, 20, 20, 10, 1, 20, 2]),
        &block(&[Trn::from_fn(|color| !color).as_bytes()]),
        &block(&[&(0..=u16::MAX).map(|pair| (pair % 251) as u8).collect::<Vec<_>>()]),
        &block(&[]),
    ]);
    [b"PBMP", &numbers(&[2, 0, 0])[..], &tileset, &block(&[layers]), &numbers(&[0; 3])].concat()
}

#[test]
fn a_map_draws_as_its_layers_do_one_by_one() {
    let (mut rng, size) = (fastrand::Rng::with_seed(19), Size::new(100, 12));
    for _ in 0..150 {
        let (cell, large) = (Size::new(4, 2), Size::new(6, 4));
        let frames = [(cell, false), (cell, false), (cell, true), (Size::new(2, 2), false)];
        let frames: Vec<_> = frames.into_iter().chain([(large, false)]).collect();
        let frames: Vec<_> = frames.iter().map(|it| random_frame(&mut rng, it.0, it.1)).collect();
        let mut layers = Vec::new();
        for _ in 0..rng.u8(2..9) {
            // Each way in which a layer can differ from the others is rare.
            let [tall, wide, isometric, long, hidden, shifted, slow, tinted, blended] =
                [(); 9].map(|()| rng.u8(..9) == 0);
            let cell = if wide { Size::new(8, 2) } else { cell };
            let grid = if isometric { Grid::isometric(cell) } else { Grid::square(cell) };
            let grid = if tall { grid.with_largest_sprite(Size::new(8, 4)) } else { grid };
            let mut layer = TileLayerBuf::new(grid, Size::new(28 + u16::from(long), 7));
            for place in points(layer.size()) {
                if rng.u8(..5) > 0 {
                    let flip = if rng.u8(..9) == 0 { Flip::Both } else { Flip::None };
                    let mut tile = Tile::new(rng.u16(..4 + u16::from(tall))).with_flip(flip);
                    tile.transposed = rng.u8(..30) == 0;
                    layer.set(place, tile);
                }
            }
            let tables = [tinted, blended].map(|has| i32::from(has) - 1);
            let speed = 1 << 16 >> u8::from(slow);
            layers.extend(layer_record(&layer, !hidden, shifted.into(), speed, tables));
        }
        let file = map_file(&frames, &layers);
        let (map, time) = (TileMap::parse(&file).unwrap(), rng.u32(..20));
        let view = Rect { at: Point::new(rng.i32(-9..20), rng.i32(-3..5)), size };
        let (mut expected, mut actual) = (Bitmap::new(size), Bitmap::new(size));
        map.all_layers().for_each(|layer| expected.canvas().map_layer(&layer, view, time));
        actual.canvas().map(&map, view, time);
        assert!(actual.rows().eq(expected.rows()));
        let mut bands = Bands::new(size).with_band_height(rng.u16(1..9));
        let (mut list, mut rows) = (bands.list(), expected.rows());
        list.map(&map, view, time);
        list.finish(|band| assert!(band.rows().all(|row| Some(row) == rows.next())));
    }
}

/// The lower layer does not declare its tall sprite, whose top then shows which cells were drawn.
#[test]
fn a_cell_under_an_opaque_tile_is_not_drawn() {
    let frames = [pixels(&["ab"]), pixels(&["c."]), pixels(&["TT", "tt"])];
    let layers = [[2, 2, 2], [0, 1, u16::MAX]].map(|row| {
        let mut layer = TileLayerBuf::new(Grid::square(Size::new(2, 1)), Size::new(3, 1));
        points(layer.size()).zip(row).for_each(|(place, frame)| layer.set(place, frame));
        layer_record(&layer, true, 0, 1 << 16, [-1; 2])
    });
    let (file, mut screen) = (map_file(&frames, &layers.concat()), blank(6, 2));
    screen.canvas().map(&TileMap::parse(&file).unwrap(), Rect::new(0, -1, 6, 2), 0);
    assert_picture(&screen, &["..TTTT", "abcttt"]);
}
