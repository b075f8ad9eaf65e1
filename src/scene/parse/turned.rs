//! The `floor` line, `draw` with `angle` or `scale`, and `copy` with `transparent`.

use super::{Parser, is_linked};
use crate::machine::sprite::beside_the_loops;
use crate::math::{Fixed, Vec2};
use crate::scene::Assets;
use crate::scene::command::{Command, Drawing, InkTables};
use crate::scene::line::Line;
use crate::turn::{Beyond, Floor, Raster, RasterBuf, Turn};
use crate::{DrawList, Flip, Point, Rect, SpriteId};

/// In all the sprites that a scene unpacks. A few bytes of a file can stand for a huge one.
const MOST_PIXELS: usize = 1 << 26;
const MOST_RASTERS: usize = 1 << 14;

/// Reads `[angle=DEG] [scale=PERCENT]`, unless neither is there.
#[inline(always)]
pub(super) fn turn(line: &mut Line) -> Option<Turn> {
    let (angle, scale) = (decimal(line, "angle"), decimal(line, "scale"));
    let factor = scale.map_or(Fixed::ONE, |percent| percent / 100);
    angle.or(scale).map(|_| Turn::by(angle.unwrap_or_default()).scale(factor))
}

/// Takes the word `name=NUMBER`, whose number may have a fraction.
#[inline(always)]
fn decimal(line: &mut Line, name: &str) -> Option<Fixed> {
    if line.option(name) && is_linked(name, line) { decimal_value(line, name) } else { None }
}

#[inline(never)]
fn decimal_value(line: &mut Line, name: &str) -> Option<Fixed> {
    let word = line.word(name);
    let point = word.bytes().position(|byte| byte == b'.').unwrap_or(word.len());
    let (whole, fraction) = word.split_at_checked(point)?;
    let part = fraction.bytes().skip(1).try_rfold(Fixed::ZERO, |part, digit| {
        digit.is_ascii_digit().then(|| (part + i32::from(digit - b'0')) / 10)
    });
    let (Ok(whole), Some(part)) = (whole.parse::<i32>(), part) else {
        line.refuse(format_args!("{name} must be a number, such as 30 or -22.5, not `{word}`"));
        return None;
    };
    Some((if word.starts_with('-') { -part } else { part }) + whole)
}

impl Parser<'_> {
    /// `part` is a rectangle of the flipped sprite. It is turned about its own centre.
    pub(super) fn turned(
        &mut self,
        (art, id): (u16, SpriteId),
        part: Option<Rect>,
        at: Point,
        (turn, flip): (Turn, Flip),
        ink: InkTables,
        line: &mut Line,
    ) -> Option<Command> {
        let whole = Rect::from(self.scene.assets.sprite(art, id).size());
        let mut part = part.unwrap_or(whole);
        let mirrored = (Vec2::from(whole.size) - part.size - part.at).floor();
        part.at.x = if flip.is_horizontal() { mirrored.x } else { part.at.x };
        part.at.y = if flip.is_vertical() { mirrored.y } else { part.at.y };
        let margin = part.intersect(whole).unwrap_or_default().at - part.at;
        let turn = turn.flip(flip).about(Vec2::from(part.size) * Fixed::HALF - margin);
        let raster = self.raster(art, id, line)?;
        Some(Command::other(Sampled {
            ink,
            how: How::Turned { raster, part, at: at + margin, turn },
        }))
    }

    pub(super) fn floor(&mut self, line: &mut Line) -> Option<Command> {
        let (art, id, at) = self.placed_sprite(line)?;
        let area = Rect { at, size: line.size() };
        let eye = if line.group("eye", 2) { line.point() } else { Point::ZERO };
        let angle = decimal(line, "angle").unwrap_or_default();
        let height = decimal(line, "height").unwrap_or(Fixed::new(32));
        let beyond = if line.flag("once") { Beyond::Nothing } else { Beyond::Repeat };
        let floor = Floor::new(eye.into(), angle, height).beyond(beyond);
        let how = How::Floor { raster: self.raster(art, id, line)?, area, floor };
        Some(Command::other(Sampled { ink: self.ink(line), how }))
    }

    pub(super) fn keyed(
        &mut self,
        bitmap: u16,
        at: Point,
        transparent: u8,
        line: &mut Line,
    ) -> Command {
        Command::other(Sampled { ink: self.ink(line), how: How::Keyed { bitmap, at, transparent } })
    }

    /// Unpacks a sprite, the first time that it is asked for.
    fn raster(&mut self, art: u16, id: SpriteId, line: &mut Line) -> Option<usize> {
        if let Some(known) = self.unpacked.iter().rposition(|&known| known == (art, id)) {
            return Some(known);
        }
        let assets = &mut self.scene.assets;
        let sprite = assets.sprite(art, id);
        let used: usize = assets.rasters.iter().map(|raster| raster.size().area()).sum();
        if sprite.size().area() > MOST_PIXELS - used || assets.rasters.len() == MOST_RASTERS {
            line.refuse(format_args!(
                "a scene may turn at most {MOST_RASTERS} sprites, of {MOST_PIXELS} pixels in all"
            ));
            return None;
        }
        assets.rasters.push(RasterBuf::new(sprite));
        self.unpacked.push((art, id));
        Some(self.unpacked.len() - 1)
    }
}

struct Sampled {
    ink: InkTables,
    how: How,
}

enum How {
    Turned { raster: usize, part: Rect, at: Point, turn: Turn },
    Floor { raster: usize, area: Rect, floor: Floor },
    Keyed { bitmap: u16, at: Point, transparent: u8 },
}

impl Drawing for Sampled {
    beside_the_loops!(
        affine_spans,
        fn record<'a>(&'a self, assets: &'a Assets, list: &mut DrawList<'a>) -> Option<()> {
            let ink = self.ink.of(assets);
            match self.how {
                How::Turned { raster, part, at, turn } => {
                    list.draw_turned(assets.rasters.get(raster)?.view().part(part), at, turn, ink);
                }
                How::Floor { raster, area, ref floor } => {
                    list.floor(assets.rasters.get(raster)?, area, floor, ink);
                }
                How::Keyed { bitmap, at, transparent } => {
                    let pixels = assets.bitmaps.get(usize::from(bitmap))?.view();
                    list.draw_raster(Raster::of(pixels, Some(transparent)), at, ink);
                }
            }
            Some(())
        }
    );
}
