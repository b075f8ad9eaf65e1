//! Random levels, cameras and frames.

use fastrand::Rng;
use pocketblit::dungeon::{self, Dungeon, PieceGrid, Pieces, Shading};
use pocketblit::{Bands, Bitmap, ClxBuf, DrawList, Point, Rect, Size, Trn};

use crate::art;
use crate::common::clx;
use crate::model::{Camera, Cell, World};

const DIABLO: Size = Size::new(64, 32);

/// `cell` is `None` for Diablo's formats.
fn world(random: &mut Rng, cell: Option<Size>, is_for_even_columns: bool) -> (World, Pieces) {
    let new = if is_for_even_columns { Pieces::for_even_columns } else { Pieces::new };
    let mut pieces = new(cell.unwrap_or(DIABLO)).unwrap();
    let modelled = match cell {
        Some(cell) => art::add_pictures(random, cell, &mut pieces),
        None => {
            let (files, modelled) = art::diablo(random);
            assert_eq!(pieces.add_diablo(&files.cel, &files.min, &files.sol), Ok(0..12));
            modelled
        }
    };
    let box_of = cell.unwrap_or(DIABLO);
    let sprite = |_| {
        let size = Size::new(random.u16(1..2 * box_of.width), random.u16(1..3 * box_of.height));
        art::ragged(random, size)
    };
    let sprites = ClxBuf::new(&clx(&(0..3).map(sprite).collect::<Vec<_>>())).unwrap();
    let (size, shades, blend) = (Size::new(11, 9), art::shades(random), art::blend(random));
    (
        World { cell: box_of, pieces: modelled, shades, blend, sprites, size, cells: Vec::new() },
        pieces,
    )
}

/// Replaces every cell, as a game may in any frame.
fn furnish(random: &mut Rng, world: &mut World) {
    let (walls, actors, roughness) =
        (random.u8(..140), random.u8(..100), [0, 1, 2, 4, 40][random.usize(..5)]);
    let (slope, base) = (random.i32(-3..4), random.i32(0..world.shades.len() as i32));
    let cell = |at: i32| {
        let is_wall = random.u8(..) < walls;
        let piece = if is_wall { random.u16(6..13) } else { random.u16(..6) };
        let frame = random.u16(..3);
        let Size { width, height } = world.sprites.sprite(frame).size();
        let middle = (i32::from(world.cell.width) - i32::from(width)) / 2;
        let offset = Point::new(
            middle + random.i32(-4..5),
            i32::from(world.cell.height) - i32::from(height),
        );
        // An arch may not have the highest level, which Diablo's tallest pieces do.
        let is_low = |&arch: &u16| {
            world.pieces[usize::from(arch)]
                .wall
                .iter()
                .all(|it| it.row < 7 * i32::from(world.cell.height))
        };
        Cell {
            floor: Some(if is_wall && random.bool() { random.u16(..6) } else { piece }),
            piece: Some(piece),
            arch: (random.u8(..) < 20).then(|| random.u16(6..12)).filter(is_low),
            shade: (base + slope * (at % 11 - at / 11) / 2 + random.i32(0..=roughness))
                .clamp(0, 255) as u8,
            is_fading: random.bool(),
            actor: (random.u8(..) < actors).then_some((frame, offset)),
        }
    };
    world.cells = (0..world.size.area() as i32).map(cell).collect();
}

fn camera(random: &mut Rng, cell: Size, size: Size, is_by_pixel: bool) -> Camera {
    let (width, height) = (i32::from(cell.width), i32::from(cell.height));
    let at = Point::new(random.i32(-3 * width..4 * width), random.i32(-8 * height..height));
    Camera { size, at, is_by_pixel }
}

fn dungeon(world: &World, pieces: Pieces, size: Size) -> Dungeon {
    let shading = Shading::new(&world.shades, &world.blend).unwrap();
    // Room for the neighbours of a sprite's cell too, which have a say in when it is drawn.
    let largest = Size::new(6 * world.cell.width, 4 * world.cell.height);
    Dungeon::new(pieces, shading, size).with_largest_sprite(largest)
}

fn record<'a>(
    list: &mut DrawList<'a>,
    dungeon: &'a mut Dungeon,
    world: &'a World,
    camera: &Camera,
) {
    let view = dungeon.view(world.size, camera.at, |at| {
        assert!(Rect::from(world.size).contains(at));
        let cell = world.cells[(at.y * i32::from(world.size.width) + at.x) as usize];
        let [floor, piece, arch] =
            [cell.floor, cell.piece, cell.arch].map(|it| it.unwrap_or(PieceGrid::NONE));
        let cell_of_game =
            dungeon::Cell::new(piece).on(floor).with_arch(arch).with_shade(cell.shade);
        cell_of_game.fading(cell.is_fading).occupied(cell.actor.is_some() && at.x % 2 == 0)
    });
    let mut view = view.light_by_pixel(camera.is_by_pixel);
    let cells = (0..world.size.height.into())
        .flat_map(|y| (1..11).step_by(2).map(move |x| Point::new(x, y)));
    cells.filter(|&at| world.get(at).actor.is_some()).for_each(|at| view.occupy(at));
    list.dungeon(view, |spot| {
        let (frame, offset) = world.get(spot.cell()).actor.unwrap();
        let (sprite, at) = (world.sprites.sprite(frame), spot.bounds().at + offset);
        spot.outline(sprite, at, 9);
        spot.draw(sprite, at, spot.ink());
    });
}

