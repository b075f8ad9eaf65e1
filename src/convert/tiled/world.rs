//! Tiled's worlds, which say where maps lie.

use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use regex_lite::Regex;

use super::document::{self, Fault, Node, beside, rounded};
use crate::Point;

/// Each map that the world at `path` names, and where its pixel 0, 0 is. Its patterns are tried on
/// `neighbours`, the maps in its folder.
pub(in crate::convert) fn read_world(
    path: &Path,
    bytes: &[u8],
    neighbours: &[&Path],
) -> Result<Vec<(PathBuf, Point)>, Fault> {
    let (tree, mut maps) = (document::parse(bytes)?, Vec::new());
    let world = Node(&tree);
    if world.text("type") != "world" && !world.has("maps") && !world.has("patterns") {
        return Err("this is not a world of Tiled's".into());
    }
    for map in world.list("maps") {
        let name = map.text("fileName");
        let at = map.numbers(["x", "y"], 0.0).map_err(document::within("map", name))?;
        maps.push((beside(path, name), rounded(at)));
    }
    for pattern in world.list("patterns") {
        let found = matching(pattern, neighbours);
        maps.extend(found.map_err(document::within("pattern", pattern.text("regexp")))?);
    }
    Ok(maps)
}

fn matching(pattern: Node<'_>, maps: &[&Path]) -> Result<Vec<(PathBuf, Point)>, Fault> {
    let regex = Regex::new(pattern.text("regexp")).map_err(|error| format!("{error}"))?;
    if regex.captures_len() != 3 {
        return Err(String::from("it must capture two numbers, X and Y"));
    }
    let step = pattern.numbers(["multiplierX", "multiplierY"], 1.0)?;
    let offset = pattern.numbers(["offsetX", "offsetY"], 0.0)?;
    let place = |path: &&Path| {
        let found = regex.captures(path.file_name()?.to_str()?)?;
        let along = |axis: usize| {
            let number: i32 = found.get(axis + 1)?.as_str().parse().ok()?;
            Some(f64::from(number) * step[axis] + offset[axis])
        };
        Some((path.to_path_buf(), rounded([along(0)?, along(1)?])))
    };
    Ok(maps.iter().filter_map(place).collect())
}
