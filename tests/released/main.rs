//! The files that the release fb10988 wrote open whole.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use pocketblit::game::Replay;
use pocketblit::{Clx, Point, Size};
use serde_json::{Value, json};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/fb10988");
const TOOL: &str = env!("CARGO_BIN_EXE_pocketblit");
const PLAYER: &str = env!("CARGO_BIN_EXE_pocketblit-player");

#[track_caller]
fn run(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).current_dir(FILES).output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn file(name: &str) -> Vec<u8> {
    fs::read(Path::new(FILES).join(name)).unwrap()
}

#[test]
fn its_sprites_map_and_model_draw_as_they_did() {
    let expected = String::from_utf8(file("all.crc")).unwrap();
    assert_eq!(run(TOOL, &["render", "all.scene", "--crc"]), expected);
    assert_eq!(run(PLAYER, &["all.scene", "--crc"]), expected);
    assert_eq!(run(PLAYER, &["all.scene", "--crc", "--in-place"]), expected);
}

/// Otherwise the scene could leave a file out, and the test above would not hold that one.
#[test]
fn a_fault_planted_in_any_of_them_shows() {
    let expected = file("all.crc");
    let sprites = ["things-fast.clx", "walls-fast.clx", "tiles-fast.clx", "hero.clx"];
    for name in
        sprites.into_iter().chain(["level.map", "model/portrait.iqm", "model/portrait.ramp"])
    {
        let folder = tempfile::tempdir().unwrap();
        assert!(
            Command::new("cp").args(["-rT", FILES]).arg(folder.path()).status().unwrap().success()
        );
        let mut bytes = file(name);
        let middle = bytes.len() / 2;
        bytes[middle..].iter_mut().for_each(|byte| *byte ^= 1);
        fs::write(folder.path().join(name), bytes).unwrap();
        let mut player = Command::new(PLAYER);
        let output = player.args(["all.scene", "--crc"]).current_dir(&folder).output().unwrap();
        assert_ne!(output.stdout, expected, "{name}");
    }
}

/// Only games read this file, so today's must say all that it did, in the same words.
#[test]
fn its_timings_are_written_as_they_were() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).into_os_string().into_string().unwrap();
    image::RgbImage::new(4, 1).save(path("hero.png")).unwrap();
    let frames = [0, 1, 2, 3]
        .map(|x| json!({"frame": {"x": x, "y": 0, "w": 1, "h": 1}, "duration": 80 + 10 * x}));
    let tags = [json!({"name": "walk", "from": 0, "to": 3, "direction": "pingpong"})];
    let export = json!({"frames": frames, "meta": {"image": "hero.png", "frameTags": tags}});
    fs::write(path("hero.json"), export.to_string()).unwrap();
    run(TOOL, &["convert", &path("hero.json"), "--out", &path("hero.clx")]);
    let [today, released] = [fs::read(path("hero.frames.json")).unwrap(), file("hero.frames.json")]
        .map(|text| serde_json::from_slice::<Value>(&text).unwrap());
    assert_eq!(today, released);
}

fn frames(bytes: &[u8]) -> Vec<(Size, Vec<(Point, u8)>)> {
    let sprites = Clx::new(bytes).unwrap().lists().flat_map(|list| list.iter());
    sprites.map(|sprite| (sprite.size(), sprite.pixels().collect())).collect()
}

#[test]
fn its_picture_converts_back_to_the_same_frames() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("things.clx");
    run(TOOL, &["convert", "things.png", "--out", out.to_str().unwrap()]);
    let expected = frames(&file("things-fast.clx"));
    assert!(expected.len() > 3 && frames(&fs::read(out).unwrap()) == expected);
}

#[test]
fn its_reports_are_compared() {
    for (report, row) in [
        ("bench-emulated.json", "thread 0, mean frame (instructions) 393758 393758 0 +0.0%"),
        ("bench-timed.json", "binary size (bytes)"),
    ] {
        let table = run(TOOL, &["bench", "--compare", report, report]);
        assert!(table.split_whitespace().collect::<Vec<_>>().join(" ").contains(row), "{table}");
    }
    let against =
        run(TOOL, &["bench", "all.scene", "--runs=1", "--passes=1", "--against=bench-timed.json"]);
    assert!(against.contains("frame, median (us)"), "{against}");
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn its_reports_of_the_device_program_are_compared_with_todays() {
    let size = run(TOOL, &["size", "--against=size.json"]);
    assert!(size.contains("350404"), "{size}");
    let bench = run(
        TOOL,
        &["bench", "all.scene", "--emulated", "--canvas", "--against=bench-emulated.json"],
    );
    assert!(bench.contains("393758") && !bench.contains("(cycles)"), "{bench}");
}

#[test]
fn its_replay_opens() {
    Replay::load(Path::new(FILES).join("run.replay")).unwrap();
}
