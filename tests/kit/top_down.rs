//! Sorting by feet, and sliding along collision shapes.

use fastrand::Rng;
use pocketblit::convert::Converter;
use pocketblit::map::{Obstacles, TileMap};
use pocketblit::math::{Contacts, Fixed, Hitbox, Vec2, back_to_front};
use pocketblit::{Point, Rect, Size};

use crate::{SCREEN, cases, drawn, points, wild_vector, within};

/// A map of 3x2 cells. Its tiles are 8x8 and of one colour each: 1 has `shapes`, and 2 is solid.
fn map_file(shapes: &str, cells: [u32; 6], rest: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let mut png =
        png::Encoder::new(std::fs::File::create(folder.path().join("t.png")).unwrap(), 16, 8);
    png.set_color(png::ColorType::Grayscale);
    png.write_header().unwrap().write_image_data(&[[99; 8], [200; 8]].concat().repeat(8)).unwrap();
    let cells = cells.map(|cell| cell.to_string()).join(",");
    let text = format!(
        r#"<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><image source="t.png"/>
        <tile id="0"><objectgroup>{shapes}</objectgroup></tile><tile id="1">{SOLID}</tile></tileset>
        <layer name="ground" width="3" height="2"><data encoding="csv">{cells}</data></layer>{rest}</map>"#
    );
    std::fs::write(folder.path().join("a.tmx"), text).unwrap();
    Converter::new().load_map(folder.path().join("a.tmx")).unwrap().bytes
}

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;

fn pixel(at: Point) -> Rect {
    Rect { at, size: Size::new(1, 1) }
}

/// The top-left corner of the obstacles, as large as `expected`.
#[track_caller]
fn assert_solid(shapes: &str, cells: [u32; 6], objects: &str, expected: &[&str]) {
    let file = map_file(shapes, cells, &format!("<objectgroup>{objects}</objectgroup>"));
    let obstacles = TileMap::parse(&file).unwrap().obstacles();
    let mark =
        |x, y| if obstacles.touches(pixel(Point::new(x as i32, y as i32))) { '#' } else { '.' };
    let row = |y| (0..expected[0].len()).map(|x| mark(x, y)).collect::<String>();
    let found: Vec<_> = (0..expected.len()).map(row).collect();
    assert_eq!(found, expected, "\n{}", found.join("\n"));
}

