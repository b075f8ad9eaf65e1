use pocketblit::ClxBuf;
use pocketblit::format::encode;

use crate::common;
use crate::frames::write_hero;
use crate::make::{Folder, Png, assert_says, frames, image, noise, pcx, words};

#[test]
fn a_made_palette_is_written_beside_the_result_and_found_again() {
    let folder = Folder::new();
    folder.write("in.png", Png::rgba(2, &[[200, 0, 0, 255], [0, 0, 90, 255]]).bytes());
    assert_says(
        folder.run("convert in.png --out new/a.clx", &[]),
        &["1 frame", "0 pixels changed", "new/a.pal"],
    );
    assert_eq!(folder.read("new/a.pal")[..6], [0, 0, 90, 200, 0, 0]);
    folder.run("convert new/a.clx --out back.png", &[]);
    let [before, after] =
        ["in.png", "back.png"].map(|name| pocketblit::convert::load_picture(folder.path(name)));
    assert_eq!(before.unwrap(), after.unwrap());
    assert_says(folder.run("convert in.png --colors 1 --out one.clx", &[]), &["2 pixels changed"]);
}

#[test]
fn tags_durations_and_origins_reach_the_user() {
    let folder = Folder::new();
    write_hero(&folder, "");
    folder.run("convert hero.json --keep-trimmed --out hero.clx", &[]);
    let json: serde_json::Value = serde_json::from_slice(&folder.read("hero.frames.json")).unwrap();
    let expected = serde_json::json!({
        "version": 1,
        "frames": [{"origin": [1, 1], "duration_ms": 80}, {"origin": [0, 1], "duration_ms": 120}],
        "tags": [{"name": "say \"hi\"", "first": 0, "last": 1, "reverse": false, "ping_pong": true, "repeat": 3}],
    });
    assert_eq!(json, expected);
    assert_says(
        folder.run("info hero.png", &[]),
        &["PNG list", "80 to 120 ms", "say \"hi\": frames 0 to 1"],
    );
}

#[test]
fn fast_output_is_the_form_that_loading_makes() {
    let folder = Folder::new();
    let clx =
        encode(&[noise(pocketblit::Size::new(90, 90), &mut fastrand::Rng::with_seed(8))]).unwrap();
    folder.write("a.clx", clx.as_bytes());
    folder.run("convert a.clx --fast --out a.clx --force", &[]);
    assert_ne!(folder.read("a.clx"), clx.as_bytes());
    assert_eq!(folder.read("a.clx"), ClxBuf::new(clx.as_bytes()).unwrap().as_bytes());
}

