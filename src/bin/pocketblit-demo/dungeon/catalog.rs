//! What is where in the art. The generator includes this file too, so the two cannot disagree.
#![allow(dead_code, reason = "the game and the generator each use a part")]

use pocketblit::{Point, Size};

/// A run of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub first: u8,
    pub length: u8,
}

impl Span {
    const fn start(length: u8) -> Self {
        Self { first: 0, length }
    }

    const fn then(self, length: u8) -> Self {
        Self { first: self.first + self.length, length }
    }

    pub const fn last(self) -> u8 {
        self.first + (self.length - 1)
    }

    /// Frame `number`, going round and round.
    pub const fn frame(self, number: u32) -> u16 {
        self.first as u16 + (number % self.length as u32) as u16
    }

    pub const fn contains(self, index: u8) -> bool {
        index.wrapping_sub(self.first) < self.length
    }
}

/// There is a palette for each depth. They differ in the floor and wall ramps.
pub const DEPTHS: usize = 4;
pub const TILE: Size = Size::new(32, 16);
pub const WALL_HEIGHT: i32 = 40;
/// Floors and walls repeat after this many tiles.
pub const PERIOD: i32 = 4;

/// `floors.clx`: each list has the same floors, with something else lying on them. A patch of
/// several tiles is stored row by row.
pub mod floor {
    use super::Span;

    pub const FLAGSTONES: Span = Span::start(16);
    pub const COBBLES: Span = FLAGSTONES.then(16);
    pub const CHECKERS: Span = COBBLES.then(16);
    pub const CARPET: Span = CHECKERS.then(9);
    pub const RUNES: Span = CARPET.then(9);
    pub const STAIRS: Span = RUNES.then(9);
    pub const SEALED: Span = STAIRS.then(9);

    /// The first of the lists.
    pub const CLEAN: Span = Span::start(1);
    /// These lists end before the carpet.
    pub const LITTERED: Span = CLEAN.then(2);
    pub const BLOODY: Span = LITTERED.then(2);
    pub const LISTS: usize = BLOODY.last() as usize + 1;
}

/// `walls.clx`: a top with two faces, of which the left looks down and left.
pub mod wall {
    use super::Span;

    /// No face, since a wall stands against it.
    pub const JOINED: Span = Span::start(1);
    /// What shows of that face when the other wall fades, or has not been seen.
    pub const CUT: Span = JOINED.then(1);
    /// Bricks that look at the rock.
    pub const OUTER: Span = CUT.then(4);
    pub const BRICKS: Span = OUTER.then(4);
    pub const PILASTER: Span = BRICKS.then(1);
    pub const SCONCE: Span = PILASTER.then(1);
    pub const BANNER: Span = SCONCE.then(1);
    pub const NICHE: Span = BANNER.then(1);
    pub const BARS: Span = NICHE.then(1);
    pub const FACES: u8 = BARS.last() + 1;

    /// The frame with these faces. Where both are free it is a corner: plain, or a pilaster.
    #[inline(always)]
    pub const fn frame(left: u8, right: u8) -> u8 {
        if right < OUTER.first {
            2 * left + right
        } else if left < OUTER.first {
            2 * (FACES + right - OUTER.first) + left
        } else {
            2 * (2 * FACES - OUTER.first) + (left >= BRICKS.first) as u8
        }
    }
}

/// `furniture.clx`: pictures that are as wide as a tile, and stand on its bottom edge.
pub mod furniture {
    use super::Span;

    pub const PILLAR: Span = Span::start(1);
    pub const BRAZIER: Span = PILLAR.then(1);
    pub const TOMB: Span = BRAZIER.then(1);
    /// Whole, then broken.
    pub const BARREL: Span = TOMB.then(2);
    /// Shut, then open.
    pub const CHEST: Span = BARREL.then(2);
    /// The flames of a sconce on each face of a wall.
    pub const LEFT_FLAME: Span = CHEST.then(8);
    pub const RIGHT_FLAME: Span = LEFT_FLAME.then(8);
    /// The fire of a brazier.
    pub const BLAZE: Span = RIGHT_FLAME.then(8);
}

/// A creature's file has a list for each direction, clockwise from north.
pub mod pose {
    use super::Span;

    pub const IDLE: Span = Span::start(2);
    pub const WALK: Span = IDLE.then(8);
    pub const ATTACK: Span = WALK.then(5);
    /// Only in the four diagonal directions.
    pub const DEATH: Span = ATTACK.then(5);
}

/// `things.clx`: loot and effects.
pub mod thing {
    use super::Span;

    pub const POTION: Span = Span::start(1);
    pub const COINS: Span = POTION.then(1);
    pub const CROWN: Span = COINS.then(8);
    pub const FIREBALL: Span = CROWN.then(4);
    pub const NOVA: Span = FIREBALL.then(6);
    /// Two frames for each direction.
    pub const SLASH: Span = NOVA.then(16);
    /// Small, then large.
    pub const SHADOW: Span = SLASH.then(2);
}

/// `interface.clx`.
pub mod interface {
    use super::{Point, Size};

    pub const LOGO: u16 = 0;
    /// As wide as the screen, with both orbs empty.
    pub const PANEL: u16 = 1;
    pub const HEALTH: u16 = 2;
    pub const MANA: u16 = 3;

    pub const PANEL_SIZE: Size = Size::new(320, 40);
    pub const ORB_SIDE: u16 = 32;
    pub const HEALTH_AT: Point = Point::new(6, 5);
    pub const MANA_AT: Point = Point::new(282, 5);
    pub const PORTRAIT_AT: Point = Point::new(140, 4);
    pub const PORTRAIT_SIZE: Size = Size::new(40, 34);
}

/// The pixel of a creature's or thing's frame that stands on its place.
pub const fn anchor(size: Size) -> Point {
    Point::new(size.width as i32 / 2, size.height as i32 * 3 / 4)
}
