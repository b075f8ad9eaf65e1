#![cfg(feature = "convert")]

mod classes;
#[cfg(feature = "cli")]
mod commands;
mod contents;
mod forms;

use std::path::Path;

use pocketblit::convert::ConvertError;
use pocketblit::map::{ImportedMap, MapError, TileMap, import_tiled};
use pocketblit::palette::LightRamp;
use pocketblit::scene::{Scene, SpriteForm};
use pocketblit::{Bitmap, Palette, Point, Rect};

use crate::common::{assert_picture, blank};

const TILESET: &str = r#"<tileset name="letters" tilewidth="2" tileheight="2" margin="1" spacing="1"
    tilecount="2" columns="2"><image source="letters.png" trans="2e2e2e" width="7" height="4"/>
    <tile id="1" type="wall"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    </tileset>"#;
const SQUARE: &str = r#"orientation="orthogonal" tilewidth="2" tileheight="2""#;

/// Writes a PNG in the grey palette, in which each character is a pixel's index.
fn write_picture(path: &Path, rows: &[&str]) {
    let file = std::fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, rows[0].len() as u32, rows.len() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(Palette::default().to_bytes().to_vec());
    encoder.write_header().unwrap().write_image_data(rows.concat().as_bytes()).unwrap();
}

/// A folder with a tileset, a template and their pictures.
fn workshop() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    write_picture(&path("letters.png"), &["       ", " ab e. ", " cd gh ", "       "]);
    write_picture(&path("tree.png"), &["T", "U", "V"]);
    std::fs::write(path("letters.tsx"), TILESET).unwrap();
    let template = r#"<template><tileset firstgid="1" source="letters.tsx"/><object gid="2" type="crate" width="2" height="2"/></template>"#;
    std::fs::write(path("crate.tx"), template).unwrap();
    folder
}

/// With a byte order mark and CRLF.
fn tmx(attributes: &str, body: &str) -> String {
    let text = format!(
        "\u{FEFF}<?xml version=\"1.0\"?>\n<map version=\"1.10\" width=\"4\" height=\"1\" {attributes}>
        <tileset firstgid=\"1\" source=\"letters.tsx\"/>\n{body}</map>"
    );
    text.replace('\n', "\r\n")
}

/// Saves files in a workshop, and imports the first.
fn import_files(files: &[(&str, &[u8])]) -> Result<ImportedMap, ConvertError> {
    let folder = workshop();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    import_tiled(folder.path().join(files[0].0), None)
}

fn import(attributes: &str, body: &str) -> Result<ImportedMap, ConvertError> {
    import_files(&[("level.tmx", tmx(attributes, body).as_bytes())])
}

fn layer(attributes: &str, width: u32, cells: &str) -> String {
    format!(
        "<layer name=\"ground\" width=\"{width}\" height=\"1\" {attributes}><data encoding=\"csv\">\n{cells}\n</data></layer>"
    )
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup id="7" name="things">{objects}</objectgroup>"#)
}

fn drawn(imported: &ImportedMap, at: Point, width: u16, height: u16) -> Bitmap {
    let (map, mut screen) = (TileMap::parse(&imported.bytes).unwrap(), blank(width, height));
    for layer in map.layers().filter(|layer| layer.visible) {
        screen.canvas().tiles(layer.tiles, map.art(), at + layer.offset, &LightRamp::NONE);
    }
    screen
}

#[test]
fn tiles_keep_their_palette_flips_and_turns() {
    // Mirrored, upside down, and turned a quarter clockwise.
    let cells = format!("1,0,2,{},{},{}", 0x8000_0001_u32, 0x4000_0001, 0xA000_0001_u32);
    let imported = import(SQUARE, &layer("", 6, &cells)).unwrap();
    assert_picture(&drawn(&imported, Point::ZERO, 12, 2), &["ab..e.bacdca", "cd..ghdcabdb"]);
    assert_eq!(TileMap::parse(&imported.bytes).unwrap().palette(), Palette::default());
    assert_eq!((imported.changed_pixels, imported.warnings.len()), (0, 0));

    let text = b"map level level.map\nframe\ntiles level/ground level 0 0";
    let scene = Scene::parse(text, &mut |_: &str| Ok(imported.bytes.clone()), SpriteForm::Fast);
    let mut screen = blank(12, 2);
    scene.unwrap().draw_frame(0, &mut screen.canvas());
    assert_eq!(screen.checksum(), drawn(&imported, Point::ZERO, 12, 2).checksum());
}

