//! Writes tilesets and maps as Tiled saves them.

use pocketblit::{Point, Rect, Size};

use crate::maps::{Map, Thing};
use crate::props::{self, Prop};
use crate::terrain::{ALL_CORNERS, COLUMNS, Terrain, Tile, Tileset};

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
const FIRST_PROP: usize = 1001;

/// An element, with each line of its `children` indented.
fn element(name: &str, attributes: &str, children: &str) -> String {
    let start = format!("{name} {attributes}");
    let children: String = children.lines().map(|line| format!(" {line}\n")).collect();
    match children.is_empty() {
        true => format!("<{}/>\n", start.trim_end()),
        false => format!("<{}>\n{children}</{name}>\n", start.trim_end()),
    }
}

/// Each is a name, a type and a value.
fn properties(all: &[(&str, &str, &str)]) -> String {
    let property = |(name, kind, value): &(&str, &str, &str)| {
        let value = value.replace('\n', "&#10;");
        element("property", &format!(r#"name="{name}" type="{kind}" value="{value}""#), "")
    };
    let all: String = all.iter().map(property).collect();
    if all.is_empty() { all } else { element("properties", "", &all) }
}

fn place(Rect { at: Point { x, y }, size: Size { width, height } }: Rect) -> String {
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn animation(first: usize, count: usize, milliseconds: u32) -> String {
    let frame = |id| element("frame", &format!(r#"tileid="{id}" duration="{milliseconds}""#), "");
    let frames: String = (first..first + count).map(frame).collect();
    if count > 1 { element("animation", "", &frames) } else { String::new() }
}

fn shapes(attributes: &str, form: &str) -> String {
    let object = element("object", &format!(r#"id="1" {attributes}"#), form);
    element("objectgroup", r#"draworder="index""#, &object)
}

/// The polygon through a tile's covered corners, and the middles of the sides that leave them.
fn outline(corners: u8) -> String {
    let round = [(0, 0, 0), (1, 16, 0), (3, 16, 16), (2, 0, 16), (0, 0, 0)];
    let mut points = Vec::new();
    for [(bit, x, y), (next_bit, next_x, next_y)] in round.array_windows() {
        let [is_covered, next_is] = [bit, next_bit].map(|bit| corners >> bit & 1 == 1);
        points.extend(is_covered.then(|| format!("{x},{y}")));
        let middle = format!("{},{}", (x + next_x) / 2, (y + next_y) / 2);
        points.extend((is_covered != next_is).then_some(middle));
    }
    shapes(r#"x="0" y="0""#, &element("polygon", &format!(r#"points="{}""#, points.join(" ")), ""))
}

/// What lets Tiled's terrain brush paint `terrain`.
fn brush(tiles: &Tileset, terrain: Terrain) -> String {
    let name = format!(r#"name="{terrain:?}""#);
    let color = |name| {
        element("wangcolor", &format!(r##"{name} color="#ff0000" tile="-1" probability="1""##), "")
    };
    let mut children = color(&name);
    for (id, tile) in tiles.0.iter().enumerate() {
        if tile.terrain == terrain && tile.frame == 0 {
            let [a, b, c, d] = [1, 3, 2, 0].map(|bit| tile.corners >> bit & 1);
            let attributes = format!(r#"tileid="{id}" wangid="0,{a},0,{b},0,{c},0,{d}""#);
            children += &element("wangtile", &attributes, "");
        }
    }
    element("wangset", &format!(r#"{name} type="corner" tile="-1""#), &children)
}

pub fn ground_tileset(tiles: &Tileset) -> String {
    let Size { width, height } = tiles.picture().0.size();
    let image = format!(r#"source="ground.png" width="{width}" height="{height}""#);
    let mut children = element("image", &image, "");
    for (id, &Tile { terrain, corners, frame, .. }) in tiles.0.iter().enumerate() {
        if terrain.is_solid() && frame == 0 {
            let solid = match corners {
                ALL_CORNERS => properties(&[("solid", "bool", "true")]),
                _ => outline(corners),
            };
            let notes = solid + &animation(id, terrain.frames() as usize, 320);
            children += &element("tile", &format!(r#"id="{id}""#), &notes);
        }
    }
    children += &element("wangsets", "", &Terrain::ALL.map(|it| brush(tiles, it)).concat());
    let count = COLUMNS * usize::from(height / 16);
    let attributes = format!(
        r#"version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="{count}" columns="{COLUMNS}""#
    );
    format!("{HEADER}\n{}", element("tileset", &attributes, &children))
}

pub fn prop_tileset(props: &[Prop]) -> String {
    let (pictures, mut children) = (props::pictures(props), String::new());
    for (id, (name, picture)) in pictures.iter().enumerate() {
        let Size { width, height } = picture.0.size();
        let image = format!(r#"source="props/{name}.png" width="{width}" height="{height}""#);
        let mut notes = element("image", &image, "");
        if let Some(prop) = props.iter().find(|prop| prop.name == name) {
            if let Some(radius) = prop.light {
                notes.insert_str(0, &properties(&[("light", "int", &radius.to_string())]));
            }
            if let Some((area, is_round)) = prop.footprint {
                notes += &shapes(&place(area), if is_round { "<ellipse/>" } else { "" });
            }
            notes += &animation(id, prop.frames.len(), prop.frame_ms);
        }
        children += &element("tile", &format!(r#"id="{id}""#), &notes);
    }
    let sides = pictures.iter().map(|(_, picture)| (picture.width(), picture.height()));
    let (width, height) = sides.fold((0, 0), |most, it| (it.0.max(most.0), it.1.max(most.1)));
    let attributes = format!(
        r#"version="1.10" name="props" tilewidth="{width}" tileheight="{height}" tilecount="{}" columns="0""#,
        pictures.len()
    );
    format!("{HEADER}\n{}", element("tileset", &attributes, &children))
}

fn tile_layer(map: &Map, tiles: &Tileset, layer: usize) -> String {
    let Size { width, height } = map.size();
    let cell = |x, y| match map.tile(layer, x, y) {
        Some((terrain, corners)) => (1 + tiles.find(terrain, corners, x, y)).to_string(),
        None => "0".into(),
    };
    let row = |y| (0..width.into()).map(|x| cell(x, y)).collect::<Vec<_>>().join(",");
    let rows = (0..height.into()).map(row).collect::<Vec<_>>().join(",\n");
    let (id, name) = (layer + 1, ["ground", "rock", "rock tops"][layer]);
    let attributes = format!(r#"id="{id}" name="{name}" width="{width}" height="{height}""#);
    element("layer", &attributes, &element("data", r#"encoding="csv""#, &rows))
}

pub fn map(map: &Map, tiles: &Tileset, props: &[Prop]) -> String {
    let (pictures, mut last_id) = (props::pictures(props), 0);
    let mut object = |thing: &Thing, look: Option<&str>, foot: Point| {
        let Thing { class, name, size, .. } = *thing;
        let tile = look.and_then(|look| pictures.iter().position(|(name, _)| name == look));
        let size = tile.map_or(size, |tile| pictures[tile].1.0.size());
        // Tiled places a tile object by its bottom edge, and any other by its top.
        let rise = if tile.is_some() { 0 } else { size.height.into() };
        let area = Rect { at: foot - Point::new((size.width / 2).into(), rise), size };
        last_id += 1;
        let mut attributes = format!(r#"id="{last_id}""#);
        let gid = tile.map_or(String::new(), |tile| (FIRST_PROP + tile).to_string());
        for (key, value) in [("name", name), ("type", class), ("gid", &gid)] {
            attributes.extend((!value.is_empty()).then(|| format!(r#" {key}="{value}""#)));
        }
        element("object", &format!("{attributes} {}", place(area)), &properties(&thing.properties))
    };
    let [mut shadows, mut flat, mut standing, mut actors] = [const { String::new() }; 4];
    for thing in &map.things {
        let Some(prop) = props.iter().find(|prop| prop.name == thing.look) else {
            actors += &object(thing, None, thing.foot);
            continue;
        };
        *(if prop.is_flat { &mut flat } else { &mut standing }) +=
            &object(thing, Some(prop.name), thing.foot);
        if prop.shadow.is_some() {
            shadows += &object(&Thing::default(), prop.shadow, thing.foot + Point::new(2, 3));
        }
    }

    let Size { width, height } = map.size();
    let mut children = properties(map.properties);
    children += &element("tileset", r#"firstgid="1" source="ground.tsx""#, "");
    children += &element("tileset", &format!(r#"firstgid="{FIRST_PROP}" source="props.tsx""#), "");
    children.extend((0..3).map(|layer| tile_layer(map, tiles, layer)));
    children +=
        &element("objectgroup", r#"draworder="index" id="4" name="flat""#, &(shadows + &flat));
    children += &element("objectgroup", r#"id="5" name="props""#, &standing);
    children += &element("objectgroup", r#"id="6" name="actors""#, &actors);
    let attributes = format!(
        r#"version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="16" tileheight="16" infinite="0" nextlayerid="7" nextobjectid="{}""#,
        last_id + 1
    );
    format!("{HEADER}\n{}", element("map", &attributes, &children))
}
