//! Any bytes are refused as one of Diablo's levels, or draw in bounds.

use pocketblit::dungeon::{Cell, Dungeon, PieceGrid, Pieces, Shading};
use pocketblit::{Bitmap, BlendTable, Point, Size, Trn};

/// The bytes are SOL, MIN, TIL and DUN, each after its length, and then CEL. Says whether they drew.
pub fn check(mut data: &[u8]) -> bool {
    let [sol, min, til, dun] = [(); 4].map(|()| {
        let length = data.split_off_first().map_or(0, |&length| length.into());
        data.split_off(..data.len().min(length)).unwrap()
    });
    let mut pieces = Pieces::for_even_columns(Size::new(64, 32)).unwrap();
    let (Ok(grid), Ok(_)) = (PieceGrid::from_dun(dun, til), pieces.add_diablo(data, min, sol))
    else {
        return false;
    };
    let shading = Shading::new(&[Trn::default()], &BlendTable::from_static(&[1; _])).unwrap();
    let (size, mut screen) = (Size::new(70, 40), Bitmap::new(Size::new(36, 41)));
    let mut dungeon = Dungeon::new(pieces, shading, size);
    let view = dungeon.view(grid.size(), Point::new(3, -9), |at| {
        Cell::new(grid.get(at)).with_arch(grid.get(Point::new(at.y, at.x))).fading(at.x % 2 == 0)
    });
    screen.even_columns().dungeon(view, |_| {});
    assert!(screen.rows().all(|row| row[35] == 0) && screen.row(40) == Some(&[0; 36]));
    true
}
