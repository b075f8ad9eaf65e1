//! The title, and the cards that stop the game.

use pocketblit::text::{Align, TextBuf};
use pocketblit::{DrawList, Ink, Point, Rect};

use super::art::{Art, GREY, WHITE, YELLOW};
use super::catalog::interface;
use super::hud::MIDDLE;
use super::ramp;
use super::world::World;

pub fn title<'a>(list: &mut DrawList<'a>, art: &'a Art, clock: u32) {
    let logo = art.interface.sprite(interface::LOGO);
    list.draw(logo, Point::new(MIDDLE - i32::from(logo.size().width) / 2, 14), Ink::PLAIN);
    let mut line = |text, y, color| {
        list.text(text, Point::new(MIDDLE, y), &art.text(color).align(Align::Center))
    };
    line("Pocketblit presents", 3, GREY);
    line("Press Start", 200, ramp::GOLD.at(100 - (clock % 80).abs_diff(40) as u8));
    line("A Strike    B Frost    X Potion    Y Map", 214, WHITE);
    line("On a keyboard: Enter, arrows, Z, X, A and S", 226, GREY);
}

pub fn pause<'a>(list: &mut DrawList<'a>, art: &'a Art) {
    let (buttons, actions) = (
        "A\nB\nX\nY\nR\nStart + Select",
        "Strike\nFrost nova\nDrink a potion\nMap\nLight by pixel\nQuit",
    );
    card(list, art, ("Paused", YELLOW), [buttons, actions], "Start to go on");
}

pub fn ending<'a>(list: &mut DrawList<'a>, art: &'a Art, world: &World) {
    let hero = &world.hero;
    let heading = match hero.has_crown {
        true => ("The Ember Crown is yours!", YELLOW),
        false => ("You have fallen", ramp::RED.at(85)),
    };
    let figures = [i32::from(world.level.depth) + 1, hero.rank, hero.kills, hero.gold];
    let figures = figures
        .into_iter()
        .fold(TextBuf::<64>::new(), |text, figure| text.number(figure).text("\n"));
    card(
        list,
        art,
        heading,
        ["Depth\nLevel\nMonsters slain\nGold", &figures],
        "Start to play again",
    );
}

fn card<'a>(
    list: &mut DrawList<'a>,
    art: &'a Art,
    (heading, color): (&str, u8),
    [left, right]: [&str; 2],
    footer: &str,
) {
    let height = 44 + 11 * left.lines().count() as u16;
    for (inset, color) in [(0, ramp::STEEL.at(5)), (1, ramp::GOLD.at(65)), (2, ramp::STEEL.at(12))]
    {
        list.fill(
            Rect::new(
                MIDDLE - 88 + inset,
                8 + inset,
                176 - 2 * inset as u16,
                height - 2 * inset as u16,
            ),
            color,
        );
    }
    list.text(heading, Point::new(MIDDLE, 14), &art.text(color).align(Align::Center));
    list.text(left, Point::new(MIDDLE - 76, 30), &art.text(GREY));
    list.text(right, Point::new(MIDDLE + 76, 30), &art.text(WHITE).align(Align::End));
    list.text(
        footer,
        Point::new(MIDDLE, i32::from(height) - 9),
        &art.text(YELLOW).align(Align::Center),
    );
}
