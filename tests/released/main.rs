//! The files that the release fb10988 wrote open whole. `.ci/checks/released.sh` builds its demo.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use pocketblit::game::Replay;
use pocketblit::{Clx, Point, Size};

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
