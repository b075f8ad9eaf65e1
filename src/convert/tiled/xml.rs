//! Puts Tiled's XML into the shape of its JSON, so that one reader serves both.

use std::format;
use std::string::String;
use std::vec::Vec;

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Value, json};

use super::document::Fault;
use crate::convert::sorted;

/// As in `serde_json`.
const MAX_DEPTH: usize = 128;

pub(super) fn to_tree(text: &str) -> Result<Value, Fault> {
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| format!("the XML is malformed: {error}"))?;
    let root = document.root_element();
    let mut tree = element(root, 0)?;
    tree["type"] = root.tag_name().name().into();
    Ok(tree)
}

fn element(node: Node<'_, '_>, depth: usize) -> Result<Value, Fault> {
    if depth > MAX_DEPTH {
        return Err(format!("its elements are nested past the limit of {MAX_DEPTH}"));
    }
    let attributes = node.attributes().map(|it| (it.name().into(), it.value().into()));
    let mut tree = Value::Object(sorted::tree(attributes));
    let parent = node.tag_name().name();
    for child in node.children().filter(Node::is_element) {
        let name = child.tag_name().name();
        if name == "tile" && matches!(parent, "data" | "chunk") {
            continue;
        }
        let mut part = element(child, depth + 1)?;
        match (parent, name) {
            ("template", _) | ("tile", "objectgroup") | (_, "tileoffset" | "text") => {
                tree[name] = part;
            }
            (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
                part["type"] = if name == "layer" { "tilelayer" } else { name }.into();
                push(&mut tree["layers"], part);
            }
            (_, "tileset" | "tile" | "object" | "chunk") => {
                push(&mut tree[format!("{name}s")], part)
            }
            (_, "property" | "frame" | "wangset" | "terrain" | "objecttype") => {
                push(&mut tree["items"], part)
            }
            (_, "wangcolor") => push(&mut tree["colors"], part),
            (_, "item") => push(&mut tree["value"], part),
            (_, "properties" | "animation" | "wangsets") => tree[name] = part["items"].take(),
            (_, "terraintypes") => tree["terrains"] = part["items"].take(),
            (_, "ellipse" | "point" | "capsule") => tree[name] = true.into(),
            (_, "polygon" | "polyline") => tree[name] = points(child.attribute("points")),
            (_, "data") => {
                for key in ["encoding", "compression", "chunks", "data"] {
                    tree[key] = part[key].take();
                }
            }
            (_, "image") => {
                tree["transparentcolor"] = part["trans"].take();
                tree["image"] = match part["data"].as_str() {
                    Some(embedded) => format!("data:;base64,{embedded}").into(),
                    None => part["source"].take(),
                };
            }
            _ => {}
        }
    }
    let text =
        || node.children().filter(Node::is_text).flat_map(|it| it.text()).collect::<String>();
    match parent {
        "data" | "chunk" => tree["data"] = cells(node).unwrap_or_else(text).into(),
        "property" if node.has_attribute("default") => tree["value"] = tree["default"].take(),
        "property" | "item" if tree["value"].is_null() => tree["value"] = text().into(),
        "text" => tree["text"] = text().into(),
        _ => {}
    }
    Ok(tree)
}

/// Cells that are an element each, as CSV.
fn cells(data: Node<'_, '_>) -> Option<String> {
    let tiles = data.children().filter(|child| child.has_tag_name("tile"));
    let csv: String = tiles.flat_map(|tile| [tile.attribute("gid").unwrap_or("0"), ","]).collect();
    (!csv.is_empty()).then_some(csv)
}

fn points(text: Option<&str>) -> Value {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, "missing"));
        json!({ "x": x, "y": y })
    };
    text.unwrap_or("").split_whitespace().map(point).collect()
}

fn push(list: &mut Value, item: Value) {
    match list {
        Value::Array(items) => items.push(item),
        _ => *list = Vec::from([item]).into(),
    }
}
