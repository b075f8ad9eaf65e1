//! The course of a game.

use pocketblit::game::{Button, Buttons, Game};
use pocketblit::{Bands, Bitmap, DrawList, Point, Size};

use crate::dungeon::config;
use crate::dungeon::flow::{Dungeon, Phase};
use crate::dungeon::level::Content;
use crate::dungeon::space::{STEP, around, middle_of, tile_of};
use crate::harness::play;
use crate::pilot::Pilot;

/// Plays until `player` has had enough, which must be within ten minutes.
fn play_out(seed: u64, mut player: impl FnMut(&mut Dungeon) -> Option<Buttons>) -> Dungeon {
    let mut ticks = 0..10 * 60 * 60;
    let mut hurried = |dungeon: &mut Dungeon| {
        ticks.next().expect("the game should be over by now");
        player(dungeon)
    };
    play(config().seed(seed), &mut hurried, None)
}

#[test]
fn a_plain_player_can_win() {
    let mut pilot = Pilot::default();
    let end = play_out(1, |dungeon| (dungeon.phase != Phase::Over).then(|| pilot.buttons(dungeon)));
    assert!(end.world.hero.has_crown && end.world.level.depth == 3);
}

#[test]
fn a_hero_who_does_not_fight_dies_and_starts_afresh() {
    let (mut pilot, mut has_died) = (Pilot::default(), false);
    let end = play_out(2, |dungeon| {
        has_died |= dungeon.phase == Phase::Over && !dungeon.world.hero.body.is_alive();
        match dungeon.phase {
            Phase::Playing if has_died => None,
            Phase::Playing if dungeon.world.hero.body.health < 100 => Some(Buttons::NONE),
            _ => Some(pilot.buttons(dungeon)),
        }
    });
    let (hero, level) = (&end.world.hero, &end.world.level);
    assert_eq!((hero.body.health, hero.kills, hero.body.place), (100, 0, middle_of(level.start)));
    assert!(level.monsters.iter().all(|monster| monster.health == monster.full_health));
}

#[test]
fn the_stairs_are_sealed_while_the_warden_lives() {
    for (warden_dies, phase) in [(false, Phase::Playing), (true, Phase::Leaving)] {
        let mut buttons = [Button::Start.into(), Buttons::NONE].into_iter();
        let player = |dungeon: &mut Dungeon| {
            let world = &mut dungeon.world;
            world.hero.body.place = middle_of(world.level.exit) + Point::new(STEP / 2, 0);
            if warden_dies && world.level.monsters[0].is_alive() {
                world.hurt_monster(0, 9999);
            }
            buttons.next()
        };
        assert_eq!(play_out(3, player).phase, phase);
    }
}

const SCREEN: Size = Size::new(320, 240);

fn picture(dungeon: &mut Dungeon) -> Bitmap {
    let mut screen = Bitmap::new(SCREEN);
    dungeon.record(&mut DrawList::on(&mut screen.canvas()));
    screen
}

/// The game once each of `buttons` has been tapped, and the light has settled.
fn after_tapping(buttons: &[Button]) -> Dungeon {
    let taps = buttons.iter().flat_map(|&button| [button.into(), Buttons::NONE]);
    let mut ticks = taps.chain([Buttons::NONE; 40]);
    play_out(5, |_| ticks.next())
}

fn differing_pixels(a: &Bitmap, b: &Bitmap) -> usize {
    a.rows().flatten().zip(b.rows().flatten()).filter(|(a, b)| a != b).count()
}

#[test]
fn r_turns_light_by_pixel_on_and_off_unless_it_zooms_the_map() {
    use Button::{R, Start, Y};
    assert!(!after_tapping(&[Start, R, R]).world.is_lit_by_pixel);
    assert!(!after_tapping(&[Start, Y, R]).world.is_lit_by_pixel);
    let mut dungeon = after_tapping(&[Start, R]);
    let by_pixel = picture(&mut dungeon);
    assert!(std::mem::take(&mut dungeon.world.is_lit_by_pixel));
    assert!(differing_pixels(&by_pixel, &picture(&mut dungeon)) > 5000);
}

#[test]
fn a_monster_shows_on_open_floor_at_every_edge_of_the_window() {
    let mut dungeon = after_tapping(&[Button::Start]);
    let (hero, world) = (dungeon.world.hero.body.place, &mut dungeon.world);
    for tile in around(tile_of(hero), 16) {
        world.level.change(tile, |cell| {
            (cell.content, cell.frame, cell.brightness) = (Content::Nothing, 0, 255)
        });
    }
    world.level.monsters.truncate(1);
    world.message.1 = 0;
    let empty = picture(&mut dungeon);
    // In pixels from the hero's feet. The warden's feet are just outside the window.
    for (right, down) in [(-163, 0), (163, 0), (0, -118), (0, 110), (-163, -90), (163, 100)] {
        let offset = Point::new(16 * down + 8 * right, 16 * down - 8 * right);
        dungeon.world.level.monsters[0].place = hero + offset;
        assert!(differing_pixels(&empty, &picture(&mut dungeon)) > 20, "at {right}, {down}");
    }
}

#[test]
fn the_panels_rows_are_kept_only_while_they_are_unchanged() {
    let (mut pilot, mut bands, mut shown) =
        (Pilot::default(), Bands::new(SCREEN), Bitmap::new(SCREEN));
    let (mut ticks, mut kept) = (0, 0);
    play_out(4, |dungeon| {
        ticks += 1;
        if !(20..=300).contains(&ticks) {
            let (mut list, mut height) = (bands.list(), 0);
            dungeon.record(&mut list);
            list.finish_changed(|top, rows| {
                shown.canvas().copy(rows, Point::new(0, top.into()));
                height += rows.size().height;
            });
            kept += u32::from(height < SCREEN.height);
            assert_eq!(differing_pixels(&shown, &picture(dungeon)), 0, "on tick {ticks}");
        }
        (ticks < 340).then(|| pilot.buttons(dungeon))
    });
    assert!(kept > 20);
}

#[test]
fn bands_show_what_a_canvas_does() {
    let (mut pilot, mut ticks, mut bands) = (Pilot::default(), 0, Bands::new(SCREEN));
    play_out(4, |dungeon| {
        ticks += 1;
        if ticks % 53 == 1 {
            dungeon.world.is_lit_by_pixel ^= true;
            let (screen, mut rows) = (picture(dungeon), Vec::<u8>::new());
            let mut list = bands.list();
            dungeon.record(&mut list);
            assert!(!list.is_on_canvas(), "the frame should fit the list");
            list.finish(|band| rows.extend(band.rows().flatten()));
            assert!(screen.rows().flatten().eq(&rows), "on tick {ticks}");
        }
        (ticks < 2400).then(|| pilot.buttons(dungeon))
    });
}
