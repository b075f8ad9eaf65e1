//! `pocketblit info` on a map

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use pocketblit::convert::Converter;
use pocketblit::map::{LayerKind, MapLayer, MapObject, ObjectShape, Properties, TileMap};
use pocketblit::{Point, Rect};

use super::Files;

pub fn info(path: &Path, converter: &Converter, out: &mut dyn Write) -> Result<()> {
    let files = Files::read(path, converter)?;
    let map = files.map()?;
    writeln!(out, "map, version {}\nbytes      {}", map.version(), files.bytes.len())?;
    if let Some(name) = TileMap::tileset_path(&files.bytes) {
        writeln!(out, "shares     {name}, {} bytes", files.tileset.len())?;
    }
    writeln!(out, "pixels     {}", area(map.bounds()))?;
    if let Some(index) = map.background() {
        writeln!(out, "background index {index}")?;
    }
    let frames = map.art().list(0).unwrap_or_default().len();
    writeln!(out, "frames     {frames}, in {} bytes", map.art().as_bytes().len())?;
    map.properties()
        .iter()
        .try_for_each(|(name, value)| writeln!(out, "property   {name} = {value:?}"))?;
    for tileset in map.tilesets() {
        let (name, first, count) = (tileset.name, tileset.frames.start, tileset.frames.len());
        writeln!(
            out,
            "tileset    {name}: {count} from frame {first}{}",
            listed(tileset.properties)
        )?;
    }
    for layer in map.all_layers() {
        writeln!(
            out,
            "layer      {}: {}{}",
            layer.path,
            describe_layer(&layer),
            listed(layer.properties)
        )?;
    }
    for object in map.objects() {
        writeln!(
            out,
            "object     {}: {}{}",
            object.id,
            describe_object(&object),
            listed(object.properties)
        )?;
    }
    Ok(())
}

fn describe_layer(layer: &MapLayer<'_>) -> String {
    let grid = layer.tiles.grid();
    let form = match (grid.is_isometric(), grid.is_staggered()) {
        (true, _) => "isometric ",
        (_, true) => "staggered ",
        _ => "",
    };
    let kind = match layer.kind {
        LayerKind::Tiles => format!("{} {form}tiles of {}", layer.tiles.size(), grid.cell()),
        other => format!("{other:?}").to_lowercase(),
    };
    let [x, y] = [layer.parallax.x, layer.parallax.y]
        .map(|it| f64::from(it) / f64::from(MapLayer::NO_PARALLAX.x));
    joined([
        (true, kind),
        (!layer.visible, "hidden".into()),
        (layer.offset != Point::ZERO, format!("offset {},{}", layer.offset.x, layer.offset.y)),
        (layer.parallax != MapLayer::NO_PARALLAX, format!("parallax {x:.2},{y:.2}")),
        (layer.opacity() < u8::MAX, format!("opacity {:.2}", f64::from(layer.opacity()) / 255.0)),
    ])
}

fn describe_object(object: &MapObject<'_>) -> String {
    let shape = match (object.tile, object.shape) {
        (Some(tile), _) => format!("tile {}", tile.frame),
        (_, ObjectShape::Polygon(corners)) => {
            format!("polygon of {} corners", corners.iter().count())
        }
        (_, ObjectShape::Polyline(corners)) => {
            format!("polyline of {} corners", corners.iter().count())
        }
        (_, ObjectShape::Text(text)) => format!("text {text:?}"),
        (_, other) => format!("{other:?}").to_lowercase(),
    };
    joined([
        (!object.name.is_empty(), object.name.into()),
        (!object.class.is_empty(), format!("class {}", object.class)),
        (true, format!("{shape}, {}, in {}", area(object.area), object.layer)),
        (object.rotation != 0, format!("turned {}", f64::from(object.rotation) / 100.0)),
        (!object.visible, "hidden".into()),
    ])
}

fn area(Rect { at, size }: Rect) -> String {
    format!("{size} at {},{}", at.x, at.y)
}

fn joined<const N: usize>(notes: [(bool, String); N]) -> String {
    Vec::from_iter(notes.into_iter().filter(|note| note.0).map(|note| note.1)).join(", ")
}

fn listed(properties: Properties<'_>) -> String {
    properties.iter().map(|(name, value)| format!("; {name} = {value:?}")).collect()
}