#[test]
fn a_failure_leaves_existing_files_untouched() {
    let folder = Folder::new();
    let png = Png::indexed(&["ab"]).bytes();
    folder.write("good.png", &png);
    folder.write("bad.png", &png[..60]);
    folder.write("out.clx", "precious");
    assert_says(
        folder.refused("convert good.png bad.png --out out.clx"),
        &["bad.png", "cut short"],
    );
    assert_says(folder.refused("convert absent.png --out out.clx"), &["absent.png"]);
    assert_says(folder.refused("convert good.png --palette bad.png --out out.clx"), &["bad.png"]);
    assert_says(folder.refused("convert good.png --frame-size 0x4 --out out.clx"), &["32x48"]);
    assert_says(folder.refused("convert good.png --out out.gif"), &["cannot write .gif"]);
    assert_says(folder.refused("convert good.png --out good.png"), &["is an input"]);
    folder.write("out.pal", "JASC-PAL\n0100\n1\n1 2 3\n");
    assert_says(
        folder.refused("convert good.png --out out.clx"),
        &["out.pal", "--palette", "--force"],
    );
    assert_eq!((folder.read("out.clx"), folder.read("good.png")), (b"precious".into(), png));
    assert_eq!(folder.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn a_folder_converts_file_by_file_and_one_fault_stops_no_other() {
    let folder = Folder::new();
    write_hero(&folder, "art/people/");
    folder.write("art/v1.2.PNG", Png::indexed(&["a"]).bytes());
    folder.write("art/twin.png", Png::indexed(&["b"]).bytes());
    folder.write("art/twin.pcx", pcx(&["c"], 1));
    folder.write("art/._twin.png", "a resource fork");
    folder.write("art/notes.txt", "not art");
    for out in ["art/out", "art/out", "copy"] {
        assert_says(
            folder.run(&format!("convert art --out {out}"), &[]),
            &[if out == "copy" { "8 of 8" } else { "4 of 4" }],
        );
    }
    for (name, row) in [("v1.2", "a"), ("twin.png", "b"), ("twin.pcx", "c")] {
        assert_eq!(frames(&folder.clx(&format!("art/out/{name}.clx"))), [image(&[row])]);
    }
    assert_eq!(frames(&folder.clx("art/out/people/hero.clx")).len(), 2);
    assert_eq!(folder.read("art/out/palette.pal")[3 * 99], 99);
    assert_says(
        folder.run("convert art/out --to png --out back", &[]),
        &["4 of 4", "colours from art/out/palette.pal"],
    );

    folder.write("art/people/broken.shp", "junk");
    assert_says(
        folder.refused("convert art/people --out some"),
        &["broken.shp", "1 of 2 files could not"],
    );
    assert_eq!(frames(&folder.clx("some/hero.clx")).len(), 2);
}

#[test]
fn a_folder_can_be_its_own_output_again_and_again() {
    let folder = Folder::new();
    write_hero(&folder, "art/");
    for _ in 0..2 {
        assert_says(folder.run("convert art --out art", &[]), &["1 of 1 files"]);
    }
}

#[test]
#[ignore = "needs `script`, from util-linux, for a terminal"]
fn a_folder_shows_a_progress_bar_on_a_terminal() {
    let folder = Folder::new();
    write_hero(&folder, "art/");
    let mut script = std::process::Command::new("script");
    script.args(["-qec", "stty cols 80 rows 24; \"$PROGRAM\" convert art --out out", "/dev/null"]);
    script
        .env("PROGRAM", env!("CARGO_BIN_EXE_pocketblit"))
        .env("TERM", "xterm")
        .env_remove("NO_COLOR");
    let output = script.current_dir(folder.path("")).output().unwrap();
    assert_says(String::from_utf8_lossy(&output.stdout), &["Converting █", "1/1"]);
}

#[test]
fn palettes_convert_and_are_described() {
    let folder = Folder::new();
    folder.write("a.gpl", "GIMP Palette\n1 2 200\n");
    folder.write("vga.pal", [63; 768]);
    folder.run("convert a.gpl --out raw.pal", &[]);
    assert_eq!(folder.read("raw.pal")[..4], [1, 2, 200, 0]);
    for (name, kind) in [("a.gpl", "GIMP"), ("raw.pal", "raw 8-bit"), ("vga.pal", "raw 6-bit")] {
        assert_says(folder.run(&format!("info {name}"), &[]), &[kind]);
    }
}

#[test]
fn a_tiny_clx_that_claims_a_huge_picture_is_refused() {
    let folder = Folder::new();
    folder.write("huge.clx", common::clx_list(&[words(&[6, 65535, 65535])]));
    for line in ["info huge.clx", "info huge.clx --crc", "convert huge.clx --out a.png"] {
        assert_says(folder.refused(line), &["huge.clx", "frame 0"]);
    }
}

#[test]
fn a_checksum_needs_one_row_of_memory() {
    let frame = [words(&[6, 1270, 1000]), vec![127; 10_000]].concat();
    let clx = ClxBuf::untouched(common::clx_list(&[frame])).unwrap();
    let peak = crate::make::peak_bytes(|| _ = pocketblit::format::checksum(clx.sprite(0)));
    assert!(peak <= 2 * 1270, "{peak}");
}

/// Runs again as the build script, because only a child can be given an `OUT_DIR` safely.
#[test]
fn a_build_script_gets_clx_a_palette_and_constants_that_compile() {
    if std::env::var_os("AS_BUILD_SCRIPT").is_some() {
        return pocketblit::convert::build("art").unwrap();
    }
    let folder = Folder::new();
    write_hero(&folder, "art/");
    let run = |command: &mut std::process::Command| {
        let output = command.current_dir(folder.path("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let mut script = std::process::Command::new(std::env::current_exe().unwrap());
    script
        .args(["a_build_script_gets", "--nocapture"])
        .env("AS_BUILD_SCRIPT", "1")
        .env("OUT_DIR", "out");
    assert_says(run(&mut script), &["cargo::rerun-if-changed=art"]);
    assert_eq!(
        (frames(&folder.clx("out/hero.clx")).len(), folder.read("out/palette.pal").len()),
        (2, 768)
    );

    let checks = "extern crate self as pocketblit; pub struct Point; impl Point { const fn new(_: i32, _: i32) -> Self { Self } }
        const _: () = assert!(DURATIONS_MS[1] == 120 && *TAGS[0].frames.end() == 1 && ORIGINS.len() == 2);";
    // The module `tags` needs the real library, and has tests of its own.
    let constants = String::from_utf8(folder.read("out/hero.rs")).unwrap();
    let (constants, _) = constants.split_once("/// The art's tags, to play").unwrap();
    folder.write("game.rs", format!("{constants} {checks}"));
    run(std::process::Command::new("rustc").args([
        "--crate-type=lib",
        "--edition=2024",
        "--emit=metadata",
        "game.rs",
    ]));
}

#[test]
fn a_build_script_cuts_each_strip_by_its_own_size_and_leaves_nothing_stale() {
    use pocketblit::{Size, convert::Converter};

    if let Ok(input) = std::env::var("AS_BUILD_SCRIPT") {
        let converter = Converter::new().frame_size(Size::new(2, 1));
        return converter.frame_size_of("a.png", Size::new(1, 1)).build(&[input]).unwrap();
    }
    let folder = Folder::new();
    let strip = |name: &str, color: u8| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 1);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&[color, 0, 0].repeat(4)).unwrap();
        folder.write(name, bytes);
    };
    let build = |input: &str| {
        let mut script = std::process::Command::new(std::env::current_exe().unwrap());
        script.args(["a_build_script_cuts", "--nocapture"]).current_dir(folder.path(""));
        let output = script.env("AS_BUILD_SCRIPT", input).env("OUT_DIR", "out").output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let count = |name: &str| folder.path(name).exists().then(|| frames(&folder.clx(name)).len());
    ["art/a.png", "art/b.png", "art/c.png"].into_iter().for_each(|name| strip(name, 9));
    build("art");
    assert_eq!(["out/a.clx", "out/b.clx", "out/c.clx"].map(count), [Some(4), Some(2), Some(2)]);

    std::fs::remove_file(folder.path("art/c.png")).unwrap();
    build("art/a.png");
    assert_eq!(["out/b.clx", "out/c.clx"].map(count), [Some(2), None]);

    strip("art/a.png", 200);
    assert_says(build("art/a.png"), &["art/b.png was converted for another palette"]);
    assert_eq!(count("out/b.clx"), None);
    assert_says(build("art/b.png"), &["a.png", "is not an input"]);
}
