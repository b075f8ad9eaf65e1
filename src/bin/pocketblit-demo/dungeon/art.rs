//! The embedded art, and the tables that recolour it.

use pocketblit::game::Result;
use pocketblit::palette::LightRamp;
use pocketblit::text::{Font, TextStyle};
use pocketblit::{BlendTable, ClxBuf, Palette, Trn};

use super::catalog::DEPTHS;
use super::ramp::{self, Ramp};

/// The level of [`Art::lights`] at which nothing shows.
pub const DARKEST: u8 = 24;
pub const WHITE: u8 = ramp::BONE.first;
pub const GREY: u8 = ramp::STEEL.at(68);
pub const YELLOW: u8 = ramp::GOLD.at(83);

pub struct Art {
    pub things: ClxBuf,
    pub interface: ClxBuf,
    /// In the order of `actor::Kind`.
    pub creatures: [ClxBuf; 5],
    pub lights: LightRamp,
    pub blend: BlendTable,
    pub struck: Trn,
    pub wounded: Trn,
    pub frozen: Trn,
    pub font: Font<'static>,
}

impl Art {
    pub fn load() -> Result<Self> {
        let dimmed = |level: u8| {
            along_ramps(|ramp, color| {
                let left = u32::from(DARKEST - level);
                ramp.nearest(ramp.brightness(color) * left / u32::from(DARKEST))
            })
        };
        let brightly_in =
            |to: Ramp| along_ramps(|from, color| to.nearest(330 + from.brightness(color) * 2 / 3));
        Ok(Self {
            things: ClxBuf::new(include_bytes!("../art/things.clx"))?,
            interface: ClxBuf::new(include_bytes!("../art/interface.clx"))?,
            creatures: [
                ClxBuf::new(include_bytes!("../art/knight.clx"))?,
                ClxBuf::new(include_bytes!("../art/skeleton.clx"))?,
                ClxBuf::new(include_bytes!("../art/goblin.clx"))?,
                ClxBuf::new(include_bytes!("../art/warlock.clx"))?,
                ClxBuf::new(include_bytes!("../art/warden.clx"))?,
            ],
            lights: LightRamp::from_trns((1..=DARKEST).map(dimmed).collect()),
            blend: BlendTable::from_static(include_bytes!("../art/ramps.blend")),
            struck: brightly_in(ramp::BONE),
            wounded: brightly_in(ramp::RED),
            frozen: brightly_in(ramp::BLUE),
            font: Font::builtin(),
        })
    }

    pub fn text(&self, color: u8) -> TextStyle<'static> {
        TextStyle::new(self.font).color(color).shadow(ramp::BLACK)
    }
}

pub fn palette(depth: u8) -> Palette {
    static FILE: &[u8; 768 * DEPTHS] = include_bytes!("../art/depths.pal");
    Palette::from_bytes(&FILE.as_chunks().0[usize::from(depth) % DEPTHS])
}

/// Maps each colour that has a ramp. Black, fire and magic stay as they are.
pub fn along_ramps(map: impl Fn(Ramp, u8) -> u8) -> Trn {
    Trn::from_fn(|color| Ramp::of(color).map_or(color, |ramp| map(ramp, color)))
}
