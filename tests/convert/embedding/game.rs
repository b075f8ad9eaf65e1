//! A game on the art that `embedding.rs` makes.
#![forbid(unsafe_code)]
#![deny(warnings)]

use pocketblit::animation::Animation;
use pocketblit::{Point, Rect, Rgb};

mod art {
    pocketblit::include_art!();
}

fn main() {
    let red = |sprite: pocketblit::Sprite<'_>| art::PALETTE[sprite.get(Point::ZERO).unwrap()].r;
    let hero = |walk: Animation| -> Vec<u8> {
        walk.frames().iter().map(|frame| red(art::actors::HERO.sprite(frame.sprite))).collect()
    };
    assert_eq!(art::actors::hero::WALK.map(hero), [b"ac", b"bd"]);
    assert_eq!(art::actors::hero::WALK[1], art::actors::hero::WALK_UP);
    assert_eq!(art::actors::hero::DURATIONS_MS, [150; 4]);
    assert_eq!(red(art::actors::hero::HAT.sprite(0)), b'h');
    assert_eq!(red(art::r#type::self_::_2ND_KEY.sprite(0)), b'k');
    assert_eq!([art::COIN_PNG, art::PALETTE_PNG].map(|clx| red(clx.sprite(0))), *b"op");
    assert_eq!(art::hud::COLORS, 252..=255);
    assert!(art::hud::COLORS.contains(&art::hud::BAR.sprite(0).get(Point::ZERO).unwrap()));
    assert!(art::COIN_WAV.frames() > 0 && !art::SONG.is_recording());
    assert!(art::TWO.load().unwrap().has('A'));
    assert_eq!((art::NIGHT[1], art::DIM.as_bytes()[200]), (Rgb::new(1, 2, 200), 7));

    use art::maps::{ALL, VILLAGE, deep::CAVE};
    let village = VILLAGE.load().unwrap();
    let doors = village.objects().map(|object| VILLAGE.door(object.properties, "to"));
    assert_eq!(Vec::from_iter(doors), [Some(CAVE), Some(art::maps::M_1_0), None]);
    assert_eq!(CAVE.door(CAVE.load().unwrap().properties(), "next"), Some(VILLAGE));
    assert_eq!((CAVE.name(), CAVE.id()), ("maps/deep/cave", 0xe8a77249));
    assert_eq!(art::MAPS.iter().find(|map| map.id() == CAVE.id()), Some(&CAVE));
    assert_eq!(art::maps::TILES_TSX, village.tilesets().next().unwrap().frames);
    assert_eq!(art::maps::TILES.sprite(0).size().width, 2);

    assert_eq!(Vec::from_iter(ALL.maps()), [VILLAGE, CAVE, art::maps::M_1_0]);
    assert_eq!(ALL.area_of(art::maps::M_1_0), Some(Rect::new(105, 0, 2, 1)));
    assert_eq!(ALL.at(Point::new(12, 20)), Some((CAVE, Point::ZERO)));
    let beyond = [1, 3, 4].map(|x| ALL.beyond(VILLAGE, Point::new(x, 0)));
    assert_eq!(beyond, [None, Some((CAVE, Point::new(1, 0))), None]);
}
