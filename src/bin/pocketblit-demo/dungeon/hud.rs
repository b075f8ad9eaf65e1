//! What is drawn over the dungeon while one plays.

use pocketblit::map::{Automap, AutomapColors};
use pocketblit::text::Align;
use pocketblit::{DrawList, Point, Rect, Size};

use super::art::{Art, WHITE, YELLOW};
use super::catalog::interface::PANEL_SIZE;
use super::ramp::{self, BLACK, Ramp};
use super::space::{STEP, is_within, middle_of};
use super::world::World;

/// The part of the screen above the panel.
pub const WINDOW: Rect = Rect::new(0, 0, PANEL_SIZE.width, 240 - PANEL_SIZE.height);
pub const MIDDLE: i32 = PANEL_SIZE.width as i32 / 2;

/// The target's name and health, and the latest message.
pub fn notices<'a>(list: &mut DrawList<'a>, art: &'a Art, world: &World) {
    if let Some(monster) = world.target.and_then(|number| world.level.monsters.get(number)) {
        list.fill(Rect::new(MIDDLE - 46, 3, 92, 13), ramp::GOLD.at(45));
        bar(
            list,
            Rect::new(MIDDLE - 45, 4, 90, 11),
            monster.health,
            monster.full_health,
            ramp::RED,
        );
        list.text(
            monster.kind.nature().name,
            Point::new(MIDDLE, 4),
            &art.text(WHITE).align(Align::Center),
        );
    }
    if let (text, ticks @ 1..) = world.message {
        let color = ramp::GOLD.at(90u8.min(ticks.saturating_mul(4)));
        let size = art.font.measure(text);
        list.fill(
            Rect::new(MIDDLE - i32::from(size.width) / 2 - 5, 20, size.width + 10, size.height + 3),
            ramp::STEEL.at(8),
        );
        list.text(text, Point::new(MIDDLE, 21), &art.text(color).align(Align::Center));
    }
}

pub fn automap<'a>(list: &mut DrawList<'a>, art: &'a Art, world: &'a World, zoom: u8) {
    let (level, hero) = (&world.level, &world.hero.body);
    let mut colors = AutomapColors::new(ramp::GOLD.at(80), WHITE);
    (colors.door, colors.stairs) = (ramp::BLUE.at(85), ramp::MAGIC.first);
    // The map is of the explored part alone, so that no band asks about the rest.
    let [first, last] = level.seen;
    let side = |first: i32, last: i32| (last + 1 - first).max(0) as u16;
    let (size, corner) =
        (Size::new(side(first.x, last.x), side(first.y, last.y)), middle_of(first));
    let place = hero.place - corner;
    let map = Automap::isometric(size, colors).zoom(zoom).focus(place).player(place, hero.facing);
    list.automap(&map, WINDOW, move |tile| {
        level.mark(Point::new(first.x + tile.x, first.y + tile.y))
    });
    let mut dot = |place: Point, color: u8| {
        let at = map.locate(place - corner, WINDOW) - Point::new(1, 1);
        list.fill(Rect { at, size: Size::new(3, 3) }, color);
    };
    let hunters = level
        .monsters
        .iter()
        .filter(|monster| monster.is_alive() && is_within(monster.place - hero.place, 10 * STEP));
    hunters.for_each(|monster| dot(monster.place, ramp::RED.at(80)));
    dot(middle_of(level.exit), if world.clock & 16 == 0 { ramp::BLUE.first } else { BLACK });
    list.text("L / R  Zoom", Point::new(4, i32::from(WINDOW.size.height) - 13), &art.text(YELLOW));
}

pub fn bar(list: &mut DrawList<'_>, area: Rect, part: i32, whole: i32, ramp: Ramp) {
    let full =
        Rect { size: Size::new(share(part, whole, area.size.width), area.size.height), ..area };
    list.fill(area, ramp.at(15));
    list.fill(full, ramp.at(55));
    list.fill(Rect { size: Size::new(full.size.width, 1), ..area }, ramp.at(80));
}

/// Rounded up, so that the last of anything still shows.
pub fn share(part: i32, whole: i32, pixels: u16) -> u16 {
    ((part.min(whole) * i32::from(pixels) + whole - 1) / whole) as u16
}
