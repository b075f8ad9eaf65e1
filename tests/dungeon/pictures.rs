use pocketblit::dungeon::{Cell, Dungeon, Pieces, Role, Shading};
use pocketblit::{BlendTable, ClxBuf, Ink, Point, Size, Trn};

use crate::common::{assert_picture, blank, clx, pixels};

const CELL: Size = Size::new(8, 4);

fn art() -> ClxBuf {
    let floor = pixels(&["........", "..ffff..", "ffffffff", "..ffff.."]);
    let post = pixels(&["..ww", "..ww", "..ww", "..ww", "..ww", "...."]);
    ClxBuf::new(&clx(&[floor, post, pixels(&["aaaaaaaa"]), pixels(&["........w"])])).unwrap()
}

#[test]
fn a_sprite_is_between_the_walls_and_shows_through_one_that_fades() {
    let (art, mut pieces) = (art(), Pieces::new(CELL).unwrap());
    let floor = pieces.add(art.sprite(0), Role::Floor).unwrap();
    let post = pieces.add(art.sprite(1), Role::Wall).unwrap();
    let capitals = Trn::from_fn(|color| color.to_ascii_uppercase());
    let shading =
        Shading::new(&[Trn::default(), capitals], &BlendTable::from_static(&[b'%'; _])).unwrap();
    let mut dungeon = Dungeon::new(pieces, shading, Size::new(16, 10));
    let mut draw = |is_fading| {
        let view = dungeon.view(Size::new(2, 2), Point::new(4, 2), |at| match (at.x, at.y) {
            (1, 0) => Cell::new(floor).with_shade(1).occupied(true),
            (0, 1) => Cell::new(floor),
            _ => Cell::new(post).on(floor).fading(is_fading && at.x == 1),
        });
        let mut screen = blank(16, 10);
        screen
            .canvas()
            .dungeon(view, |spot| spot.draw(art.sprite(2), Point::new(5, 4), Ink::PLAIN));
        (0..10).for_each(|y| {
            screen.row_mut(y).unwrap().iter_mut().for_each(|it| *it = (*it).max(b' '))
        });
        screen
    };
    #[rustfmt::skip]
    let solid = [
        "      ww        ",
        "      ww        ",
        "      ww        ",
        "      wwff      ",
        "    fawwaaaaa   ",
        "  ffffwwffFFFF  ",
        "ffffffwwFFFFFFFF",
        "  ffffwwffFFFF  ",
        "    ffwwffff    ",
        "      ffff      ",
    ];
    assert_picture(&draw(false), &solid);
    let faded =
        (0..).zip(solid).map(|(y, row)| if y < 4 { row.into() } else { row.replace('w', "%") });
    let faded: Vec<String> = faded.collect();
    assert_picture(&draw(true), &faded.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let refusal = Pieces::new(CELL).unwrap().add(art().sprite(3), Role::Wall).unwrap_err();
    assert!(refusal.to_string().starts_with("the picture reaches outside the 8x28 pixels"));
    for cell in [Size::new(0, 4), Size::new(7, 4), Size::new(8, 3), Size::new(258, 4)] {
        assert!(
            Pieces::new(cell).unwrap_err().to_string().starts_with(&format!("a cell of {cell}"))
        );
    }
    assert!(Pieces::for_even_columns(Size::new(6, 4)).is_err());
    for count in [0, 33] {
        let refusal = Shading::new(&vec![Trn::default(); count], &BlendTable::from_static(&[0; _]));
        assert!(refusal.unwrap_err().to_string().starts_with(&format!("there are {count} shades")));
    }
}
