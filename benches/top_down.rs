//! Does one kind of a top-down game's work, for `cargo xtask check top-down` to count and to follow.
//!
//! Usage: `top_down MAP (slide | sort | obstacles) ACTORS --passes N`

use std::hint::black_box;

use pocketblit::map::{Obstacles, TileMap};
use pocketblit::math::{Fixed, Hitbox, Random, Vec2};
use pocketblit::text::{Font, TextStyle, Typewriter};
use pocketblit::{Bands, DrawList, Rect, Size};

const TICKS_IN_A_PASS: u32 = 64;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [path, work, count, _, passes] = &words[..] else { return Err("see the usage".into()) };
    let file = std::fs::read(path)?;
    let (map, mut random) = (TileMap::parse(&file)?, Random::new(1));
    let (obstacles, mut actors) = (map.obstacles(), Vec::new());
    while actors.len() < count.parse()? {
        let area = Rect::new(random.between(0, 750), random.between(0, 560), 10, 6);
        let velocity = Vec2::from_angle(random.between(0, 7) * 45) * Fixed::ratio(3, 2);
        actors.extend((!obstacles.touches(area)).then_some((area.into(), velocity)));
    }
    let mut bands = Bands::new(Size::new(320, 240));
    for _ in 0..passes.parse()? {
        match work.as_str() {
            "slide" => (0..TICKS_IN_A_PASS).for_each(|_| slide(&obstacles, &mut actors)),
            "sort" => sort(&map, &actors, &mut bands.list()),
            _ => _ = black_box(map.obstacles()),
        }
    }
    black_box(talk as *const ());
    Ok(())
}

#[inline(never)]
fn slide(obstacles: &Obstacles, actors: &mut [(Hitbox, Vec2)]) {
    for (body, velocity) in actors {
        black_box(obstacles.slide(body, &mut { *velocity }));
    }
}

/// The list is never finished, so nothing is drawn.
#[inline(never)]
fn sort<'a>(map: &TileMap<'a>, actors: &[(Hitbox, Vec2)], list: &mut DrawList<'a>) {
    let feet = actors.iter().map(|(body, _)| body.rect().bottom());
    let view = Rect::new(200, 160, 320, 240);
    list.map_with_actors(map, view, 0, "props", feet, |_, index| _ = black_box(index));
}

fn talk<'a>(
    text: &'a str,
    font: Font<'a>,
    other: &'a Font<'a>,
    area: Rect,
    list: &mut DrawList<'a>,
) {
    let mut writer = Typewriter::new(text, TextStyle::new(font.with_fallback(other)), area.size);
    black_box((writer.type_letter(), writer.turn_page()));
    list.typewriter(black_box(&writer), area.at);
}
