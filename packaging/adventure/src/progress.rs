//! How far the player has come, which is all that a save holds.

use pocketblit::Point;
use pocketblit::art::MapFile;
use pocketblit::game::Context;

use crate::{art, hero::HEARTS};

const SAVE: &str = "progress";
/// Change it when the bytes change, and go on reading the old ones.
const VERSION: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Quest {
    Seeking,
    Carrying,
    Done,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Progress {
    pub map: MapFile,
    pub at: Point,
    pub hearts: u8,
    pub quest: Quest,
}

impl Progress {
    /// A save that is damaged counts as none.
    pub fn read(context: &Context) -> Option<Self> {
        let bytes = context.read_save(SAVE).ok()??;
        let (&[[VERSION, hearts @ 1..=HEARTS, quest, _], map, x, y], []) = bytes.as_chunks() else {
            return None;
        };
        Some(Self {
            map: *art::MAPS.iter().find(|file| file.id() == u32::from_le_bytes(map))?,
            at: Point::new(i32::from_le_bytes(x), i32::from_le_bytes(y)),
            hearts,
            quest: *[Quest::Seeking, Quest::Carrying, Quest::Done].get(usize::from(quest))?,
        })
    }

    /// Says if the card took it.
    pub fn write(self, context: &Context) -> bool {
        let Self { map, at, hearts, quest } = self;
        let head = [VERSION, hearts, quest as u8, 0];
        let words = [head, map.id().to_le_bytes(), at.x.to_le_bytes(), at.y.to_le_bytes()];
        context.write_save(SAVE, words.as_flattened()).is_ok()
    }
}