#[test]
fn a_tiles_shapes_are_flipped_and_turned_with_it() {
    let (shape, [across, diagonal]) =
        (r#"<object x="1" y="0" width="3" height="2"/>"#, [1 << 31, 1 << 29]);
    assert_solid(
        shape,
        [1, 1 | across, 1 | diagonal, 0, 0, 0],
        "",
        &[
            ".###........###.........",
            ".###........###.##......",
            "................##......",
            "................##......",
            "........................",
        ],
    );
    assert_solid("", [1, 2, 0, 0, 0, 0], "", &["........########........#"]);
}

#[test]
fn a_tile_objects_shapes_are_scaled_and_turned_with_it() {
    let objects = r#"<object gid="1" x="0" y="8" width="16" height="8"/>
        <object gid="1" x="8" y="0" rotation="90"/>
        <object gid="1" x="18" y="8"><properties><property name="solid" type="bool" value="false"/></properties></object>"#;
    assert_solid(
        r#"<object x="1" y="0" width="3" height="2"/>"#,
        [0; 6],
        objects,
        &[
            "..######................",
            "..######......##........",
            "..............##........",
            "..............##........",
            "........................",
        ],
    );
}

#[test]
fn objects_that_are_solid_block_in_their_own_shape() {
    let objects = format!(
        r#"<object x="0" y="0" width="7" height="5">{SOLID}<ellipse/></object>
        <object x="8" y="0">{SOLID}<polygon points="0,0 2,4 -1,4"/></object>
        <object x="12" y="0">{SOLID}<polyline points="0,0 3,0 3,3 7,4"/></object>
        <object x="20" y="0" width="3" height="3"/>"#
    );
    assert_solid(
        "",
        [0; 6],
        &objects,
        &[
            ".#####......####........",
            "#######.#......#........",
            "#########......#........",
            "##########.....#####....",
            ".#####.............#....",
        ],
    );
}

fn step(obstacles: &Obstacles, body: &mut Hitbox, mut velocity: Vec2) -> Contacts {
    obstacles.slide(body, &mut velocity)
}

#[test]
fn a_box_stops_flush_slides_along_and_rounds_corners() {
    let mut obstacles = Obstacles::new(Rect::new(-50, -50, 200, 200));
    obstacles.block(Rect::new(20, 0, 1, 40));
    let (mut body, mut velocity) = (Hitbox::from(Rect::new(0, 10, 8, 6)), Vec2::whole(100, 10));
    assert!(obstacles.slide(&mut body, &mut velocity).right);
    assert_eq!((body.at, velocity), (Vec2::whole(12, 20), Vec2::whole(0, 10)));
    // However slowly it pushes, it neither shakes nor loses touch.
    assert!(step(&obstacles, &mut body, Vec2::new(Fixed::ratio(1, 9), Fixed::ZERO)).right);
    assert!(step(&obstacles, &mut body, Vec2::whole(-500, 0)).left);
    assert_eq!(body.at, Vec2::whole(-50, 20));

    for (y, end) in [(36, Vec2::whole(26, 40)), (35, Vec2::whole(12, 35))] {
        body.at = Vec2::whole(0, y);
        (0..60).for_each(|_| _ = step(&obstacles, &mut body, Vec2::new(Fixed::HALF, Fixed::ZERO)));
        assert_eq!(body.at, end);
    }
}

#[test]
fn a_box_follows_a_slope_and_can_only_leave_what_it_starts_in() {
    let mut obstacles = Obstacles::new(Rect::new(0, 0, 64, 64));
    (0..40).for_each(|x| obstacles.block(Rect::new(10 + x, 49 - x, 1, 64)));
    let mut body = Hitbox::from(Rect::new(6, 46, 4, 4));
    assert!(!step(&obstacles, &mut body, Vec2::whole(20, 0)).any());
    assert_eq!(body.at, Vec2::whole(16, 36));

    body.at = Vec2::whole(49, 30);
    assert!(step(&obstacles, &mut body, Vec2::whole(-5, 0)).left);
    assert!(!step(&obstacles, &mut body, Vec2::whole(5, 0)).any());
    assert_eq!(body.at, Vec2::whole(54, 30));
}

#[test]
fn obstacles_are_the_pixels_that_were_set_and_no_box_enters_them() {
    let (mut rng, bounds) = (Rng::with_seed(1), Rect::new(-7, 3, 70, 50));
    for _ in cases(60) {
        let (mut obstacles, mut changes) = (Obstacles::new(bounds), Vec::new());
        let area = |rng: &mut Rng, most| {
            Rect::new(rng.i32(-20..70), rng.i32(-9..60), rng.u16(..most), rng.u16(..most))
        };
        for _ in 0..12 {
            let (area, is_solid) = (area(&mut rng, 40), rng.bool());
            if is_solid {
                obstacles.block(area)
            } else {
                obstacles.clear(area)
            }
            changes.push((area, is_solid));
        }
        let is_solid = |at| {
            !bounds.contains(at)
                || changes.iter().rfind(|it| it.0.contains(at)).is_some_and(|it| it.1)
        };
        for _ in 0..50 {
            let area = area(&mut rng, 12);
            let touches = points(area.size).any(|at| is_solid(area.at + at));
            assert_eq!(obstacles.touches(area), touches, "{area:?}");
            let mut body = Hitbox::from(area);
            let counts = allocation_counter::measure(|| {
                for _ in (0..20).filter(|_| !touches && !area.size.is_empty()) {
                    let limit = rng.i64(1..30);
                    let velocity = Vec2::new(within(&mut rng, limit), within(&mut rng, 3));
                    step(&obstacles, &mut body, velocity);
                    assert!(!obstacles.touches(body.rect()), "{body:?} {velocity:?}");
                }
            });
            assert_eq!(counts.count_total, 0);
        }
        let mut lost = Hitbox::new(wild_vector(&mut rng), Size::new(3, 0));
        step(&obstacles, &mut lost, wild_vector(&mut rng));
    }
}

#[test]
fn any_number_of_feet_are_sorted_and_equals_keep_their_order() {
    let mut rng = Rng::with_seed(2);
    for count in [0, 1, 95, 96, 97, 192, 500] {
        let feet: Vec<_> = (0..count)
            .map(|_| [i32::MIN, i32::MAX, 0, rng.i32(-30..30)][rng.usize(..6).min(3)])
            .collect();
        let mut expected: Vec<_> = (0..count).collect();
        expected.sort_by_key(|&index| feet[index]);
        assert_eq!(Vec::from_iter(back_to_front(feet.iter().copied())), expected);
    }
}

#[test]
fn actors_go_between_tile_objects_by_their_feet() {
    let (mut rng, view) = (Rng::with_seed(3), Rect { at: Point::new(-3, 5), size: SCREEN });
    for (count, look) in
        [(3, ""), (150, ""), (9, r##"tintcolor="#ff8080" opacity="0.5""##), (9, r#"visible="0""#)]
    {
        let object = |_| {
            format!(
                r#"<object gid="{}" x="{}" y="{}"/>"#,
                rng.u8(1..3),
                rng.i32(-15..40),
                rng.i32(0..45)
            )
        };
        let objects: String = (0..count).map(object).collect();
        let file = map_file(
            "",
            [1; 6],
            &format!(r#"<objectgroup name="things" {look}>{objects}</objectgroup>"#),
        );
        let map = TileMap::parse(&file).unwrap();
        let (alone, plain) = (
            drawn!(
                &mut rng,
                map_with_actors(&map, view, 0, "things", [0; 0].into_iter(), |_, _| ())
            ),
            drawn!(&mut rng, map(&map, view, 0)),
        );
        assert!(alone.rows().eq(plain.rows()), "{look}");
    }

    let file = map_file(
        "",
        [0; 6],
        r#"<objectgroup name="things"><object gid="1" x="0" y="14"/></objectgroup>"#,
    );
    let (map, at) = (TileMap::parse(&file).unwrap(), Point::new(4, 4));
    let tree = drawn!(&mut rng, map(&map, view, 0))[at];
    for (layer, feet, shown) in [
        ("things", [13, 2], tree),
        ("things", [14, 13], 70),
        ("things", [20, 21], 71),
        ("none", [2, 1], 70),
    ] {
        let screen = drawn!(
            &mut rng,
            map_with_actors(&map, view, 0, layer, feet.into_iter(), |target, index| target
                .fill(pixel(at), 70 + index as u8))
        );
        assert_eq!(screen[at], shown, "{layer} {feet:?}");
    }
}
