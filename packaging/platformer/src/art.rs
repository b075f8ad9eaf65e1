//! What build.rs made from art/, embedded in the program.

use pocketblit::map::TileMap;
use pocketblit::sound::Effect;
use pocketblit::text::{Align, Font, TextStyle};
use pocketblit::turn::RasterBuf;
use pocketblit::{Palette, Rgb, game};

// A constant for each file, such as `HERO`, and for each tag of an Aseprite file, such as `hero::RUN`.
pocketblit::include_art!();

// These are recorded an octave too high, and so take half the room.
pub const JUMPING: Effect = JUMP.effect().pitch(-1200);
pub const COLLECTING: Effect = COIN.effect().pitch(-1200);
pub const STOMPING: Effect = STOMP.effect().pitch(-1200);

/// What has to be checked or unpacked before it is drawn.
pub struct Art {
    pub palette: Palette,
    pub levels: [TileMap<'static>; 2],
    // These are turned, for which a sprite must be unpacked.
    pub logo: RasterBuf,
    pub falling_hero: RasterBuf,
    pub falling_beetle: RasterBuf,
    pub text: TextStyle<'static>,
    pub gold: u8,
}

impl Art {
    pub fn load() -> game::Result<Self> {
        let levels = [LEVEL1.load()?, LEVEL2.load()?];
        // All the art shares it.
        let palette = levels[0].palette();
        let text = TextStyle::new(Font::builtin()).align(Align::Center);
        Ok(Self {
            levels,
            logo: RasterBuf::new(LOGO.sprite(0)),
            falling_hero: RasterBuf::new(HERO.sprite(hero::HURT.frames()[0].sprite)),
            falling_beetle: RasterBuf::new(BEETLE.sprite(0)),
            text: text.color(palette.nearest(Rgb::WHITE)).shadow(palette.nearest(Rgb::BLACK)),
            gold: palette.nearest(Rgb::new(255, 229, 102)),
            palette,
        })
    }
}
