//! `bench` on this machine, and its reports.

mod emulated;

use serde_json::json;
use tempfile::tempdir;

use crate::tool::{Outcome, names_in, tool, write, write_scene, write_script};

#[test]
fn a_scene_is_timed_and_two_reports_are_compared() {
    let folder = tempdir().unwrap();
    let scene = write_scene(folder.path());
    let bench = || tool(&folder, &["bench", scene.to_str().unwrap(), "--runs=3", "--passes=2"]);
    let mut report = bench().arg("--json").json();
    assert_eq!([&report["version"], &report["runs"], &report["frames"]], [2, 3, 4]);
    assert_eq!(report["backend"], "headless-c8");
    for key in ["fps", "frame_p99_us", "present_median_us", "peak_rss_kib"] {
        let [min, median, max] =
            ["min", "median", "max"].map(|it| report["figures"][key][it].as_f64());
        assert!(Some(0.0) < min && min <= median && median <= max, "{key} in {report}");
    }
    assert!(bench().succeeds().contains("presenting, 99th percentile"));

    for (name, fps) in [("old.json", 40), ("new.json", 50)] {
        report["figures"]["fps"]["median"] = json!(fps);
        write(folder.path().join(name), format!("\u{feff}{report:#}").replace('\n', "\r\n"));
    }
    let table = tool(&folder, &["bench", "--compare", "old.json", "new.json"]).succeeds();
    let fps = table.lines().find(|line| line.starts_with("FPS")).unwrap();
    assert!(fps.split_whitespace().eq(["FPS", "40", "50", "+10", "+25.0%"]), "{table}");
    assert!(bench().arg("--against=old.json").succeeds().contains("Change"));
}

#[test]
fn a_timed_program_has_a_home_of_its_own() {
    let (folder, home) = (tempdir().unwrap(), tempdir().unwrap());
    let statistics = r#"{"backend":"none","frames":1,"total_us":1}"#;
    let game = format!("touch \"$HOME/save\" && echo '{statistics}'");
    write_script(folder.path().join("game"), &game);
    tool(&folder, &["bench", "--program=game"]).env("HOME", home.path()).succeeds();
    assert!(names_in(&home).is_empty());
}

#[test]
fn a_report_of_another_version_or_command_is_refused() {
    let folder = tempdir().unwrap();
    for (report, message) in [
        (json!({"version": 3, "command": "bench"}), "it has version 3"),
        (json!({"version": 1, "command": "size"}), "it comes from `size`"),
        (json!([]), "cannot read r.json as a report of `bench --json`"),
    ] {
        write(folder.path().join("r.json"), report.to_string());
        tool(&folder, &["bench", "--compare", "r.json", "r.json"]).fails_with(message);
    }
}

#[test]
fn a_bad_scene_or_replay_is_refused_before_anything_is_built() {
    let folder = tempdir().unwrap();
    write(folder.path().join("bad"), "frame\nwobble\n");
    tool(&folder, &["bench", "bad", "--emulated"]).fails_with("bad:2");
    tool(&folder, &["bench", "--replay", "bad", "--emulated"]).fails_with("bad: line 1");
}

#[test]
fn options_that_would_be_ignored_are_refused() {
    for (options, message) in [
        (&["s", "--model=m"][..], "--emulated"),
        (&["s", "--emulated", "--range=3"], "--profile"),
        (&["s", "--profile", "--range=4-3"], "the first frame comes after the last"),
        (&["s", "--canvas"], "--emulated"),
        (&["s", "--replay=r"], "cannot be used with"),
        (&["s", "--profile", "--runs=2"], "cannot be used with"),
        (&["--calibrate", "--json"], "cannot be used with"),
        (&["s", "--env=NAME"], "expected NAME=VALUE"),
    ] {
        tool(".", &["bench"]).args(options).fails_with(message);
    }
}
