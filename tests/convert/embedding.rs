//! The generated module, through the compiler.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use pocketblit::Size;
use pocketblit::convert::{Animations, Converter, FileOptions};

use crate::make::{Folder, Png, assert_says};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder of a build of the library as a game has it.
static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("embedding");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args("build --offline --lib --no-default-features --features std".split(' '));
    let output = cargo.arg("--target-dir").arg(&target).current_dir(ROOT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    target.join("debug")
});

/// The tests below run this in a child, since only that can be given an `OUT_DIR` safely.
#[test]
fn the_script() {
    let Ok(calls) = std::env::var("BUILD_CALLS") else {
        return assert_says(pocketblit::convert::build("art").unwrap_err(), &["OUT_DIR"]);
    };
    let mut converter = Converter::new().fast(true);
    if Path::new("art/actors").exists() {
        let walk = Animations::by_column(["down", "up"]).named("walk").frame_ms(150);
        let options = FileOptions::new().frame_size(Size::new(1, 1)).animations(walk);
        converter = converter.options_of("hero.png", options).own_colors("./art/hud", 4);
    }
    calls.split(' ').for_each(|folder| converter.build(&[folder]).unwrap());
}

fn paint(game: &Folder, name: &str, rows: &[&str]) {
    game.write(name, Png::indexed(rows).bytes());
}

fn copy(game: &Folder, name: &str, from: &str) {
    game.write(name, std::fs::read(Path::new(ROOT).join(from)).unwrap());
}

fn map(tileset: &str, more: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="1">
        <tileset firstgid="1" source="{tileset}"/>
        <layer name="ground" width="1" height="1"><data encoding="csv">1</data></layer>{more}</map>"#
    )
}

fn file_property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="file" value="{value}"/></properties>"#)
}

/// A village with a door of its own, one from a template in another folder, and a file that is no map.
fn with_maps() -> Folder {
    let game = Folder::new();
    paint(&game, "art/maps/tiles.png", &["tt"]);
    let tileset = r#"<tileset name="t" tilewidth="2" tileheight="1" tilecount="1" columns="1">
        <image source="tiles.png" width="2" height="1"/></tileset>"#;
    game.write("art/maps/tiles.tsx", tileset);
    let [own, template, text] =
        ["deep/cave.tmx", "../m_1_0.tmx", "story.txt"].map(|to| file_property("to", to));
    game.write(
        "art/maps/deep/door.tx",
        format!("<template><object>{template}</object></template>"),
    );
    let objects = format!(
        r#"<objectgroup name="things"><object id="7">{own}</object>
        <object id="8" template="deep/door.tx"/><object id="9">{text}</object></objectgroup>"#
    );
    game.write("art/maps/village.tmx", map("tiles.tsx", &objects));
    let back = file_property("next", "../village.tmx");
    game.write("art/maps/deep/cave.tmx", map("../tiles.tsx", &back));
    game.write("art/maps/m_1_0.tmx", map("tiles.tsx", ""));
    game
}

/// Runs the build script, with a call for each folder in `calls`, and compiles `source`.
fn compile(game: &Folder, calls: &str, source: &str) -> Result<(), String> {
    compile_as_for("linux", game, calls, source)
}

/// Only the build script is told of `system`.
fn compile_as_for(system: &str, game: &Folder, calls: &str, source: &str) -> Result<(), String> {
    let mut script = Command::new(std::env::current_exe().unwrap());
    script.args(["--exact", "embedding::the_script"]).env("BUILD_CALLS", calls);
    let run = |command: &mut Command| {
        command.current_dir(game.path("")).env("OUT_DIR", game.path("out")).output().unwrap()
    };
    let output = run(script.env("CARGO_CFG_TARGET_OS", system));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.arg(game.write("game.rs", source)).args(["--edition=2024", "-Cstrip=debuginfo"]);
    rustc.arg(format!("--extern=pocketblit={}", LIBRARY.join("libpocketblit.rlib").display()));
    let output = run(rustc.arg("-L").arg(LIBRARY.join("deps")));
    output.status.success().then_some(()).ok_or(String::from_utf8(output.stderr).unwrap())
}

fn with_main(body: &str) -> String {
    format!("mod art {{ pocketblit::include_art!(); }} fn main() {{ {body} }}")
}

#[track_caller]
fn assert_runs(game: &Folder, calls: &str, source: &str) {
    compile(game, calls, source).unwrap_or_else(|errors| panic!("{errors}"));
    assert!(Command::new(game.path("game")).status().unwrap().success());
}

#[test]
fn every_kind_of_file_has_a_name_and_keeps_it_in_a_second_build() {
    let game = with_maps();
    paint(&game, "art/actors/hero.png", &["ab", "cd"]);
    paint(&game, "art/actors/hero/hat.png", &["h"]);
    paint(&game, "art/type/self/2nd key.PNG", &["k"]);
    paint(&game, "art/hud/bar.png", &["i"]);
    paint(&game, "art/coin.png", &["o"]);
    paint(&game, "art/palette.png", &["p"]);
    copy(&game, "art/coin.wav", "packaging/platformer/art/coin.wav");
    copy(&game, "art/song.mod", "packaging/platformer/art/song.mod");
    copy(&game, "art/two.bdf", "tests/fuzzed/font/two.bdf");
    game.write("art/night.hex", "000000\n0102c8\n");
    game.write("art/dim.trn", [7; 256]);
    let world = r#"{"type": "world", "maps": [
        {"fileName": "village.tmx", "x": 10, "y": 20}, {"fileName": "deep/cave.tmx", "x": 12, "y": 20}],
        "patterns": [{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 100, "offsetX": 5}]}"#;
    game.write("art/maps/all.world", world);
    assert_runs(&game, "art", include_str!("embedding/game.rs"));

    let first = game.read("out/pocketblit.art.rs");
    let errors = compile(&game, "art", &with_main("art::actors::HERA;")).unwrap_err();
    assert_says(errors, &["cannot find value `HERA`"]);
    assert_eq!(game.read("out/pocketblit.art.rs"), first);
}

