//! The course of a game.

use pocketblit::game::{Button, Buttons, Game};
use pocketblit::{Bands, Bitmap, DrawList, Point, Size};

use crate::dungeon::config;
use crate::dungeon::flow::{Dungeon, Phase};
use crate::dungeon::space::{STEP, middle_of};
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

#[test]
fn bands_show_what_a_canvas_does() {
    let (mut pilot, mut ticks, size) = (Pilot::default(), 0, Size::new(320, 240));
    let mut bands = Bands::new(size);
    play_out(4, |dungeon| {
        ticks += 1;
        if ticks % 53 == 1 {
            let (mut screen, mut rows) = (Bitmap::new(size), Vec::<u8>::new());
            dungeon.record(&mut DrawList::on(&mut screen.canvas()));
            let mut list = bands.list();
            dungeon.record(&mut list);
            assert!(!list.is_on_canvas(), "the frame should fit the list");
            list.finish(|band| rows.extend(band.rows().flatten()));
            assert!(screen.rows().flatten().eq(&rows), "on tick {ticks}");
        }
        (ticks < 2400).then(|| pilot.buttons(dungeon))
    });
}
