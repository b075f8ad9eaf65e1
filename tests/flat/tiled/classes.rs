//! The defaults that a project's classes give.

use pocketblit::Rgb;
use pocketblit::map::{PropertyValue, TileMap};

use super::{SQUARE, import_files, layer, objects, tmx};

const PROJECT: &str = r##"{"propertyTypes": [
    {"type": "class", "name": "wall", "useAs": ["tile"], "members": [
        {"name": "solid", "type": "bool", "value": false}, {"name": "height", "type": "int", "value": 3}]},
    {"type": "class", "name": "boss", "useAs": ["object", "layer", "map"], "members": [
        {"name": "stats", "type": "class", "propertyType": "stats", "value": {"speed": 2}}]},
    {"type": "class", "name": "stats", "useAs": ["property"], "members": [
        {"name": "speed", "type": "float", "value": 1}, {"name": "glow", "type": "color", "value": "#ff010203"}]},
    {"type": "enum", "name": "crate", "values": ["a"]}]}"##;

#[test]
fn everything_has_the_defaults_of_its_class_under_its_own_properties() {
    let things = objects(
        "<object id='1' gid='2'/><object id='2' gid='2' type='boss'/><object id='3' type='wall'/>
        <object id='4'><properties><property name='pet' type='class' propertytype='stats'><properties>
        <property name='speed' type='float' value='9'/></properties></property></properties></object>",
    );
    let text = tmx(&format!("{SQUARE} class='boss'"), &(layer("class='boss'", 1, "2") + &things));
    let text = text.replace("letters.tsx", "../letters.tsx");
    let files = [("levels/a.tmx", text.as_bytes()), ("game.tiled-project", PROJECT.as_bytes())];
    let imported = import_files(&files).unwrap();
    let map = TileMap::parse(&imported.bytes).unwrap();
    let object = |id| map.object(id).unwrap().properties;
    for wall in [map.tile_properties(1), object(1)] {
        assert_eq!((wall.flag("solid"), wall.int("height")), (true, Some(3)));
    }
    let glow = Some(PropertyValue::Color(Rgb::new(1, 2, 3), 255));
    for boss in [object(2), map.properties(), map.layer("ground").unwrap().properties] {
        assert_eq!(boss.value("stats.speed"), Some(PropertyValue::Float(2.0)));
        assert_eq!((boss.value("stats.glow"), boss.int("height")), (glow, None));
    }
    assert_eq!(object(3).iter().count(), 0, "the class is only for tiles");
    assert_eq!((object(4).get("pet.speed"), object(4).value("pet.glow")), (Some("9"), glow));
}

#[test]
fn an_old_projects_object_types_count_too() {
    let xml = "<objecttypes><objecttype name='wall'><property name='height' type='int' default='3'/></objecttype></objecttypes>";
    let json =
        r#"[{"name": "wall", "properties": [{"name": "height", "type": "int", "value": 3}]}]"#;
    for types in [xml, json] {
        let imported = import_files(&[
            ("a.tmx", tmx(SQUARE, "").as_bytes()),
            ("a.tiled-project", br#"{"objectTypesFile": "types"}"#),
            ("types", types.as_bytes()),
        ]);
        let bytes = imported.unwrap().bytes;
        let height = TileMap::parse(&bytes).unwrap().tile_properties(1).value("height");
        assert_eq!(height, Some(PropertyValue::Int(3)));
    }
}

#[test]
fn a_project_that_is_unclear_is_refused() {
    let circle = PROJECT.replace(r#""propertyType": "stats""#, r#""propertyType": "boss""#);
    for (other, cause) in [
        (&*PROJECT.replace("wall", "door"), "have different classes"),
        (&circle, "b.tiled-project: the class `boss` has a class that holds itself"),
        ("{", "b.tiled-project: the JSON is malformed"),
    ] {
        let imported = import_files(&[
            ("a.tmx", tmx(SQUARE, "").as_bytes()),
            ("a.tiled-project", PROJECT.as_bytes()),
            ("b.tiled-project", other.as_bytes()),
        ]);
        let message = imported.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
