//! `convert`, `info` and `render` on maps.

use std::path::{Path, PathBuf};
use std::process::Command;

use pocketblit::Point;
use pocketblit::convert::load_picture;
use pocketblit::map::{MapError, TileMap};
use tempfile::TempDir;

use crate::common::real_file;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/flat/tiled").join(name)
}

/// A scratch copy of a folder of fixtures.
struct Desk(TempDir);

impl Desk {
    fn with(name: &str) -> Self {
        let (desk, source) = (Self(tempfile::tempdir().unwrap()), fixture(name));
        for entry in
            walkdir::WalkDir::new(&source).into_iter().flatten().filter(|it| it.path().is_file())
        {
            desk.write(
                entry.path().strip_prefix(&source).unwrap(),
                std::fs::read(entry.path()).unwrap(),
            );
        }
        desk
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// All that the command prints.
    fn exits(&self, code: i32, line: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pocketblit"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(code) && !text.contains("panick"), "{line}: {text}");
        text
    }

    fn run(&self, line: &str) -> String {
        self.exits(0, line)
    }

    fn converted(&self, arguments: &str) -> Vec<u8> {
        self.run(&format!("convert {arguments} --out x.map"));
        self.read("x.map")
    }
}

/// Each PNG is what `tmxrasterizer --no-smoothing` of Tiled 1.8.2 made of the map beside it.
#[test]
fn render_draws_what_the_editor_draws() {
    let (desk, mut count) = (Desk::with("editor"), 0);
    for entry in std::fs::read_dir(fixture("editor")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = name.strip_suffix(".tmx") else { continue };
        desk.run(&format!("render {name}.tmx --out ours.png"));
        let [ours, right] =
            ["ours", name].map(|it| load_picture(desk.0.path().join(format!("{it}.png"))).unwrap());
        assert_eq!(ours.size(), right.size(), "{name}");
        // Translucent colours are the palette's nearest, and a slanted edge may fall either way.
        let (tolerance, most_wrong) = match name {
            "looks" => (24, 0),
            "hexagonal-turned" => (0, right.size().area() / 50),
            _ => (0, 0),
        };
        let differs = |pair: (&Option<pocketblit::Rgb>, &Option<pocketblit::Rgb>)| match pair {
            (Some(a), Some(b)) => {
                a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)) > tolerance
            }
            (a, b) => a != b,
        };
        let wrong = ours.pixels().iter().zip(right.pixels()).filter(|&pair| differs(pair)).count();
        assert!(wrong <= most_wrong, "{name}: {wrong} pixels differ");
        count += 1;
    }
    assert_eq!(count, 19);
}

#[test]
fn a_map_never_replaces_what_it_was_made_from() {
    let desk = Desk::with("faults/out");
    let before = ["level.tmx", "t.png"].map(|name| desk.read(name));
    desk.exits(1, "convert level.tmx --out ./level.tmx");
    desk.exits(1, "convert level.tmx --out t.png");
    desk.exits(1, "render level.tmx --out t.png");
    assert_eq!(["level.tmx", "t.png"].map(|name| desk.read(name)), before);
}

#[test]
fn levels_converted_together_share_one_tileset() {
    let desk = Desk::with("faults/out");
    desk.write(
        "deep/three.tmx",
        String::from_utf8(desk.read("two.tmx")).unwrap().replace("t.png", "../t.png"),
    );
    desk.run("convert level.tmx two.tmx --out maps");
    let (level, tiles) = (desk.read("maps/two.map"), desk.read("maps/maps.tiles"));
    assert!(level.len() < 300, "{}", level.len());
    assert_eq!(TileMap::parse_with(&level, &tiles).unwrap().tilesets().count(), 1);
    assert_eq!(TileMap::parse(&level).unwrap_err(), MapError::NeedsTileset);
    let described = desk.run("info maps/level.map");
    assert!(
        described.contains("shares     maps.tiles") && described.contains("L: 1x1 tiles of 8x8")
    );

    desk.run("convert . --out all --colors 1");
    assert_eq!(
        TileMap::parse_with(&level, &desk.read("all/maps.tiles")).unwrap_err(),
        MapError::WrongTileset
    );
    let palette = TileMap::parse_with(&desk.read("all/two.map"), &desk.read("all/maps.tiles"))
        .unwrap()
        .palette();
    assert_eq!(palette.to_bytes()[..], desk.read("all/palette.pal"));
    desk.write("all.scene", "map level all/deep/three.map\nframe\ndraw-map level 0 0");
    desk.run("render all.scene --crc");
    desk.run("render all/deep/three.map --out three.png");

    let said = desk.exits(1, "convert level.tmx two.tmx --out all");
    assert!(said.contains("three.map: this would no longer fit"), "{said}");
    desk.run("render all/deep/three.map --out three.png");
    desk.run("convert level.tmx two.tmx --out all --force");
    desk.exits(1, "info all/deep/three.map");

    desk.run("convert level.tmx --out lone/");
    assert!(TileMap::parse(&desk.read("lone/level.map")).is_ok());
}

