//! Every way of saving one map gives one file.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};

use super::{SQUARE, import, import_files, layer, tmx};

#[test]
fn every_encoding_gives_the_same_cells() {
    let ids = [1, 0, 0x8000_0002_u32];
    let raw = ids.map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ];
    let in_base64 = packed.map(|(name, bytes)| {
        format!(
            "<data encoding='base64' compression='{name}'>\n\t{}\n</data>",
            BASE64_STANDARD.encode(bytes)
        )
    });
    let in_elements = format!("<data><tile gid='1'/><tile/><tile gid='{}'/></data>", ids[2]);
    let expected = import(SQUARE, &layer("", 3, &format!("1, 0,\n\n{},", ids[2]))).unwrap();
    for data in in_base64.into_iter().chain([in_elements]) {
        let layer = format!("<layer name='ground' width='3' height='1'>{data}</layer>");
        assert_eq!(import(SQUARE, &layer).unwrap().bytes, expected.bytes, "{data}");
    }
}

const XML: &str = r##"<properties><property name="sky" type="color" value="#ff102030"/>
    <property name="boss" type="class"><properties><property name="speed" type="float" value="1.5"/></properties></property>
    <property name="story">two
lines</property></properties>
    <group id="1" name="all" offsetx="2" parallaxx="0.5"><layer id="2" name="ground" width="2" height="1" visible="0">
    <data encoding="csv">2,1</data></layer></group>
    <imagelayer id="3" name="far" repeatx="1"><image source="tree.png"/></imagelayer>
    <objectgroup id="4" name="things"><object id="1" template="crate.tx" x="1" y="2"/>
    <object id="2" class="path" x="1" y="1"><polyline points="0,0 3,-1"/></object></objectgroup>"##;
const JSON: &str = r##"{"type": "map", "orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 2, "tileheight": 2,
    "tilesets": [{"firstgid": 1, "source": "..\\sets/letters.tsj"}],
    "properties": [{"name": "sky", "type": "color", "value": "#ff102030"}, {"name": "story", "value": "two\nlines"},
        {"name": "boss", "type": "class", "value": {"speed": 1.5}}],
    "layers": [{"type": "group", "id": 1, "name": "all", "offsetx": 2, "parallaxx": 0.5, "layers": [
        {"type": "tilelayer", "id": 2, "name": "ground", "width": 2, "height": 1, "visible": false, "data": [2.0, 1]}]},
        {"type": "imagelayer", "id": 3, "name": "far", "repeatx": true, "image": "../tree.png"},
        {"type": "objectgroup", "id": 4, "name": "things", "objects": [{"id": 1, "template": "../sets/more/crate.tj", "x": 1, "y": 2},
        {"id": 2, "type": "path", "x": 1, "y": 1, "polyline": [{"x": 0, "y": 0}, {"x": 3, "y": -1}]}]}]}"##;
const TEMPLATE: &str = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "../letters.tsj"},
    "object": {"gid": 6, "type": "crate", "width": 2, "height": 2}}"#;
const SHEET: &str = r##""name": "letters", "tilewidth": 2, "tileheight": 2, "margin": 1, "spacing": 1,
    "image": "../letters.png", "transparentcolor": "#2e2e2e""##;

#[test]
fn json_of_any_age_and_in_any_folder_gives_what_xml_gives() {
    let expected = import(SQUARE, XML).unwrap();
    let new = r#""tiles": [{"id": 1, "type": "wall", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#;
    let old = r#""tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"solid": true}},
        "tilepropertytypes": {"1": {"solid": "bool"}}"#;
    for tiles in [new, old] {
        let imported = import_files(&[
            ("levels/LEVEL.JSON", JSON.as_bytes()),
            ("sets/letters.tsj", format!("\u{FEFF}{{{SHEET}, {tiles}}}").as_bytes()),
            ("sets/more/crate.tj", TEMPLATE.as_bytes()),
        ]);
        assert_eq!(imported.unwrap().bytes, expected.bytes);
    }
}

#[test]
fn utf_16_reads_as_utf_8_does() {
    let text = tmx(SQUARE, &layer("class='Zoë'", 1, "1"));
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [wide, narrow] =
        [&wide, text.as_bytes()].map(|bytes| import_files(&[("a.tmx", bytes)]).unwrap());
    assert_eq!(wide.bytes, narrow.bytes);
}

#[test]
fn a_map_that_is_cut_short_or_mistyped_is_refused_or_converts() {
    let folder = super::workshop();
    let (path, text) = (folder.path().join("level.tmx"), tmx(SQUARE, XML).into_bytes());
    let mut rng = fastrand::Rng::with_seed(12);
    for round in 0..300 {
        let mut damaged = text.clone();
        let place = rng.usize(..text.len());
        match round % 10 {
            0 => damaged.truncate(place),
            _ => damaged[place] = rng.choice(*b"-09.e ,x").unwrap(),
        }
        std::fs::write(&path, damaged).unwrap();
        match pocketblit::map::import_tiled(&path, None) {
            Ok(imported) => _ = pocketblit::map::TileMap::parse(&imported.bytes).unwrap(),
            Err(error) => assert_eq!(error.path(), path),
        }
    }
}
