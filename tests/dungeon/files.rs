//! Diablo's files, whole and damaged.

#[path = "../fuzzed/dungeon.rs"]
mod fuzzed;

use fastrand::Rng;
use pocketblit::dungeon::{Dungeon, PieceGrid, Pieces, Shading};
use pocketblit::{BlendTable, Point, Size, Trn};

use crate::art::{self, Files};
use crate::common::{clx_list, real_file};

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_dun_entry_is_four_pieces() {
    let til = words(&[10, 11, 12, 13, 20, 21, 22, 23]);
    // The monsters follow, and are not ours.
    let grid = PieceGrid::from_dun(&words(&[3, 1, 2, 0, 1, 99, 99]), &til).unwrap();
    let row = |y| (0..7).map(|x| grid.get(Point::new(x, y))).collect::<Vec<_>>();
    const NONE: u16 = PieceGrid::NONE;
    assert_eq!(grid.size(), Size::new(6, 2));
    assert_eq!(
        [row(0), row(1)],
        [[20, 21, NONE, NONE, 10, 11, NONE], [22, 23, NONE, NONE, 12, 13, NONE]]
    );
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause() {
    let of_plan = |dun: &[u16], til: &[u16]| {
        PieceGrid::from_dun(&words(dun), &words(til)).unwrap_err().to_string()
    };
    assert_eq!(of_plan(&[1, 2, 1, 2], &[0; 4]), "DUN: entry 0, 1 is 2, and TIL has 1");
    assert_eq!(of_plan(&[2, 2, 1], &[0; 4]), "DUN: 6 bytes are too few for 2x2 entries");
    assert_eq!(of_plan(&[2], &[]), "DUN: 2 bytes are too few for a width and a height");
    assert_eq!(of_plan(&[0, 0], &[0; 3]), "TIL: 6 bytes are not 8 for each entry");

    let of_art = |cel: &[u8], min: &[u16], sol: &[u8]| {
        Pieces::new(Size::new(64, 32))
            .unwrap()
            .add_diablo(cel, &words(min), sol)
            .unwrap_err()
            .to_string()
    };
    let cel = clx_list(&[vec![0; 1000], vec![0xe1, 2, 7, 7], vec![0; 5]]);
    assert_eq!(
        of_art(&cel, &[0, 0, 1, 0], &[1, 1]),
        "MIN: piece 1: CEL: frame 1: it ends in row 31 of 32"
    );
    assert_eq!(
        of_art(&cel, &[0x1002, 0], &[1]),
        "MIN: piece 0: CEL: frame 2: a run in row 0 ends in column 33, of 32"
    );
    assert_eq!(
        of_art(&cel, &[0x2003, 0], &[0]),
        "MIN: piece 0: CEL: frame 3: it ends in row 1 of 32"
    );
    assert_eq!(of_art(&cel, &[4, 0], &[1]), "MIN: piece 0: frame 4 is past the last of CEL's 3");
    assert_eq!(
        of_art(&cel, &[0x6001, 0], &[1]),
        "MIN: piece 0: frame 1 has type 6, and the types are 0 to 5"
    );
    assert_eq!(of_art(&cel[..900], &[0, 0], &[1]), "CEL: frame 1 is bytes 20 to 1020, of 900");
    assert_eq!(
        of_art(&cel[..12], &[0, 0], &[1]),
        "CEL: 12 bytes are too few for the offsets of 3 frames"
    );
    assert_eq!(
        of_art(&cel, &[0; 6], &[1, 1]),
        "MIN: 12 bytes are not 1 to 8 pairs of tiles for each of SOL's 2 pieces"
    );
}

fn packed(Files { cel, min, sol }: &Files) -> Vec<u8> {
    let (til, dun) = (words(&[0, 1, 2, 3, 6, 5, 4, 7]), words(&[2, 2, 1, 2, 2, 1]));
    let (sol, min) = (&sol[..7], &min[..min.len() / 12 * 7]);
    let parts = [sol, min, &til, &dun].map(|part| [&[part.len() as u8], part].concat());
    [&parts.concat()[..], cel].concat()
}

#[test]
fn a_damaged_level_is_refused_or_draws_in_bounds() {
    crate::common::replay_fuzzed("dungeon", |data| _ = fuzzed::check(data));
    let random = &mut Rng::with_seed(1);
    let whole = packed(&art::diablo(random).0);
    assert!(fuzzed::check(&whole));
    let mut drawn = 0;
    for round in 0..40 {
        let mut bytes = whole
            [..if round % 4 == 0 { random.usize(..whole.len()) } else { whole.len() }]
            .to_vec();
        let at = random.usize(..bytes.len().min(400));
        bytes[at] ^= 1 << random.u8(..8);
        drawn += usize::from(fuzzed::check(&bytes));
    }
    assert!((1..40).contains(&drawn), "{drawn} of 40 drew");
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn a_level_as_large_as_diablos_first_takes_under_two_mebibytes() {
    let read = |name| std::fs::read(real_file("../dungeon/level").join(name)).unwrap();
    let [cel, min, sol] = ["tiles.cel", "tiles.min", "tiles.sol"].map(read);
    for new in [Pieces::new, Pieces::for_even_columns] {
        let mut dungeon = None;
        let counts = allocation_counter::measure(|| {
            let mut pieces = new(Size::new(64, 32)).unwrap();
            pieces.add_diablo(&cel, &min, &sol).unwrap();
            let shading =
                Shading::new(&vec![Trn::default(); 16], &BlendTable::from_static(&[0; _]));
            dungeon = Some(Dungeon::new(pieces, shading.unwrap(), Size::new(640, 352)));
        });
        println!("{} bytes", counts.bytes_current);
        assert!((cel.len() as i64..2 << 20).contains(&counts.bytes_current));
    }
}
