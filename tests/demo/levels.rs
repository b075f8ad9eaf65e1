use crate::dungeon::builder::{MONSTERS, Plan, build};
use crate::dungeon::catalog::{floor, wall};
use crate::dungeon::level::{Content, SIDE};
use crate::dungeon::space::{around, tile_of};
use crate::pilot::Walks;
use pocketblit::Point;

#[test]
fn every_level_is_walled_in_and_has_a_way_to_its_stairs_and_thirty_monsters() {
    for seed in 0..200 {
        let level = build(Plan { depth: seed as u8 % 4, seed });
        let walks = Walks::to(level.start, &level);
        assert!(walks.from(level.exit).is_some_and(|steps| steps >= 64), "seed {seed}");
        let reachable =
            level.monsters.iter().filter(|monster| walks.from(tile_of(monster.place)).is_some());
        assert_eq!((reachable.count(), MONSTERS), (30, 30), "seed {seed}");
        for tile in around(Point::new(SIDE / 2, SIDE / 2), SIDE / 2 - 1)
            .filter(|&tile| !level.cell(tile).content.is_solid())
        {
            assert!(walks.from(tile).is_some(), "seed {seed}: {tile:?} is shut in");
            assert!(
                around(tile, 1).all(|next| level.cell(next).content != Content::Rock),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn the_art_has_a_piece_for_every_corner_and_every_littered_floor() {
    const FRONT: u8 = 0b1100;
    let (mut corners, mut littered) = (0, 0);
    for seed in 0..50 {
        let level = build(Plan { depth: 0, seed });
        for cell in around(Point::new(SIDE / 2, SIDE / 2), SIDE / 2 - 1).map(|at| level.cell(at)) {
            if cell.content == Content::Wall && cell.wall_sides & FRONT == 0 {
                let is_pilaster =
                    cell.flags & FRONT == FRONT && wall::PILASTER.contains(cell.frame);
                assert!(is_pilaster || cell.flags & FRONT == 0, "seed {seed}");
                corners += 1;
            }
            if floor::LITTERED.contains(cell.litter) {
                assert!(cell.frame < floor::CARPET.first, "seed {seed}");
                littered += 1;
            }
        }
    }
    assert!(corners > 0 && littered > 0);
}
