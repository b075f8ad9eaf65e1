//! A map, with all that the game looks up in it.

use pocketblit::art::MapFile;
use pocketblit::map::{MapObject, Obstacles, TileMap};
use pocketblit::{Point, Rect, game};

use crate::actor::Actor;

pub struct Door {
    pub area: Rect,
    pub to: MapFile,
    pub arrival: Point,
}

pub struct Place {
    pub file: MapFile,
    pub map: TileMap<'static>,
    pub is_dark: bool,
    pub obstacles: Obstacles,
    /// As they are when the hero comes in.
    pub actors: Vec<Actor>,
    pub doors: Vec<Door>,
    /// The objects that have the property `says`.
    pub speakers: Vec<MapObject<'static>>,
    /// The middle and the radius of each object that has the property `light`.
    pub lamps: Vec<(Point, u16)>,
}

impl Place {
    pub fn load(file: MapFile) -> game::Result<Self> {
        let map = file.load()?;
        let mut obstacles = map.obstacles();
        let (mut doors, mut speakers, mut lamps) = (Vec::new(), Vec::new(), Vec::new());
        for object in map.objects() {
            let properties = object.properties;
            if let Some(to) = file.door(properties, "to") {
                let arrival = spawn(to, properties.get("spawn").unwrap_or_default())?;
                doors.push(Door { area: object.area, to, arrival });
            }
            if object.class == "bridge" {
                obstacles.clear(object.area.inset(9));
            }
            speakers.extend(properties.get("says").map(|_| object));
            lamps.extend(
                properties.int("light").map(|radius| (object.area.center(), radius as u16)),
            );
        }
        let is_dark = map.properties().flag("dark");
        let actors = map.objects().filter_map(Actor::of).collect();
        Ok(Self { file, map, is_dark, obstacles, actors, doors, speakers, lamps })
    }
}

/// The middle of the object of the class `spawn` that has this name.
pub fn spawn(file: MapFile, name: &str) -> game::Result<Point> {
    let found = file.load()?.objects().find(|it| it.class == "spawn" && it.name == name);
    Ok(found.ok_or_else(|| ["a map lacks the spawn `", name, "`"].concat())?.area.center())
}