/// Draws one frame in some way, and compares it with the model's.
fn check(random: &mut Rng, dungeon: &mut Dungeon, world: &World, camera: &Camera, is_even: bool) {
    let is_inset = random.u8(..4) == 0;
    let inset = if is_inset { Point::new(random.i32(0..9), random.i32(0..9)) } else { Point::ZERO };
    let size = Size::new(
        camera.size.width + 12 * u16::from(is_inset),
        camera.size.height + random.u16(9..20),
    );
    let background = [0, 0, 77][random.usize(..3)];
    let mut expected = Bitmap::new(size);
    expected.canvas().clear(background);
    expected.canvas().copy(world.draw(camera).view(), inset);

    // A list that fills up, at any command, goes on as a canvas.
    let capacity = [0, random.usize(..2000), 64 << 10, 64 << 10][random.usize(..4)];
    let rows = [1, 5, 8, 16, 16, 16, 32, 128][random.usize(..8)];
    let mut bands = Bands::with_capacity(size, capacity).with_band_height(rows);
    if is_even {
        bands = bands.with_even_columns();
    }
    let mut list = bands.list();
    list.clear(background);
    record(&mut list.region(Rect { at: inset, size }), dungeon, world, camera);
    let mut expected = expected.rows().enumerate();
    list.finish(|band| {
        for (row, (y, expected)) in band.rows().zip(&mut expected) {
            let expected: Vec<_> =
                expected.iter().copied().step_by(1 + usize::from(is_even)).collect();
            assert_eq!(row, expected, "row {y}, in bands of {rows} with {capacity} bytes");
        }
    });
    assert_eq!(expected.len(), 0);
}

fn frames_are_the_models(seeds: std::ops::Range<u64>, cell: Option<Size>) {
    for seed in seeds {
        println!("seed {seed}");
        let random = &mut Rng::with_seed(seed);
        let is_for_even_columns = seed % 2 == 0 && cell.is_none_or(|cell| cell.width % 4 == 0);
        let (mut world, pieces) = world(random, cell, is_for_even_columns);
        let size = Size::new(
            random.u16(1..(4 * world.cell.width).min(260)),
            random.u16(1..(3 * world.cell.height).min(120)),
        );
        let mut dungeon = dungeon(&world, pieces, size);
        for frame in 0..6 {
            furnish(random, &mut world);
            if frame == 4 {
                let count = world.shades.len();
                world.shades.splice(.., art::shades(random).into_iter().cycle().take(count));
                dungeon.set_shades(&world.shades);
            }
            if matches!(frame, 1..=3 | 5) && seed % 3 == 0 {
                let flowed = |trn: &Trn| {
                    Trn::from_fn(|it| {
                        trn[if (12..20).contains(&it) { 12 + (it + 1) % 8 } else { it }]
                    })
                };
                world.shades = world.shades.iter().map(flowed).collect();
                dungeon.set_shades(&world.shades);
            }
            let camera = camera(random, world.cell, size, frame % 3 == 2);
            let is_even = is_for_even_columns != (random.u8(..4) == 0);
            check(random, &mut dungeon, &world, &camera, is_even);
        }
    }
}

/// `POCKETBLIT_ROUNDS` makes a longer search.
fn rounds(usual: u64) -> u64 {
    std::env::var("POCKETBLIT_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

#[test]
fn diablos_formats_draw_as_the_model_does() {
    frames_are_the_models(0..rounds(10), None);
}

#[test]
fn pictures_of_any_usual_cell_draw_as_the_model_does() {
    let cells = [(32, 16), (64, 32), (128, 64), (48, 24), (40, 20), (30, 16), (64, 48), (4, 2)];
    for (number, (width, height)) in (1..).zip(cells) {
        frames_are_the_models(
            1000 * number..1000 * number + rounds(2),
            Some(Size::new(width, height)),
        );
    }
}

#[test]
fn a_frame_allocates_nothing_and_fits_a_small_stack() {
    let random = &mut Rng::with_seed(7);
    let ((mut world, pieces), size) = (world(random, None, true), Size::new(200, 90));
    furnish(random, &mut world);
    let (mut dungeon, mut bands) =
        (dungeon(&world, pieces, size), Bands::new(size).with_even_columns());
    let camera = Camera { size, at: Point::new(41, -77), is_by_pixel: true };
    let frame = || {
        let mut lit = 0;
        let counts = allocation_counter::measure(|| {
            dungeon.set_shades(&world.shades);
            let mut list = bands.list();
            record(&mut list, &mut dungeon, &world, &camera);
            list.finish(|band| lit += band.rows().flatten().filter(|&&pixel| pixel != 0).count());
        });
        (counts.count_total, lit > 0)
    };
    let thread = std::thread::Builder::new().stack_size(32 << 10);
    let outcome = std::thread::scope(|scope| thread.spawn_scoped(scope, frame).unwrap().join());
    assert_eq!(outcome.unwrap(), (0, true));
}

#[test]
fn a_camera_at_any_distance_shows_black() {
    let random = &mut Rng::with_seed(8);
    let ((mut world, pieces), size) =
        (world(random, Some(Size::new(32, 16)), false), Size::new(70, 30));
    furnish(random, &mut world);
    let mut dungeon = dungeon(&world, pieces, size);
    for at in [i32::MIN, -1 << 28, 1 << 24, i32::MAX]
        .into_iter()
        .flat_map(|far| [(far, 0), (0, far), (far, far)])
    {
        let mut screen = Bitmap::new(size);
        screen.canvas().clear(5);
        let camera = Camera { size, at: Point::new(at.0, at.1), is_by_pixel: true };
        record(&mut DrawList::on(&mut screen.canvas()), &mut dungeon, &world, &camera);
        assert_eq!(screen.checksum(), Bitmap::new(size).checksum());
    }
}
