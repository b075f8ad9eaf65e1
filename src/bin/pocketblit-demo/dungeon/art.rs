//! The embedded art, and the tables that recolour it.

use pocketblit::game::Result;
use pocketblit::palette::LightRamp;
use pocketblit::text::{Font, TextStyle};
use pocketblit::{BlendTable, ClxBuf, Palette, Trn};

use super::catalog::{DEPTHS, Span, ramp};

/// The light level at which nothing shows.
pub const DARKEST: u8 = 24;
pub const BLACK: u8 = ramp::FLOOR.first;
pub const WHITE: u8 = ramp::BONE.last();
pub const GREY: u8 = ramp::STEEL.at(70);
pub const YELLOW: u8 = ramp::GOLD.at(85);

type Lit = [ClxBuf; DARKEST as usize + 1];

pub struct Art {
    /// A copy for each light level. These cover the screen, and lighting a pixel costs four copies.
    pub floors: Lit,
    pub walls: Lit,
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
            along_ramps(|ramp, step| {
                let left = u16::from(step) * u16::from(DARKEST - level) + u16::from(DARKEST / 2);
                ramp.first + (left / u16::from(DARKEST)) as u8
            })
        };
        let brightly_in = |to: Span| {
            along_ramps(|from, step| {
                to.at(35 + (70 * u16::from(step) / u16::from(from.length)).min(65) as u8)
            })
        };
        let lit = |art: ClxBuf| {
            std::array::from_fn(|level| ClxBuf::recolored(art.view(), &dimmed(level as u8)))
        };
        Ok(Self {
            floors: lit(ClxBuf::new(include_bytes!("../art/floors.clx"))?),
            walls: lit(ClxBuf::new(include_bytes!("../art/walls.clx"))?),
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
        TextStyle::new(self.font).color(color).shadow(BLACK)
    }
}

pub fn palette(depth: u8) -> Palette {
    static FILE: &[u8; 768 * DEPTHS] = include_bytes!("../art/depths.pal");
    Palette::from_bytes(&FILE.as_chunks().0[usize::from(depth) % DEPTHS])
}

/// Maps each colour by its ramp and its step on that. Fire and magic stay as they are.
fn along_ramps(map: impl Fn(Span, u8) -> u8) -> Trn {
    Trn::from_fn(|index| {
        let ramp = ramp::LIT.into_iter().find(|ramp| ramp.contains(index));
        ramp.map_or(index, |ramp| map(ramp, index - ramp.first))
    })
}
