//! A build script converts only what has changed, and gives what a first build would.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use pocketblit::convert::Converter;
use tempfile::TempDir;

const TEMPLATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/packaging/platformer/art");
const NOTHING: [&str; 0] = [];
const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="1">
    <tileset firstgid="1" name="t" tilewidth="2" tileheight="1" tilecount="1" columns="1">
    <image source="../tile.png" width="2" height="1"/></tileset>
    <layer name="l" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;

/// The tests below run this in a child, since only that can be given an `OUT_DIR` safely.
#[test]
fn the_script() {
    let Ok(options) = std::env::var("AS_BUILD_SCRIPT") else {
        let error = pocketblit::convert::build("art").unwrap_err();
        return assert!(error.to_string().contains("call this from build.rs"));
    };
    let converter = Converter::new().fast(true).remap(options == "remap");
    let converter = if options == "given" { converter.palette("game.hex") } else { converter };
    let converter = if options == "own" {
        converter.shades(true).own_colors("art/b.png", 4)
    } else {
        converter
    };
    converter.build(&["art"]).unwrap();
}

struct Game(TempDir);

impl Game {
    fn new() -> Self {
        let game = Self(tempfile::tempdir().unwrap());
        fs::create_dir(game.path("art")).unwrap();
        for name in ["beetle.aseprite", "stomp.wav"] {
            fs::copy(Path::new(TEMPLATE).join(name), game.path("art").join(name)).unwrap();
        }
        game.paint("art/a.png", [10, 20]);
        game.paint("art/b.png", [20, 30]);
        game.paint("tile.png", [10, 30]);
        game.write("art/one.tmx", MAP);
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn paint(&self, name: &str, reds: [u8; 2]) {
        let pixel = |x, _| image::Rgb([reds[x as usize], 1, 2]);
        image::RgbImage::from_fn(2, 1, pixel).save(self.path(name)).unwrap();
    }

    /// What the script printed, without the test's own lines, and its results.
    fn run(&self, options: &str, out: &Path) -> (Vec<String>, BTreeMap<PathBuf, Vec<u8>>) {
        let mut script = Command::new(std::env::current_exe().unwrap());
        script.args(["building::the_script", "--nocapture", "--quiet"]).current_dir(&self.0);
        let output = script.env("AS_BUILD_SCRIPT", options).env("OUT_DIR", out).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let printed = String::from_utf8(output.stdout).unwrap();
        let lines = printed.lines().filter(|line| line.starts_with('c')).map(String::from);
        let paths = fs::read_dir(out).unwrap().map(|entry| entry.unwrap().path());
        let results = paths.filter(|path| path.extension().unwrap() != "json");
        let named = |path: PathBuf| (path.file_name().unwrap().into(), fs::read(path).unwrap());
        (lines.collect(), results.map(named).collect())
    }

    /// The files that it converted.
    #[track_caller]
    fn build(&self, options: &str) -> Vec<String> {
        let fresh = tempfile::tempdir().unwrap();
        let [(printed, results), (first_printed, first_results)] =
            [&self.path("out"), fresh.path()].map(|out| self.run(options, out));
        assert_eq!(results, first_results);
        let for_cargo = |line: &&String| line.starts_with("cargo::");
        assert!(printed.iter().filter(for_cargo).eq(first_printed.iter().filter(for_cargo)));
        printed
            .iter()
            .filter_map(|line| Some(line.strip_prefix("converting art/")?.into()))
            .collect()
    }
}

#[test]
fn a_change_converts_only_what_depends_on_it() {
    let game = Game::new();
    assert_eq!(game.build(""), ["a.png", "b.png", "beetle.aseprite", "one.tmx", "stomp.wav"]);
    assert_eq!(game.build(""), NOTHING);
    game.paint("art/a.png", [20, 10]);
    assert_eq!(game.build(""), ["a.png"]);
    game.paint("tile.png", [30, 10]);
    assert_eq!(game.build(""), ["one.tmx"]);
    game.write("art/b.yaml", "FrameSize: 1,1");
    assert_eq!(game.build(""), ["b.png"]);
    game.write("out/a.clx", "damaged");
    assert_eq!(game.build(""), ["a.png"]);

    // A new colour moves the others in the palette, but not those of indexed art.
    game.paint("art/a.png", [20, 5]);
    assert_eq!(game.build(""), ["a.png", "b.png", "one.tmx"]);
    assert_eq!(game.build("remap").len(), 5);
    game.paint("art/a.png", [20, 6]);
    assert_eq!(game.build("remap"), ["a.png", "b.png", "beetle.aseprite", "one.tmx"]);
}

#[test]
fn art_with_entries_of_its_own_keeps_them_from_build_to_build() {
    let game = Game::new();
    game.build("own");
    game.paint("art/a.png", [20, 5]);
    game.build("own");
    assert_eq!(game.build("own"), NOTHING);
    let palette = fs::read(game.path("out/palette.pal")).unwrap();
    assert_eq!(palette[3 * 252..3 * 254], [20, 1, 2, 30, 1, 2]);
    assert!(palette.chunks(3).any(|color| color == [10, 1, 1]), "half of a colour of a.png");
}

#[test]
fn with_a_given_palette_a_new_colour_changes_no_other_picture() {
    let game = Game::new();
    game.write("game.hex", "0a0102\n140102\n");
    game.build("given");
    game.paint("art/a.png", [20, 5]);
    assert_eq!(game.build("given"), ["a.png"]);
    game.write("game.hex", "140102\n0a0102\n");
    assert_eq!(game.build("given"), ["a.png", "b.png", "beetle.aseprite", "one.tmx"]);
}

#[test]
fn the_results_of_any_file_that_has_gone_go_too() {
    let game = Game::new();
    game.write("art/two.tmx", MAP);
    game.build("");
    for (name, converted) in [("stomp.wav", &[][..]), ("two.tmx", &["one.tmx"]), ("one.tmx", &[])] {
        fs::remove_file(game.path("art").join(name)).unwrap();
        assert_eq!(game.build(""), converted);
    }
}

#[test]
fn the_palette_is_the_one_that_a_look_at_all_the_files_gives() {
    let game = Game::new();
    game.build("");
    let files = ["art/a.png", "art/b.png", "art/beetle.aseprite", "art/one.tmx"];
    let batch = Converter::new().batch(files.map(|name| game.path(name))).unwrap();
    assert_eq!(
        fs::read(game.path("out/palette.pal")).unwrap(),
        batch.palette().unwrap().to_bytes()
    );
}

#[test]
fn a_files_name_never_becomes_an_order_to_cargo() {
    let game = Game::new();
    game.write("game.hex", "0000ff\n");
    game.paint("art/x\ncargo::rustc-cfg=odd\r\ncargo::error=odd.png", [200, 250]);
    let (printed, _) = game.run("given", &game.path("out"));
    let starts = ["converting ", "cargo::warning=", "cargo::rerun-if-changed="];
    assert!(printed.iter().any(|line| line.starts_with(starts[1]) && line.contains("odd")));
    assert!(printed.iter().all(|line| starts.iter().any(|start| line.starts_with(start))));
}

#[test]
fn a_build_warns_only_of_changes_that_can_be_seen() {
    let game = Game::new();
    fs::remove_file(game.path("art/beetle.aseprite")).unwrap();
    game.write("game.hex", "0e0404\n1c0000\n");
    let warnings = || {
        let (printed, _) = game.run("given", &game.path("out"));
        Vec::from_iter(printed.into_iter().filter(|line| line.starts_with("cargo::warning")))
    };
    assert_eq!(warnings(), NOTHING);
    game.paint("art/a.png", [20, 200]);
    assert_eq!(warnings(), ["cargo::warning=art/a.png: 1 pixels visibly changed colour"]);
}