#[test]
fn only_what_is_used_is_linked() {
    let game = with_maps();
    game.write("art/maps/secret.tmx", map("tiles.tsx", r#"<objectgroup name="a secret room"/>"#));
    paint(&game, "art/used.png", &["a used picture"]);
    paint(&game, "art/spare.png", &["a spare picture"]);
    copy(&game, "art/coin.wav", "packaging/platformer/art/coin.wav");
    let body = "std::hint::black_box((art::USED, art::maps::VILLAGE));";
    assert_runs(&game, "art", &with_main(body));
    let program = game.read("game");
    let count =
        |name| memchr::memmem::find_iter(&program, &game.read(&format!("out/{name}"))).count();
    assert_eq!(["used.clx", "maps/deep/cave.map", "maps.tiles"].map(count), [1; 3]);
    assert_eq!(["spare.clx", "maps/secret.map", "coin.sound"].map(count), [0; 3]);
}

#[test]
fn faults_stop_only_a_game_that_includes_the_module() {
    let game = with_maps();
    std::fs::remove_file(game.path("art/maps/deep/cave.tmx")).unwrap();
    game.write("art/maps/all.world", r#"{"maps": [{"fileName": "gone.tmx"}]}"#);
    game.write("art/short.trn", [0; 9]);
    for name in ["big-tree", "big_tree", "!"] {
        paint(&game, &format!("art/{name}.png"), &["a"]);
    }
    assert_says(
        compile(&game, "art", &with_main("")).unwrap_err(),
        &[
            "village.tmx: layer `things`: object 7: property `to`: there is no map art/maps/deep/cave.tmx",
            "all.world: there is no map art/maps/gone.tmx",
            "short.trn: a table has 256 bytes",
            "big_tree.png: it and art/big-tree.png would both be called `BIG_TREE_PNG`",
            "!.png: a part of its path has no letter or digit",
        ],
    );
    assert_says(game.run("convert art --out assets", &[]), &["object 7", "there is no map"]);
    let by_hand = r#"fn main() { include_bytes!(concat!(env!("OUT_DIR"), "/big-tree.clx")); }"#;
    assert_runs(&game, "art", by_hand);
}

#[test]
#[cfg(unix)]
fn a_files_name_stays_text() {
    let game = Folder::new();
    paint(&game, "art/a\")]\n```\n\\{}\u{202e}/b\"); panic!(\".png", &["a"]);
    paint(&game, "art/勇者.png", &["b"]);
    assert_runs(&game, "art", &with_main("let _ = (art::a::B_PANIC, art::勇者);"));
}

#[test]
fn the_module_has_the_art_of_every_call_and_loses_what_has_gone() {
    let game = Folder::new();
    paint(&game, "art/a.png", &["a"]);
    copy(&game, "sfx/b.wav", "packaging/platformer/art/coin.wav");
    copy(&game, "sfx/c.wav", "packaging/platformer/art/coin.wav");
    let source = with_main("let _ = (art::PALETTE, art::A, art::B, art::C);");
    assert_runs(&game, "art sfx", &source);
    std::fs::remove_file(game.path("sfx/c.wav")).unwrap();
    assert_says(compile(&game, "art sfx", &source).unwrap_err(), &["`C`", "1 previous error"]);
}

fn game_with_long_music() -> Folder {
    let game = Folder::new();
    let frames = 11 * pocketblit::sound::RATE;
    let mut wav = std::fs::read(format!("{ROOT}/packaging/platformer/art/coin.wav")).unwrap();
    wav.truncate(40);
    wav.extend((2 * frames).to_le_bytes());
    wav.resize(44 + 2 * frames as usize, 1);
    game.write("art/rain.wav", &wav);
    game.write("art/spare.wav", &wav);
    game
}

#[test]
fn a_program_for_windows_or_macos_holds_its_long_music() {
    for system in ["windows", "macos"] {
        let game = game_with_long_music();
        compile_as_for(system, &game, "art", include_str!("embedding/music.rs")).unwrap();
        std::fs::remove_dir_all(game.path("out")).unwrap();
        assert!(Command::new(game.path("game")).status().unwrap().success(), "{system}");
    }
}

#[test]
fn long_music_is_opened_from_a_file() {
    let game = game_with_long_music();
    assert_runs(&game, "art", include_str!("embedding/music.rs"));

    std::fs::create_dir_all(game.path("assets/built")).unwrap();
    std::fs::rename(game.path("out/rain.music"), game.path("elsewhere")).unwrap();
    let failed = Command::new(game.path("game")).output().unwrap();
    assert_says(String::from_utf8_lossy(&failed.stderr), &["assets/built/rain.music"]);
    std::fs::rename(game.path("elsewhere"), game.path("assets/built/rain.music")).unwrap();
    assert!(Command::new(game.path("game")).status().unwrap().success());
    let names = |file: &[u8]| memchr::memmem::find(&game.read("game"), file).is_some();
    assert!(names(b"\0built/rain.music\0") && !names(b"spare.music"));
}
