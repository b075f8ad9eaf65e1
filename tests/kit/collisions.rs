use fastrand::Rng;
use pocketblit::math::{Block, Fixed, Hitbox, Vec2};
use pocketblit::{Point, Rect, Size};

use crate::{cases, real, reals, rect, wild_vector, within};

const CELL: Size = Size::new(8, 6);

fn hitbox(rng: &mut Rng) -> Hitbox {
    let at = Vec2::new(within(rng, 30), within(rng, 30));
    let at = if rng.bool() { at.floor().into() } else { at };
    Hitbox::new(at, Size::new(rng.u16(1..20), rng.u16(1..20)))
}

#[test]
fn whole_boxes_overlap_as_rectangles_do() {
    let mut rng = Rng::with_seed(1);
    for _ in cases(4000) {
        let [a, b] =
            [(); 2].map(|()| Rect { size: rect(&mut rng).size, ..hitbox(&mut rng).rect() });
        assert_eq!(Hitbox::from(a).overlaps(b), a.intersect(b).is_some());
        assert_eq!(Hitbox::from(a).contains(b.at.into()), a.contains(b.at));
        assert_eq!(Hitbox::around(Hitbox::from(a).center(), a.size).rect(), a);
    }
}

#[test]
fn a_sweep_stops_just_short_of_the_first_overlap() {
    let (mut rng, mut hits) = (Rng::with_seed(2), 0);
    for case in cases(4000) {
        let (a, b) = (hitbox(&mut rng), hitbox(&mut rng));
        let mut motion = Vec2::new(within(&mut rng, 90), within(&mut rng, 90));
        motion.y *= i32::from(case % 4 != 0);
        let moved = |time: Fixed| Hitbox { at: a.at + motion * time, ..a };
        let first = (0..=100).map(|i| Fixed::ratio(i, 100)).find(|&time| moved(time).overlaps(b));
        match a.sweep(motion, b) {
            None => assert_eq!(first, None, "{a:?} {motion:?} {b:?}"),
            Some(hit) if a.overlaps(b) => {
                assert_eq!((hit.time, hit.normal), (Fixed::ZERO, Point::ZERO))
            }
            Some(hit) => {
                assert!(hit.time <= first.unwrap_or(Fixed::ONE) && !moved(hit.time).overlaps(b));
                let pushed = moved(hit.time).at - Vec2::from(hit.normal) / 100_000;
                assert!(Hitbox { at: pushed, ..a }.overlaps(b), "{a:?} {motion:?} {b:?} {hit:?}");
                hits += 1;
            }
        }
    }
    assert!(hits > cases(100).len());
}

#[test]
fn a_box_lands_on_a_one_way_platform_and_jumps_through_it() {
    let level = |cell: Point| if cell.y == 2 { Block::OneWay } else { Block::Empty };
    let (mut hero, mut velocity) = (Hitbox::from(Rect::new(0, 30, 5, 7)), Vec2::whole(3, -900));
    assert!(!hero.slide(&mut velocity, CELL, level).any());
    assert_eq!(hero.at, Vec2::whole(3, -870));
    for fall in [Fixed::new(30_000), Fixed::from_bits(1)] {
        velocity = Vec2::new(Fixed::ONE, fall);
        assert!(hero.slide(&mut velocity, CELL, level).floor);
        assert_eq!((hero.foot().y, velocity), (Fixed::new(12), Vec2::whole(1, 0)));
    }
    assert_eq!(hero.at.x, Fixed::new(5));
}

