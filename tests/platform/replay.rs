//! Recording and replaying.

use std::path::Path;
use std::time::Duration;

use pocketblit::game::{Button, Buttons, Config, Replay};
use pocketblit::loader::Loader;

use crate::rig::{Rig, config};

/// A slow, uneven machine, whose player changes buttons about every tenth tick.
fn masher(seed: u64) -> Rig {
    let (mut random, mut held) = (fastrand::Rng::with_seed(seed), Buttons::NONE);
    let buttons = Box::new(move |_| {
        if random.u8(..10) == 0 {
            held = Button::ALL
                .iter()
                .copied()
                .filter(|&b| b != Button::Select && random.bool())
                .collect();
        }
        Some(held)
    });
    let mut rig = Rig::default();
    (rig.buttons, rig.cost) = (buttons, |frame| u64::from(frame % 7) * 9000);
    rig
}

/// Everything that a game with two loaders sees, a line for each tick.
fn story(mut rig: Rig, config: Config, load_time: Duration) -> Vec<String> {
    let load = move |key: u32| {
        std::thread::sleep(load_time);
        Ok::<_, std::io::Error>(key * 2)
    };
    let mut loaders = [Loader::new(4, load).unwrap(), Loader::new(4, load).unwrap()];
    let mut lines = Vec::new();
    let outcome = rig.play(config, |tick| {
        let number = tick.number();
        if number % 25 == 0 {
            let _ = loaders[number as usize % 2].request(number);
        }
        let loads = loaders.each_mut().map(|loader| {
            // The first run takes each load ten ticks on, however quick this machine is.
            let is_first_run = load_time.is_zero();
            tick.sync(|| {
                if is_first_run {
                    (number % 25 == 10).then(|| loader.wait())?
                } else {
                    loader.poll()
                }
            })
        });
        lines.push(format!("{number} {} {:?} {loads:?}", tick.context().seed(), tick.buttons()));
    });
    outcome.unwrap();
    lines
}

#[test]
fn a_replay_repeats_buttons_seed_and_loads_even_with_a_slow_loader() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let recorded = story(masher(1), config().frames(100).record(file.path()), Duration::ZERO);
    assert!(recorded.iter().filter(|line| line.contains("Ok(")).count() >= 4);
    let replay = Replay::load(file.path()).unwrap();
    assert_eq!((replay.ticks() as usize, replay.is_complete()), (recorded.len(), true));
    assert_eq!(story(masher(2), config().replay(replay), Duration::from_millis(30)), recorded);
}

#[test]
fn a_load_that_is_early_in_a_replay_is_held_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let taken_on = |config: Config, ready_from| {
        let (mut load, mut ticks) = (Some(()), Vec::new());
        let outcome = Rig::default().play(config.frames(20), |tick| {
            let number = tick.number();
            ticks.extend(tick.sync(|| load.take_if(|()| number >= ready_from)).map(|()| number));
        });
        outcome.map(|()| ticks)
    };
    assert_eq!(taken_on(config().record(file.path()), 12).unwrap(), [12]);
    let replay = Replay::load(file.path()).unwrap();
    assert_eq!(taken_on(config().replay(replay.clone()), 0).unwrap(), [12]);

    let error = Rig::default().play(config().replay(replay), |_| {}).unwrap_err();
    assert_eq!(error, "the replay is not of this game: a load of tick 12 did not happen");
}

#[test]
fn a_crashed_run_replays_up_to_its_crash() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let crash = |config: Config| {
        let play = || Rig::default().play(config, |tick| assert_ne!(tick.number(), 149));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(play)).is_err()
    };
    assert!(crash(config().record(file.path())));
    let replay = Replay::load(file.path()).unwrap();
    assert!(!replay.is_complete());
    assert!(crash(config().replay(replay)));
}

#[test]
fn frames_allocate_nothing_while_recording_or_replaying_and_the_file_is_small() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let allocations = |config: Config| {
        let mut rig = masher(3);
        let update = |tick: &mut pocketblit::game::Tick<'_>| {
            let number = tick.number();
            tick.sync(|| number.is_multiple_of(100).then_some(()));
        };
        allocation_counter::measure(|| rig.play(config, update).unwrap()).count_total
    };
    let recording = |frames| allocations(config().frames(frames).record(file.path()));
    // Both runs must start alike, and one that replaces a recording opens it more often.
    recording(1);
    assert_eq!(recording(1), recording(3000));
    let replay = Replay::load(file.path()).unwrap();
    let replaying = |frames| allocations(config().frames(frames).replay(replay.clone()));
    assert_eq!(replaying(1), replaying(3000));
    assert!(file.as_file().metadata().unwrap().len() * 2 < replay.ticks().into());
}

#[test]
fn version_1_files_mean_what_they_always_did() {
    let replay = Replay::parse(include_bytes!("../fuzzed/replay/buttons-and-load")).unwrap();
    assert_eq!((replay.seed(), replay.ticks()), (42, 10));
    let mut seen = String::new();
    let outcome = Rig::default().play(config().replay(replay), |tick| {
        let loads = [tick.sync(|| Some('1')), tick.sync(|| Some('2'))];
        seen.push(loads[0].or(loads[1]).unwrap_or(if tick.held(Button::A) { 'A' } else { '.' }));
    });
    assert_eq!((outcome, &*seen), (Ok(()), "..A2AA...."));
}

#[test]
fn a_bad_file_is_refused_with_its_place_and_cause() {
    let good = include_bytes!("../fuzzed/replay/buttons-and-load");
    let refusal = |bytes: &[u8]| Replay::parse(bytes).unwrap_err().to_string();
    assert_eq!(refusal(b""), "byte 0: this is not a replay");
    assert_eq!(refusal(&good[..9]), "byte 9: the header is cut short");
    assert_eq!(refusal(&good[..18]), "byte 17: an event is cut short or out of range");
    assert_eq!(refusal(&[&good[..], &[0, 0]].concat()), "byte 23: an event follows the end");
    assert!(refusal(&[b"PBRP\x02", &good[5..]].concat()).contains("newer Pocketblit"));
    let endless = Replay::load(Path::new("/dev/zero")).unwrap_err().to_string();
    assert_eq!(endless, "/dev/zero: byte 0: this is not a replay");
}

#[test]
fn fuzzed_files_are_refused_or_played() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzed/replay");
    for entry in std::fs::read_dir(folder).unwrap() {
        let bytes = std::fs::read(entry.unwrap().path()).unwrap();
        (0..=bytes.len()).for_each(|length| crate::fuzzed_replay::check(&bytes[..length]));
    }
}
