use std::fs;

use pocketblit::game::Replay;
use serde_json::{Value, json};

use crate::{Release, TOOL};

const FILES: Release = Release("fb10988");

#[test]
fn its_sprites_map_and_model_draw_as_they_did() {
    FILES.draws_its_scene();
}

#[test]
fn a_fault_planted_in_any_of_them_shows() {
    FILES.scene_shows_a_fault_in(&[
        "things-fast.clx",
        "walls-fast.clx",
        "tiles-fast.clx",
        "hero.clx",
    ]);
    FILES.scene_shows_a_fault_in(&["level.map", "model/portrait.iqm", "model/portrait.ramp"]);
}

#[test]
fn its_picture_converts_back_to_the_same_frames() {
    FILES.converts_back("things.png", "things-fast.clx");
}

/// Only games read this file, so today's must say all that it did, in the same words.
#[test]
fn its_timings_are_written_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).into_os_string().into_string().unwrap();
    let mut picture = png::Encoder::new(fs::File::create(path("hero.png")).unwrap(), 4, 1);
    picture.set_color(png::ColorType::Rgb);
    picture.write_header().unwrap().write_image_data(&[0; 12]).unwrap();
    let frames = [0, 1, 2, 3]
        .map(|x| json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 80 + 10 * x}));
    let tags = [json!({"name": "walk", "from": 0, "to": 3, "direction": "pingpong"})];
    let export = json!({"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}});
    fs::write(path("hero.json"), export.to_string()).unwrap();
    FILES.run(TOOL, &["convert", &path("hero.json"), "--out", &path("hero.clx")]);
    let [today, released] =
        [fs::read(path("hero.frames.json")).unwrap(), FILES.read("hero.frames.json")]
            .map(|text| serde_json::from_slice::<Value>(&text).unwrap());
    assert_eq!(today, released);
}

#[test]
fn its_reports_are_compared() {
    for (report, row) in [
        ("bench-emulated.json", "thread 0, mean frame (instructions) 393758 393758 0 +0.0%"),
        ("bench-timed.json", "binary size (bytes)"),
    ] {
        let table = FILES.run(TOOL, &["bench", "--compare", report, report]);
        assert!(table.split_whitespace().collect::<Vec<_>>().join(" ").contains(row), "{table}");
    }
    let against = FILES
        .run(TOOL, &["bench", "all.scene", "--runs=1", "--passes=1", "--against=bench-timed.json"]);
    assert!(against.contains("frame, median (us)"), "{against}");
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn its_reports_of_the_device_program_are_compared_with_todays() {
    let size = FILES.run(TOOL, &["size", "--against=size.json"]);
    assert!(size.contains("350404"), "{size}");
    let bench = FILES.run(
        TOOL,
        &["bench", "all.scene", "--emulated", "--canvas", "--against=bench-emulated.json"],
    );
    assert!(bench.contains("393758") && !bench.contains("(cycles)"), "{bench}");
}

#[test]
fn its_replay_opens_and_lists_its_buttons() {
    let ticks = Replay::load(FILES.path("run.replay")).unwrap().ticks();
    let script = FILES.run(TOOL, &["script", "run.replay"]);
    assert!(script.contains("\n66\n1 start\n11 left\n5 down left\n"), "{script}");
    assert_eq!(Replay::script(&script).unwrap().ticks(), ticks);
}
