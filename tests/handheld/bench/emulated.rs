//! `bench` in the cycle model.

use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use crate::common::real_file;
use crate::tool::*;

/// `bench` in `folder`. What the tool builds for itself is kept beside the checkout's builds.
fn bench(folder: impl AsRef<Path>, arguments: &[&str]) -> Command {
    let mut command = tool(folder, &[&["bench"], arguments].concat());
    command.env("CARGO_TARGET_DIR", shared_target_folder());
    command.env("XDG_CACHE_HOME", shared_target_folder().join("cycles/cache"));
    command
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS and the MIPS toolchain"]
fn a_scene_costs_what_the_reference_model_says() {
    let [scene, reference] = ["../scenes/battle.scene", "../tools/mips-cycles"].map(real_file);
    tool(CHECKOUT, &["build"]).succeeds();
    let player = format!("{CHECKOUT}/dist/rg99/pocketblit-player");
    // `bench` gives the player this name, whose length decides where the heap puts the sprites.
    let (folder, name) = (tempdir().unwrap(), "scene/scene/battle.scene");
    std::fs::create_dir(folder.path().join("scene")).unwrap();
    std::os::unix::fs::symlink(scene.parent().unwrap(), folder.path().join("scene/scene")).unwrap();
    for (ours, theirs) in [(None, Some("--panel")), (Some("--canvas"), None)] {
        let [one, three] = ["1", "3"].map(|passes| {
            let mut run = Command::new(&reference);
            run.current_dir(&folder)
                .arg(&player)
                .args([name, "--headless", "--passes", passes])
                .args(theirs);
            let said = String::from_utf8(run.output().unwrap().stderr).unwrap();
            let cycles = said.lines().last().and_then(|line| line.split(' ').nth(1));
            cycles.and_then(|cycles| cycles.parse::<f64>().ok()).expect(&said)
        });
        let report = bench(CHECKOUT, &["--emulated", "--json"]).arg(&scene).args(ours).json();
        assert_eq!(report["frames"].as_array().unwrap().len(), 3 * 16);
        let mean = report["threads"][0]["mean"]["cycles"].as_f64().unwrap();
        let expected = (three - one) / 32.0;
        assert!((mean / expected - 1.0).abs() < 0.02, "{mean} against {expected}, with {ours:?}");
    }
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn a_game_gets_its_variables_and_is_split_by_thread_and_function() {
    let folder = tempdir().unwrap();
    write_crate(folder.path(), "");
    write(folder.path().join("src/main.rs"), include_str!("two_threads.rs"));
    // The header of a replay that lasts a second, which the program ignores.
    write(folder.path().join("run"), b"PBRP\x01\x3c\0\0\0\0\0\0\0\0\0");
    let report = bench(&folder, &["--replay=run", "--profile", "--json"]).json();
    let thousands = |frame: usize, thread: usize| {
        report["frames"][frame][thread]["instructions"].as_u64().map(|count| count / 100_000 * 100)
    };
    assert_eq!([thousands(1, 0), thousands(1, 1)], [Some(300), None]);
    assert_eq!([thousands(2, 0), thousands(2, 1)], [Some(0), Some(600)]);
    let dearest = &report["profile"][0];
    assert_eq!(dearest["function"], "tiny::spin");
    assert_eq!(dearest["instructions"].as_u64().unwrap() / 1000, 450);

    // The program has no loop of ours, and so no back end.
    assert_eq!(report["work"], "");
    let plain = bench(&folder, &["--replay=run", "--emulated", "--json"]).json();
    assert_eq!(report["binary_bytes"], plain["binary_bytes"]);

    let profile = |range| bench(&folder, &["--frames=3", "--profile", "--range", range]);
    for (range, first, last, spun) in
        [("1", 1, 1, 300), ("2", 2, 2, 600), ("0-2", 0, 2, 300), ("worst", 1, 1, 300)]
    {
        let report = profile(range).arg("--json").json();
        assert_eq!(report["profiled"], serde_json::json!({"first": first, "last": last}));
        assert_eq!(report["profile"][0]["instructions"].as_u64().unwrap() / 1000, spun, "{range}");
    }
    assert!(profile("worst").succeeds().contains("Frame 1, by function"));
    profile("2-3").fails_with("--range names frames 2 to 3, but the run has 3");

    let by_flag = bench(&folder, &["--frames=3", "--emulated", "--env=TURNS=3000000"]).succeeds();
    let inherited =
        bench(&folder, &["--frames=3", "--emulated"]).env("TURNS", "3000000").succeeds();
    for table in [by_flag, inherited] {
        assert!(table.contains("%), in frame 1\nFrames that take more: 1\n"), "{table}");
    }
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn a_program_that_marks_no_frame_is_counted_whole_with_its_arguments_and_data() {
    let folder = tempdir().unwrap();
    write_crate(folder.path(), "");
    let reader = "fn main() { std::fs::read(std::env::args().nth(1).unwrap()).unwrap(); }";
    write(folder.path().join("src/main.rs"), reader);
    write(folder.path().join("some/levels/one"), "");
    tool(&folder, &["build"]).env("CARGO_TARGET_DIR", shared_target_folder()).succeeds();
    let count = |data| {
        bench(&folder, &["--program=dist/rg99/tiny", "--emulated", data, "--", "levels/one"])
    };
    let table = count("--data=some/levels").succeeds();
    assert!(table.contains("whole run") && !table.contains("FPS"), "{table}");
    count("--data=some").fails_with("qemu-mipsel failed");
    bench(&folder, &["--program=Cargo.toml", "--emulated"]).fails_with("not a Linux program");
}

/// Each constant's name, and its assumed and its measured value.
fn constants(calibration: &str) -> Vec<(&str, f64, f64)> {
    let rows = calibration.lines().skip(1).filter(|line| !line.starts_with('#'));
    let rows = rows.map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.map(|row| (row[0], row[1].parse().unwrap(), row[2].parse().unwrap())).collect()
}

#[test]
#[ignore = "needs the MIPS toolchain"]
fn calibrating_in_the_model_finds_the_constants_that_it_was_given() {
    let folder = tempdir().unwrap();
    let calibrate = || bench(&folder, &["--calibrate", "--emulated"]);
    let plain = calibrate().succeeds();
    assert!(plain.contains("Clock: 360 MHz"), "{plain}");
    assert_eq!(constants(&plain).len(), 11);
    assert!(constants(&plain).iter().all(|row| row.1 == row.2.round()), "{plain}");

    let other = |assumed: f64| (assumed * 1.5).round();
    let rows = constants(&plain).into_iter();
    let rows: String = rows
        .map(|(name, assumed, _)| format!("{name}\t{assumed} {}\r\n\r\n", other(assumed)))
        .collect();
    write(folder.path().join("a,b"), format!("\u{feff}pocketblit-calibration 1\r\n{rows}"));
    let slower = calibrate().arg("--model=a,b").succeeds();
    assert!(constants(&slower).iter().all(|row| other(row.1) == row.2.round()), "{slower}");

    for (text, message) in [
        ("", "bad: this is not a calibration"),
        ("pocketblit-calibration 2\n", "bad:1: this calibration is of a later version"),
        ("pocketblit-calibration 1\n\nwobble 1 2\n", "bad:3: the model has no such constant"),
        ("pocketblit-calibration 1\rdivide 20 fast", "bad:2: the measured value"),
    ] {
        write(folder.path().join("bad"), text);
        calibrate().arg("--model=bad").fails_with(message);
    }
}