#[test]
fn groups_offsets_and_collections_of_images_are_placed() {
    let body = format!(
        r#"<tileset firstgid="3" name="props" tilewidth="1" tileheight="3" tilecount="1" columns="0">
        <tileoffset x="1" y="1"/><tile id="4"><image source="tree.png" width="1" height="3"/></tile></tileset>
        <group name="all" offsetx="1">{}</group><group name="off" visible="0">{}</group>"#,
        layer(r#"offsety="1""#, 2, "1,7"),
        layer("", 1, "2"),
    );
    let imported = import(SQUARE, &body).unwrap();
    assert_picture(&drawn(&imported, Point::ZERO, 5, 4), &[".....", ".ab.T", ".cd.U", "....V"]);
    assert!(imported.warnings.is_empty());
}

#[test]
fn an_infinite_isometric_map_keeps_its_coordinates() {
    let cells = format!("{}2,1", "0,".repeat(254));
    let body = format!(
        r#"<layer name="g" width="4" height="1"><data encoding="csv">
        <chunk x="-16" y="-16" width="16" height="16">{cells}</chunk></data></layer>
        <objectgroup name="things"><object id="1" x="3" y="1"><point/></object></objectgroup>"#
    );
    let attributes = r#"orientation="isometric" infinite="1" tilewidth="4" tileheight="2""#;
    let imported = import(attributes, &body).unwrap();
    assert_picture(&drawn(&imported, Point::new(2, 3), 4, 3), &["e...", "ghab", "..cd"]);
    let map = TileMap::parse(&imported.bytes).unwrap();
    let grid = map.layer("g").unwrap().tiles.grid();
    assert_eq!(map.objects().next().unwrap().area.at, grid.center(Point::new(1, 0)));
}

#[test]
fn chunks_far_apart_are_refused_unless_they_have_layers_of_their_own() {
    let chunk = |at: i32| {
        format!("<chunk x='{at}' y='{at}' width='16' height='16'>{}</chunk>", "1,".repeat(256))
    };
    let layer = |chunks: &[i32]| {
        let chunks: String = chunks.iter().map(|&at| chunk(at)).collect();
        format!("<layer name='g'><data encoding='csv'>{chunks}</data></layer>")
    };
    let import = |body: &str| import(&format!("{SQUARE} infinite='1'"), body);
    let message = import(&layer(&[0, 2048])).unwrap_err().to_string();
    assert!(message.contains("layer `g` spreads over 2064x2064 cells from 0, 0"), "{message}");
    assert!(import(&(layer(&[0]) + &layer(&[2048]))).unwrap().bytes.len() < 4096);
    assert!(import(&layer(&[0, 256])).is_ok());
    let message = import(&(layer(&[0]) + &layer(&[40_000]))).unwrap_err().to_string();
    assert!(message.contains("80032x80032 pixels is past the limit"), "{message}");
}

fn furnished() -> ImportedMap {
    let things = r#"<properties><property name="music" value="crypt"/></properties>
        <objectgroup name="things"><object id="1" name="Zoë" type="spawn" x="3.4" y="5" width="6" height="7">
        <properties><property name="health" type="int" value="9"/></properties></object>
        <object id="2" template="crate.tx" x="1" y="2"/></objectgroup>"#;
    import(SQUARE, &(layer("", 2, "1,2") + things)).unwrap()
}

#[test]
fn objects_and_properties_reach_the_game() {
    let imported = furnished();
    let map = TileMap::parse(&imported.bytes).unwrap();
    let [spawn, prop] = map.objects().collect::<Vec<_>>()[..] else { panic!("two objects") };
    assert_eq!((spawn.layer, spawn.name, spawn.class), ("things", "Zoë", "spawn"));
    assert_eq!((spawn.area, spawn.properties.get("health")), (Rect::new(3, 5, 6, 7), Some("9")));
    assert_eq!((spawn.tile, prop.tile, prop.class), (None, Some(1.into()), "crate"));
    assert_eq!(map.properties().get("music"), Some("crypt"));
    assert!(map.tile_properties(1).iter().eq([("class", "wall"), ("solid", "true")]));
    assert_eq!(map.tile_properties(0).get("solid"), None);
}

#[test]
fn damaged_map_files_are_refused_or_harmless() {
    let bytes = furnished().bytes;
    for length in 0..bytes.len() {
        assert!(TileMap::parse(&bytes[..length]).is_err());
        for value in [0, 0x7F, 0xFF] {
            let mut damaged = bytes.clone();
            damaged[length] = value;
            assert!(crate::fuzzed::check(&damaged), "byte {length}");
        }
    }
    assert_eq!(TileMap::parse(b"PBMP\x03\0\0\0").unwrap_err(), MapError::Version(3));
}

#[test]
fn faults_name_the_file_and_the_cause() {
    let oblique = SQUARE.replace("orthogonal", "oblique");
    let lost = r#"<tileset firstgid="3" name="x" tilewidth="1" tileheight="1" tilecount="1" columns="1">
        <image source="lost.png" width="1" height="1"/></tileset>"#;
    let tree = |attributes, body| {
        format!(
            "<tileset firstgid='3'><tile id='0' {attributes}><image source='tree.png'/>{body}</tile></tileset>"
        )
    };
    for (attributes, body, expected) in [
        (&*oblique, String::new(), "level.tmx: its orientation is `oblique`, which is not one of"),
        (SQUARE, layer("", 1, "1,1"), "layer `ground`: its data has too many tiles for 1x1"),
        (SQUARE, layer("", 1, "one"), "layer `ground`: its data has `one`"),
        (
            SQUARE,
            layer(r#"opacity="half""#, 1, "1"),
            "its opacity is `half`, which is not a number",
        ),
        (
            SQUARE,
            r#"<tileset firstgid="9" source="crate.tx"/>"#.into(),
            "crate.tx: this is a template",
        ),
        (SQUARE, objects(r#"<object id="4" template="lost.tx"/>"#), "layer `things`: object 4: "),
        (SQUARE, objects(r#"<object gid="1" width="60000" height="60000"/>"#), "past the limit"),
        (SQUARE, "<group>".repeat(200) + &"</group>".repeat(200), "nested past the limit"),
        (
            SQUARE,
            layer("", 3, "1,1"),
            "level.tmx: layer `ground`: its data has too few tiles for 3x1",
        ),
        (SQUARE, layer("", 2, "1,9"), "cell 1, 0: the map has no tile 8 of tileset `letters`"),
        (SQUARE, layer("", 2_000_000_000, "1"), "65535 along a side"),
        (SQUARE, objects(r#"<object id="1" width="80000"/>"#), "object 1: its width is `80000`"),
        (SQUARE, objects(r#"<object height="-4"/>"#), "which is not from 0 to 65535"),
        (SQUARE, objects(r#"<object x="3e9"/>"#), "its x is `3e9`"),
        (SQUARE, layer("parallaxx='9999'", 1, "1"), "its parallaxx is `9999`"),
        (SQUARE, layer("mode='melt'", 1, "1"), "its mode is `melt`"),
        (SQUARE, "<group mode='add'/>".into(), "a group cannot have a blend mode"),
        (SQUARE, tree("x='9' width='1' height='1'", ""), "tile 0: it lies outside its picture"),
        (SQUARE, tree("", "<animation><frame tileid='7'/></animation>"), "animation shows tile 7"),
        (SQUARE, "<layer".into(), "level.tmx: "),
        (SQUARE, lost.into(), "lost.png: No such file"),
    ] {
        let message = import(attributes, &body).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