#[test]
fn no_speed_takes_a_box_into_a_wall_or_out_of_a_room() {
    let mut rng = Rng::with_seed(3);
    for _ in cases(100) {
        let pillars: Vec<_> = (0..12).map(|_| Point::new(rng.i32(-9..9), rng.i32(4..9))).collect();
        let level = |cell: Point| {
            let is_solid = cell.x.abs() == 10 || cell.y.abs() == 10 || pillars.contains(&cell);
            if is_solid { Block::Solid } else { Block::Empty }
        };
        let is_stuck = |body: Hitbox| {
            let area = |x, y| Rect::new(x * 8, y * 6, 8, 6);
            let Point { x, y } = body.at.floor();
            let mut near =
                (x / 8 - 2..x / 8 + 5).flat_map(|x| (y / 6 - 2..y / 6 + 6).map(move |y| (x, y)));
            near.any(|(x, y)| level(Point::new(x, y)) == Block::Solid && body.overlaps(area(x, y)))
        };
        let mut body = Hitbox { at: Vec2::ZERO, ..hitbox(&mut rng) };
        for _ in 0..30 {
            let limit = [2, 20, 2000][rng.usize(..3)];
            let wanted = Vec2::new(within(&mut rng, limit), within(&mut rng, limit));
            let (start, mut velocity) = (body.at, wanted);
            let contacts = body.slide(&mut velocity, CELL, level);
            let (x, y) = reals(body.center());
            assert!(!is_stuck(body) && x.abs() < 80.0 && y.abs() < 60.0, "{body:?}");
            let moved = body.at - start;
            assert_eq!(contacts.any(), moved != wanted);
            for (stopped, wanted, kept, moved) in [
                ([contacts.left, contacts.right], wanted.x, velocity.x, moved.x),
                ([contacts.ceiling, contacts.floor], wanted.y, velocity.y, moved.y),
            ] {
                if stopped == [false; 2] {
                    assert_eq!((kept, moved), (wanted, wanted));
                } else {
                    assert_eq!(
                        (kept, stopped),
                        (Fixed::ZERO, [wanted.signum() < 0, wanted.signum() > 0])
                    );
                    assert!((0.0..1.0).contains(&(real(moved) / real(wanted))));
                }
            }
        }
    }
}

#[test]
fn boxes_at_the_ends_of_the_range_neither_panic_nor_allocate() {
    let mut rng = Rng::with_seed(4);
    let counts = allocation_counter::measure(|| {
        for case in cases(400) {
            let [mut a, b] = [(); 2].map(|()| {
                Hitbox::new(wild_vector(&mut rng), Size::new(rng.u16(..3), rng.u16(..3)))
            });
            let mut motion = wild_vector(&mut rng);
            assert!(
                a.sweep(motion, b).is_none_or(|hit| (Fixed::ZERO..=Fixed::ONE).contains(&hit.time))
            );
            a.slide(&mut motion, rect(&mut rng).size, |_| [Block::Solid, Block::Empty][case % 2]);
        }
    });
    assert_eq!(counts.count_total, 0);
}

#[cfg(feature = "convert")]
#[test]
fn a_terrain_blocks_as_its_tiles_properties_say() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/platformer/art/level1.tmx");
    let bytes = pocketblit::map::import_tiled(std::path::Path::new(path), None).unwrap().bytes;
    let map = pocketblit::map::TileMap::parse(&bytes).unwrap();
    let ground = map.terrain("ground").unwrap();
    let [sky, soil, plank, water] =
        [(8, 8), (8, 200), (250, 165), (216, 230)].map(|(x, y)| Vec2::whole(x, y));
    let blocks = [sky, soil, plank, water].map(|place| ground.block(place));
    assert_eq!(blocks, [Block::Empty, Block::Solid, Block::OneWay, Block::Empty]);
    assert!(ground.has(water, "deadly") && !ground.has(soil, "deadly"));

    for (terrain, end) in [(ground.walled(), Vec2::whole(0, 182)), (ground, Vec2::whole(-492, 508))]
    {
        let mut body = Hitbox::new(sky, Size::new(10, 10));
        terrain.slide(&mut body, &mut Vec2::whole(-500, 500));
        assert_eq!(body.at, end);
    }
    assert!(map.terrain("sea").is_none());

    let mut cells = map.layer("ground").unwrap().tiles.to_buf();
    cells.set(ground.cell(sky), cells.get(ground.cell(soil)).unwrap());
    cells.remove(ground.cell(soil));
    let dug = ground.with_tiles(cells.view());
    assert_eq!([sky, soil].map(|place| dug.block(place)), [Block::Solid, Block::Empty]);
}
