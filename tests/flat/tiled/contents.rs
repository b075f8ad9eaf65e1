//! What a game finds in a map, and how it draws.

use pocketblit::map::{ImportedMap, LayerKind, ObjectShape, PropertyValue, Tile, TileMap};
use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::{Bitmap, Flip, Point, Rect, Rgb, Size};

use super::{SQUARE, import, layer, objects};
use crate::common::{assert_picture, blank};
use crate::points;

const BLINKING: &str = r#"<tileset firstgid="3" name="blinking" tilewidth="2" tileheight="2" margin="1" spacing="1">
    <image source="letters.png" trans="2e2e2e"/><tile id="0"><animation>
    <frame tileid="0" duration="100"/><frame tileid="1" duration="50"/></animation></tile></tileset>"#;

fn seen(imported: &ImportedMap, view: Rect, time: u32) -> Bitmap {
    let mut screen = blank(view.size.width, view.size.height);
    screen.canvas().map(&TileMap::parse(&imported.bytes).unwrap(), view, time);
    screen
}

#[test]
fn tiles_and_tile_objects_animate_however_they_are_turned() {
    let stretched = objects(r#"<object gid="3" x="6" y="2" width="4" height="2"/>"#);
    let cells = layer("", 3, &format!("3,1,{}", 0x2000_0003));
    let imported = import(SQUARE, &[BLINKING, &cells, &stretched].concat()).unwrap();
    let view = Rect::new(0, 0, 10, 2);
    for time in [0, 99, 150, 3000] {
        assert_picture(&seen(&imported, view, time), &["ababacaabb", "cdcdbdccdd"]);
    }
    for time in [100, 149, 250] {
        assert_picture(&seen(&imported, view, time), &["e.abegee..", "ghcd.hgghh"]);
    }
}

#[test]
fn parallax_counts_from_the_middle_of_the_view() {
    let far = r#"<group parallaxx="0.5"><imagelayer name="far" offsetx="1" repeaty="1" parallaxx="0.5" parallaxy="0">
        <image source="tree.png"/></imagelayer></group>"#;
    let attributes =
        format!(r#"{SQUARE} parallaxoriginx="3" parallaxoriginy="2" backgroundcolor="686868""#);
    let imported = import(&attributes, &(far.to_owned() + &layer("", 3, "0,0,1"))).unwrap();
    assert_picture(
        &seen(&imported, Rect::new(0, 0, 6, 4), 0),
        &["hThhab", "hUhhcd", "hVhhhh", "hThhhh"],
    );
    assert_picture(
        &seen(&imported, Rect::new(-4, 1, 6, 4), 0),
        &["hhThhh", "hhUhhh", "hhVhhh", "hhThhh"],
    );
    let map = TileMap::parse(&imported.bytes).unwrap();
    assert_eq!((map.bounds(), map.background()), (Rect::new(0, 0, 8, 2), Some(b'h')));

    let text = b"screen 6 4\nmap level level.map\nframe\ndraw-map level -4 1\nframe\nclear 46\ndraw-map level 2 0 layer=ground time=9";
    let scene = Scene::parse(text, &mut |_: &str| Ok(imported.bytes.clone()), SpriteForm::Fast);
    let (scene, mut screen) = (scene.unwrap(), blank(6, 4));
    scene.draw_frame(0, &mut screen.canvas());
    assert_eq!(screen.checksum(), seen(&imported, Rect::new(-4, 1, 6, 4), 0).checksum());
    scene.draw_frame(1, &mut screen.canvas());
    assert_picture(&screen, &["..ab..", "..cd..", "......", "......"]);
}

#[test]
fn a_layer_draws_the_tiles_that_a_game_has_changed() {
    let imported = import(SQUARE, &layer("", 2, &format!("1,{}", 0x8000_0001_u32))).unwrap();
    let mut layer = TileMap::parse(&imported.bytes).unwrap().layer("ground").unwrap();
    let (mut tiles, place, mut screen) = (layer.tiles.to_buf(), Point::new(1, 0), blank(4, 2));
    tiles.set(place, tiles.get(place).unwrap().with_frame(1));
    layer.tiles = tiles.view();
    screen.canvas().map_layer(&layer, Rect::new(0, 0, 4, 2), 0);
    assert_picture(&screen, &["ab.e", "cdhg"]);
}

#[test]
fn objects_keep_their_shapes_and_refer_to_each_other() {
    let imported = import(
        SQUARE,
        &objects(
            r#"<object id="1" x="1" y="2" width="3" height="4" rotation="-22.5" visible="0"><ellipse/>
        <properties><property name="next" type="object" value="3"/></properties></object>
        <object id="2" x="5" y="6"><point/></object>
        <object id="3" x="10" y="10"><polygon points="0,0 4,0.5 -2,3"/></object>
        <object id="4" gid="2147483650" x="8" y="8"/>
        <object id="5" width="9" height="9"><text wrap="1">Fish &amp; chips</text></object>"#,
        ),
    );
    let imported = imported.unwrap();
    let map = TileMap::parse(&imported.bytes).unwrap();
    let [oval, point, _, wall, sign] = map.objects().collect::<Vec<_>>()[..] else {
        panic!("five")
    };
    assert_eq!((oval.shape, oval.area), (ObjectShape::Ellipse, Rect::new(1, 2, 3, 4)));
    assert_eq!((oval.id, oval.layer_id, oval.rotation, oval.visible), (1, 7, -2250, false));
    assert_eq!((point.shape, point.origin), (ObjectShape::Point, Point::new(5, 6)));
    let Some(PropertyValue::Object(next)) = oval.properties.value("next") else { panic!("a link") };
    let ObjectShape::Polygon(corners) = map.object(next).unwrap().shape else { panic!("corners") };
    assert!(corners.iter().eq([(10, 10), (14, 11), (8, 13)].map(|(x, y)| Point::new(x, y))));
    assert_eq!((wall.area, wall.origin), (Rect::new(8, 6, 2, 2), Point::new(8, 8)));
    assert_eq!(wall.tile, Some(Tile::new(1).with_flip(Flip::Horizontal)));
    assert!(wall.class == "wall" && wall.properties.flag("solid"));
    assert_eq!(sign.shape, ObjectShape::Text("Fish & chips"));
    assert_eq!(
        imported.warnings,
        ["object 5: its text is kept, but not its font, and it is not drawn"]
    );
}

#[test]
fn everything_has_typed_properties_and_tiles_have_shapes() {
    let typed = r##"<properties><property name="on" type="bool" value="true"/><property name="n" type="int" value="-7"/>
        <property name="part" type="float" value="0.25"/><property name="sky" type="color" value="#80010203"/>
        <property name="song" type="file" value="a.mod"/><property name="word" value=" 7"/>
        <property name="drops" type="list"><item type="int" value="4"/></property></properties>"##;
    let body = format!(
        r#"{typed}<tileset firstgid="3" name="props">{typed}<tile id="2"><image source="tree.png"/>{typed}
        <objectgroup><object id="1" type="trunk" y="1" width="1" height="2"/></objectgroup></tile></tileset>
        <group name="all" class="floor">{typed}<imagelayer name="sky">{typed}</imagelayer>
        <objectgroup name="things">{typed}<object id="1">{typed}</object></objectgroup></group>"#
    );
    let imported = import(SQUARE, &body).unwrap();
    let map = TileMap::parse(&imported.bytes).unwrap();
    let props = map.tilesets().nth(1).unwrap();
    assert_eq!((props.name, props.frames.clone()), ("props", 2..5));
    let others = [
        map.properties(),
        props.properties,
        map.tile_properties(4),
        map.object(1).unwrap().properties,
    ];
    for properties in map.all_layers().map(|layer| layer.properties).chain(others) {
        for (name, value) in [
            ("on", PropertyValue::Bool(true)),
            ("n", PropertyValue::Int(-7)),
            ("part", PropertyValue::Float(0.25)),
            ("sky", PropertyValue::Color(Rgb::new(1, 2, 3), 128)),
            ("song", PropertyValue::File("a.mod")),
            ("word", PropertyValue::Text(" 7")),
            ("drops.0", PropertyValue::Int(4)),
        ] {
            assert_eq!(properties.value(name), Some(value));
        }
        assert_eq!((properties.int("n"), properties.get("sky")), (Some(-7), Some("#80010203")));
    }
    let layers = [
        ("all", LayerKind::Group),
        ("all/sky", LayerKind::Image),
        ("all/things", LayerKind::Objects),
    ];
    assert!(map.all_layers().map(|layer| (layer.path, layer.kind)).eq(layers));
    assert_eq!(map.all_layers().next().unwrap().properties.get("class"), Some("floor"));
    assert!(
        map.tile_shapes(4)
            .map(|shape| (shape.class, shape.area))
            .eq([("trunk", Rect::new(0, 1, 1, 2))])
    );
    assert_eq!((map.layers().count(), map.tile_shapes(3).count()), (0, 0));
}

#[test]
fn layers_of_one_name_in_one_place_are_numbered() {
    let imported = import(SQUARE, &[layer("", 1, "1"), layer("", 1, "2")].concat()).unwrap();
    let map = TileMap::parse(&imported.bytes).unwrap();
    let frame = |path| map.layer(path).unwrap().tiles.get(Point::ZERO).unwrap().frame;
    assert_eq!(["ground", "ground#2"].map(frame), [0, 1]);
}

#[test]
fn tiles_that_fill_their_cells_are_scaled_and_keep_their_properties() {
    let set = r#"<tileset firstgid="3" name="trees" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="0" type="tree"><image source="tree.png"/></tile></tileset>"#;
    let grid = r#"orientation="orthogonal" tilewidth="4" tileheight="6""#;
    let imported = import(grid, &(set.to_owned() + &layer("", 1, "3"))).unwrap();
    let expected = [".TT.", ".TT.", ".UU.", ".UU.", ".VV.", ".VV."];
    assert_picture(&seen(&imported, Rect::new(0, 0, 4, 6), 0), &expected);
    let map = TileMap::parse(&imported.bytes).unwrap();
    let tile = map.layer("ground").unwrap().tiles.get(Point::ZERO).unwrap();
    assert_eq!(map.tile_properties(tile.frame).get("class"), Some("tree"));
}

#[test]
fn terrains_keep_their_properties_and_notes_on_lost_tiles_do_no_harm() {
    let set = r#"<tileset firstgid="3" name="set" tilewidth="1" tileheight="3"><image source="tree.png"/>
        <tile id="5" type="gone"/><wangsets><wangset name="paths"><properties><property name="a" value="b"/>
        </properties><wangcolor name="mud"><properties><property name="speed" type="int" value="2"/></properties>
        </wangcolor></wangset></wangsets></tileset>"#;
    let imported = import(SQUARE, set).unwrap();
    let properties = TileMap::parse(&imported.bytes).unwrap().tilesets().nth(1).unwrap().properties;
    assert!(properties.iter().eq([("terrain.paths.a", "b"), ("terrain.paths.mud.speed", "2")]));
    assert!(imported.warnings.is_empty());
}

#[test]
fn layers_blend_in_their_modes_even_if_the_editor_hid_them() {
    // The palette is of greys, and the level of `a`, 97, goes over that of `e`, 101.
    for (attributes, expected) in [
        ("mode='add'", 198),
        ("mode='multiply'", 38),
        ("mode='screen'", 160),
        ("mode='overlay'", 77),
        ("mode='darken'", 97),
        ("mode='lighten'", 101),
        ("mode='color-dodge'", 163),
        ("mode='color-burn'", 0),
        ("mode='hard-light'", 77),
        ("mode='soft-light'", 86),
        ("mode='difference'", 4),
        ("mode='exclusion'", 121),
        ("mode='add' opacity='0.25'", 125),
        ("opacity='0.5' visible='0'", 99),
    ] {
        let imported =
            import(&format!("{SQUARE} backgroundcolor='656565'"), &layer(attributes, 1, "1"))
                .unwrap();
        let map = TileMap::parse(&imported.bytes).unwrap();
        let mut layer = map.layer("ground").unwrap();
        let mut screen = blank(1, 1);
        layer.visible = true;
        screen.canvas().clear(b'e');
        screen.canvas().map_layer(&layer, Rect::new(0, 0, 1, 1), 0);
        assert_eq!(map.palette()[screen[Point::ZERO]].r, expected, "{attributes}");
    }
}

#[test]
fn a_translucent_tile_object_is_stippled_in_each_step() {
    let things = objects("<object gid='3' y='2' opacity='0.5'/><object gid='3' x='2' y='2'/>");
    let imported = import(SQUARE, &[BLINKING, &things].concat()).unwrap();
    assert_picture(&seen(&imported, Rect::new(0, 0, 4, 2), 0), &["a.ab", ".dcd"]);
    assert_picture(&seen(&imported, Rect::new(0, 0, 4, 2), 100), &["e.e.", ".hgh"]);
}

#[test]
fn imported_grids_visit_the_tiles_that_show_and_find_the_tile_at_a_pixel() {
    let mut kinds = vec![r#"orientation="isometric" tilewidth="15" tileheight="7""#.to_owned()];
    kinds.push(r#"orientation="isometric" tilewidth="16" tileheight="9""#.to_owned());
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        kinds.extend(["staggered", "hexagonal"].map(|orientation| {
            format!("orientation='{orientation}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='4' tilewidth='12' tileheight='10'")
        }));
    }
    let mut rng = fastrand::Rng::with_seed(13);
    for kind in kinds {
        let imported = import(&kind, &layer("", 1, "1")).unwrap();
        let grid = TileMap::parse(&imported.bytes).unwrap().layer("ground").unwrap().tiles.grid();
        for _ in 0..100 {
            let (size, at) = (
                Size::new(rng.u16(..7), rng.u16(..7)),
                Point::new(rng.i32(-50..30), rng.i32(-50..30)),
            );
            let view = Rect::new(rng.i32(-9..9), rng.i32(-9..9), rng.u16(..40), rng.u16(..40));
            let mut expected: Vec<_> =
                points(size).map(|tile| (tile, at + grid.position(tile))).collect();
            expected.retain(|&(_, at)| view.intersect(Rect { at, size: grid.cell() }).is_some());
            expected.sort_by_key(|&(_, at)| (at.y, at.x));
            assert_eq!(grid.visible(size, at, view).collect::<Vec<_>>(), expected, "{kind}");
            assert_eq!(grid.tile_at(grid.center(at)), at, "{kind}");
        }
        for point in crate::extremes() {
            _ = (grid.tile_at(point), grid.project(point));
            assert!(
                grid.visible(Size::new(u16::MAX, u16::MAX), point, Rect::new(0, 0, 9, 9)).count()
                    < 20
            );
        }
    }

    let hexagons = "orientation='hexagonal' hexsidelength='2' tilewidth='8' tileheight='6'";
    let imported = import(hexagons, &layer("", 1, "1")).unwrap();
    let grid = TileMap::parse(&imported.bytes).unwrap().layer("ground").unwrap().tiles.grid();
    let mut screen = blank(12, 7);
    for pixel in points(screen.size()) {
        let tile = grid.tile_at(pixel);
        if Rect::new(0, 0, 2, 2).contains(tile) {
            screen[pixel] = b'a' + (2 * tile.y + tile.x) as u8;
        }
    }
    #[rustfmt::skip]
    assert_picture(&screen, &[
        "...aa......b",
        ".aaaaaa..bbb",
        "aaaaaaaabbbb",
        "aaaaaaaabbbb",
        ".aaaaaaccbbb",
        "...aaccccccb",
        "....cccccccc",
    ]);
}
