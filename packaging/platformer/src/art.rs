//! What build.rs made from art/, embedded in the program.

use pocketblit::map::TileMap;
use pocketblit::sound::{Effect, Music};
use pocketblit::text::{Align, Font, TextStyle};
use pocketblit::turn::RasterBuf;
use pocketblit::{Clx, Palette, Rgb, Sprite, game, include_music, include_sound};

macro_rules! built {
    ($name:literal) => {
        concat!(env!("OUT_DIR"), "/", $name)
    };
}

// Each of these has a constant for every tag of its Aseprite file.
pub mod hero {
    include!(built!("hero.rs"));
}
pub mod beetle {
    include!(built!("beetle.rs"));
}
pub mod things {
    include!(built!("things.rs"));
}

pub const SONG: Music = include_music!(built!("song.music"));
// These are recorded an octave too high, and so take half the room.
pub const JUMP: Effect = include_sound!(built!("jump.sound")).effect().pitch(-1200);
pub const COIN: Effect = include_sound!(built!("coin.sound")).effect().pitch(-1200);
pub const STOMP: Effect = include_sound!(built!("stomp.sound")).effect().pitch(-1200);

pub struct Art {
    pub palette: Palette,
    pub levels: [TileMap<'static>; 2],
    pub hero: Clx<'static>,
    pub beetle: Clx<'static>,
    pub things: Clx<'static>,
    pub panel: Sprite<'static>,
    // These are turned, for which a sprite must be unpacked.
    pub logo: RasterBuf,
    pub falling_hero: RasterBuf,
    pub falling_beetle: RasterBuf,
    pub text: TextStyle<'static>,
    pub gold: u8,
}

impl Art {
    pub fn load() -> game::Result<Self> {
        let tiles = include_bytes!(built!("maps.tiles"));
        let levels = [
            TileMap::parse_with(include_bytes!(built!("level1.map")), tiles)?,
            TileMap::parse_with(include_bytes!(built!("level2.map")), tiles)?,
        ];
        // All the art shares it.
        let palette = levels[0].palette();
        let hero = Clx::new(include_bytes!(built!("hero.clx")))?;
        let beetle = Clx::new(include_bytes!(built!("beetle.clx")))?;
        let text = TextStyle::new(Font::builtin()).align(Align::Center);
        Ok(Self {
            levels,
            hero,
            beetle,
            things: Clx::new(include_bytes!(built!("things.clx")))?,
            panel: Clx::new(include_bytes!(built!("panel.clx")))?.sprite(0),
            logo: RasterBuf::new(Clx::new(include_bytes!(built!("logo.clx")))?.sprite(0)),
            falling_hero: RasterBuf::new(hero.sprite(hero::tags::HURT.frames()[0].sprite)),
            falling_beetle: RasterBuf::new(beetle.sprite(0)),
            text: text.color(palette.nearest(Rgb::WHITE)).shadow(palette.nearest(Rgb::BLACK)),
            gold: palette.nearest(Rgb::new(255, 229, 102)),
            palette,
        })
    }
}
