//! The module's maps, with the doors, worlds and tilesets that belong to them.

use std::collections::{BTreeMap, HashMap};
use std::format;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;

use super::super::item::Item;
use super::names::Name;
use super::tree::Tree;
use super::{built, slashed};
use crate::Point;
use crate::convert::tiled::{Door, SHARED_TILESET, read_world};
use crate::surface::CRC;

const MAP_FILE: &str = "::pocketblit::art::MapFile";

#[derive(Default)]
pub(super) struct Maps<'a> {
    all: Vec<(&'a Item, &'a Name)>,
    /// Places in `all`, by the file's real path.
    by_path: HashMap<PathBuf, usize>,
}

impl<'a> Maps<'a> {
    pub fn add(&mut self, item: &'a Item, name: &'a Name) {
        self.by_path.insert(real(&item.source.0), self.all.len());
        self.all.push((item, name));
    }

    /// `MAP_TILES` and `MAPS`. Maps are statics, because doors lead in circles.
    pub fn define_shared(&self, tree: &mut Tree) {
        if self.all.is_empty() {
            return;
        }
        let bytes = format!("include_bytes!({})", built(SHARED_TILESET.as_ref()));
        let tiles = format!("[u8; {bytes}.len()] = *{bytes}");
        tree.define("static", &Name::at_top("MAP_TILES"), "The tiles that all maps share.", &tiles);
        let list = Name::at_top("MAPS");
        let maps: Vec<_> = self.all.iter().map(|(_, name)| name.seen_from(&list)).collect();
        tree.define(
            "static",
            &list,
            "Every map.",
            &format!("&[{MAP_FILE}] = &[{}]", maps.join(", ")),
        );
    }

    /// The type and value of a map.
    pub fn map(&self, item: &Item, own: &Name, result: &Path) -> Result<String, String> {
        let mut doors = BTreeMap::new();
        for Door { text, target, place } in &item.details.doors {
            let (_, name) = self.find(&target.0).map_err(|cause| format!("{place}: {cause}"))?;
            if doors.insert(text, name).is_some_and(|other| other != name) {
                return Err(format!(
                    "{place}: `{text}` is another map elsewhere in this one, through a template \
                     or a tileset in another folder; rename one of the two maps"
                ));
            }
        }
        let door = |(text, name): (_, &Name)| format!("({text:?}, &{}), ", name.seen_from(own));
        let doors: String = doors.into_iter().map(door).collect();
        let (name, id) = (slashed(&item.name.0), id_of(item));
        let is_twin = |other: &&Item| id_of(other) == id && other.name != item.name;
        if let Some(twin) = self.all.iter().map(|map| map.0).find(is_twin) {
            let twin = twin.source.0.display();
            return Err(format!("by chance it has the same ID as {twin}; rename one"));
        }
        let (path, tiles) = (built(result), Name::at_top("MAP_TILES").seen_from(own));
        Ok(format!(
            "{MAP_FILE} = {MAP_FILE}::new({id}, {name:?}, include_bytes!({path}), &{tiles}, &[{doors}])"
        ))
    }

    /// The type and value of the world at `path`.
    pub fn world(&self, path: &Path, bytes: &[u8], own: &Name) -> Result<String, String> {
        let sources = self.all.iter().map(|(map, _)| &*map.source.0);
        let neighbours: Vec<_> = sources.filter(|map| map.parent() == path.parent()).collect();
        let mut maps = String::new();
        for (file, Point { x, y }) in read_world(path, bytes, &neighbours)? {
            let (map, name) = self.find(&file)?;
            let (name, bounds) = (name.seen_from(own), map.details.bounds);
            maps += &format!(
                "(&{name}, ::pocketblit::Point::new({x}, {y}), ::pocketblit::Rect::new{bounds:?}), "
            );
        }
        Ok(format!("::pocketblit::art::World = ::pocketblit::art::World::new(&[{maps}])"))
    }

    /// The type and value of the tileset at `path`, if a map has it.
    pub fn tileset(&self, path: &Path) -> Option<String> {
        let mut tilesets = self.all.iter().flat_map(|(map, _)| &map.details.tilesets);
        let (_, first, end) = tilesets.find(|(file, ..)| real(&file.0) == real(path))?;
        Some(format!("::core::ops::Range<u16> = {first}..{end}"))
    }

    fn find(&self, path: &Path) -> Result<(&'a Item, &'a Name), String> {
        let found = self.by_path.get(&real(path)).map(|&index| self.all[index]);
        found.ok_or_else(|| match path.exists() {
            true => {
                format!("the map {} is not among the art that build.rs converts", path.display())
            }
            false => format!("there is no map {}", path.display()),
        })
    }
}

fn id_of(map: &Item) -> u32 {
    CRC.checksum(slashed(&map.name.0).as_bytes())
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
