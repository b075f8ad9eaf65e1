//! The recorded run, on which the demo's costs are measured.

use pocketblit::game::{Button, Buttons, Config, Replay};

use crate::dungeon::config;
use crate::dungeon::flow::Dungeon;
use crate::harness::play;
use crate::pilot::Pilot;

pub const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/demo/run.replay");
/// The same run, with R pressed as play begins.
const BY_PIXEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/demo/by-pixel.replay");

fn replaying(path: &str) -> Config {
    config().replay(Replay::load(path).unwrap())
}

#[test]
fn the_two_runs_differ_in_their_light_alone() {
    let [by_cell, by_pixel] = [PATH, BY_PIXEL].map(|path| {
        let (mut places, mut ticks_by_pixel) = (Vec::new(), 0);
        let mut observer = |dungeon: &mut Dungeon| {
            places.push(dungeon.world.hero.body.place);
            ticks_by_pixel += usize::from(dungeon.world.is_lit_by_pixel);
            Some(Buttons::NONE)
        };
        play(replaying(path), &mut observer, None);
        (places, ticks_by_pixel)
    });
    assert!(by_cell.0 == by_pixel.0);
    assert!(by_cell.1 == 0 && by_pixel.1 + 100 > by_pixel.0.len());
}

#[test]
fn it_has_fights_the_automap_and_a_change_of_level() {
    let (mut mapped, mut targeted) = (0, 0);
    let mut observer = |dungeon: &mut Dungeon| {
        mapped += u32::from(dungeon.world.shows_map);
        targeted += u32::from(dungeon.world.target.is_some());
        Some(Buttons::NONE)
    };
    let world = play(replaying(PATH), &mut observer, None).world;
    let is_whole =
        mapped > 300 && targeted > 900 && world.hero.kills > 12 && world.level.depth == 1;
    assert!(is_whole, "if the rules have changed, record the run anew, as docs/demo.md says");
}

#[test]
#[ignore = "slow without optimisation"]
fn it_allocates_and_frees_nothing_on_the_frame_thread_after_loading() {
    let runs = [replaying(PATH).frames(0), replaying(PATH), replaying(BY_PIXEL)];
    let [loading, by_cell, by_pixel] = runs.map(|config| {
        let mut end = None;
        let heap = allocation_counter::measure(|| {
            end = Some(play(config, &mut |_| Some(Buttons::NONE), Some(&mut |_, _| {})));
        });
        (heap.count_total, heap.count_current)
    });
    assert_eq!([by_cell, by_pixel], [loading; 2]);
}

#[test]
#[ignore = "rewrites the recorded runs"]
fn record_anew() {
    record(PATH, Buttons::NONE);
    record(BY_PIXEL, Button::R.into());
    #[cfg(feature = "convert")]
    photograph(1500);
}

fn record(path: &str, as_play_begins: Buttons) {
    let (mut pilot, mut ticks, mut ticks_below) = (Pilot::default(), 0, 0);
    let mut player = |dungeon: &mut Dungeon| {
        ticks += 1;
        ticks_below += u32::from(dungeon.world.level.depth > 0);
        let map_buttons = match ticks % 1100 {
            850 | 1090 => Button::Y.into(),
            900 | 1040 => Button::L.into(),
            950 | 1000 => Button::R.into(),
            70 if ticks == 70 => as_play_begins,
            _ => Buttons::NONE,
        };
        let buttons = if ticks < 60 { Buttons::NONE } else { pilot.buttons(dungeon) };
        (ticks_below < 600).then_some(buttons | map_buttons)
    };
    play(config().seed(1).record(path), &mut player, None);
}

/// Writes the manual's picture: this frame of the run, at twice its size.
#[cfg(feature = "convert")]
fn photograph(frame: u32) {
    let (mut picture, mut frames) = (image::RgbImage::new(640, 480), 1..frame);
    let mut watcher = |screen: pocketblit::Surface<&[u8]>, palette: &pocketblit::Palette| {
        if frames.next().is_none() {
            for (x, y, pixel) in picture.enumerate_pixels_mut() {
                let color = palette[screen[pocketblit::Point::new(x as i32 / 2, y as i32 / 2)]];
                pixel.0 = [color.r, color.g, color.b];
            }
        }
    };
    play(replaying(BY_PIXEL).frames(frame), &mut |_| Some(Buttons::NONE), Some(&mut watcher));
    picture.save(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/demo.png")).unwrap();
}
