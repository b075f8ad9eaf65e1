//! The packaged demo on a real MIPS kernel. `cargo xtask check demo-kernel` prepares the guest.

#[allow(dead_code, reason = "the demo needs a part")]
#[path = "../platform/kernel/handheld.rs"]
mod handheld;
#[allow(dead_code, reason = "the demo needs only a part of it")]
#[path = "../platform/kernel/machine.rs"]
mod machine;

use std::fs;
use std::path::PathBuf;

use pocketblit::Point;
use pocketblit::game::{Buttons, Replay};

use crate::dungeon::config;
use crate::dungeon::flow::{Dungeon, Phase};
use crate::dungeon::hero::FULL_MANA;
use crate::dungeon::space::middle_of;
use crate::harness::play;
use crate::programs::{Picture, enlarged, eventually};
use machine::Machine;

const DEMO: &str = "pocketblit-demo";

/// Plays by keys, pauses, and returns the picture on the screen and the run as the guest saw it.
fn play_by_keys(machine: &mut Machine) -> (Picture, Replay) {
    machine.launch("POCKETBLIT_RECORD=/tmp/keys.replay", DEMO, "");
    machine.expect_output("drm: 320x480");
    for key in ["ret", "up", "z", "x", "s", "ret"] {
        machine.set_key(key, true);
        machine.run("usleep 700000");
        machine.set_key(key, false);
    }
    let mut last = Picture::new();
    let paused = eventually("a still picture", || {
        machine.run("sleep 1");
        let before = std::mem::replace(&mut last, machine.screen());
        (before == last).then_some(before)
    });
    machine.run("kill -TERM $game");
    assert_eq!(machine.finish().0, 0);
    let numbers = machine.run("od -An -v -tu1 /tmp/keys.replay");
    let bytes: Vec<u8> = numbers.split_whitespace().map(|byte| byte.parse().unwrap()).collect();
    (paused, Replay::parse(&bytes).unwrap())
}

#[test]
#[ignore = "needs the guest that the check `demo-kernel` makes"]
fn keys_play_the_package_as_they_do_the_host_build() {
    let guest = PathBuf::from(std::env::var_os("POCKETBLIT_GUEST").expect("the check sets it"));
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("card")).unwrap().set_len(64 << 20).unwrap();
    let display = "bochs-display,romfile=,xres=320,yres=480";
    let mut machine = Machine::boot(&guest, folder.path(), display, "video=320x480");
    machine.run("modprobe bochs");

    let (on_screen, replay) = play_by_keys(&mut machine);
    let (mut on_host, mut has_struck) = (Picture::new(), false);
    let end = play(
        config().replay(replay),
        &mut |dungeon: &mut Dungeon| {
            has_struck |= dungeon.world.hero.body.since_blow().is_some();
            Some(Buttons::NONE)
        },
        Some(&mut |frame, palette| {
            on_host = frame.rows().map(|row| row.iter().map(|&i| palette[i]).collect()).collect();
        }),
    );
    let hero = &end.world.hero;
    assert!(hero.body.place != middle_of(end.world.level.start), "the d-pad walks");
    assert!(has_struck && hero.mana < FULL_MANA, "A strikes, and B casts");
    assert!(end.world.shows_map && end.phase == Phase::Paused, "Y shows the map, and Start pauses");
    assert!(
        on_screen == enlarged(&on_host, Point::new(1, 2)),
        "the screen differs from the host's"
    );

    machine.launch("POCKETBLIT_REPLAY=/run.replay POCKETBLIT_STATS=1", DEMO, "");
    // Presenting is slow here, and each wait has a time limit.
    let has_ended = "sleep 2; grep -q peak_rss /tmp/out || ! kill -0 $game";
    assert!((0..600).any(|_| machine.try_run(has_ended).0 == 0), "the replay never ends");
    let (code, output) = machine.finish();
    assert_eq!(code, 0, "{output}");
    let report: serde_json::Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    assert_eq!(report["frames"], Replay::load(crate::recorded::PATH).unwrap().ticks());
    fs::write(guest.join("rss-kib"), report["peak_rss_kib"].to_string()).unwrap();
}