#[test]
fn old_and_rare_forms_convert() {
    let desk = Desk::with("faults/no-tilecount");
    assert_eq!(desk.converted("level.tmx"), desk.converted("nosize.tmx"));
    let desk = Desk::with("faults/unclear-refusals");
    let [zstd, xml, tsj, _] =
        ["zstd.tmx", "xml.tmx", "tsj.tmx", "map.json"].map(|name| desk.converted(name));
    assert!(zstd == xml && xml == tsj);
    assert!(desk.exits(1, "convert short.tmx --out x.map").contains("short.tmx: layer `L`"));
    let bytes = Desk::with("faults/template-folder").converted("level.tmx");
    assert_eq!(TileMap::parse(&bytes).unwrap().tilesets().count(), 1);
}

#[test]
fn a_tile_objects_area_starts_at_its_top_left() {
    let bytes = Desk::with("faults/tile-object-position").converted("level.tmx");
    assert!(
        TileMap::parse(&bytes).unwrap().objects().map(|object| object.area.at).eq([Point::ZERO; 2])
    );
}

#[test]
fn layers_of_one_name_are_reached_by_their_groups() {
    let desk = Desk::with("faults/same-layer-name");
    let bytes = desk.converted("level.tmx");
    let is_empty = |path| {
        TileMap::parse(&bytes).unwrap().layer(path).unwrap().tiles.get(Point::ZERO).is_none()
    };
    assert_eq!(["floor1/walls", "floor2/walls", "walls"].map(is_empty), [false, true, false]);
    let lines = [
        "tiles m/floor1/walls m 0 0",
        "draw-map m 0 0 layer=floor1/walls",
        "tiles m/floor2/walls m 0 0",
        "",
    ];
    desk.write(
        "a.scene",
        lines
            .iter()
            .fold("map m x.map".to_owned(), |text, line| text + "\nframe\nclear 9\n" + line),
    );
    let sums = desk.run("render a.scene --crc");
    let sums: Vec<_> = sums.lines().collect();
    assert!(sums[0] == sums[1] && sums[1] != sums[2] && sums[2] == sums[3], "{sums:?}");
}

#[test]
fn soft_pixels_are_counted_once_and_a_short_palette_ends_where_it_ends() {
    let said = Desk::with("faults/soft-alpha").run("convert level.tmx --out x.map");
    assert!(said.contains("64 partly transparent pixels"), "{said}");

    let bytes = Desk::with("faults/short-palette-padding").converted("level.tmx --palette gb.gpl");
    let darkest =
        TileMap::parse(&bytes).unwrap().art().sprite(0).pixels().map(|pixel| pixel.1).max();
    assert_eq!(darkest, Some(3));
}

#[test]
fn tiles_that_are_parts_of_one_picture_read_it_once() {
    let desk = Desk::with("faults/soft-alpha");
    let tile = |id| {
        format!("<tile id='{id}' x='{id}' width='1' height='1'><image source='./t.png'/></tile>")
    };
    let tiles: String = (0..8).map(tile).collect();
    desk.write(
        "parts.tmx",
        format!("<map tilewidth='1' tileheight='1'><tileset firstgid='1'>{tiles}</tileset></map>"),
    );
    // Each reading would count them again.
    assert!(desk.run("convert parts.tmx --out x.map").contains(", 64 partly transparent pixels"));
}

#[test]
#[ignore = "needs POCKETBLIT_CORPUS"]
fn the_editors_own_examples_convert_together() {
    let folder = real_file("tiled");
    let desk = Desk(tempfile::tempdir().unwrap());
    let names = "desert hexagonal-mini isometric_staggered_grass_and_water orthogonal-outside perspective_walls rpg/island";
    let inputs: Vec<_> =
        names.split(' ').map(|name| format!("{}/{name}.tmx", folder.display())).collect();
    desk.run(&format!("convert {} --out maps", inputs.join(" ")));
    assert!(desk.run("info maps/island.map").contains("layer      Fringe: 58x47 tiles of 16x16"));
}
